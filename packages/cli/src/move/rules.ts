// A server keeps its rules as overrides, and an app's own store keeps them in wallets.

import type { StateRecord } from "@lymit/sdk/internal";
import { identifierIn, keyEndOf, MAX_TIME, ruleNumbers, toRule } from "@lymit/sdk/internal";
import type { ActionInput, ActionOutput } from "@lymit/server/admin";
import type { End } from "./ends";
import type { Job } from "./job";

export type Rule = ReturnType<typeof toRule>;
type Override = Pick<
  ActionInput<"overrides/set">,
  "namespace" | "tier" | "identifier" | "numbers" | "expiresAt"
>;

const PAGE = 5000;

export async function overridesOf(end: End): Promise<Override[]> {
  const found: ActionOutput<"overrides/list">["overrides"] = [];
  for (let total = end.isDirect ? 0 : 1; found.length < total; ) {
    const page = await end.call("overrides/list", { offset: found.length, count: PAGE });
    found.push(...page.overrides);
    total = page.overrides.length > 0 ? page.total : 0;
  }
  return found.map(({ namespace, tier, identifier, numbers, expiresAt }) => ({
    namespace,
    tier,
    identifier,
    numbers,
    expiresAt,
  }));
}

export function overrideIn(key: string, { wallet }: StateRecord): Override | undefined {
  const rule = wallet?.rule;
  if (!rule) return undefined;
  const split = key.indexOf(":");
  return {
    namespace: key.slice(0, split),
    identifier: identifierIn(key.slice(split + 1)),
    numbers: ruleNumbers(rule),
    expiresAt: rule.until < MAX_TIME ? rule.until : undefined,
  };
}

/** The overrides that a wallet can hold, by the key of their count. */
export function asRules({ namespaces, copied }: Job, overrides: Override[]): Map<string, Rule> {
  const rules = new Map<string, Rule>();
  for (const { namespace, tier, identifier, numbers, expiresAt } of overrides) {
    const declaration = namespaces.get(namespace);
    const fits =
      declaration &&
      identifier !== undefined &&
      !["window", "interval", "lease"].some((field) => field in numbers);
    if (fits)
      rules.set(`${namespace}:${keyEndOf(identifier)}`, toRule(declaration, numbers, expiresAt));
    else
      copied.leftBehind.push(
        `${namespace}, for ${identifier ?? (tier === undefined ? "everyone" : `tier ${tier}`)}: ${JSON.stringify(numbers)}`,
      );
  }
  return rules;
}

export async function setOverrides(
  { to, overwrite, copied, report }: Job,
  overrides: Override[],
): Promise<void> {
  const nameOf = ({ namespace, tier, identifier }: Override) =>
    JSON.stringify([namespace, tier, identifier]);
  const textOf = ({ numbers, expiresAt }: Override) =>
    JSON.stringify([Object.entries(numbers).sort(), expiresAt]);
  const present = new Map((await overridesOf(to)).map((each) => [nameOf(each), textOf(each)]));
  for (const [place, override] of overrides.entries()) {
    report("Copying rules", place / overrides.length);
    const found = present.get(nameOf(override));
    if ((override.expiresAt ?? Infinity) <= Date.now()) continue;
    if (found !== undefined && found !== textOf(override) && !overwrite) {
      copied.kept++;
      continue;
    }
    if (found !== textOf(override)) await to.call("overrides/set", override);
    copied.rules++;
  }
}
