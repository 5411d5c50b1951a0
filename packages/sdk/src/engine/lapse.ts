// Puts a lapse or an expiry on record. The count has already had it, or will when it is next opened.

import { SETTLED_GRACE } from "./constants";
import { beforeMarkup, callEntry, recordWallet, remainingOf } from "./entries";
import { isHeld, refundableOf } from "./held";
import { takePayments } from "./payments";
import { availableIn } from "./spending";
import { saveWallet } from "./state";
import type {
  Algorithm,
  LapsePayment,
  Operation,
  RawEntry,
  Receipt,
  State,
  StateStorage,
  Verdict,
  Wallet,
} from "./types";
import { editWallet, openWalletAlone, pledgeOf, sumUp } from "./wallet";

export const isReservation = ({ state }: Receipt) => state === "open" || state === "lapsed";

/** Appends a lapse, with what grants paid when it happened. The wallet is left to be saved. */
function appendLapse(storage: StateStorage, state: State, entry: RawEntry, lapsedAt: number): void {
  const drawn: LapsePayment[] = [];
  if (state.wallet?.lapsed !== undefined) {
    for (const payment of editWallet(state).lapsed ?? [])
      if (payment.since <= lapsedAt && lapsedAt <= payment.until) drawn[drawn.length] = payment;
    entry.payments = takePayments(drawn, entry.amount);
    sumUp(state.wallet as Wallet);
  }
  storage.ledger.append(state.operation, entry);
}

/** Where reservations have been grouped, one lapses only with the last of its group. */
export function hasLapsed(state: State, receipt: Receipt): boolean {
  if (receipt.until > state.time) return false;
  const isSameCount = state.expiresAt !== 0 && state.holds?.epoch === receipt.epoch;
  const holds = isSameCount ? state.holds : pledgeOf(state, receipt.epoch)?.holds;
  return holds === undefined || !isHeld(holds, state.time, receipt);
}

/** What is on record for a receipt that is being closed, once any lapse of it is. */
export function recordedOf(
  storage: StateStorage,
  algorithm: Algorithm,
  state: State,
  receipt: Receipt | undefined,
): number {
  if (receipt === undefined || !isReservation(receipt)) return receipt?.amount ?? 0;
  const { operation } = state;
  const lapsed = receipt.amount - refundableOf(operation.lapseCost, receipt.amount, 0);
  if (receipt.state === "lapsed" || lapsed === 0) return lapsed;
  storage.ledger.dropDraft(operation, receipt.until, operation.receiptId);
  if (!hasLapsed(state, receipt)) return 0;
  const entry = callEntry(state, "lapse", lapsed, availableIn(algorithm, state));
  entry.at = receipt.takenAt;
  entry.cost = beforeMarkup(operation, lapsed);
  appendLapse(storage, state, entry, receipt.until);
  return lapsed;
}

/**
 * Records the operation's draft, once, and sets `granted` if that is gone. A receipt that has gone was not settled, since a settle
 * would have dropped the draft, and is remembered for longer than the operation is good for.
 */
export function recordLapse(
  storage: StateStorage,
  algorithm: Algorithm,
  operation: Operation,
  state: State,
  verdict: Verdict,
): void {
  const { now } = verdict;
  verdict.remaining = 0;
  verdict.reset = now;
  verdict.held = 0;
  const { takenUntil: dueAt, expiresAt: deadline = 0 } = operation;
  const draft = operation.draft as RawEntry;
  if (now < dueAt || now >= deadline) return;
  openWalletAlone(storage, operation, state, now);
  if (draft.kind === "lapse") {
    const receipt = storage.loadReceipt(operation);
    if (receipt?.state === "open" && !hasLapsed(state, receipt)) return;
    if (receipt === undefined || receipt.state === "open") {
      appendLapse(storage, state, { ...draft, note: operation.note }, dueAt);
      const expiresAt = Math.max(receipt?.expiresAt ?? 0, now + SETTLED_GRACE);
      const gone = {
        state: "settled",
        amount: 0,
        takenAt: draft.at,
        until: dueAt,
        epoch: 0,
      } as const;
      storage.saveReceipt(
        operation,
        receipt === undefined ? { ...gone, expiresAt } : { ...receipt, state: "lapsed", expiresAt },
      );
    }
  }
  storage.ledger.dropDraft(operation, dueAt, draft.call);
  saveWallet(storage, state);
  recordWallet(storage, state, remainingOf(storage, algorithm, state));
  verdict.granted = 1;
}
