import { withLayers } from "../config/declaration";
import { bareOperation, type DeclaredOperation } from "../config/operation";
import { CHARGE_RECEIPT_TTL, LATE_SETTLE_GRACE } from "../engine/constants";
import { addPayment } from "../engine/payments";
import type { Payment, Refund } from "../engine/types";
import { badRequest, invalid } from "../errors";
import { idOf, readPair, toEntry } from "./entry";
import type { LedgerReader } from "./reader";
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

/** What a call's entries come to. They are given with the newest first. */
function refundOf(entries: StoredEntry[], resets: StoredEntry[]): Refund {
  const net = new Map<number, Payment>();
  for (const payment of entries
    .flatMap(({ payments }) => payments)
    .sort((a, b) => b.amount - a.amount)) {
    const known = net.get(payment.id);
    net.set(payment.id, known ? { ...known, amount: known.amount + payment.amount } : payment);
  }
  // A correction may have given back to another payer than the call's own.
  let left = entries.reduce((sum, { amount }) => sum + amount, 0);
  const take = (most: number) => {
    const part = Math.max(Math.min(most, left), 0);
    left -= part;
    return part;
  };
  const payments: Payment[] = [];
  for (const payment of net.values()) addPayment(payments, payment, take(payment.amount));
  const parts = entries
    .filter((entry) => !resets.includes(entry))
    .map((entry) => ({ at: entry.at, amount: take(toEntry(entry).allowance) }));
  return { payments, parts: parts.filter(({ amount }) => amount > 0) };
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

  const longest = policy.maxHold + Math.max(LATE_SETTLE_GRACE, CHARGE_RECEIPT_TTL);
  const reach =
    found.kind === "correction" || found.mayChange ? longest : found.call && UNDONE_WITHIN;
  const range = {
    from: found.kind === "correction" ? found.at - reach : found.at,
    to: found.at + reach + 1,
  };
  const [entries, beforeReset]: [StoredEntry[], StoredEntry[]] = [[], []];
  let isBeforeReset = false;
  for await (const entry of reader.each(identifier, range)) {
    // The count cannot tell a charge from a reset that came in the same millisecond.
    isBeforeReset ||= entry.kind === "reset";
    if (entry.nonce !== found.nonce && !(found.call !== 0 && entry.call === found.call)) continue;
    entries.push(entry);
    if (isBeforeReset) beforeReset.push(entry);
  }
  const { user, tags, model } = found.note ?? {};
  const [verdict] = await reader.apply([
    {
      ...operation,
      takenAt: beforeReset.length > 0 ? 0 : (entries[0] ?? found).at,
      note: { user, tags, model },
      refund: refundOf(entries, beforeReset),
    },
  ]);
  return { refunded: verdict?.granted ?? 0, repeated: verdict?.details?.skipped !== undefined };
}
