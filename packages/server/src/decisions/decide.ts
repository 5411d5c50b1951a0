import { LymitError } from "@lymit/sdk";
import {
  type Answer,
  type Call,
  type DeclaredOperation,
  type DeclaredPolicy,
  isRequest,
  type Reply,
  toLymitError,
} from "@lymit/sdk/engine";
import type { Recorder } from "../analytics/recorder";
import { logFailure } from "../errors";
import type { Counters, Defer } from "../host";
import type { Caller } from "./authenticate";
import { policyResolver } from "./layers";
import type { NamespaceRegistry } from "./namespace-registry";
import type { ParsedBatch } from "./parse";
import type { Quotas } from "./quota";

export interface DecisionParts {
  counters: Counters;
  registry: NamespaceRegistry;
  quotas: Quotas;
  recorder: Recorder;
}

interface Treatment {
  resolve(identifier: string): DeclaredPolicy;
  refusal: LymitError | undefined;
}

/** What is already under way is never refused, or a change of plan would lose real charges. */
function startsSomething(operation: DeclaredOperation): boolean {
  return isRequest(operation) || operation.kind === "charge";
}

/** A store that is too slow is overloaded. Any other failure is ours, and must not be retried. */
function forClient(error: LymitError): LymitError {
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
): Promise<Reply> {
  const { catalog, project } = caller;
  const plan = catalog.planOf(project);
  const spendQuota =
    plan && plan.monthlyDecisions !== null
      ? await parts.quotas.meter(project.id, plan, plan.monthlyDecisions, defer)
      : undefined;

  const now = Date.now();
  const treatments = new Map<DeclaredPolicy, Treatment>();
  function treatmentOf(operation: DeclaredOperation): Treatment {
    const { policy } = operation;
    const overrides = catalog.allows(project, "overrides")
      ? catalog.overrides(project.id, policy.namespace)
      : new Map();
    const treatment: Treatment = {
      resolve: policyResolver(policy, overrides, now),
      refusal: undefined,
    };
    // A settle by id carries a cut-down config, which is not what the code declares.
    if (!startsSomething(operation)) return treatment;
    treatment.refusal =
      policy.algorithm === "tokenBucket" && !catalog.allows(project, "tokenBucket")
        ? new LymitError(
            "feature_not_in_plan",
            `tokenBucket is not in the ${plan?.id} plan. Use a window, or move the project to pro.`,
          )
        : parts.registry.note(caller, policy.declaration, defer);
    treatments.set(policy, treatment);
    return treatment;
  }

  const refusals: (LymitError | undefined)[] = [];
  const calls: Call[] = [];
  for (const call of batch.calls) {
    if (!Array.isArray(call)) continue;
    let refusal: LymitError | undefined;
    const resolved = call.map((operation) => {
      const treatment = treatments.get(operation.policy) ?? treatmentOf(operation);
      if (treatment.refusal && startsSomething(operation)) refusal = treatment.refusal;
      const policy = treatment.resolve(operation.identifier);
      return policy === operation.policy ? operation : { ...operation, policy };
    });
    if (spendQuota && call.every(isRequest)) refusal ??= spendQuota(call.length);
    refusals.push(refusal);
    // A refused call keeps its place, so that a retry lines up with the remembered answers.
    calls.push(refusal ? resolved.map((operation) => ({ ...operation, kind: "probe" })) : resolved);
  }

  const startedAt = performance.now();
  const reply = await parts.counters.apply(caller, { ...batch, calls }).catch((thrown) => {
    const error = forClient(toLymitError(thrown));
    parts.recorder.record(
      caller,
      calls,
      calls.map(() => error),
      performance.now() - startedAt,
      defer,
    );
    throw error;
  });
  if (!reply.answers) return reply;

  const decided = reply.answers.map(
    (answer, index) => refusals[index] ?? (Array.isArray(answer) ? answer : forClient(answer)),
  );
  parts.recorder.record(caller, calls, decided, performance.now() - startedAt, defer);
  let next = 0;
  const answers = batch.calls.map((call) =>
    Array.isArray(call) ? (decided[next++] as Answer) : call,
  );
  return { now: reply.now, answers };
}

/** For a caller that has no batch of its own: one operation, once. */
export async function applyAlone(send: (batch: Omit<ParsedBatch, "calls">) => Promise<Reply>) {
  const stamp = { id: crypto.randomUUID(), sentAt: Date.now(), timeout: 5000 };
  let reply = await send(stamp);
  if (!reply.answers) reply = await send({ ...stamp, sentAt: reply.now });
  const answer = reply.answers?.[0] ?? new LymitError("internal", "The store's clock is unsteady.");
  if (!Array.isArray(answer)) throw answer;
  return answer[0] as NonNullable<(typeof answer)[0]>;
}
