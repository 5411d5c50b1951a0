import {
  type Batch,
  batchLifetime,
  indexIn,
  NONE,
  type Operation,
  type Outcome,
  type Policy,
  type Reply,
  receiptKey,
  stateKey,
} from "@lymit/sdk/engine";
import { ALGORITHM_CODES, KIND_CODES, PLAIN_FIT, PLAIN_LIMIT, REFUSED } from "./protocol";

const HEADER_BYTES = 26;
const POLICY_BYTES = 42;
const PLAIN_OPERATION_BYTES = 16;
const EXTRA_BYTES = 48;

function isPlain({ kind, anchor, maxDelay }: Operation): boolean {
  return kind === "limit" && anchor === 0 && maxDelay === NONE;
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
    byte(ALGORITHM_CODES.indexOf(algorithm));
    byte(shadow ? 1 : 0);
    for (const value of [limit, rate, period, maxHold, shape]) double(value);
  }

  const keys = [replyKey];
  const places = new Map<string, number>();
  const placeOf = (name: string, identifier: string) => {
    const place = indexIn(places, name) + 1;
    if (place === keys.length) keys.push(prefixOf(identifier) + name);
    return place;
  };
  for (const call of batch.calls) {
    for (const operation of call) {
      const { kind, identifier, ticket, minCost, anchor, maxDelay, takenAt, takenUntil } =
        operation;
      const plain = isPlain(operation);
      byte(plain ? PLAIN_LIMIT : KIND_CODES.indexOf(kind));
      byte(call.length);
      short(policies.get(operation.policy) as number);
      short(placeOf(stateKey(operation), identifier));
      short(ticket === 0 ? 0 : placeOf(receiptKey(operation), identifier));
      double(operation.cost);
      if (!plain)
        for (const value of [minCost, anchor, ticket, maxDelay, takenAt, takenUntil]) double(value);
    }
  }
  return { keys, request };
}

export function decodeReply(batch: Batch, reply: Buffer): Reply {
  const view = new DataView(reply.buffer, reply.byteOffset, reply.length);
  let at = 0;
  const double = () => {
    at += 8;
    return view.getFloat64(at - 8, true);
  };
  const now = double();
  if (at++ === reply.length) return { now };

  const readOutcome = ({ policy, cost }: Operation): Outcome => {
    const form = view.getUint8(at++);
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
