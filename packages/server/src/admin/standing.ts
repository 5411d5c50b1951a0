// What one identifier has in one namespace.

import type { Standing } from "@lymit/admin-api";
import type { LimitOptions, Override } from "@lymit/sdk";
import {
  buildOperation,
  type Declaration,
  type DeclaredOperation,
  FIELDS,
  monthsIn,
  numberFieldsOf,
  type Policy,
  remembersTier,
  toGrants,
  toResult,
  traitsOf,
  type Verdict,
} from "@lymit/sdk/internal";
import { readOptions } from "../analytics/traces";
import { applyAlone } from "../decisions/decide";
import { policyResolver } from "../decisions/layers";
import type { Scope } from "../host";
import type { AdminContext } from "./context";
import { type findNamespace, numbersInForce } from "./namespaces";

export function apply({ host }: AdminContext, scope: Scope, operation: DeclaredOperation) {
  return applyAlone(operation, (stamp) =>
    host.counters.apply(scope, { ...stamp, calls: [[operation]] }),
  );
}

/** The options that give the numbers which a store remembers: a tier's name, or else the numbers themselves. */
function optionsFor(
  declaration: Declaration,
  { algorithm, limit, period, rate, overage }: Policy,
): LimitOptions {
  const isSame = (policy: Policy) =>
    policy.limit === limit &&
    policy.period === period &&
    policy.rate === rate &&
    policy.overage === overage;
  if (isSame(declaration.base)) return {};
  const [tier, ...others] = [...declaration.tiers.keys()].filter((name) =>
    isSame(declaration.policy(name)),
  );
  if (tier !== undefined && others.length === 0) return { tier };
  const values = [limit, monthsIn(period) > 0 ? `${monthsIn(period)}mo` : period, rate];
  const pairs = FIELDS[algorithm].map((field, place) => [field, values[place]]);
  return {
    override: {
      ...Object.fromEntries(pairs),
      ...(algorithm === "fixedWindow" && { overage }),
    } as Override,
  };
}

/** Whether a look under the last numbers finds anything spent, held or granted. */
function hasCount({ policy, remaining, held, details }: Verdict): boolean {
  return (
    held > 0 ||
    remaining !== policy.limit + policy.overage ||
    Boolean(details?.credits || details?.owed)
  );
}

/** What an identifier has, under the options of its last call unless others are `given`. */
export async function standingOf(
  context: AdminContext,
  { scope, declaration, overrides }: ReturnType<typeof findNamespace>,
  identifier: string,
  given: LimitOptions = {},
): Promise<Standing> {
  const { base, name, tiers } = declaration;
  const [traced, seen] = await Promise.all([
    readOptions(context.host.analytics, scope, name, identifier),
    apply(context, scope, buildOperation("inspect", declaration, identifier, { cost: 0 })),
  ]);
  const isDirect = context.host.name === "direct";
  const last = isDirect ? optionsFor(declaration, seen.policy) : traced;
  // The code may have moved to another algorithm since.
  const suits = Object.keys(last.override ?? {}).every((field) =>
    numberFieldsOf(base.algorithm).some((own) => own === field),
  );
  const asked = buildOperation("probe", declaration, identifier, {
    cost: 0,
    tier: given.tier ?? last.tier ?? null,
    anchor: given.anchor ?? last.anchor,
    timeZone: given.timeZone ?? last.timeZone,
    override: suits && !(isDirect && given.tier) ? last.override : undefined,
  });
  const policy = policyResolver(asked.policy, overrides, Date.now())(identifier);
  const [verdict, listed] = await Promise.all([
    apply(context, scope, { ...asked, policy }),
    traitsOf(policy).takesGrants && apply(context, scope, { ...asked, kind: "grants" }),
  ]);
  const hasTier = Boolean(given.tier ?? last.tier ?? last.override);
  return {
    ...toResult(verdict),
    mode: scope.mode,
    unit: policy.unit,
    tier: policy.tier,
    isTierUnknown: (isDirect && tiers.size > 0 && !hasTier && !remembersTier(base)) || undefined,
    isCounted: hasCount(seen) || hasCount(verdict) || Boolean(last.tier ?? last.override),
    owed: verdict.details?.owed || undefined,
    grants: listed ? toGrants(listed) : undefined,
    numbers: numbersInForce(asked.policy, overrides, identifier),
  };
}
