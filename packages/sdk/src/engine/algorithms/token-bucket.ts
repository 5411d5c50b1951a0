import { MAX_COUNT } from "../constants";
import { heldOfAllowance } from "../held";
import type { Algorithm, Policy, State } from "../types";
import { FRACTION, flowUntil, timeAfterFlow } from "./flow";

function fillTo(policy: Policy, state: State, level: number): void {
  state.amount = Math.min(level, policy.limit);
  if (level >= policy.limit) state[FRACTION] = 0;
}

/** `amount` is the level in whole tokens, negative in debt. The state expires when it is full. */
export const tokenBucket: Algorithm = {
  queues: false,
  refunds: true,
  leases: false,
  takesGrants: true,
  hasAllowance: true,

  advance(policy, state, time, isNew) {
    fillTo(policy, state, isNew ? policy.limit : state.amount + flowUntil(policy, state, time));
  },

  available: (_policy, state) => state.amount,

  fitsAt: (policy, state, cost) => timeAfterFlow(policy, state, cost - state.amount),

  spend(policy, state, cost) {
    state.amount = Math.max(state.amount - cost, -MAX_COUNT);
    state.expiresAt = timeAfterFlow(policy, state, policy.limit - state.amount);
  },

  refund(policy, state, amount) {
    fillTo(policy, state, state.amount + amount);
    state.expiresAt = timeAfterFlow(policy, state, policy.limit - state.amount);
  },

  held: (policy, state, holds) =>
    Math.min(heldOfAllowance(holds, state.time), policy.limit - state.amount),
};
