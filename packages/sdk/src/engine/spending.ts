// Who pays. The allowance goes first, then grants, then overage, and the rest is a debt.
//
// An open reservation never takes from a grant. What the allowance has no room for beside the open
// reservations is only pledged, as their `onCredit`, and each refund lowers that first. A grant pays
// once more is pledged than is still open, since nothing can then come back to the allowance.

import { retentionOf } from "./algorithms/calendar";
import { overageSpent, STARTED_AT } from "./algorithms/fixed-window";
import { drawFrom } from "./draws";
import { copyHolds, heldSince } from "./held";
import type { Algorithm, HeldAmounts, Pledge, Policy, State, Traits } from "./types";
import { editPledge, editWallet, sumUp } from "./wallet";

/** What is left of the grants and of overage. */
export function creditsIn(algorithm: Algorithm, state: State): number {
  const { wallet } = state;
  const { overage } = state.operation.policy;
  const credits = wallet !== undefined && algorithm.takesGrants ? wallet.credits : 0;
  return Math.max(overage > 0 ? credits + Math.max(overage - overageSpent(state), 0) : credits, 0);
}

/** A ceiling of 0 blocks, grants and all, unless overage is given beside it. */
export function isBlocked({ limit, overage }: Policy, { hasAllowance }: Traits): boolean {
  return limit === 0 && overage === 0 && hasAllowance;
}

/** Whole units left of the allowance and the grants together: negative past the ceiling. */
export function availableIn(algorithm: Algorithm, state: State): number {
  const { policy } = state.operation;
  const left = algorithm.available(policy, state);
  if (state.wallet === undefined && policy.overage === 0) return left;
  const credits = creditsIn(algorithm, state);
  // Grants have repaid any debt. A count that is still over its ceiling had that lowered.
  return credits > 0 ? Math.max(left, 0) + credits : left;
}

/** Takes off the pledge what the open reservations can no longer give back. Returns how much. */
export function takeDue(holds: HeldAmounts, time: number): number {
  const onCredit = holds.onCredit ?? 0;
  if (onCredit === 0) return 0;
  holds.onCredit = Math.min(onCredit, heldSince(holds, time, 0));
  return onCredit - holds.onCredit;
}

function payByCredit(state: State, amount: number): void {
  const wallet = editWallet(state);
  const { overage, shape } = state.operation.policy;
  if (overage > 0) {
    const until = state.endsAt + retentionOf(shape);
    wallet.overage = { amount: overageSpent(state), since: state[STARTED_AT], until };
  }
  if (state.holds === undefined) drawFrom(wallet, amount, undefined, state.time);
  else {
    const pledge = editPledge(state, state.holds.epoch) ?? addPledge(state, state.holds);
    const { holds } = pledge;
    holds.onCredit = (holds.onCredit ?? 0) + amount;
    drawFrom(wallet, takeDue(holds, state.time), pledge, state.time);
  }
  sumUp(wallet);
}

function addPledge(state: State, holds: HeldAmounts): Pledge {
  const wallet = editWallet(state);
  const pledge = { holds: copyHolds(holds), draws: [] };
  state.holds = pledge.holds;
  wallet.pledges ??= [];
  wallet.pledges[wallet.pledges.length] = pledge;
  return pledge;
}

/** Spends `cost` whether or not it fits. */
export function spend(algorithm: Algorithm, state: State, cost: number): void {
  const { policy } = state.operation;
  const shortfall = cost - Math.max(algorithm.available(policy, state), 0);
  const byCredit = Math.max(Math.min(shortfall, creditsIn(algorithm, state)), 0);
  if (byCredit > 0) payByCredit(state, byCredit);
  algorithm.spend(policy, state, cost - byCredit);
  if (shortfall > byCredit && !algorithm.leases) noteDebt(algorithm, state, shortfall - byCredit);
}

function noteDebt(algorithm: Algorithm, state: State, more: number): void {
  const { policy } = state.operation;
  const { limit, rate, period, shape, overage } = policy;
  const wallet = editWallet(state);
  const amount = Math.min(debtOf(algorithm, state) + more, -algorithm.available(policy, state));
  const until = Math.max(state.expiresAt, algorithm.windowEnd?.(policy, state) ?? 0);
  wallet.debt = { amount, until, limit, rate, period, shape, overage };
  sumUp(wallet);
}

/** What is still owed of the count's overspending. What is over a ceiling that was lowered is not. */
export function debtOf(algorithm: Algorithm, state: State): number {
  const { policy } = state.operation;
  const debt = state.wallet?.debt;
  if (debt?.shape !== policy.shape) return 0;
  return Math.max(Math.min(debt.amount, -algorithm.available(policy, state)), 0);
}

/** Pays what is still owed by credit, as far as there is any. */
export function repayDebt(algorithm: Algorithm, state: State): void {
  const { policy } = state.operation;
  const debt = state.wallet?.debt;
  if (debt?.shape !== policy.shape) return;
  const owed = debtOf(algorithm, state);
  const repaid = Math.min(owed, creditsIn(algorithm, state));
  if (owed - repaid === debt.amount) return;
  const wallet = editWallet(state);
  wallet.debt = owed > repaid ? { ...debt, amount: owed - repaid } : undefined;
  if (repaid === 0) return sumUp(wallet);
  payByCredit(state, repaid);
  algorithm.refund(policy, state, repaid, state.time);
}
