import { mask, type Standing } from "@lymit/admin-api";
import type { LimitOptions } from "@lymit/sdk";
import {
  badRequest,
  buildOperation,
  type DeclaredOperation,
  formatAmount,
  numberFieldsOf,
  toGrantResult,
  toGrants,
  toResult,
  toRevokeResult,
  traitsOf,
} from "@lymit/sdk/internal";
import { readOptions } from "../analytics/traces";
import { applyAlone } from "../decisions/decide";
import { policyResolver } from "../decisions/layers";
import type { Scope } from "../host";
import type { AdminContext, Handlers } from "./context";
import { findNamespace, numbersInForce } from "./namespaces";

function apply({ host }: AdminContext, scope: Scope, operation: DeclaredOperation) {
  return applyAlone(operation, (stamp) =>
    host.counters.apply(scope, { ...stamp, calls: [[operation]] }),
  );
}

export function audit(
  { replica }: AdminContext,
  { project, mode }: Scope,
  action: string,
  { namespace, identifier }: { namespace: string; identifier?: string },
  amount?: string,
) {
  const whom = identifier === undefined ? "everyone" : `identifier ${mask(identifier)}`;
  const detail = `${namespace} (${mode}), ${whom}${amount ? `: ${amount}` : ""}`;
  return replica.commit([], { project: project.id, action, detail });
}

/** What an identifier has, under the options of its last call unless others are `given`. */
export async function standingOf(
  context: AdminContext,
  { scope, declaration, overrides }: ReturnType<typeof findNamespace>,
  identifier: string,
  given: LimitOptions = {},
): Promise<Standing> {
  const last = await readOptions(context.host.analytics, scope, declaration.name, identifier);
  // The code may have moved to another algorithm since.
  const suits = Object.keys(last.override ?? {}).every((field) =>
    numberFieldsOf(declaration.base.algorithm).some((own) => own === field),
  );
  const asked = buildOperation("probe", declaration, identifier, {
    cost: 0,
    tier: given.tier ?? last.tier,
    anchor: given.anchor ?? last.anchor,
    timeZone: given.timeZone ?? last.timeZone,
    override: suits ? last.override : undefined,
  });
  const policy = policyResolver(asked.policy, overrides, Date.now())(identifier);
  const [verdict, listed] = await Promise.all([
    apply(context, scope, { ...asked, policy }),
    traitsOf(policy).takesGrants && apply(context, scope, { ...asked, kind: "grants" }),
  ]);
  return {
    ...toResult(verdict),
    mode: scope.mode,
    unit: policy.unit,
    tier: policy.tier,
    owed: verdict.details?.owed || undefined,
    grants: listed ? toGrants(listed) : undefined,
    numbers: numbersInForce(asked.policy, overrides, identifier),
  };
}

/** Whether it is what a new identifier would have. */
export function isUntouched({
  remaining,
  limit,
  credits,
  overage = 0,
  tier,
  owed,
  held,
}: Standing): boolean {
  return remaining - overage === limit && !credits && !tier && !owed && !held;
}

export const counterHandlers = {
  async "counters/peek"(context, input) {
    await context.recorder.report();
    return standingOf(context, findNamespace(context.catalog, input), input.identifier, input);
  },

  async "counters/reset"(context, input) {
    const { identifier, all, key } = input;
    if (all === (identifier !== undefined))
      throw badRequest("Give an identifier, or all: true, but not both.");
    if (all && key !== undefined)
      throw badRequest("A key is for one identifier's reset. Leave it out.");
    const { scope, declaration } = findNamespace(context.catalog, input);
    if (all) await context.host.counters.clear(scope, declaration.base);
    const verdict = all
      ? undefined
      : await apply(context, scope, buildOperation("reset", declaration, identifier, { key }));
    if (!verdict?.details?.skipped) await audit(context, scope, "reset", input);
    return { mode: scope.mode };
  },

  async "grants/create"(context, input) {
    const { identifier, amount, key, expiresAt } = input;
    const { scope, declaration } = findNamespace(context.catalog, input);
    const operation = buildOperation("grant", declaration, identifier, { amount, key, expiresAt });
    const result = toGrantResult(await apply(context, scope, operation));
    const { unit } = declaration.base;
    if (!result.repeated) await audit(context, scope, "granted", input, formatAmount(amount, unit));
    return { ...result, mode: scope.mode, unit };
  },

  async "grants/revoke"(context, input) {
    const { scope, declaration } = findNamespace(context.catalog, input);
    const operation = buildOperation("revoke", declaration, input.identifier, { key: input.key });
    const result = toRevokeResult(await apply(context, scope, operation));
    const { unit } = declaration.base;
    if (result.revoked > 0)
      await audit(context, scope, "grant revoked", input, formatAmount(result.revoked, unit));
    return { ...result, mode: scope.mode, unit };
  },
} satisfies Partial<Handlers>;
