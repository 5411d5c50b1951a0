// Writes what the engine puts on record, as in ledger-format.ts.

import { CONSUMER_GRACE, DAY, ENTRY_KINDS, TOTALS_TTL } from "../../sdk/src/engine/constants";
import { addsToTotals, callsIn } from "../../sdk/src/engine/entries";
import type { LedgerStorage, Operation, RawEntry } from "../../sdk/src/engine/types";
import { DAYS_IN_SPAN, type LedgerPlaces, type PackedNote } from "../src/protocol";
import { offsetsIn, POSITION, SUMS } from "./ledger-format";

export interface RecordedOperation extends Operation {
  ledger?: LedgerPlaces;
}

interface Pending {
  places: LedgerPlaces;
  history: number;
  /** Without one, it drops a draft. */
  entry?: RawEntry;
  /** For a draft. */
  name?: string;
}

/** One in this many entries looks for old ones to drop. */
const TRIM_EVERY = 16;
const MOST_TRIMMED = 64;

let pending: Pending[] | undefined;
let ledgerKeys: string[];

function defer({ ledger, policy }: RecordedOperation, entry?: RawEntry, name?: string): void {
  pending ??= [];
  pending[pending.length] = {
    places: ledger as LedgerPlaces,
    history: policy.history ?? 0,
    entry,
    name,
  };
}

const draftName = (dueAt: number, call: number) => string.format("%016d:%d", dueAt, call);

export const redisLedger: LedgerStorage = {
  append(operation, entry) {
    defer(operation, entry);
  },
  saveDraft(operation, dueAt, draft) {
    defer(operation, draft, draftName(dueAt, draft.call));
  },
  dropDraft(operation, dueAt, call) {
    defer(operation, undefined, draftName(dueAt, call));
  },
};

export function beginLedger(): void {
  pending = undefined;
}

const keyAt = (place: number) => ledgerKeys[place - 1] as string;

function expire(key: string, life: number): void {
  redis.call("PEXPIRE", key, string.format("%d", life));
}

function rowOf(identifier: string, entry: RawEntry, nonce: number, expiresAt: number): string {
  const { kind, at, amount, remaining, cost, call, period, mayChange, alert } = entry;
  const note = entry.note as PackedNote | undefined;
  let payments = "";
  for (const { id, key, amount: part, expiresAt: until } of entry.payments)
    payments += string.format(
      "%s[%d,%s,%d,%d]",
      payments === "" ? "" : ",",
      id,
      cjson.encode(key),
      part,
      until,
    );
  const reached =
    alert === undefined
      ? "null"
      : string.format("[%.17g,%d,%d]", alert.threshold, alert.limit, alert.reset);
  const numbers = string.format(
    "[%d,%d,%d,%d,%d,%d,%d,%d,[",
    ENTRY_KINDS.indexOf(kind),
    nonce,
    amount,
    remaining,
    cost,
    call,
    period,
    mayChange ? 1 : 0,
  );
  const head = string.format("%d\n%d\n", expiresAt, at);
  const [member, group, detail] = [
    note?.member ?? "",
    note?.group ?? "null",
    note?.detail ?? "null",
  ];
  return `${head}${identifier}\n${member}\n${numbers}${payments}],${group},${detail},${reached}]`;
}

/** Drops the oldest rows, where they have expired and no consumer is waiting for them. */
function trim(log: string, head: number, now: number): void {
  const first = tonumber(redis.call("HGET", log, "first")) ?? 1;
  let taken: number | undefined;
  let position = first;
  for (; position < head && position < first + MOST_TRIMMED; position++) {
    const field = string.format("%d", position);
    const row = redis.call<string | false>("HGET", log, field);
    const expiresAt = row ? (tonumber(string.match(row, "^%d+")[0]) as number) : 0;
    if (expiresAt > now) break;
    if (taken === undefined) {
      taken = head;
      for (const [, offset] of pairs(offsetsIn(log))) taken = Math.min(taken, offset.position);
    }
    if (position > taken && expiresAt + CONSUMER_GRACE > now) break;
    redis.call("HDEL", log, field);
  }
  if (position > first) redis.call("HSET", log, "first", string.format("%d", position));
}

function appendRow(log: string, row: string, now: number): number {
  const position = redis.call<number>("HINCRBY", log, "head", "1");
  redis.call("HSET", log, string.format("%d", position), row);
  if (position % TRIM_EVERY === 0) trim(log, position, now);
  return position;
}

/** Returns whether the field is new. */
function addSums(key: string, field: string, entry: RawEntry): boolean {
  const stored = redis.call<string | false>("HGET", key, field);
  let [amount, calls, cost] = [0, 0, 0];
  if (stored) [amount, calls, cost] = struct.unpack(SUMS, stored, 1);
  redis.call(
    "HSET",
    key,
    field,
    struct.pack(SUMS, amount + entry.amount, calls + callsIn(entry), cost + entry.cost),
  );
  if (!stored) expire(key, TOTALS_TTL + DAY);
  return !stored;
}

/** Returns whether it is the first of its total. */
function addToTotals({ identifier, firstSpan, spans }: LedgerPlaces, entry: RawEntry): boolean {
  const note = entry.note as PackedNote | undefined;
  // A script may write only the keys that it was given, which are for every day that can be.
  const lastDay = (firstSpan + spans.length / 2) * DAYS_IN_SPAN - 1;
  const day = Math.min(Math.max(Math.floor(entry.at / DAY), firstSpan * DAYS_IN_SPAN), lastDay);
  const at = 2 * (Math.floor(day / DAYS_IN_SPAN) - firstSpan);
  const start = string.format("%d\n", day);
  addSums(keyAt(spans[at + 1] as number), start + identifier, entry);
  return addSums(
    keyAt(spans[at] as number),
    `${start}${note?.member ?? ""}\n${note?.group ?? "null"}`,
    entry,
  );
}

function writeEntry({ places, history }: Pending, entry: RawEntry, row: string, now: number): void {
  const [log, index] = [keyAt(places.log), keyAt(places.entries)];
  const life = history + CONSUMER_GRACE + 2 * DAY;
  const position = appendRow(log, row, now);
  redis.call("ZADD", index, string.format("%d", entry.at), string.format(POSITION, position));
  if (entry.alert !== undefined) {
    appendRow(keyAt(places.thresholds), row, now);
    expire(keyAt(places.thresholds), life);
  }
  // The first entry of each day sets the TTLs, for the others too.
  const isFirst = !addsToTotals(entry) || addToTotals(places, entry) || entry.at < now;
  if (!isFirst && position % TRIM_EVERY !== 1) return;
  redis.call("ZREMRANGEBYSCORE", index, "-inf", string.format("%d", now - history));
  expire(index, history + 2 * DAY);
  expire(log, life);
}

/** `nonce` is a random number, which Lua has no source for. */
export function writeLedger(keys: string[], now: number, nonce: number): void {
  if (pending === undefined) return;
  ledgerKeys = keys;
  let next = nonce;
  for (const write of pending) {
    const { places, history, entry, name } = write;
    const due = keyAt(places.due);
    next++;
    if (entry === undefined) redis.call("ZREMRANGEBYLEX", due, `[${name}\n`, `(${name}\r`);
    else if (name === undefined)
      writeEntry(write, entry, rowOf(places.identifier, entry, next, now + history), now);
    // A draft is what has not been put on record yet, so it has no TTL.
    else redis.call("ZADD", due, "0", `${name}\n${rowOf(places.identifier, entry, next, 0)}`);
  }
}
