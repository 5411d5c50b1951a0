import { MAX_COUNT } from "./constants";
import { flowUntil, timeAfterFlow } from "./flow";
import type { Algorithm, Policy, State } from "./types";

/** When everything in the queue will have drained. */
export function drainedAt(policy: Policy, state: State): number {
  return timeAfterFlow(policy, state, state.amount);
}

export function resizeQueue(policy: Policy, state: State, change: number): void {
  state.amount = Math.min(Math.max(state.amount + change, 0), MAX_COUNT);
  state.expiresAt = drainedAt(policy, state);
}

/** `amount` is the length of the queue, with the unit under way. It expires when it is empty. */
export const leakyBucket: Algorithm = {
  advance(policy, state, time, isNew) {
    if (isNew) return;
    state.amount = Math.max(state.amount - flowUntil(policy, state, time), 0);
    if (state.amount === 0) state.carry = 0;
  },

  available: (policy, state) => policy.limit - state.amount,

  fitsAt: (policy, state, cost) => timeAfterFlow(policy, state, state.amount + cost - policy.limit),

  spend: resizeQueue,

  // Later callers were given their turns already, so a refund would break the pace.
  refund() {},

  held: () => 0,
};
