// The script that reads and writes counts and receipts as the JSON that other stores keep.
//
// A copy ends in a zero byte, its origin and a hash, which the engine passes over. Once the engine
// has written to it, the hash no longer holds.

import { MAX_TIME } from "../../sdk/src/engine/constants";
import { amountAt, timeAt } from "../../sdk/src/engine/log";
import { recordExpiry, type StateRecord } from "../../sdk/src/engine/record";
import type { Receipt } from "../../sdk/src/engine/types";
import { grantsOf } from "../../sdk/src/engine/wallet";
import { redisTime } from "./ledger-format";
import { packReceipt, unpackReceipt } from "./packed-receipt";
import { packRecord, unpackRecord } from "./stored";

const MARK_BYTES = 17;
/** What a packed wallet has for its own use. */
const NOT_DATA: Record<string, boolean> = {
  bytes: true,
  grantsAt: true,
  parts: true,
  countBytes: true,
  readGrants: true,
};

/** cjson would round a number to 14 digits. */
function toJson(value: unknown): string {
  if (typeof value === "number") return string.format("%.17g", value);
  if (typeof value !== "object") return cjson.encode(value);
  const parts: string[] = [];
  const [first] = next(value as object);
  if (typeof first !== "string") {
    for (const item of value as unknown[]) parts.push(toJson(item));
    return `[${table.concat(parts, ",")}]`;
  }
  for (const [name, item] of pairs(value as Record<string, unknown>))
    if (!NOT_DATA[name]) parts.push(`"${name}":${toJson(item)}`);
  return `{${table.concat(parts, ",")}}`;
}

function unpackWhole(bytes: string): StateRecord {
  const record = unpackRecord({ bytes, name: undefined }, bytes, 1);
  if (record.wallet !== undefined) record.wallet.grants = grantsOf(record.wallet);
  for (let each: StateRecord | undefined = record; each !== undefined; each = each.older) {
    const { log } = each;
    if (log === undefined) continue;
    const cells: number[] = [];
    for (let index = 0; index < log.size; index++)
      cells.push(timeAt(log, index), amountAt(log, index));
    each.log = { cells, size: log.size };
  }
  return record;
}

const markOf = (bytes: string, origin: number) =>
  struct.pack("<Bd", 0, origin) + string.sub(redis.sha1hex(bytes), 1, 8);

/** 0 unless it is a copy that nothing has changed. */
function originOf(bytes: string): number {
  if (bytes.length <= MARK_BYTES) return 0;
  const [, origin] = struct.unpack("<Bd", bytes, bytes.length - MARK_BYTES + 1);
  return string.sub(bytes, -MARK_BYTES) === markOf(string.sub(bytes, 1, -MARK_BYTES - 1), origin)
    ? origin
    : 0;
}

const isReceipt = (key: string) => string.find(key, "^[^}]*}:#")[0] !== undefined;

function read(key: string): string {
  const bytes = redis.call<string | false>("GET", key);
  if (!bytes) return "null";
  return toJson({
    origin: originOf(bytes),
    value: isReceipt(key) ? unpackReceipt(bytes) : unpackWhole(bytes),
  });
}

/** Gives 0 if the key has other data, and is left as it is. */
function write(
  key: string,
  value: StateRecord | Receipt | false,
  origin: number,
  overwrites: boolean,
  now: number,
): string {
  const stored = redis.call<string | false>("GET", key);
  if (stored && !overwrites && originOf(stored) !== origin) return "0";
  const expiresAt = !value
    ? 0
    : isReceipt(key)
      ? value.expiresAt
      : recordExpiry(value as StateRecord);
  if (expiresAt <= now) {
    redis.call("DEL", key);
    return "1";
  }
  const bytes = isReceipt(key) ? packReceipt(value as Receipt) : packRecord(value as StateRecord);
  if (expiresAt >= MAX_TIME) redis.call("SET", key, bytes + markOf(bytes, origin));
  else
    redis.call(
      "PSETEX",
      key,
      string.format("%d", expiresAt - now + 1000),
      bytes + markOf(bytes, origin),
    );
  return "1";
}

/** With no arguments it reads. Otherwise they are the origin, whether to overwrite, and each key's JSON. */
export function main(keys: string[], args: string[]): string {
  const now = redisTime();
  const answers = keys.map((key, place) => {
    if (args.length === 0) return read(key);
    return write(
      key,
      cjson.decode(args[place + 2] as string) as StateRecord,
      tonumber(args[0]) as number,
      args[1] === "true",
      now,
    );
  });
  return `[${table.concat(answers, ",")}]`;
}
