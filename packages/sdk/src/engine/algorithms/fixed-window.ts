import { DAY, MAX_COUNT } from "../constants";
import { heldOfAllowance } from "../held";
import type { Algorithm, Operation, State } from "../types";
import { followsAnchor, longestLength, retentionOf, windowEndAt } from "./calendar";

/** When this count began, which tells a refund whether it belongs here. */
export const STARTED_AT = "carry";

export function overageSpent(state: State): number {
  const overage = state.wallet?.overage;
  return overage !== undefined && overage.since >= state[STARTED_AT] ? overage.amount : 0;
}

function isUnused(state: State): boolean {
  return state.amount === 0 && state.holds === undefined && overageSpent(state) === 0;
}

function endOfWindow({ policy, anchor, boundaries }: Operation, time: number): number {
  if (boundaries !== undefined) {
    for (const boundary of boundaries) if (boundary > time) return boundary;
  }
  return windowEndAt(policy, anchor, time);
}

/**
 * When a count ends that began under another anchor or zone. Under a new anchor that is the boundary
 * nearest to its old end. A user can choose a zone, so there it is the first one after that end, and
 * no day is in two allowances. Neither is stored, or callers who disagree would move it for ever.
 */
function movedEnd(operation: Operation, { expiresAt }: State): number {
  const { policy, anchor, boundaries } = operation;
  if (expiresAt === 0) return expiresAt;
  const isAnchored = anchor !== 0 && followsAnchor(policy);
  if (!(isAnchored || boundaries !== undefined) || retentionOf(policy.shape) === 0)
    return expiresAt;
  if (isAnchored) {
    const after = endOfWindow(operation, expiresAt - 1);
    return after === expiresAt ? after : endOfWindow(operation, 2 * expiresAt - after);
  }
  // A month that now ends some hours sooner must not cost the whole of the next.
  const slack = longestLength(policy.period) > 28 * DAY ? DAY : 1;
  return Math.max(endOfWindow(operation, expiresAt - slack), expiresAt);
}

/** `amount` is what this window has spent. The state, holds and all, ends with the window. */
export const fixedWindow: Algorithm = {
  queues: false,
  refunds: true,
  leases: false,
  takesGrants: true,
  hasAllowance: true,

  endOf: movedEnd,

  advance(policy, state, time, isNew, operation) {
    // A use that was given back whole does not begin a window.
    if (isNew || (policy.start === "firstUse" && isUnused(state))) {
      state.expiresAt = endOfWindow(operation, time);
      state.endsAt = state.expiresAt;
      state[STARTED_AT] = time;
    } else if (operation.anchor === 0 && operation.boundaries === undefined)
      state.endsAt = state.expiresAt;
    else state.endsAt = movedEnd(operation, state);
  },

  available: (policy, state) => policy.limit - state.amount,

  fitsAt: (_policy, state) => state.endsAt,

  spend(_policy, state, cost) {
    state.amount = Math.min(state.amount + cost, MAX_COUNT);
  },

  refund(_policy, state, amount, takenAt) {
    if (takenAt >= state[STARTED_AT]) state.amount = Math.max(state.amount - amount, 0);
  },

  held: (_policy, state, holds) => heldOfAllowance(holds, state.time),

  windowEnd: (_policy, state) => state.endsAt,
};
