import type { Verdict } from "../engine/types";
import type { Call } from "../store/contract";

export interface ThresholdEvent {
  namespace: string;
  identifier: string;
  /** The share of the ceiling that was reached, as the config lists it. */
  threshold: number;
  limit: number;
  remaining: number;
  reset: number;
}

export type OnThreshold = (event: ThresholdEvent) => unknown;

/** Without those of a namespace that has `history`, which come from its ledger. */
export function thresholdEvents(call: Call, verdicts: Verdict[]): ThresholdEvent[] {
  return call.flatMap(({ identifier }, place) => {
    const { policy, remaining, reset, details } = verdicts[place] as Verdict;
    const { namespace, limit, thresholds = [], history } = policy;
    if (history) return [];
    return thresholds
      .filter((_, index) => (details?.reached ?? 0) & (1 << index))
      .map((threshold) => ({ namespace, identifier, threshold, limit, remaining, reset }));
  });
}
