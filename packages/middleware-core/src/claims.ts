import type { Claim, Verdict } from "@lymit/sdk/internal";
import type { Item } from "./headers";
import type { Subject } from "./identity/subject";
import { andThen } from "./maybe";
import type { MaybePromise } from "./options";
import type { Rule } from "./rules";

function toClaim<Args extends unknown[]>(
  kind: Claim["kind"],
  { namespace, hidden, wait, cost: charges }: Rule<Args>,
  { identifier, tier, anchor, timeZone, override, labels }: Subject,
  cost: number,
): Claim {
  return {
    kind,
    namespace,
    identifier,
    options: { cost, tier, anchor, timeZone, override },
    hidden,
    wait,
    isBudget: charges === "tokens",
    note: labels && namespace.config.history ? labels : undefined,
  };
}

/** What a rule with a cost of its own asks of the store. */
export function claimOf<Args extends unknown[]>(
  args: Args,
  rule: Rule<Args>,
  subject: Subject,
): MaybePromise<Claim> {
  const { cost, takesSlot, countIf } = rule;
  const kind = takesSlot || countIf ? "reserve" : "limit";
  if (typeof cost !== "function") return toClaim(kind, rule, subject, cost as number);
  // Undefined would pass for the default cost.
  return andThen(cost(...args), (units) => toClaim(kind, rule, subject, units ?? Number.NaN));
}

/** Asks whether the rule has room, and takes nothing. A cost that may need the body counts as 0. */
export function probeOf<Args extends unknown[]>(rule: Rule<Args>, subject: Subject): Claim {
  const probe = toClaim("probe", rule, subject, typeof rule.cost === "number" ? rule.cost : 0);
  probe.counting = "never";
  return probe;
}

/** Looks at what is left. */
export function peekOf<Args extends unknown[]>(rule: Rule<Args>, subject: Subject): Claim {
  return toClaim("limit", rule, subject, 0);
}

/** The rules' verdicts as the headers need them, in the app's own order. */
export function itemsOf<Args extends unknown[]>(
  rules: Rule<Args>[],
  claims: Claim[],
  verdicts: Verdict[],
): Item[] {
  const items = new Array<Item>(rules.length);
  rules.forEach(({ by, cost, price, place }, index) => {
    const verdict = verdicts[index] as Verdict;
    const asked = claims[index]?.options;
    items[place] = {
      verdict,
      cost: verdict.granted || (asked?.cost ?? 1),
      tokens: cost === "tokens" && !price,
      pooled: by === "tier",
    };
  });
  return items;
}
