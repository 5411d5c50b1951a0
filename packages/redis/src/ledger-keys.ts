// The names of the keys that lua/ledger-format.ts describes, without their prefix.

import {
  batchLifetime,
  CHARGE_RECEIPT_TTL,
  DAY,
  detailText,
  groupText,
  keyEndOf,
  LONG_AGO,
  type Note,
  type Operation,
  thresholdLog,
} from "@lymit/sdk/internal";
import { DAYS_IN_SPAN, type LedgerPlaces, type PackedNote } from "./protocol";

export const logKey = (log: string) => `@log:${log}`;
export const dueKey = (log: string) => `@due:${log}`;
export const entriesKey = (log: string, identifier: string) =>
  `@entries:${log}:${keyEndOf(identifier)}`;
export const totalsKey = (log: string, identifier: string, span: number) =>
  `@totals${span}:${log}:${keyEndOf(identifier)}`;
export const topKey = (log: string, span: number) => `@top${span}:${log}`;

export const spanOf = (day: number) => Math.floor(day / DAYS_IN_SPAN);

/** The times that an operation's spending can be dated. Undefined if it spends nothing. */
function datesOf(
  { kind, draft, takenAt, policy }: Operation,
  now: number,
  slack: number,
): [number, number] | undefined {
  if (draft) return [draft.at, draft.at];
  if (kind === "limit" || kind === "refund") return [now - slack, now + slack];
  if (kind !== "settle" && kind !== "charge" && kind !== "undo") return undefined;
  // What it closes may be dated when that was taken.
  const longestAgo = now - policy.maxHold - CHARGE_RECEIPT_TTL;
  return [
    Math.max(takenAt > LONG_AGO ? Math.min(takenAt, now) : 0, longestAgo) - slack,
    now + slack,
  ];
}

/** The keys that an operation may write to. `placeOf` gives a key's place among the script's. */
export function ledgerPlaces(
  operation: Operation,
  now: number,
  timeout: number,
  placeOf: (name: string) => number,
): LedgerPlaces {
  const { identifier, policy } = operation;
  const log = policy.namespace;
  const [first = 0, last = -1] =
    datesOf(operation, now, batchLifetime(timeout))?.map((time) =>
      spanOf(Math.floor(time / DAY)),
    ) ?? [];
  const spans: number[] = [];
  for (let span = first; span <= last; span++)
    spans.push(placeOf(totalsKey(log, identifier, span)), placeOf(topKey(log, span)));
  return {
    identifier: JSON.stringify(identifier),
    log: placeOf(logKey(log)),
    due: placeOf(dueKey(log)),
    entries: placeOf(entriesKey(log, identifier)),
    thresholds: policy.thresholds ? placeOf(logKey(thresholdLog(log))) : 0,
    firstSpan: first,
    spans,
  };
}

export function packNote(note: Note): PackedNote {
  const { user, cost, markup, usage } = note;
  return {
    cost,
    markup,
    usage: usage && true,
    member: user && JSON.stringify(user),
    group: groupText(note),
    detail: detailText(note),
  };
}
