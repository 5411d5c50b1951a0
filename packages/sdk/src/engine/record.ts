import type { State } from "./types";

/**
 * What a store keeps under one namespace and identifier: a state for each shape in use, newest
 * first. So two deploys with different windows cannot wipe each other's counts, and one delete
 * resets them all.
 */
export interface StateRecord extends State {
  shape: number;
  older: StateRecord | undefined;
}

const MAX_SHAPES = 8;

export function readRecord(record: StateRecord | undefined, shape: number, into: State): void {
  let found = record;
  while (found !== undefined && found.shape !== shape) found = found.older;
  if (found === undefined) {
    into.expiresAt = 0;
    return;
  }
  copyState(found, into);
}

/** Returns the record with `state` in it, and without what has expired. */
export function writeRecord(
  record: StateRecord | undefined,
  shape: number,
  state: State,
): StateRecord {
  if (record !== undefined && record.shape === shape && record.older === undefined) {
    copyState(state, record);
    return record;
  }
  const { expiresAt, time, amount, carry, log, holds } = state;
  const newest: StateRecord = {
    expiresAt,
    time,
    amount,
    carry,
    log,
    holds,
    shape,
    older: undefined,
  };
  let last = newest;
  let count = 1;
  for (let other = record; other !== undefined && count < MAX_SHAPES; other = other.older) {
    if (other.shape === shape || other.expiresAt <= time) continue;
    last.older = other;
    last = other;
    count++;
  }
  last.older = undefined;
  return newest;
}

export function recordExpiry(record: StateRecord): number {
  const older = record.older;
  return older === undefined ? record.expiresAt : Math.max(record.expiresAt, recordExpiry(older));
}

function copyState(from: State, into: State): void {
  into.expiresAt = from.expiresAt;
  into.time = from.time;
  into.amount = from.amount;
  into.carry = from.carry;
  into.log = from.log;
  into.holds = from.holds;
}
