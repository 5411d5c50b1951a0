import { LymitError } from "@lymit/sdk";
import {
  type BatchReply,
  type Call,
  type CallReply,
  type DeclaredOperation,
  type DeclaredPolicy,
  isRequest,
  keyErrorOf,
  toLymitError,
  type Verdict,
} from "@lymit/sdk/internal";
import type { Recorder } from "../analytics/recorder";
import { logFailure } from "../errors";
import type { CounterStore, Defer } from "../host";
import type { Caller } from "./authenticate";
import { policyResolver } from "./layers";
import type { NamespaceRegistry } from "./namespace-registry";
import type { ParsedBatch } from "./parse";
import { type Quotas, quotaNeededBy, quotaUsedBy } from "./quota";

export interface DecisionParts {
  counters: CounterStore;
  registry: NamespaceRegistry;
  quotas: Quotas;
  recorder: Recorder;
}

interface ResolvedPolicy {
  resolve(identifier: string): DeclaredPolicy;
  refusal: LymitError | undefined;
}

/** What is already under way is never refused, or a change of plan would lose real charges. */
function startsSomething(operation: DeclaredOperation): boolean {
  return isRequest(operation) || operation.kind === "charge" || operation.kind === "grant";
}

/** A store that is too slow is overloaded. Any other failure is ours, and must not be retried. */
export function forClient(error: LymitError): LymitError {
  logFailure("The store failed", error);
  if (error.code === "timeout") return new LymitError("overloaded", error.message);
  return error.code === "network_error"
    ? new LymitError("internal", error.message, { status: 503 })
    : error;
}

/** Applies a client's batch: plan gates, overrides, the store, then analytics. */
export async function decide(
  parts: DecisionParts,
  caller: Caller,
  batch: ParsedBatch,
  defer: Defer,
): Promise<BatchReply> {
  const { catalog, project } = caller;
  const plan = catalog.planOf(project);
  const spendQuota =
    plan && plan.monthlyDecisions !== null
      ? await parts.quotas.meter(project.id, plan, plan.monthlyDecisions, defer)
      : undefined;

  const now = Date.now();
  const policies = new Map<DeclaredPolicy, ResolvedPolicy>();
  function resolvePolicy(operation: DeclaredOperation): ResolvedPolicy {
    const { policy } = operation;
    const overrides = catalog.overridesInForce(project, policy.namespace);
    const resolved: ResolvedPolicy = {
      resolve: policyResolver(policy, overrides, now),
      refusal: undefined,
    };
    // A settle by id carries a cut-down config, which is not what the code declares.
    if (!startsSomething(operation)) return resolved;
    // One that the plan refuses is listed too, so that the dashboard can say why.
    const noRoom = parts.registry.note(caller, policy.declaration, defer);
    resolved.refusal =
      policy.algorithm === "tokenBucket" && !catalog.allows(project, "tokenBucket")
        ? new LymitError(
            "feature_not_in_plan",
            `tokenBucket is not in the ${plan?.id} plan. Use a window, or move the project to pro.`,
          )
        : noRoom;
    policies.set(policy, resolved);
    return resolved;
  }

  const refusals: (LymitError | undefined)[] = [];
  const calls: Call<DeclaredPolicy>[] = [];
  for (const { call } of batch.calls) {
    if (!call) continue;
    let refusal: LymitError | undefined;
    const operations = call.map((operation) => {
      const resolved = policies.get(operation.policy) ?? resolvePolicy(operation);
      if (resolved.refusal && startsSomething(operation)) refusal = resolved.refusal;
      const policy = resolved.resolve(operation.identifier);
      return policy === operation.policy ? operation : { ...operation, policy };
    });
    refusal ??= spendQuota?.(quotaNeededBy(call));
    refusals.push(refusal);
    // A refused call keeps its place, so that a retry lines up with the saved reply.
    calls.push(
      refusal ? operations.map((each) => ({ ...each, kind: "probe", key: undefined })) : operations,
    );
  }

  const startedAt = performance.now();
  /** `replies` is undefined for a stale batch. */
  function record(replies: CallReply[] | undefined): void {
    for (const [index, call] of spendQuota ? calls.entries() : []) {
      const used = replies ? quotaUsedBy(call, replies[index] as CallReply) : 0;
      spendQuota?.(used - quotaNeededBy(call));
    }
    if (replies)
      parts.recorder.record(caller, calls, replies, performance.now() - startedAt, defer);
  }
  const reply = await parts.counters.apply(caller, { ...batch, calls }).catch((thrown) => {
    const error = forClient(toLymitError(thrown));
    record(calls.map(() => ({ error })));
    throw error;
  });
  const decided = reply.calls?.map((each, index) => {
    const error = refusals[index] ?? (each.error && forClient(each.error));
    return error ? { error, replayed: each.replayed } : each;
  });
  record(decided);
  if (!decided) return reply;
  let next = 0;
  const replies = batch.calls.map(({ error }) => (error ? { error } : decided[next++]));
  return { now: reply.now, calls: replies as CallReply[] };
}

type Send = (stamp: Omit<ParsedBatch, "calls">) => Promise<BatchReply>;

/** Sends a batch of the server's own, by the store's clock. Throws if any of its calls failed. */
export async function sendStamped(send: Send): Promise<Verdict[]> {
  const stamp = { id: crypto.randomUUID(), sentAt: Date.now(), timeout: 5000 };
  let reply = await send(stamp);
  if (!reply.calls) reply = await send({ ...stamp, sentAt: reply.now });
  if (!reply.calls) throw new LymitError("internal", "The store's clock is unsteady.");
  return reply.calls.flatMap(({ verdicts, error }) => {
    if (error) throw error;
    return verdicts;
  });
}

/** For a caller that has no batch of its own: one operation, once. */
export async function applyAlone(operation: DeclaredOperation, send: Send): Promise<Verdict> {
  const verdict = (await sendStamped(send))[0] as Verdict;
  const error = keyErrorOf(operation, verdict);
  if (error) throw error;
  return verdict;
}
