import { CHARGE_RECEIPT_TTL, LONG_AGO, MAX_RECEIPT_ID, NONE, SETTLED_GRACE } from "./constants";
import { returnDraws } from "./draws";
import { recordClose } from "./entries";
import {
  addHeld,
  dropClosedBuckets,
  keepHeld,
  keepOpenBuckets,
  refundableOf,
  releaseHeld,
} from "./held";
import { hasLapsed, isReservation, recordedOf } from "./lapse";
import { rememberGiven } from "./last-given";
import { repayDebt, spend, takeDue } from "./spending";
import { saveState } from "./state";
import { noteThresholds } from "./thresholds";
import type {
  Algorithm,
  Operation,
  Pledge,
  Receipt,
  State,
  StateStorage,
  Verdict,
  Wallet,
} from "./types";
import { editPledge, sumUp } from "./wallet";

/**
 * Takes a receipt off its list, and gives back `refund`: to the grants that have paid, then to
 * what is pledged, and then to the count, unless that has ended. Returns what must now be paid of the pledge.
 */
function release(
  algorithm: Algorithm,
  state: State,
  receipt: Receipt,
  pledge: Pledge | undefined,
  refundable: number,
  counted: number,
  refund: number,
): number {
  const isSameCount = receipt.epoch === state.holds?.epoch;
  const holds = isSameCount ? state.holds : pledge?.holds;
  if (holds === undefined) return 0;
  const wasOpen = releaseHeld(holds, state.time, receipt, refundable);
  let left = refund;
  let due = 0;
  if (pledge !== undefined) {
    const wallet = state.wallet as Wallet;
    // A lapse is taken back whole, so that a late settle takes the new allowance as a timely one does.
    const isPaidAgain = !isSameCount && isReservation(receipt);
    const returned = wasOpen
      ? 0
      : returnDraws(wallet, pledge, receipt, isPaidAgain ? counted : refund, refund);
    left = Math.max(refund - returned, 0);
    const freed = Math.min(holds.onCredit ?? 0, left);
    holds.onCredit = (holds.onCredit ?? 0) - freed;
    left -= freed;
    due = takeDue(holds, state.time) + Math.max(returned - refund, 0);
    wallet.credits += freed + due;
  }
  if (!isSameCount) {
    keepOpenBuckets(holds, state.time);
    return due;
  }
  dropClosedBuckets(state);
  algorithm.refund(state.operation.policy, state, left, receipt.takenAt);
  return due;
}

/** Brings what a receipt has taken to `cost`, and saves that. Returns the difference that it made. */
function close(
  storage: StateStorage,
  algorithm: Algorithm,
  state: State,
  receipt: Receipt | undefined,
  cost: number,
  verdict: Verdict,
): number {
  const { kind, lapseCost, policy } = state.operation;
  const keepsHistory = policy.history !== undefined;
  const recorded = keepsHistory ? recordedOf(storage, algorithm, state, receipt) : 0;
  const hasEnded = policy.algorithm === "fixedWindow" && receipt?.epoch !== state.holds?.epoch;
  let isChanged = keepsHistory;
  let unpaid = cost;
  let [before, due, refunded] = [0, 0, 0];
  for (let part = receipt; part !== undefined; part = part.next) {
    const refundable = isReservation(part) ? refundableOf(lapseCost, part.amount, before) : 0;
    const counted = part.amount - (refundable > 0 && hasLapsed(state, part) ? refundable : 0);
    const refund = Math.max(counted - unpaid, 0);
    const isSameCount = part.epoch === state.holds?.epoch;
    const pledge = state.wallet === undefined ? undefined : editPledge(state, part.epoch);
    isChanged ||= isSameCount || pledge !== undefined;
    refunded += isSameCount ? refund : Math.min(refund, pledge?.holds.onCredit ?? 0);
    due += release(algorithm, state, part, pledge, refundable, counted, refund);
    unpaid -= counted - refund;
    before += part.amount;
  }
  if (!isChanged && unpaid === 0) return 0;
  // A count that has not changed is saved too, so its expiry must follow these numbers.
  if (unpaid + due > 0 || state.expiresAt <= state.time || state.ownsWallet)
    spend(algorithm, state, unpaid + due);
  if (state.ownsWallet) sumUp(state.wallet as Wallet);
  if (state.wallet !== undefined) repayDebt(algorithm, state);
  noteThresholds(algorithm, state, verdict);
  saveState(storage, state);
  if (keepsHistory) {
    const after = algorithm.refunds || kind === "undo" ? cost : Math.max(cost, before);
    const carriedOver = hasEnded ? unpaid + due : undefined;
    recordClose(
      storage,
      algorithm,
      state,
      { receipt, before: recorded, after, carriedOver },
      verdict,
    );
  }
  return unpaid - refunded;
}

