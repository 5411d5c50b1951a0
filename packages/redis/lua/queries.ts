// The script that reads the ledger. Each query takes its keys in turn, and gives a list of strings.

import { NONE } from "../../sdk/src/engine/constants";
import type { Offset } from "../src/protocol";
import { offsetsIn, POSITION, redisTime, SUMS } from "./ledger-format";

interface Query {
  name: "due" | "entries" | "log" | "totals" | "top" | "days" | "offset" | "commit";
  /** How many keys it has. */
  size: number;
  limit: number;
  from: number;
  before: [at: number, position: number];
  after: number;
  through: number;
  fromDay: number;
  toDay: number;
  consumer: string;
  replaces: string;
  offset: Offset;
  keepFor: number;
}

const text = (value: number) => string.format("%d", value);

/** Each row goes after its position. One that has gone is left out. */
function addRow(found: string[], log: string, position: number): void {
  const row = redis.call<string | false>("HGET", log, text(position));
  if (row) found.push(`${text(position)}\n${row}`);
}

/** Where the entries just before this time and position are, counted from the newest. */
function rankBefore(index: string, [at, position]: Query["before"]): number {
  let low = redis.call<number>("ZCOUNT", index, `(${text(at)}`, "+inf");
  let high = redis.call<number>("ZCOUNT", index, text(at), "+inf");
  const member = string.format(POSITION, position);
  while (low < high) {
    const middle = text(Math.floor((low + high) / 2));
    if ((redis.call<string[]>("ZREVRANGE", index, middle, middle)[0] as string) < member)
      high = tonumber(middle) as number;
    else low = (tonumber(middle) as number) + 1;
  }
  return low;
}

function readEntries(log: string, index: string, { from, before, limit }: Query): string[] {
  const found: string[] = [];
  const end = redis.call<number>("ZCOUNT", index, text(from), "+inf");
  for (let rank = rankBefore(index, before); rank < end && found.length < limit; ) {
    const next = Math.min(rank + limit - found.length, end);
    for (const member of redis.call<string[]>("ZREVRANGE", index, text(rank), text(next - 1)))
      addRow(found, log, tonumber(member) as number);
    rank = next;
  }
  return found;
}

function readLog(log: string, { after, through, limit }: Query): string[] {
  const found: string[] = [];
  const first = tonumber(redis.call("HGET", log, "first")) ?? 1;
  const last = Math.min(through, tonumber(redis.call("HGET", log, "head")) ?? 0);
  for (
    let position = Math.max(after + 1, first);
    position <= last && found.length < limit;
    position++
  )
    addRow(found, log, position);
  return found;
}

/** Adds up the sums of the days that are asked for: each apart, by identifier, or by day. */
function readSums(keys: string[], { name, fromDay, toDay, limit }: Query): string[] {
  const byName: Record<string, { name: string; amount: number; calls: number; cost: number }> = {};
  const sums: (typeof byName)[string][] = [];
  for (const key of keys) {
    const pairs = redis.call<string[]>("HGETALL", key);
    for (let at = 0; at < pairs.length; at += 2) {
      const field = pairs[at] as string;
      const [day, rest] = string.match(field, "^(%d+)\n(.*)$");
      if ((tonumber(day) as number) < fromDay || (tonumber(day) as number) >= toDay) continue;
      const group = (name === "top" ? rest : name === "days" ? day : field) as string;
      const [amount, calls, cost] = struct.unpack(SUMS, pairs[at + 1] as string, 1);
      const sum = byName[group] ?? { name: group, amount: 0, calls: 0, cost: 0 };
      if (byName[group] === undefined) sums.push(sum);
      byName[group] = sum;
      sum.amount += amount;
      sum.calls += calls;
      sum.cost += cost;
    }
  }
  if (name === "top")
    table.sort(sums, (a, b) => a.amount > b.amount || (a.amount === b.amount && a.name < b.name));
  const kept = name === "top" ? sums.slice(0, limit) : sums;
  return kept.map(
    (sum) => string.format("%d\n%d\n%d\n", sum.amount, sum.calls, sum.cost) + sum.name,
  );
}

function commit(log: string, { consumer, replaces, offset, keepFor }: Query): string[] {
  const offsets = offsetsIn(log);
  const holder = offsets[consumer]?.holder ?? replaces;
  if (holder !== replaces && holder !== offset.holder) return [];
  offsets[consumer] = offset;
  redis.call("HSET", log, "offsets", cjson.encode(offsets));
  redis.call("PEXPIRE", log, text(keepFor));
  return ["saved"];
}

function answer(keys: string[], query: Query, now: number): string[] {
  const key = keys[0] as string;
  if (query.name === "due")
    return redis.call(
      "ZRANGEBYLEX",
      key,
      "-",
      `(${string.format(POSITION, now + 1)}`,
      "LIMIT",
      "0",
      text(query.limit),
    );
  if (query.name === "entries") return readEntries(key, keys[1] as string, query);
  if (query.name === "log") return readLog(key, query);
  if (query.name === "commit") return commit(key, query);
  if (query.name !== "offset") return readSums(keys, query);
  const offset = offsetsIn(key)[query.consumer];
  return [
    redis.call<string | false>("HGET", key, "head") || "0",
    offset === undefined ? "" : cjson.encode(offset),
  ];
}

/** Gives the time, and then each query's strings, with characters between them that JSON never has. */
export function main(keys: string[], args: string[]): string {
  const clock = tonumber(args[0]) as number;
  const now = clock === NONE ? redisTime() : clock;
  const answers = [text(now)];
  let at = 0;
  for (const query of cjson.decode(args[1] as string) as Query[]) {
    answers.push(table.concat(answer(keys.slice(at, at + query.size), query, now), "\r"));
    at += query.size;
  }
  return table.concat(answers, "\f");
}
