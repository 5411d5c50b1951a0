// A server keeps its rules as overrides, and an app's own store keeps them in wallets.

import type { StateRecord } from "@lymit/sdk/internal";
import {
  identifierIn,
  keyEndOf,
  MAX_TIME,
  ruleNumbers,
  shardOf,
  toRule,
} from "@lymit/sdk/internal";
import { markReceipt } from "@lymit/server/admin";
import type { Override } from "./contents";
import type { Job } from "./job";

export type Rule = ReturnType<typeof toRule>;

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

/** A server's override cannot say that it is a copy. So a receipt beside it does, with a hash of its numbers. */
export type Marks = Map<string, unknown>;

export const isMark = (key: string) => key.startsWith('#rule"');
const markOf = ({ namespace, tier = "", identifier = "" }: Override) =>
  `#rule${JSON.stringify(tier)}:${namespace}:${keyEndOf(identifier)}`;
const hashOf = ({ numbers, expiresAt }: Override) =>
  shardOf(JSON.stringify([Object.entries(numbers).sort(), expiresAt]), 2 ** 32);

export async function setOverrides(
  { from, to, overwrite, copied, report }: Job,
  overrides: Override[],
  marks: Marks,
): Promise<void> {
  const present = new Map((await to.contents.overrides()).map((each) => [markOf(each), each]));
  const isCopy = (override: Override) => marks.get(markOf(override)) === hashOf(override);
  const mark = (key: string, value: Record<string, unknown> | null) =>
    to.call("move/write-records", {
      records: [{ key, value }],
      origin: from.origin,
      overwrite: true,
    });

  for (const [place, override] of overrides.entries()) {
    report("Copying rules", place / overrides.length);
    const [key, amount, { expiresAt = MAX_TIME }] = [markOf(override), hashOf(override), override];
    const found = present.get(key);
    present.delete(key);
    const differs = !found || hashOf(found) !== amount;
    if ((expiresAt ?? MAX_TIME) <= Date.now()) continue;
    if (found && differs && !isCopy(found) && !overwrite) {
      copied.kept++;
      copied.keptFor.push(`${override.namespace}:${override.identifier ?? override.tier ?? ""}`);
      continue;
    }
    if (differs) await to.call("overrides/set", override);
    if (!isCopy(override)) await mark(key, markReceipt(amount, expiresAt));
    copied.rules++;
  }
  for (const [key, override] of present) {
    if (!isCopy(override)) continue;
    const { namespace, tier, identifier } = override;
    await to.call("overrides/remove", { namespace, tier, identifier });
    await mark(key, null);
  }
}
