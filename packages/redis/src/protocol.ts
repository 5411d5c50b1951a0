// Shared by the client and the script, which always ship together. This file is compiled to Lua.
//
//   request:   sentAt, lifetime, clock (or -1), policies u16, policy…, operation…
//   policy:    algorithm u8, shadow u8, limit, rate, period, maxHold, shape
//   operation: size of its call u8, policy u16, key u16, cost, kind u8, and unless PLAIN_LIMIT:
//              receipt key u16, minCost, anchor, ticket, maxDelay, takenAt, takenUntil
//   reply:     now, then nothing if the batch was too old, or else APPLIED, outcome…
//   outcome:   form, remaining, reset, and unless PLAIN_FIT: retryAfter, granted, held, delay
//
// Numbers with no type given are little-endian doubles.

export const KIND_CODES = [
  "limit",
  "reserve",
  "probe",
  "settle",
  "reconcile",
  "charge",
  "renew",
  "undo",
  "reset",
] as const;

/** A `limit` with nothing but a cost. */
export const PLAIN_LIMIT = 255;

/** A call size above this is one plain limit, called as many times in a row as the excess. */
export const REPEATED = 64;

export const APPLIED = 1;

export const REFUSED = 0;
export const FIT = 1;
/** All of the cost was granted, with nothing held and no delay. */
export const PLAIN_FIT = 2;
