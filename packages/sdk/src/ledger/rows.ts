// An entry's body is this JSON, on every store. It is part of the stored formats:
//
//   [kind, nonce, amount, remaining, cost, call, period, mayChange, [[id, key, amount, expiresAt]…],
//    [model, tags], { usage, exact, responseId }, [threshold, limit, reset]]
//
// The last three are null where they have nothing to say. Each move adds [its source, its position there].

import { newReceiptId } from "../config/operation";
import { DAY, ENTRY_KINDS } from "../engine/constants";
import { addsToTotals, callsIn } from "../engine/entries";
import type { EntryKind, LedgerStorage, Note, Operation, RawEntry } from "../engine/types";
import { type EntryWrite, type LedgerWrites, type Row, thresholdLog } from "./contract";

type Group = [model: string | null, tags: Note["tags"] | null] | null;

type Origin = [source: string, position: number];

type Body = [
  kind: number,
  nonce: number,
  amount: number,
  remaining: number,
  cost: number,
  call: number,
  period: number,
  mayChange: 0 | 1,
  payments: [id: number, key: string, amount: number, expiresAt: number][],
  group: Group,
  detail: Pick<Note, "usage" | "exact" | "responseId"> | null,
  alert: [threshold: number, limit: number, reset: number] | null,
  ...origins: Origin[],
];

export interface StoredEntry extends RawEntry {
  identifier: string;
  /** A random number, which with its time makes its id. */
  nonce: number;
  /** Each partition that it has been moved from, with its position there. */
  origins: Origin[];
}

export const dayOf = (time: number) => Math.floor(time / DAY);

/** What the daily totals are split by, beside the user. */
export function groupText({ model, tags }: Note = {}): string {
  return model === undefined && !tags ? "null" : JSON.stringify([model ?? null, tags ?? null]);
}

export function detailText({ usage, exact, responseId }: Note = {}): string {
  return usage ? JSON.stringify({ usage, exact, responseId }) : "null";
}

function noteOf(group: Group): Pick<Note, "model" | "tags"> {
  return { model: group?.[0] ?? undefined, tags: group?.[1] ?? undefined };
}

export const readGroup = (text: string) => noteOf(JSON.parse(text));

export function rowOf(
  { identifier }: Pick<Operation, "identifier">,
  entry: RawEntry,
  group = groupText(entry.note),
): Row {
  const { kind, at, amount, remaining, cost, call, period, mayChange, payments, note, alert } =
    entry;
  const numbers = `${ENTRY_KINDS.indexOf(kind)},${newReceiptId()},${amount},${remaining},${cost},${call},${period},${Number(mayChange)}`;
  const paid = JSON.stringify(
    payments.map((each) => [each.id, each.key, each.amount, each.expiresAt]),
  );
  const reached = alert ? `[${alert.threshold},${alert.limit},${alert.reset}]` : "null";
  // A join makes one flat string, which takes a third of the memory of its parts.
  const body = [`[${numbers}`, paid, group, detailText(note), `${reached}]`].join();
  return { at, identifier, user: note?.user, body };
}

export function readRow({ at, identifier, user, body }: Row): StoredEntry {
  const [
    kind,
    nonce,
    amount,
    remaining,
    cost,
    call,
    period,
    mayChange,
    paid,
    group,
    detail,
    alert,
    ...origins
  ]: Body = JSON.parse(body);
  return {
    ...{ at, identifier, nonce, amount, remaining, cost, call, period, origins },
    kind: ENTRY_KINDS[kind] as EntryKind,
    mayChange: mayChange === 1,
    payments: paid.map(([id, key, part, expiresAt]) => ({ id, key, amount: part, expiresAt })),
    note: { user, ...noteOf(group), ...detail },
    alert: alert ? { threshold: alert[0], limit: alert[1], reset: alert[2] } : undefined,
  };
}

export function entryWrites(operation: Operation, entry: RawEntry, now: number): EntryWrite[] {
  const { namespace, history = 0 } = operation.policy;
  const group = groupText(entry.note);
  const write = rowOf(operation, entry, group) as EntryWrite;
  write.log = namespace;
  write.expiresAt = now + history;
  if (addsToTotals(entry))
    write.total = { group, amount: entry.amount, calls: callsIn(entry), cost: entry.cost };
  return entry.alert ? [write, { ...write, log: thresholdLog(namespace) }] : [write];
}

/** Collects what the engine writes to the ledger, for a store to commit with the counts. */
export class LedgerWriter implements LedgerStorage, LedgerWrites {
  readonly entries: LedgerWrites["entries"] = [];
  readonly drafts: LedgerWrites["drafts"] = [];

  constructor(private readonly now: number) {}

  append(operation: Operation, entry: RawEntry): void {
    this.entries.push(...entryWrites(operation, entry, this.now));
  }

  saveDraft(operation: Operation, dueAt: number, draft: RawEntry): void {
    this.drafts.push({
      namespace: operation.policy.namespace,
      dueAt,
      call: draft.call,
      row: rowOf(operation, draft),
    });
  }

  dropDraft({ policy }: Operation, dueAt: number, call: number): void {
    this.drafts.push({ namespace: policy.namespace, dueAt, call, row: undefined });
  }
}
