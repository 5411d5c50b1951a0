// The ledger's keys, each under one hash tag. They are part of the stored formats.
//
//   @log:<namespace>                  a hash. Each position has a row, and beside those are `head`,
//                                     `first` and `offsets`. A stream could not forget a name.
//   @due:<namespace>                  a sorted set of drafts, in the order of their text:
//                                     dueAt in 16 digits, ":", call, and on the next line its row
//   @entries:<namespace>:<identifier> a sorted set of positions in 16 digits, by their entries' times
//   @totals<span>:<namespace>:<identifier>   a hash of sums by the lines day, user, group
//   @top<span>:<namespace>            a hash of sums by the lines day, identifier
//
// A row is the lines expiresAt, at, identifier, user, body. Names are JSON, and a missing one is empty.
// Sums are amount, calls and cost, as doubles.

import type { Offset } from "../src/protocol";

export const SUMS = "<ddd";
export const POSITION = "%016d";

export function offsetsIn(log: string): Record<string, Offset | undefined> {
  const text = redis.call<string | false>("HGET", log, "offsets");
  return text ? (cjson.decode(text) as Record<string, Offset>) : {};
}

export function redisTime(): number {
  // They come as text, which Lua's arithmetic reads as numbers.
  const time = redis.call<[seconds: number, micros: number]>("TIME");
  return time[0] * 1000 + Math.floor(time[1] / 1000);
}
