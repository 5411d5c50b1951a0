// What a store remembers for `lymit move`. Each mark is the receipt of a key, which every store can keep.

import type { MovedRecord } from "@lymit/admin-api";
import { DAY } from "@lymit/sdk/internal";

/** It belongs to the empty identifier, which nobody can have or forget. */
export const markKey = (kind: string, name: string) => `#${kind}"${name}":lymit:""`;

export function markReceipt(amount: number, expiresAt: number | null, takenAt = 0) {
  return { state: "key", amount, expiresAt, takenAt, until: expiresAt, epoch: 0 };
}

/** No store has this origin, so a move never takes such a mark for its own copy. */
export const OWN_ORIGIN = 2 ** 26;

export const FORGOTTEN = "forgotten";
export const FORGOTTEN_FOR = 366 * DAY;

/** Says when the person whose name has this hash was forgotten. */
export function forgottenMark(hash: string, now: number): MovedRecord {
  return { key: markKey(FORGOTTEN, hash), value: markReceipt(now, now + FORGOTTEN_FOR) };
}
