import { MAX_TIME } from "./constants";
import { mulDiv } from "./mul-div";
import type { Policy, State } from "./types";

// Both buckets move `rate` units each `period`, and keep the unit under way in `carry`. It is a
// fraction of one unit, so that it stays meaningful when the interval changes.

/** `carry` in units of 1/period. The nudge undoes the rounding of the division that stored it. */
function progressOf(policy: Policy, state: State): number {
  return Math.min(Math.floor(state.carry * policy.period + 0.001), policy.period - 1);
}

/** The whole units that flow from `state.time` to `time`. */
export function flowUntil(policy: Policy, state: State, time: number): number {
  if (time === state.time) return 0;
  const flow = mulDiv(policy.rate, time - state.time, progressOf(policy, state), policy.period);
  state.carry = flow.remainder / policy.period;
  return flow.quotient;
}

/** When `units` more will have flowed. */
export function timeAfterFlow(policy: Policy, state: State, units: number): number {
  if (units <= 0) return state.time;
  const firstUnit = policy.period - progressOf(policy, state);
  const wait = mulDiv(units - 1, policy.period, firstUnit + policy.rate - 1, policy.rate).quotient;
  return Math.min(state.time + wait, MAX_TIME);
}
