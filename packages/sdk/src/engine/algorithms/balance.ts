import { MAX_COUNT, MAX_TIME } from "../constants";
import type { Algorithm, State } from "../types";

function addDebt(state: State, amount: number): void {
  state.amount = Math.min(state.amount + amount, MAX_COUNT);
  // It lasts as long as its list of reservations, so that they all share one.
  const cohorts = state.holds?.cohorts ?? [];
  const lastLapse = cohorts[cohorts.length - 1]?.until ?? state.time;
  state.expiresAt =
    state.amount !== 0 ? MAX_TIME : Math.max(lastLapse, state.holds?.keptUntil ?? 0);
}

/** It has no allowance, so all that it admits is from grants. `amount` is a debt, which never ends. */
export const balance: Algorithm = {
  queues: false,
  refunds: true,
  leases: false,
  takesGrants: true,
  hasAllowance: false,

  advance() {},

  available: (_policy, state) => 0 - state.amount,

  fitsAt: () => MAX_TIME,

  spend: (_policy, state, cost) => addDebt(state, cost),

  refund: (_policy, state, amount) => addDebt(state, -amount),

  held: () => 0,

  windowEnd: (_policy, state) => state.time,
};
