import type { DeclaredOperation } from "../config/operation";
import type { FailMode } from "../config/types";
import { isRequest, refuses } from "../engine/apply";
import { HOLD_RETRY_HINT } from "../engine/constants";
import { blankOutcome } from "../engine/state";
import type { Outcome } from "../engine/types";
import type { LymitError } from "../errors";
import { memoryStore } from "../stores/memory";
import type { LocalStore } from "../stores/store";

export interface Verdict extends Outcome {
  /** The fail mode that decided, if the store did not. */
  degraded?: FailMode;
}

/** Decides by the fail mode when the store cannot. */
export class Fallback {
  private local: LocalStore | undefined;

  constructor(private readonly failMode: FailMode) {}

  decide(call: DeclaredOperation[], error: LymitError): Verdict[] {
    const now = Date.now();
    const verdicts = call.map((operation): Verdict => {
      const { policy, cost } = operation;
      const chosen = policy.declaration.failMode ?? this.failMode;
      // A flood that overloads a shard must not be what opens its limits.
      const degraded = chosen === "open" && error.code === "overloaded" ? "local" : chosen;
      const verdict: Verdict = { ...blankOutcome(policy, now), degraded };
      if (degraded !== "closed") return { ...verdict, remaining: policy.limit, granted: cost };
      return isRequest(operation)
        ? { ...verdict, fits: false, retryAfter: HOLD_RETRY_HINT }
        : verdict;
    });

    const places = [...call.keys()].filter((place) => verdicts[place]?.degraded === "local");
    if (places.length === 0) return verdicts;
    const refused = verdicts.some(refuses);
    const counted = this.countLocally(
      places.map((place) => {
        const operation = call[place] as DeclaredOperation;
        return refused ? { ...operation, kind: "probe" } : operation;
      }),
    );
    for (const [index, place] of places.entries())
      Object.assign(verdicts[place] as Verdict, counted[index]);
    return verdicts;
  }

  forget(reset: DeclaredOperation): void {
    this.local?.applyOne(reset);
  }

  /** Empty if the local store is too full to record a charge. */
  countLocally(call: DeclaredOperation[]): Outcome[] {
    this.local ??= memoryStore({ maxKeys: 100_000 });
    try {
      return this.local.applyCall(call);
    } catch {
      return [];
    }
  }
}
