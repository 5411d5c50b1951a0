import { LATE_SETTLE_GRACE, NONE } from "./constants";
import type { ExpiryBucket, HeldAmounts, Holder, Receipt } from "./types";

/** Bounds a call's work. Past it, a lapse is seen at most a sixteenth of the hold late. */
export const MAX_BUCKETS = 32;

/** The sum of the open reservations that were taken at or after `since`. */
export function heldSince(holds: HeldAmounts, time: number, since: number): number {
  let sum = 0;
  for (const bucket of holds.cohorts) {
    if (bucket.until > time && bucket.takenAt >= since) sum += bucket.amount;
  }
  return sum;
}

/** The same, without the part that the allowance has no room for. */
export function heldOfAllowance(holds: HeldAmounts, time: number): number {
  return heldSince(holds, time, 0) - (holds.onCredit ?? 0);
}

export function copyHolds({ epoch, cohorts, keptUntil, onCredit }: HeldAmounts): HeldAmounts {
  const copy: HeldAmounts = { epoch, cohorts: [], keptUntil, onCredit };
  for (const { since, until, takenAt, amount, refundable } of cohorts)
    copy.cohorts[copy.cohorts.length] = { since, until, takenAt, amount, refundable };
  return copy;
}

/** What of `amount` is refunded if its reservation lapses, where that has `before` ahead of it. */
export function refundableOf(lapseCost: number, amount: number, before: number): number {
  return lapseCost === NONE ? 0 : Math.min(Math.max(before + amount - lapseCost, 0), amount);
}

/** Gives the state's list of reservations, and stamps the receipt with that list's epoch. */
function joinEpoch(state: Holder, receipt: Receipt, newEpoch: number): HeldAmounts {
  const holds = state.holds ?? { epoch: newEpoch, cohorts: [] };
  state.holds = holds;
  receipt.epoch = holds.epoch;
  return holds;
}

/** Counts a reservation as open. */
export function addHeld(
  state: Holder,
  receipt: Receipt,
  newEpoch: number,
  refundable: number,
): void {
  dropClosedBuckets(state);
  const holds = joinEpoch(state, receipt, newEpoch);
  const { until, takenAt, amount } = receipt;
  const bucket = bucketOf(holds, receipt);
  if (bucket !== undefined && bucket.since <= until) {
    bucket.amount += amount;
    bucket.refundable = (bucket.refundable ?? 0) + refundable;
    return;
  }
  const cohorts = holds.cohorts;
  let place = cohorts.length;
  for (; place > 0 && (cohorts[place - 1] as ExpiryBucket).until > until; place--) {
    cohorts[place] = cohorts[place - 1] as ExpiryBucket;
  }
  cohorts[place] = { since: until, until, takenAt, amount, refundable };
  if (holds.cohorts.length > MAX_BUCKETS) mergeClosestBuckets(state, holds);
}

/** Whether a reservation is still on its list. One in a merged bucket lapses with that. */
export function isHeld(holds: HeldAmounts, time: number, receipt: Receipt): boolean {
  const bucket = receipt.state === "open" ? bucketOf(holds, receipt) : undefined;
  return bucket !== undefined && bucket.until > time && bucket.since <= receipt.until;
}

/** Takes a reservation off its list. False if it was not open. */
export function releaseHeld(
  holds: HeldAmounts,
  time: number,
  receipt: Receipt,
  refundable: number,
): boolean {
  if (!isHeld(holds, time, receipt)) return false;
  const bucket = bucketOf(holds, receipt) as ExpiryBucket;
  bucket.amount -= receipt.amount;
  bucket.refundable = Math.max((bucket.refundable ?? 0) - refundable, 0);
  return true;
}

/** What the lapse of one bucket gives back to the count, and what it leaves for grants to pay. */
export interface Lapse extends Pick<ExpiryBucket, "since" | "until" | "takenAt"> {
  refund: number;
  due: number;
}

/**
 * Closes the reservations whose time is up. It makes a new list, since a store may have lent its
 * own, and a peek must not change that.
 */
export function lapseHeld(state: Holder, holds: HeldAmounts): Lapse[] | undefined {
  if ((holds.cohorts[0]?.until ?? Infinity) > state.time) return undefined;
  const cohorts: ExpiryBucket[] = [];
  const lapses: Lapse[] = [];
  let { keptUntil = 0, onCredit = 0 } = holds;
  let open = heldSince(holds, 0, 0);
  for (const bucket of holds.cohorts) {
    const { since, until, takenAt, amount, refundable = 0 } = bucket;
    if (until > state.time) cohorts[cohorts.length] = bucket;
    else {
      const freed = Math.min(onCredit, refundable);
      open -= amount;
      const due = Math.max(onCredit - freed - open, 0);
      onCredit -= freed + due;
      lapses[lapses.length] = { since, until, takenAt, refund: refundable - freed, due };
      keptUntil = Math.max(keptUntil, until + LATE_SETTLE_GRACE);
    }
  }
  state.holds = { epoch: holds.epoch, cohorts, keptUntil, onCredit };
  return lapses;
}

/** Keeps the list until then, even empty, for a settle that corrects another. */
export function keepHeld(state: Holder, receipt: Receipt, newEpoch: number): void {
  const holds = joinEpoch(state, receipt, newEpoch);
  holds.keptUntil = Math.max(holds.keptUntil ?? 0, receipt.expiresAt);
}

/** Buckets are in order and never overlap, so this stays the one that it joined. */
function bucketOf(holds: HeldAmounts, receipt: Receipt): ExpiryBucket | undefined {
  for (const bucket of holds.cohorts) {
    if (bucket.until >= receipt.until) return bucket;
  }
  return undefined;
}

export function dropClosedBuckets(state: Holder): void {
  const holds = state.holds;
  if (holds === undefined) return;
  keepOpenBuckets(holds, state.time);
  if (holds.cohorts.length === 0 && (holds.keptUntil ?? 0) <= state.time) state.holds = undefined;
}

export function keepOpenBuckets({ cohorts }: HeldAmounts, time: number): void {
  let open = 0;
  for (const bucket of cohorts) {
    if (bucket.until > time && bucket.amount > 0) {
      cohorts[open] = bucket;
      open++;
    }
  }
  while (cohorts.length > open) cohorts.pop();
}

function mergeClosestBuckets(state: Holder, holds: HeldAmounts): void {
  let before = state.time;
  let narrowest = Infinity;
  let from: ExpiryBucket | undefined;
  let into: ExpiryBucket | undefined;
  let previous: ExpiryBucket | undefined;
  for (const bucket of holds.cohorts) {
    if (previous !== undefined) {
      if (bucket.until - before < narrowest) {
        narrowest = bucket.until - before;
        from = previous;
        into = bucket;
      }
      before = previous.until;
    }
    previous = bucket;
  }
  if (from === undefined || into === undefined) return;
  into.since = from.since;
  into.amount += from.amount;
  into.refundable = (into.refundable ?? 0) + (from.refundable ?? 0);
  from.amount = 0;
  dropClosedBuckets(state);
}
