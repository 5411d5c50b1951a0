import { LATE_SETTLE_GRACE, MAX_TIME, NONE, RETRY_HINT, SETTLED_GRACE } from "./constants";
import { recordTake } from "./entries";
import { addHeld, keepHeld, refundableOf } from "./held";
import { rememberGiven } from "./last-given";
import { creditsIn, debtOf, isBlocked, spend } from "./spending";
import { detailsOf, reportState, saveState } from "./state";
import { noteThresholds } from "./thresholds";
import type { Algorithm, Operation, Policy, Receipt, State, StateStorage, Verdict } from "./types";
import { listGrants } from "./wallet";

/**
 * Decides whether an operation fits, beside the `alongside` units that the same call wants from
 * the same count. Sets `granted` to what it would take, and changes no state.
 */
export function checkRoom(
  algorithm: Algorithm,
  operation: Operation,
  state: State,
  available: number,
  alongside: number,
  verdict: Verdict,
): boolean {
  const room = available - alongside;
  const cost = operation.cost;
  const hasRoom =
    operation.minCost <= room &&
    (operation.policy.limit > 0 || !isBlocked(operation.policy, algorithm));
  const isTooSlow = algorithm.queues && queueIsTooSlow(algorithm, operation, state, verdict.now);
  if (hasRoom && !isTooSlow) {
    verdict.granted = cost <= room ? cost : Math.max(operation.minCost, Math.floor(room / 2));
    return true;
  }
  refuse(algorithm, operation, state, available, operation.minCost + alongside, isTooSlow, verdict);
  return false;
}

/** A queue is empty once its whole ceiling fits. */
function drainedAt(algorithm: Algorithm, policy: Policy, state: State): number {
  return algorithm.fitsAt(policy, state, policy.limit);
}

function queueIsTooSlow(algorithm: Algorithm, operation: Operation, state: State, now: number) {
  const { policy, cost, maxDelay } = operation;
  if (maxDelay === NONE || policy.shadow || cost === 0) return false;
  return drainedAt(algorithm, policy, state) - now > maxDelay;
}

function refuse(
  algorithm: Algorithm,
  operation: Operation,
  state: State,
  available: number,
  needed: number,
  isTooSlow: boolean,
  verdict: Verdict,
): void {
  const policy = operation.policy;
  verdict.fits = false;
  reportState(algorithm, state, available, verdict);
  if (isBlocked(policy, algorithm)) return;
  const owed = available < 0 ? debtOf(algorithm, state) : 0;
  if (owed > 0) detailsOf(verdict).owed = owed;
  const fitsAt =
    isTooSlow && needed <= policy.limit
      ? drainedAt(algorithm, policy, state)
      : firstFit(algorithm, policy, state, needed);
  const fitsOnceSettled = verdict.held > 0 && needed <= available + verdict.held;
  if (fitsAt === NONE) {
    // Only what is held of grants can come back to lift it over the ceiling.
    if (fitsOnceSettled) verdict.retryAfter = RETRY_HINT;
    return;
  }
  if (algorithm.windowEnd === undefined) verdict.reset = fitsAt;
  const wait = fitsAt - verdict.now;
  verdict.retryAfter = fitsOnceSettled ? Math.min(wait, RETRY_HINT) : wait;
}

function allowanceFit(algorithm: Algorithm, policy: Policy, state: State, cost: number): number {
  if (cost > policy.limit || !algorithm.hasAllowance) return NONE;
  const time = algorithm.fitsAt(policy, state, cost);
  // A state saved under other numbers may count as new before these numbers would make room.
  return algorithm.windowEnd === undefined ? Math.min(time, state.expiresAt) : time;
}

/** When a refused cost first fits, with the grants that will not have expired by then. Or `NONE`. */
function firstFit(algorithm: Algorithm, policy: Policy, state: State, cost: number): number {
  // A new window has all of its overage.
  let credits =
    policy.overage + (algorithm.takesGrants ? Math.max(state.wallet?.credits ?? 0, 0) : 0);
  let time = allowanceFit(algorithm, policy, state, cost - credits);
  if (state.wallet === undefined || credits === 0) return time;
  for (const { expiresAt, remaining } of listGrants(state.wallet)) {
    if (time < expiresAt || expiresAt === MAX_TIME) break;
    credits -= remaining;
    time = allowanceFit(algorithm, policy, state, cost - credits);
  }
  return time;
}

/** Takes what `checkRoom` granted. */
export function take(
  storage: StateStorage,
  algorithm: Algorithm,
  asked: Operation,
  state: State,
  verdict: Verdict,
): void {
  const { policy } = state.operation;
  if (asked.receiptId !== 0) openReceipt(storage, algorithm, state, verdict);
  const { granted } = verdict;
  if (granted === 0) return;
  if (algorithm.queues && !policy.shadow) {
    verdict.delay = drainedAt(algorithm, policy, state) - verdict.now;
  }
  const { wallet } = state;
  if (
    (wallet === undefined && policy.overage === 0) ||
    granted <= algorithm.available(policy, state)
  )
    algorithm.spend(policy, state, granted);
  else spend(algorithm, state, granted);
  const givesAny = policy.numbers === "other" || asked.anchor !== 0 || policy.isZoneGiven;
  if (givesAny || (wallet !== undefined && wallet.tier !== undefined))
    rememberGiven(algorithm, asked, state);
  if (policy.thresholds !== undefined) noteThresholds(algorithm, state, verdict);
  if (state.ownsWallet) saveState(storage, state);
  else storage.save(state.operation, state);
  if (policy.history === undefined) return;
  recordTake(
    storage,
    algorithm,
    state,
    verdict,
    granted - refundableOf(asked.lapseCost, granted, 0),
  );
}

/** For a reservation, or for a limit that may be taken back, which must then refund the right grants. */
function openReceipt(
  storage: StateStorage,
  algorithm: Algorithm,
  state: State,
  verdict: Verdict,
): void {
  const { operation, time: takenAt } = state;
  const { kind, policy, receiptId, lapseCost } = operation;
  const amount = verdict.granted;
  if (kind === "limit" && !operation.isProvisional && creditsIn(algorithm, state) === 0) return;
  // If its receipt exists, its settle came first, and has charged the actual cost.
  if (storage.loadReceipt(operation) !== undefined) {
    verdict.granted = 0;
    return;
  }
  const lapsesAt = takenAt + policy.maxHold;
  const receipt: Receipt = {
    state: "open",
    expiresAt: lapsesAt + LATE_SETTLE_GRACE,
    amount,
    takenAt,
    until: algorithm.leases ? takenAt + policy.period : lapsesAt,
    epoch: 0,
  };
  if (kind === "limit") {
    receipt.state = "provisional";
    receipt.expiresAt = lapsesAt + SETTLED_GRACE;
    receipt.until = NONE;
    if (amount > 0) keepHeld(state, receipt, receiptId);
  } else if (amount > 0) addHeld(state, receipt, receiptId, refundableOf(lapseCost, amount, 0));
  storage.saveReceipt(operation, receipt);
}
