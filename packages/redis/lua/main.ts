import { applyCall, applyOne } from "../../sdk/src/engine/apply";
import { NONE } from "../../sdk/src/engine/constants";
import { memoryFor } from "../../sdk/src/engine/once";
import { blankState } from "../../sdk/src/engine/state";
import type { Operation, Outcome, Policy } from "../../sdk/src/engine/types";
import {
  ALGORITHM_CODES,
  APPLIED,
  FIT,
  KIND_CODES,
  PLAIN_FIT,
  PLAIN_LIMIT,
  REFUSED,
} from "../src/protocol";
import { commitBook, type KeyedOperation, redisBook, storedValues } from "./book";

/** Real time runs on while a test's clock stands still, and must not expire its keys. */
const GRACE_UNDER_TEST_CLOCK = 3_600_000;

const request = ARGV[0] as string;
const policies: Policy[] = [];
let cursor = 1;

function readPolicy(): Policy {
  const [algorithm, shadow, limit, rate, period, maxHold, shape, after] = struct.unpack(
    "<BBddddd",
    request,
    cursor,
  );
  cursor = after;
  return {
    algorithm: ALGORITHM_CODES[algorithm],
    shadow: shadow === 1,
    limit,
    rate,
    period,
    maxHold,
    shape,
  } as Policy;
}

/** Fills in `operation`, and returns the size of the call that it is part of. */
function readOperation(operation: KeyedOperation): number {
  const [kind, callSize, policy, key, receiptKey, cost, after] = struct.unpack(
    "<BBHHHd",
    request,
    cursor,
  );
  cursor = after;
  operation.policy = policies[policy] as Policy;
  operation.key = key;
  // The key stands for the namespace and the identifier both.
  operation.identifier = KEYS[key] as string;
  operation.cost = cost;
  if (kind === PLAIN_LIMIT) {
    operation.kind = "limit";
    operation.minCost = cost;
    operation.anchor = 0;
    operation.maxDelay = NONE;
    return callSize;
  }
  operation.kind = KIND_CODES[kind] as Operation["kind"];
  operation.receiptKey = receiptKey;
  [
    operation.minCost,
    operation.anchor,
    operation.ticket,
    operation.maxDelay,
    operation.takenAt,
    operation.takenUntil,
    cursor,
  ] = struct.unpack("<dddddd", request, cursor);
  return callSize;
}

function packOutcome(outcome: Outcome, cost: number): string {
  const { fits, remaining, reset, granted, held, delay } = outcome;
  if (fits && granted === cost && held === 0 && delay === 0) {
    return struct.pack("<Bdd", PLAIN_FIT, remaining, reset);
  }
  return struct.pack(
    "<Bdddddd",
    fits ? FIT : REFUSED,
    remaining,
    reset,
    outcome.retryAfter,
    granted,
    held,
    delay,
  );
}

function applyCalls(now: number): string {
  const parts = [struct.pack("<dB", now, APPLIED)];
  const scratch = blankState();
  const first = {} as KeyedOperation;
  let count = 1;
  while (cursor <= request.length) {
    const callSize = readOperation(first);
    if (callSize === 1) {
      parts[count] = packOutcome(applyOne(redisBook, first, now, scratch), first.cost);
      count++;
      continue;
    }
    const call = [first];
    for (const index of $range(1, callSize - 1)) {
      call[index] = {} as KeyedOperation;
      readOperation(call[index]);
    }
    const outcomes = applyCall(redisBook, call, now);
    for (const index of $range(0, callSize - 1)) {
      parts[count] = packOutcome(outcomes[index] as Outcome, (call[index] as Operation).cost);
      count++;
    }
  }
  return table.concat(parts);
}

function redisTime(): number {
  const time = redis.call<[string, string]>("TIME");
  return (tonumber(time[0]) as number) * 1000 + Math.floor((tonumber(time[1]) as number) / 1000);
}

/** The first key remembers the reply, so that a batch that is sent again is not applied again. */
export function main(): string {
  const remembered = storedValues[0];
  if (remembered) return remembered;

  const [sentAt, lifetime, clock, policyCount, after] = struct.unpack("<dddH", request, 1);
  cursor = after;
  const now = clock === NONE ? redisTime() : clock;
  const memory = memoryFor(sentAt, lifetime, now);
  if (memory === NONE) return struct.pack("<d", now);

  for (const index of $range(0, policyCount - 1)) policies[index] = readPolicy();
  const reply = applyCalls(now);
  // First, because Redis refuses a script for lack of memory only before its first write.
  redis.call("SET", KEYS[0] as string, reply, "PX", string.format("%d", memory));
  commitBook(now, clock === NONE ? 1000 : GRACE_UNDER_TEST_CLOCK);
  return reply;
}
