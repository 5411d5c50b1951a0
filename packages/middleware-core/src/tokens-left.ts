import {
  type Allowance,
  admit,
  type Budget,
  followsFailMode,
  type Refusal,
  reasonOf,
  toResult,
  type Verdict,
} from "@lymit/sdk/internal";
import { peekOf } from "./claims";
import { IDENTIFIER_TOO_LONG, subjectFinder } from "./identity/find-subjects";
import type { Subject } from "./identity/subject";
import type { Adapter, Options } from "./options";
import { rulesOf } from "./rules";

export type { Allowance, Budget };

export type JsonResponse = Omit<Refusal, "body"> & { body: object };

const HEADERS = { "Content-Type": "application/json", "Cache-Control": "no-store" };

/** Peeks at the caller's limits, given the middleware's own options. */
export function budgetReader<Args extends unknown[]>(
  adapter: Adapter<Args>,
  options: Options<Args>,
) {
  // As in the headers, a tier's pool and a limit on trial are not the caller's business.
  const rules = rulesOf(options)
    .filter(({ by, namespace, hidden }) => by !== "tier" && !hidden && !namespace.config.shadow)
    .sort((a, b) => a.place - b.place);
  const findSubjects = subjectFinder(adapter, rules, options);

  return async (args: Args): Promise<JsonResponse> => {
    const subjects = await findSubjects(args);
    if (!subjects) return IDENTIFIER_TOO_LONG;
    const limits = rules.map(async (rule, index): Promise<Allowance> => {
      const { namespace, by } = rule;
      const { verdicts } = await admit([peekOf(rule, subjects[index] as Subject)], followsFailMode);
      const verdict = verdicts[0] as Verdict;
      const { limit, remaining, credits, overage, reset, held, degraded } = toResult(verdict);
      // Someone who is blocked keeps their grants, and cannot spend them.
      const isBlocked = !verdict.fits && reasonOf(verdict) === "blocked";
      return {
        namespace: namespace.name,
        by: typeof by === "function" || by === "tier" ? "custom" : by,
        unit: namespace.config.unit,
        limit,
        ...(isBlocked ? { remaining: 0 } : { remaining, credits, overage }),
        reset,
        held,
        degraded,
      };
    });
    return {
      status: 200,
      headers: HEADERS,
      body: { limits: await Promise.all(limits) } satisfies Budget,
    };
  };
}