/** Until when a store knows that this operation has been applied. */
function rememberedUntil(
  { kind, policy, takenAt }: Operation,
  time: number,
  receipt: Receipt | undefined,
): number {
  if (kind === "charge") return time + policy.maxHold + CHARGE_RECEIPT_TTL;
  if (takenAt <= LONG_AGO) return 0;
  return Math.max(takenAt, receipt?.takenAt ?? 0) + policy.maxHold + SETTLED_GRACE;
}

/**
 * Closes a reservation, or records a charge, once per receipt id. Returns what it added to the count:
 * negative for a refund.
 *
 * A settle says when its reservation was taken. If that has no receipt while a settled one would
 * still be remembered, the store has lost it, and the cost is charged afresh.
 */
export function settle(
  storage: StateStorage,
  algorithm: Algorithm,
  asked: Operation,
  state: State,
  verdict: Verdict,
): number {
  const { kind, cost, receiptId } = asked;
  // A charge with a key has had its receipt looked at already.
  const hasReceiptId = receiptId !== 0 && asked.key === undefined;
  const receipt = hasReceiptId ? storage.loadReceipt(asked) : undefined;
  const expiresAt = rememberedUntil(asked, state.time, receipt);
  if (receipt === undefined && expiresAt <= state.time) {
    if (cost > 0) verdict.isUnknown = true;
    return 0;
  }
  if (receipt?.state === "settled" || receipt?.state === "refunded") return 0;
  if (receipt?.state === "provisional" && asked.isProvisional) return 0;

  const takenAt = receipt?.takenAt ?? state.time;
  if (!algorithm.queues) verdict.delay = state.time - takenAt;
  if (hasReceiptId) {
    const next: Receipt = {
      state: "settled",
      expiresAt,
      amount: NONE,
      takenAt,
      until: NONE,
      epoch: 0,
    };
    if (asked.isProvisional && (receipt === undefined || receipt.epoch === state.holds?.epoch)) {
      next.state = "provisional";
      next.amount = cost;
      next.expiresAt = Math.max(expiresAt, state.time + SETTLED_GRACE);
      keepHeld(state, next, receiptId);
    }
    // A `lapse` that has read the draft may still be on its way.
    if (asked.policy.history !== undefined && receipt !== undefined && receipt.until <= state.time)
      next.expiresAt = Math.max(next.expiresAt, state.time + SETTLED_GRACE);
    storage.saveReceipt(asked, next.expiresAt > state.time ? next : undefined);
  }
  if (kind === "charge" && cost > 0) rememberGiven(algorithm, asked, state);
  return close(storage, algorithm, state, receipt, cost, verdict);
}

/** A holder whose lease ran out is still running, so its slot counts again. */
export function renew(storage: StateStorage, algorithm: Algorithm, state: State): void {
  const { operation, holds } = state;
  const { policy } = operation;
  const receipt = storage.loadReceipt(operation);
  if (receipt?.state !== "open" || receipt.amount === 0) return;
  if (state.time >= receipt.takenAt + policy.maxHold) return;
  if (holds?.epoch === receipt.epoch) releaseHeld(holds, state.time, receipt, 0);
  receipt.until = state.time + policy.period;
  // Its receipt id may have named the epoch before a reset, so it cannot name the next one too.
  addHeld(state, receipt, (receipt.epoch + operation.receiptId) % MAX_RECEIPT_ID, 0);
  algorithm.spend(policy, state, 0);
  storage.saveReceipt(operation, receipt);
  saveState(storage, state);
}

export function undo(
  storage: StateStorage,
  algorithm: Algorithm,
  state: State,
  verdict: Verdict,
): void {
  const { operation } = state;
  const { policy, cost } = operation;
  // A limit may have no receipt.
  const receipt = operation.receiptId === 0 ? undefined : storage.loadReceipt(operation);
  // Its settle came first, so it took nothing.
  if (receipt !== undefined && receipt.state !== "open" && cost === 0) return;
  if (receipt?.state === "settled") return;
  // Nobody has queued behind it, so leaving keeps the pace.
  if (!algorithm.refunds && state.expiresAt === operation.takenUntil)
    algorithm.spend(policy, state, -cost);
  if (receipt !== undefined) {
    storage.saveReceipt(operation, undefined);
    close(storage, algorithm, state, receipt, 0, verdict);
  } else {
    algorithm.refund(policy, state, cost, operation.takenAt);
    repayDebt(algorithm, state);
    saveState(storage, state);
    if (policy.history !== undefined)
      recordClose(
        storage,
        algorithm,
        state,
        { receipt, before: cost, after: 0, carriedOver: undefined },
        verdict,
      );
  }
}
