import { traitsOf } from "../engine/algorithms/index";
import { refuses } from "../engine/apply";
import { NONE } from "../engine/constants";
import type { Verdict } from "../engine/types";

export interface Result {
  success: boolean;
  /** The ceiling, after the tier and every override. */
  limit: number;
  /** Whole units left, with those of grants and overage. */
  remaining: number;
  /** The part of `remaining` that is in grants. Absent if there is none. */
  credits?: number;
  /** The part of `remaining` that would be overage. Absent if there is none. */
  overage?: number;
  /** Unix ms: when a window ends; otherwise when all is back, or when a refused cost will fit. */
  reset: number;
  /** The ms until the same call can pass. Absent on success, and when waiting cannot help. */
  retryAfter?: number;
  /** What open reservations have taken out of `remaining`. Absent if there are none. */
  held?: number;
  /** For a leaky bucket: the ms until it is this call's turn. */
  delay?: number;
  /** The store could not be asked, so the fail mode decided. */
  degraded?: true;
  /** This would have been refused, but the namespace is in shadow mode. */
  shadowed?: true;
}

export interface GroupResult<Each extends Result = Result> {
  /** Whether every limit had room. If not, none was charged. */
  success: boolean;
  /** In the order given. Each `success` says whether that limit alone had room. */
  results: Each[];
  /** The longest wait among the refusals. Absent if any of them can never clear. */
  retryAfter?: number;
}

export function toResult(verdict: Verdict): Result {
  const { policy, fits, remaining, reset } = verdict;
  const result: Result = { success: fits || policy.shadow, limit: policy.limit, remaining, reset };
  if (!fits && policy.shadow) result.shadowed = true;
  else if (verdict.retryAfter !== NONE) result.retryAfter = verdict.retryAfter;
  if (verdict.details?.credits) result.credits = verdict.details.credits;
  if (verdict.details?.overage) result.overage = verdict.details.overage;
  if (verdict.held > 0) result.held = verdict.held;
  if (result.success && traitsOf(policy).queues) result.delay = verdict.delay;
  if (verdict.degraded) result.degraded = true;
  return result;
}

export function toGroupResult<Each extends Result>(
  verdicts: Verdict[],
  results: Each[],
): GroupResult<Each> {
  const waits = verdicts.filter(refuses).map(({ retryAfter }) => retryAfter);
  const success = waits.length === 0;
  if (success || waits.includes(NONE)) return { success, results };
  return { success, results, retryAfter: Math.max(...waits) };
}
