import type { DeclaredOperation } from "../../config/operation";
import { traitsOf } from "../../engine/algorithms/index";
import { isRequest, refuses } from "../../engine/apply";
import { RETRY_HINT } from "../../engine/constants";
import { blankVerdict } from "../../engine/state";
import type { FailMode, Verdict } from "../../engine/types";
import type { LymitError } from "../../errors";
import { LocalCounts } from "./local-counts";

/** Decides by the fail mode when the store cannot. */
export class Fallback {
  readonly local = new LocalCounts();

  constructor(private readonly failMode: FailMode | undefined) {}

  decide(call: DeclaredOperation[], error: LymitError): Verdict[] {
    const now = Date.now();
    const verdicts = call.map((operation): Verdict => {
      const { policy, cost } = operation;
      const degraded = this.modeOf(operation, error);
      const verdict: Verdict = { ...blankVerdict(policy, now), degraded };
      if (degraded !== "closed") return { ...verdict, remaining: policy.limit, granted: cost };
      return isRequest(operation) ? { ...verdict, fits: false, retryAfter: RETRY_HINT } : verdict;
    });

    const places = [...call.keys()].filter((place) => verdicts[place]?.degraded === "local");
    if (places.length === 0) return verdicts;
    const refused = verdicts.some(refuses);
    const counted = this.local.apply(
      places.map((place) => {
        const operation = call[place] as DeclaredOperation;
        return refused ? { ...operation, kind: "probe" } : operation;
      }),
    );
    for (const [index, place] of places.entries())
      Object.assign(verdicts[place] as Verdict, counted[index]);
    return verdicts;
  }

  modeOf(operation: DeclaredOperation, { code }: LymitError): FailMode {
    const { policy, isBudget } = operation;
    const chosen = policy.declaration.failMode ?? this.failMode ?? (isBudget ? "local" : "open");
    // A flood that overloads a store, or spends a quota, must not be what opens its limits.
    const isCausedByLoad = code === "overloaded" || code === "quota_exceeded";
    if (chosen === "closed" || (chosen === "open" && !isCausedByLoad)) return chosen;
    // To say that a balance is empty, where this process has never seen it, would be a guess.
    return traitsOf(policy).hasAllowance || this.local.knows(operation) ? "local" : "closed";
  }
}
