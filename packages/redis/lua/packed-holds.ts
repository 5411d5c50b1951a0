import { MAX_BUCKETS } from "../../sdk/src/engine/held";
import type { ExpiryBucket, HeldAmounts } from "../../sdk/src/engine/types";
import { packDoubles } from "./doubles";

// A count's open reservations: an epoch, and then slots of four doubles.
//
//   version 1: (since, until, takenAt, amount)…
//   version 2: the same, then (2, keptUntil, onCredit, 0), then each bucket's refundable part
//
// The buckets end at the first slot with no amount, and zeros after them are padding.

const HOLDS_VERSION = 2;
export const EPOCH_BYTES = 8;
export const SLOT_BYTES = 32;
export const MOST_SLOTS = MAX_BUCKETS + 1 + MAX_BUCKETS / 4;

export function unpackHolds(bytes: string, at: number, slots: number): HeldAmounts | undefined {
  const [epoch] = struct.unpack("<d", bytes, at);
  const cohorts: ExpiryBucket[] = [];
  for (const index of $range(0, slots - 1)) {
    const place = at + EPOCH_BYTES + SLOT_BYTES * index;
    const [first, second, third, amount] = struct.unpack("<dddd", bytes, place);
    if (amount === 0) {
      if (first !== HOLDS_VERSION) break;
      for (const each of $range(0, index - 1)) {
        const [refundable] = struct.unpack("<d", bytes, place + SLOT_BYTES + 8 * each);
        (cohorts[each] as ExpiryBucket).refundable = refundable;
      }
      return { epoch, cohorts, keptUntil: second, onCredit: third };
    }
    cohorts[index] = { since: first, until: second, takenAt: third, amount, refundable: 0 };
  }
  return cohorts.length > 0 ? { epoch, cohorts } : undefined;
}

export function slotsFor(holds: HeldAmounts | undefined): number {
  if (holds === undefined) return 0;
  const count = holds.cohorts.length;
  return count + 1 + Math.ceil(count / 4);
}

const doubles: number[] = [];
const NO_HOLDS: HeldAmounts = { epoch: 0, cohorts: [] };

/** Padded to `slots`. */
export function packHolds(holds: HeldAmounts | undefined, slots: number): string {
  const { epoch, cohorts, keptUntil = 0, onCredit = 0 } = holds ?? NO_HOLDS;
  const count = cohorts.length;
  const [marker, size] = [1 + 4 * count, 1 + 4 * slots];
  for (const place of $range(marker, size - 1)) doubles[place] = 0;
  doubles[0] = epoch;
  for (const index of $range(0, count - 1)) {
    const { since, until, takenAt, amount, refundable = 0 } = cohorts[index] as ExpiryBucket;
    doubles[4 * index + 1] = since;
    doubles[4 * index + 2] = until;
    doubles[4 * index + 3] = takenAt;
    doubles[4 * index + 4] = amount;
    doubles[marker + 4 + index] = refundable;
  }
  if (holds !== undefined) {
    doubles[marker] = HOLDS_VERSION;
    doubles[marker + 1] = keptUntil;
    doubles[marker + 2] = onCredit;
  }
  return packDoubles(doubles, size);
}
