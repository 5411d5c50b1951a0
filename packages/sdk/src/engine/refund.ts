import { STARTED_AT } from "./algorithms/fixed-window";
import { NONE, OVERAGE_ID, SETTLED_GRACE, TOTALS_TTL } from "./constants";
import { addOverage, forgetDraw } from "./draws";
import { callEntry, recordRepayment, takeChanges } from "./entries";
import { insertGrant } from "./grants";
import { addPayment, noteExpiry } from "./payments";
import { availableIn, repayDebt } from "./spending";
import { detailsOf, saveState } from "./state";
import type {
  Algorithm,
  Payment,
  Pledge,
  ReceiptState,
  State,
  StateStorage,
  Verdict,
  Wallet,
} from "./types";
import { editWallet, sumUp } from "./wallet";

/** A grant that has been spent and dropped comes back. */
function returnToGrant(wallet: Wallet, payment: Payment): void {
  const { id, key, amount, expiresAt } = payment;
  if (expiresAt <= wallet.time)
    return noteExpiry(wallet, { id, key, expiresAt: wallet.time }, amount);
  for (const grant of wallet.grants) {
    if (grant.id === id && grant.expiresAt > wallet.time) {
      grant.remaining += amount;
      grant.amount = Math.max(grant.amount, grant.remaining);
      return;
    }
  }
  insertGrant(wallet, { id, key, amount, remaining: amount, expiresAt });
}

function isInItsWindow(state: State, pledge: Pledge): boolean {
  const { policy, takenAt } = state.operation;
  if (policy.algorithm !== "fixedWindow") return true;
  return (pledge.holds.epoch === state.holds?.epoch) === takenAt >= state[STARTED_AT];
}

function closeReceipt(
  storage: StateStorage,
  { operation, time }: State,
  state: ReceiptState,
  expiresAt: number,
): void {
  storage.saveReceipt(operation, {
    state,
    expiresAt,
    amount: NONE,
    takenAt: time,
    until: expiresAt,
    epoch: 0,
  });
}

/**
 * Gives one call back to where it came from, once, and returns how much came back. With no `refund`
 * it only closes the call's receipt, so that no correction can follow the entries that are then read.
 */
export function refundCall(
  storage: StateStorage,
  algorithm: Algorithm,
  state: State,
  verdict: Verdict,
): number {
  const { operation, time } = state;
  const { policy, refund } = operation;
  const receipt = storage.loadReceipt(operation);
  if (receipt?.state === "refunded") {
    detailsOf(verdict).skipped = "repeated";
    return 0;
  }
  if (refund === undefined) {
    closeReceipt(
      storage,
      state,
      "settled",
      Math.max(receipt?.expiresAt ?? 0, time + SETTLED_GRACE),
    );
    return 0;
  }
  closeReceipt(storage, state, "refunded", time + TOTALS_TTL);

  const before = algorithm.available(policy, state);
  for (const { at, amount } of refund.parts) algorithm.refund(policy, state, amount, at);
  // A count that is saved must expire by these numbers.
  algorithm.spend(policy, state, 0);
  let refunded = algorithm.available(policy, state) - before;
  const payments: Payment[] = [];
  for (const payment of refund.payments) {
    const wallet = editWallet(state);
    if (payment.id === OVERAGE_ID) addOverage(wallet, -payment.amount, operation.takenAt);
    else returnToGrant(wallet, payment);
    for (const pledge of wallet.pledges ?? [])
      if (isInItsWindow(state, pledge)) forgetDraw(pledge, payment);
    addPayment(payments, payment, -payment.amount);
    refunded += payment.amount;
  }
  if (state.ownsWallet) sumUp(state.wallet as Wallet);
  repayDebt(algorithm, state);
  saveState(storage, state);

  const remaining = availableIn(algorithm, state);
  const entry = callEntry(state, "refund", 0 - refunded, remaining);
  entry.payments = payments;
  storage.ledger.append(operation, entry);
  recordRepayment(storage, state, takeChanges(storage, state, remaining), remaining);
  return refunded;
}
