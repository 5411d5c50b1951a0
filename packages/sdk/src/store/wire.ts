import { type Declaration, type DeclaredPolicy, tierOf, withLayers } from "../config/declaration";
import type { NamespaceConfig, Override } from "../config/types";
import { NONE } from "../engine/constants";
import type { Details, Operation, OperationKind, Policy, Verdict } from "../engine/types";
import { ERROR_STATUS, LymitError, type LymitErrorCode } from "../errors";
import type { Batch, BatchReply, Call, CallReply } from "./contract";

// The JSON of `POST /v1/batch`. Rows are arrays that leave off their trailing defaults.

/** What few operations have. */
export type RareFields = Partial<
  Pick<
    Operation,
    | "maxDelay"
    | "lapseCost"
    | "takenAt"
    | "takenUntil"
    | "isProvisional"
    | "key"
    | "expiresAt"
    | "counting"
    | "note"
    | "draft"
    | "refund"
    | "rule"
    | "refusal"
  >
>;

export type WireOperation = [
  kind: OperationKind,
  policy: number,
  identifier: string,
  cost: number,
  receiptId?: number,
  minCost?: number,
  anchor?: number,
  more?: RareFields,
];

interface WireBatch {
  id: string;
  sentAt: number;
  timeout: number;
  namespaces: { name: string; config: NamespaceConfig }[];
  policies: { namespace: number; tier?: string | null; override?: Override; timeZone?: string }[];
  calls: WireOperation[][];
}

type WireVerdict = [
  fits: 0 | 1,
  remaining: number,
  now: number,
  resetAfter: number,
  granted: number,
  retryAfter?: number,
  held?: number,
  delay?: number,
  /** Present when the server's overrides changed the numbers. */
  numbers?: [limit: number, period: number, rate: number, overage?: number] | null,
  isUnknown?: 0 | 1,
  details?: Details,
];

interface WireError {
  error: { code: LymitErrorCode; message: string };
}

export interface WireReply {
  now: number;
  answers?: (WireVerdict[] | WireError)[];
  /** Only from a store to its server. */
  replayed?: boolean;
}

/** Numbers each distinct item as it is first seen. */
export function indexIn<Item>(seen: Map<Item, number>, item: Item): number {
  let index = seen.get(item);
  if (index === undefined) {
    index = seen.size;
    seen.set(item, index);
  }
  return index;
}

function rareFieldsOf(operation: Operation): RareFields | undefined {
  const {
    maxDelay,
    lapseCost,
    takenAt,
    takenUntil,
    isProvisional,
    key,
    expiresAt,
    counting,
    note,
    draft,
    refund,
    rule,
    refusal,
  } = operation;
  if (
    maxDelay === NONE &&
    lapseCost === NONE &&
    counting === undefined &&
    !(takenAt || isProvisional || key || note || draft || refund || rule)
  )
    return undefined;
  return {
    maxDelay: maxDelay === NONE ? undefined : maxDelay,
    lapseCost: lapseCost === NONE ? undefined : lapseCost,
    takenAt: takenAt || undefined,
    takenUntil: takenUntil || undefined,
    isProvisional: isProvisional || undefined,
    key,
    expiresAt,
    counting,
    note,
    draft,
    refund,
    rule,
    refusal,
  };
}

export function encodeOperation(operation: Operation, policy: number): WireOperation {
  const { kind, identifier, cost, receiptId, minCost, anchor } = operation;
  const more = rareFieldsOf(operation);
  if (more) return [kind, policy, identifier, cost, receiptId, minCost, anchor, more];
  return receiptId === 0 && anchor === 0
    ? [kind, policy, identifier, cost]
    : [kind, policy, identifier, cost, receiptId, minCost, anchor];
}

export function encodeBatch({ id, sentAt, timeout, calls }: Batch<DeclaredPolicy>): WireBatch {
  const declarations = new Map<Declaration, number>();
  const policies = new Map<DeclaredPolicy, number>();
  return {
    id,
    sentAt,
    timeout,
    calls: calls.map((call) => call.map((op) => encodeOperation(op, indexIn(policies, op.policy)))),
    policies: [...policies.keys()].map((policy) => ({
      namespace: indexIn(declarations, policy.declaration),
      tier: tierOf(policy),
      override: policy.override,
      timeZone: policy.namedZone,
    })),
    namespaces: [...declarations.keys()].map(({ name, config }) => ({ name, config })),
  };
}

function encodeVerdict(verdict: Verdict, { policy: asked }: Operation): WireVerdict {
  const { policy, fits, remaining, now, reset, granted, retryAfter, held, delay } = verdict;
  const row: WireVerdict = [fits ? 1 : 0, remaining, now, reset - now, granted];
  const isLong = policy !== asked || verdict.isUnknown || verdict.details;
  if (isLong || !fits || held > 0 || delay > 0) row.push(retryAfter, held, delay);
  if (isLong)
    row.push(policy === asked ? null : [policy.limit, policy.period, policy.rate, policy.overage]);
  if (verdict.isUnknown || verdict.details) row.push(verdict.isUnknown ? 1 : 0);
  if (verdict.details) row.push(verdict.details);
  return row;
}

export function encodeReply({ now, calls }: BatchReply, asked: Call[]): WireReply {
  const answers = calls?.map(({ verdicts, error }, index) =>
    error
      ? { error: { code: error.code, message: error.message } }
      : verdicts.map((verdict, place) =>
          encodeVerdict(verdict, asked[index]?.[place] as Operation),
        ),
  );
  return { now, answers };
}

export function decodeError(body: unknown, status?: number): LymitError | undefined {
  const { code, message } = (body as Partial<WireError> | undefined)?.error ?? {};
  if (!code || !Object.hasOwn(ERROR_STATUS, code) || typeof message !== "string") return undefined;
  return new LymitError(code, message, { status });
}

function decodeVerdict(row: WireVerdict, asked: Policy): Verdict {
  const [fits, remaining, now, resetAfter, granted, retryAfter = NONE, held = 0, delay = 0] = row;
  const numbers = row[8] && {
    limit: row[8][0],
    period: row[8][1],
    rate: row[8][2],
    overage: row[8][3] ?? 0,
  };
  const policy = numbers ? withLayers(asked, numbers) : asked;
  const reset = now + resetAfter;
  const verdict = {
    policy,
    fits: fits === 1,
    remaining,
    reset,
    retryAfter,
    granted,
    held,
    delay,
    now,
    details: row[10],
  };
  return row[9] ? { ...verdict, isUnknown: true } : verdict;
}

function decodeCall(rows: unknown, call: Call): CallReply | undefined {
  const error = decodeError(rows);
  if (error) return { error };
  const rowAt = (place: number) => (rows as WireVerdict[] | undefined)?.[place] as WireVerdict;
  if (!call.every((_, place) => typeof rowAt(place)?.[4] === "number")) return undefined;
  return { verdicts: call.map(({ policy }, place) => decodeVerdict(rowAt(place), policy)) };
}

/** Undefined if `body` is not a reply to the calls that were asked. */
export function decodeReply(body: unknown, asked: Call[]): BatchReply | undefined {
  const { now, answers, replayed } = (body ?? {}) as Partial<WireReply>;
  if (typeof now !== "number") return undefined;
  if (!answers) return { now };
  const calls = asked.map((call, index) => decodeCall(answers[index], call));
  if (!calls.every((reply) => reply !== undefined)) return undefined;
  return { now, calls: replayed ? calls.map((reply) => ({ ...reply, replayed })) : calls };
}
