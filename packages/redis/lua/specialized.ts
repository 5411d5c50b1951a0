// The commonest operations have their own copies of the engine, which the build makes from this
// source. A copy gives up at anything rare, and the general code then starts again.

import { applyOne } from "../../sdk/src/engine/apply";
import { blankState, blankVerdict } from "../../sdk/src/engine/state";
import type { AlgorithmName, OperationKind } from "../../sdk/src/engine/types";
import { writeVerdict } from "./reply";
import { peekOperation, readCommonFields, readPlainLimit, skipOperation } from "./request";
import { isUnpacked, type PlacedOperation, redisStorage, restoreKey, snapshotKey } from "./storage";

type Copy = (now: number) => boolean;

function applyAs(algorithm: AlgorithmName, kind: OperationKind, now: number): boolean {
  const operation = {} as PlacedOperation;
  if (kind === "limit") readPlainLimit(operation);
  else readCommonFields(operation);
  const { shadow, limit, rate, period, maxHold, shape, start, retention, numbers } =
    operation.policy;
  const policy = {
    algorithm,
    overage: 0,
    shadow,
    limit,
    rate,
    period,
    maxHold,
    shape,
    start,
    retention,
    numbers,
  } as PlacedOperation["policy"];
  operation.policy = policy;
  operation.kind = kind;
  // The engine changes an unpacked count in place, which could not be undone.
  if (isUnpacked(operation.place)) return false;
  const state = blankState();
  const verdict = blankVerdict(policy, now);
  applyOne(redisStorage, operation, now, state, verdict);
  writeVerdict(verdict, operation.cost);
  return true;
}

const COPIES: Partial<Record<AlgorithmName, Partial<Record<OperationKind, Copy>>>> = {
  fixedWindow: {
    limit: specialize((now) => applyAs("fixedWindow", "limit", now)),
    reserve: specialize((now) => applyAs("fixedWindow", "reserve", now)),
    settle: specialize((now) => applyAs("fixedWindow", "settle", now)),
  },
  tokenBucket: {
    limit: specialize((now) => applyAs("tokenBucket", "limit", now)),
    reserve: specialize((now) => applyAs("tokenBucket", "reserve", now)),
    settle: specialize((now) => applyAs("tokenBucket", "settle", now)),
  },
  slidingWindow: { limit: specialize((now) => applyAs("slidingWindow", "limit", now)) },
  leakyBucket: { limit: specialize((now) => applyAs("leakyBucket", "limit", now)) },
};

/** Applies the request's next operation. False if no copy could, and nothing has changed. */
export const applySpecialized = specialize((now: number) => {
  const [policy, kind, receiptPlace] = peekOperation();
  const copy = kind !== undefined && policy.isPlain && COPIES[policy.algorithm]?.[kind];
  if (!copy) return false;
  const [bytes, expiry] = snapshotKey(receiptPlace);
  const isApplied = copy(now);
  if (isApplied) skipOperation();
  else restoreKey(receiptPlace, bytes, expiry);
  return isApplied;
});
