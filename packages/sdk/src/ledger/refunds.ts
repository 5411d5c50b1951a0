import { withLayers } from "../config/declaration";
import { bareOperation, type DeclaredOperation, newReceiptId } from "../config/operation";
import { CHARGE_RECEIPT_TTL, LATE_SETTLE_GRACE } from "../engine/constants";
import type { Refund } from "../engine/types";
import { badRequest, invalid } from "../errors";
import { idOf, readPair, toEntry } from "./entry";
import { ALLOWANCE, callOf, sharesOf } from "./payers";
import type { LedgerReader, PlacedEntry } from "./reader";
import type { StoredEntry } from "./rows";

export interface RefundResult {
  /** What came back. The allowance of a window that has ended does not. */
  refunded: number;
  /** Whether it had been refunded before, so that nothing changed. */
  repeated: boolean;
}

/** How long after a `limit` another shard's refusal may take it back. */
const UNDONE_WITHIN = 120_000;
const KINDS = ["charge", "lapse", "correction"];

/** Every entry that bears on who pays for a call, in the order that they were written. */
async function readAround(reader: LedgerReader, found: StoredEntry): Promise<PlacedEntry[]> {
  const { identifier, kind, at, call, mayChange, payments, remaining } = found;
  const longest = reader.declaration.base.maxHold + Math.max(LATE_SETTLE_GRACE, CHARGE_RECEIPT_TTL);
  const isPlain = kind === "charge" && !mayChange && payments.length === 0 && remaining > 0;
  const range = isPlain
    ? { from: at, to: at + 1 + (call && UNDONE_WITHIN) }
    : { from: at - longest, to: at + 1 + longest };
  const entries: PlacedEntry[] = [];
  for (;;) {
    for await (const entry of reader.each(identifier, range))
      if (entry.at >= at || entry.mayChange || entry.kind !== "charge")
        entries.push({ ...entry, note: undefined });
    entries.sort((a, b) => a.position - b.position);
    // A debt can be repaid for as long as nothing is left.
    const own = entries.findLastIndex((entry) => callOf(entry) === callOf(found));
    const hasHadRoom = entries.some(
      (entry, place) => place >= own && entry.kind === "charge" && entry.remaining > 0,
    );
    if (hasHadRoom || range.to > reader.now) return entries;
    [range.from, range.to] = [range.to, 2 * range.to - at + longest];
  }
}

/** A grant that has been revoked counts as one that has expired. */
async function withRevoked(
  reader: LedgerReader,
  identifier: string,
  payments: Refund["payments"],
): Promise<Refund["payments"]> {
  const grants = payments.filter(({ key }) => key !== "");
  const lookUp = {
    ...bareOperation("grants", reader.declaration.base, identifier, 0),
    receiptId: newReceiptId(),
  };
  const verdicts =
    grants.length > 0 ? await reader.apply(grants.map(({ key }) => ({ ...lookUp, key }))) : [];
  return payments.map((payment) =>
    verdicts[grants.indexOf(payment)]?.details?.skipped === "repeated"
      ? { ...payment, expiresAt: 0 }
      : payment,
  );
}

/** Dates the allowance's share by the call's own entries, since it may have been in two windows. */
function partsOf(own: StoredEntry[], share: number): Refund["parts"] {
  let left = share;
  const parts = own.map((entry, place) => {
    const most = place === own.length - 1 ? left : Math.max(toEntry(entry).allowance, 0);
    const amount = Math.min(most, left);
    left -= amount;
    return { at: entry.at, amount };
  });
  return parts.filter(({ amount }) => amount > 0);
}

async function findEntry(
  reader: LedgerReader,
  identifier: string,
  id: unknown,
): Promise<StoredEntry> {
  const [at] = readPair(id) ?? [];
  if (at === undefined) throw invalid("entry", id, "the id of one of this identifier's entries");
  for await (const entry of reader.each(identifier, { from: at, to: at + 1 })) {
    if (idOf(entry) !== id) continue;
    if (KINDS.includes(entry.kind) && (entry.amount !== 0 || entry.kind === "charge")) return entry;
    throw badRequest(
      `That entry is a ${entry.kind} that charged nothing. Refund a charge or a lapse.`,
    );
  }
  throw badRequest(
    `This identifier has no such entry in ${reader.namespace}. It may be another's, or be older than the history.`,
  );
}

/** Gives back the whole call that an entry is of, with its corrections. */
export async function refund(
  reader: LedgerReader,
  identifier: string,
  id: unknown,
): Promise<RefundResult> {
  await reader.sweep(identifier);
  const found = await findEntry(reader, identifier, id);
  const { base } = reader.declaration;
  const policy = found.period === base.period ? base : withLayers(base, { period: found.period });
  const operation: DeclaredOperation = bareOperation("refund", policy, identifier, 0);
  operation.receiptId = found.call || found.nonce;
  const [closed] = await reader.apply([operation]);
  if (closed?.details?.skipped) return { refunded: 0, repeated: true };

  const entries = await readAround(reader, found);
  const own = entries.filter((entry) => callOf(entry) === callOf(found));
  const isReset =
    entries.findLastIndex(({ kind }) => kind === "reset") > entries.indexOf(own[0] as PlacedEntry);
  const shares = sharesOf(callOf(found), entries, policy.maxHold);
  const paid = [...shares.values()].filter(({ id, amount }) => id !== ALLOWANCE && amount > 0);
  const parts = partsOf(own, shares.get(ALLOWANCE)?.amount ?? 0);
  const payments = await withRevoked(reader, identifier, paid);
  const { user, tags, model } = found.note ?? {};
  const [verdict] = await reader.apply([
    {
      ...operation,
      // The count cannot tell a charge from a reset that came in the same millisecond.
      takenAt: isReset ? 0 : (own.at(-1) ?? found).at,
      note: { user, tags, model },
      refund: { parts, payments },
    },
  ]);
  return { refunded: verdict?.granted ?? 0, repeated: verdict?.details?.skipped !== undefined };
}
