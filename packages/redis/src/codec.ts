import {
  ALGORITHMS,
  type Batch,
  batchLifetime,
  type Call,
  indexIn,
  NONE,
  type Operation,
  type Outcome,
  type Policy,
  type Reply,
  receiptKey,
  stateKey,
} from "@lymit/sdk/engine";
import { APPLIED, KIND_CODES, PLAIN_FIT, PLAIN_LIMIT, REFUSED, REPEATED } from "./protocol";

const HEADER_BYTES = 26;
const POLICY_BYTES = 42;
const PLAIN_OPERATION_BYTES = 14;
const EXTRA_BYTES = 50;

function isPlain({ kind, anchor, maxDelay }: Operation): boolean {
  return kind === "limit" && anchor === 0 && maxDelay === NONE;
}

function repeats(call: Call, previous: Call): boolean {
  const [a, b] = [call[0], previous[0]] as [Operation, Operation];
  const same = a.identifier === b.identifier && a.policy === b.policy && a.cost === b.cost;
  return same && call.length === 1 && previous.length === 1 && isPlain(a) && isPlain(b);
}

export interface ScriptInput {
  keys: string[];
  request: Buffer;
}

/** `prefixOf` gives an identifier's key prefix. `replyKey` goes first, as the script expects. */
export function encodeRequest(
  batch: Batch,
  clock: number,
  replyKey: string,
  prefixOf: (identifier: string) => string,
): ScriptInput {
  const policies = new Map<Policy, number>();
  let size = HEADER_BYTES;
  for (const call of batch.calls) {
    for (const operation of call) {
      indexIn(policies, operation.policy);
      size += PLAIN_OPERATION_BYTES + (isPlain(operation) ? 0 : EXTRA_BYTES);
    }
  }
  const request = Buffer.allocUnsafe(size + POLICY_BYTES * policies.size);
  const view = new DataView(request.buffer, request.byteOffset, request.length);
  let at = 0;
  const byte = (value: number) => view.setUint8(at++, value);
  const short = (value: number) => {
    view.setUint16(at, value, true);
    at += 2;
  };
  const double = (value: number) => {
    view.setFloat64(at, value, true);
    at += 8;
  };

  double(batch.sentAt);
  double(batchLifetime(batch.timeout));
  double(clock);
  short(policies.size);
  for (const { algorithm, shadow, limit, rate, period, maxHold, shape } of policies.keys()) {
    byte(ALGORITHMS.indexOf(algorithm));
    byte(shadow ? 1 : 0);
    for (const value of [limit, rate, period, maxHold, shape]) double(value);
  }

  const keys = [replyKey];
  const places = new Map<string, number>();
  const placeOf = (name: string, identifier: string) => {
    // After the reply's key, and from 1 as Lua counts.
    const place = indexIn(places, name) + 2;
    if (place > keys.length) keys.push(prefixOf(identifier) + name);
    return place;
  };
  let previous: Call | undefined;
  for (const call of batch.calls) {
    if (previous && repeats(call, previous)) {
      const sizeAt = at - PLAIN_OPERATION_BYTES;
      const times = Math.max(view.getUint8(sizeAt) - REPEATED, 1) + 1;
      view.setUint8(sizeAt, REPEATED + times);
      if (REPEATED + times === 255) previous = undefined;
      continue;
    }
    previous = call;
    for (const operation of call) {
      const { kind, identifier, ticket, minCost, anchor, maxDelay, takenAt, takenUntil } =
        operation;
      const plain = isPlain(operation);
      byte(call.length);
      short(policies.get(operation.policy) as number);
      short(placeOf(stateKey(operation), identifier));
      double(operation.cost);
      byte(plain ? PLAIN_LIMIT : KIND_CODES.indexOf(kind));
      if (plain) continue;
      short(ticket === 0 ? 0 : placeOf(receiptKey(operation), identifier));
      for (const value of [minCost, anchor, ticket, maxDelay, takenAt, takenUntil]) double(value);
    }
  }
  return { keys, request: request.subarray(0, at) };
}

export function decodeReply(batch: Batch, reply: Buffer): Reply {
  const view = new DataView(reply.buffer, reply.byteOffset, reply.length);
  let at = 0;
  const double = () => {
    at += 8;
    return view.getFloat64(at - 8, true);
  };
  const now = double();
  if (at === reply.length || double() !== APPLIED) return { now };

  const readOutcome = ({ policy, cost }: Operation): Outcome => {
    const form = double();
    const plain = form === PLAIN_FIT;
    return {
      policy,
      fits: form !== REFUSED,
      remaining: double(),
      reset: double(),
      retryAfter: plain ? NONE : double(),
      granted: plain ? cost : double(),
      held: plain ? 0 : double(),
      delay: plain ? 0 : double(),
      now,
    };
  };
  return { now, answers: batch.calls.map((call) => call.map(readOutcome)) };
}
