import { applyOne, applyTogether } from "../../sdk/src/engine/apply";
import { ALGORITHMS, NONE } from "../../sdk/src/engine/constants";
import { memoryFor } from "../../sdk/src/engine/once";
import { blankOutcome, blankState } from "../../sdk/src/engine/state";
import type { Book, Operation, Outcome, Policy, State } from "../../sdk/src/engine/types";
import {
  APPLIED,
  FIT,
  KIND_CODES,
  PLAIN_FIT,
  PLAIN_LIMIT,
  REFUSED,
  REPEATED,
} from "../src/protocol";
import { commitBook, type KeyedOperation, redisBook, scratchBook, values } from "./book";

/** Real time runs on while a test's clock stands still, and must not expire its keys. */
const GRACE_UNDER_TEST_CLOCK = 3_600_000;

const request = ARGV[0] as string;
const policies: Policy[] = [];
let cursor = 1;
const numbers: number[] = [];
let replySize = 0;

function readPolicy(): Policy {
  const [algorithm, shadow, limit, rate, period, maxHold, shape, after] = struct.unpack(
    "<BBddddd",
    request,
    cursor,
  );
  cursor = after;
  return {
    algorithm: ALGORITHMS[algorithm],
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
  const [callSize, policy, key, cost, kind, after] = struct.unpack("<BHHdB", request, cursor);
  cursor = after;
  operation.policy = policies[policy] as Policy;
  operation.key = key;
  // The key stands for the namespace and the identifier both.
  operation.identifier = key as unknown as string;
  operation.cost = cost;
  if (kind === PLAIN_LIMIT) {
    operation.kind = "limit";
    operation.minCost = cost;
    operation.anchor = 0;
    operation.maxDelay = NONE;
    return callSize;
  }
  const [receiptKey, minCost, anchor, ticket, maxDelay, takenAt, takenUntil, end] = struct.unpack(
    "<Hdddddd",
    request,
    cursor,
  );
  cursor = end;
  operation.kind = KIND_CODES[kind] as Operation["kind"];
  operation.receiptKey = receiptKey;
  operation.minCost = minCost;
  operation.anchor = anchor;
  operation.ticket = ticket;
  operation.maxDelay = maxDelay;
  operation.takenAt = takenAt;
  operation.takenUntil = takenUntil;
  return callSize;
}

function writeOutcome(outcome: Outcome, cost: number): void {
  const at = replySize;
  const plain =
    outcome.fits && outcome.granted === cost && outcome.held === 0 && outcome.delay === 0;
  numbers[at] = plain ? PLAIN_FIT : outcome.fits ? FIT : REFUSED;
  numbers[at + 1] = outcome.remaining;
  numbers[at + 2] = outcome.reset;
  replySize = at + 3;
  if (plain) return;
  numbers[at + 3] = outcome.retryAfter;
  numbers[at + 4] = outcome.granted;
  numbers[at + 5] = outcome.held;
  numbers[at + 6] = outcome.delay;
  replySize = at + 7;
}

function applyRepeatedly(
  operation: KeyedOperation,
  times: number,
  now: number,
  state: State,
  outcome: Outcome,
): void {
  redisBook.load(operation, state);
  scratchBook.changed = false;
  for (const _ of $range(1, times)) {
    writeOutcome(
      applyOne(scratchBook as unknown as Book, operation, now, state, outcome),
      operation.cost,
    );
  }
  if (scratchBook.changed) redisBook.save(operation, state);
}

function applyCalls(now: number): string {
  // Making tables is what costs most in Lua, so every call reuses these.
  const call: KeyedOperation[] = [];
  const states: State[] = [];
  const outcomes: Outcome[] = [];
  let room = 0;
  function makeRoom(): void {
    call[room] = {
      kind: "limit",
      policy: policies[0],
      key: 0,
      identifier: "",
      cost: 0,
      minCost: 0,
      anchor: 0,
      maxDelay: 0,
    } as KeyedOperation;
    states[room] = blankState();
    outcomes[room] = blankOutcome(policies[0] as Policy, now);
    room++;
  }
  makeRoom();
  const first = call[0] as KeyedOperation;
  const length = request.length;
  while (cursor <= length) {
    const size = readOperation(first);
    if (size > REPEATED) {
      applyRepeatedly(first, size - REPEATED, now, states[0] as State, outcomes[0] as Outcome);
    } else if (size === 1) {
      writeOutcome(
        applyOne(redisBook, first, now, states[0] as State, outcomes[0] as Outcome),
        first.cost,
      );
    } else {
      while (room < size) makeRoom();
      for (const place of $range(1, size - 1)) readOperation(call[place] as KeyedOperation);
      applyTogether(redisBook, call, size, now, states, outcomes);
      for (const place of $range(0, size - 1))
        writeOutcome(outcomes[place] as Outcome, (call[place] as Operation).cost);
    }
  }
  return struct.pack(`<dd${string.rep("d", replySize)}`, now, APPLIED, ...numbers);
}

function redisTime(): number {
  const time = redis.call<[string, string]>("TIME");
  return (tonumber(time[0]) as number) * 1000 + Math.floor((tonumber(time[1]) as number) / 1000);
}

/** The first key remembers the reply, so that a batch that is sent again is not applied again. */
export function main(): string {
  const remembered = values.get(1);
  if (remembered) return remembered;

  const [sentAt, lifetime, clock, policyCount, after] = struct.unpack("<dddH", request, 1);
  cursor = after;
  const now = clock === NONE ? redisTime() : clock;
  const memory = memoryFor(sentAt, lifetime, now);
  if (memory === NONE) return struct.pack("<d", now);

  for (const index of $range(0, policyCount - 1)) policies[index] = readPolicy();
  const reply = applyCalls(now);
  // First, because Redis refuses a script for lack of memory only before its first write.
  redis.call("PSETEX", KEYS[0] as string, string.format("%d", memory), reply);
  commitBook(now, clock === NONE ? 1000 : GRACE_UNDER_TEST_CLOCK);
  return reply;
}
