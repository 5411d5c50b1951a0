import { retentionOf } from "./algorithms/calendar";
import type { Count, State, Wallet } from "./types";

/**
 * What a store keeps under one namespace and identifier: a state for each shape in use, newest
 * first. So two deploys with different windows cannot wipe each other's counts, and one delete
 * resets them all.
 */
export interface StateRecord extends Count {
  shape: number;
  older: StateRecord | undefined;
  /** Only the newest has it. */
  wallet?: Wallet;
}

/** The shape of a record that is there only for its wallet. No policy has it. */
export const WALLET_SHAPE = 7;

const MAX_SHAPES = 8;

export function readRecord(record: StateRecord | undefined, shape: number, into: State): void {
  into.wallet = record?.wallet;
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
    wallet: record?.wallet,
  };
  if (record !== undefined) record.wallet = undefined;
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

/** Returns the record with this wallet, or with none. */
export function withWallet(
  record: StateRecord | undefined,
  wallet: Wallet | undefined,
): StateRecord | undefined {
  if (record !== undefined) record.wallet = wallet;
  if (record !== undefined || wallet === undefined) return record;
  const shape = WALLET_SHAPE;
  return {
    expiresAt: 0,
    time: 0,
    amount: 0,
    carry: 0,
    log: undefined,
    holds: undefined,
    shape,
    older: undefined,
    wallet,
  };
}

/** From this time on a store may drop the record. */
export function recordExpiry({ expiresAt, shape, older, wallet }: StateRecord): number {
  const own = Math.max(expiresAt + retentionOf(shape), wallet?.expiresAt ?? 0);
  return older === undefined ? own : Math.max(own, recordExpiry(older));
}

function copyState(from: Count, into: Count): void {
  into.expiresAt = from.expiresAt;
  into.time = from.time;
  into.amount = from.amount;
  into.carry = from.carry;
  into.log = from.log;
  into.holds = from.holds;
}
