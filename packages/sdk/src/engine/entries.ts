// Writes the entries of a namespace that has `history`. Each function here follows a save, and puts
// on record all that has changed in the wallet, but for what lapses have drawn. That waits for them.

import { takeAllPayments, takePayments } from "./payments";
import { availableIn } from "./spending";
import { blankState, openState } from "./state";
import type {
  Algorithm,
  EntryKind,
  Operation,
  Payment,
  RawEntry,
  Receipt,
  State,
  StateStorage,
  Verdict,
} from "./types";

export function newEntry(
  state: State,
  kind: EntryKind,
  amount: number,
  remaining: number,
): RawEntry {
  return {
    kind,
    at: state.time,
    amount,
    payments: [],
    remaining: Math.max(remaining, 0),
    cost: 0,
    call: 0,
    mayChange: false,
    period: state.operation.policy.period,
  };
}

/** An entry for the operation's own call. */
export function callEntry(
  state: State,
  kind: EntryKind,
  amount: number,
  remaining: number,
): RawEntry {
  const { receiptId, note, isProvisional } = state.operation;
  const entry = newEntry(state, kind, amount, remaining);
  entry.call = receiptId;
  entry.mayChange = kind === "lapse" || isProvisional === true;
  entry.note = note;
  return entry;
}

export function beforeMarkup({ note }: Operation, amount: number): number {
  return note?.markup === undefined ? 0 : Math.floor(amount / note.markup + 0.5);
}

export function grantEntry(
  state: State,
  kind: EntryKind,
  grant: Payment,
  remaining: number,
): RawEntry {
  const entry = newEntry(state, kind, grant.amount, remaining);
  entry.payments = [grant];
  return entry;
}

/** What is left by the last numbers, for an operation that has saved the wallet and not opened the count. */
export function remainingOf(
  storage: StateStorage,
  algorithm: Algorithm,
  { operation, time }: State,
): number {
  const state = blankState();
  openState(storage, algorithm, operation, state, time);
  return availableIn(algorithm, state);
}

/** Records the grants that have expired, and gives what has been paid. */
export function takeChanges(storage: StateStorage, state: State, remaining: number): Payment[] {
  const changes = state.ownsWallet ? state.wallet?.changes : undefined;
  if (changes === undefined || state.wallet === undefined) return [];
  state.wallet.changes = undefined;
  for (const grant of changes.expired) {
    const entry = grantEntry(state, "expire", grant, remaining);
    entry.at = grant.expiresAt;
    storage.ledger.append(state.operation, entry);
  }
  return changes.paid;
}

/** What no call has paid for itself has repaid a debt, which was on record as the allowance's. */
export function recordRepayment(
  storage: StateStorage,
  state: State,
  paid: Payment[],
  remaining: number,
): void {
  if (paid.length === 0) return;
  const entry = newEntry(state, "correction", 0, remaining);
  entry.payments = takeAllPayments(paid);
  if (entry.payments.length > 0) storage.ledger.append(state.operation, entry);
}

export function recordWallet(storage: StateStorage, state: State, remaining: number): void {
  recordRepayment(storage, state, takeChanges(storage, state, remaining), remaining);
}

function recordThresholds(
  storage: StateStorage,
  algorithm: Algorithm,
  state: State,
  { details }: Verdict,
): void {
  const { policy } = state.operation;
  let reached = details?.reached ?? 0;
  if (reached === 0) return;
  for (const threshold of policy.thresholds ?? []) {
    if (reached % 2 === 1) {
      const entry = newEntry(state, "threshold", 0, availableIn(algorithm, state));
      const reset = algorithm.windowEnd?.(policy, state) ?? state.expiresAt;
      entry.alert = { threshold, limit: policy.limit, reset };
      storage.ledger.append(state.operation, entry);
    }
    reached = Math.floor(reached / 2);
  }
}

/** A limit is a charge. A reservation is nothing yet, but will be a lapse unless it is settled. */
export function recordTake(
  storage: StateStorage,
  algorithm: Algorithm,
  state: State,
  verdict: Verdict,
  staysIfLapsed: number,
): void {
  const { operation } = state;
  const { granted } = verdict;
  const remaining = availableIn(algorithm, state);
  const paid = takeChanges(storage, state, remaining + granted);
  if (operation.kind === "limit") {
    const entry = callEntry(state, "charge", granted, remaining);
    entry.payments = takePayments(paid, granted);
    storage.ledger.append(operation, entry);
  } else if (staysIfLapsed > 0) {
    const draft = callEntry(state, "lapse", staysIfLapsed, remaining + granted - staysIfLapsed);
    draft.cost = beforeMarkup(operation, staysIfLapsed);
    storage.ledger.saveDraft(operation, state.time + operation.policy.maxHold, draft);
  }
  recordRepayment(storage, state, paid, remaining);
  recordThresholds(storage, algorithm, state, verdict);
}

/** What closing a receipt has done. */
export interface Closing {
  receipt: Receipt | undefined;
  /** What was on record for the call, and what it has cost in the end. */
  before: number;
  after: number;
  /** If its own window has ended, what it has added to the present one. */
  carriedOver: number | undefined;
}

export function recordClose(
  storage: StateStorage,
  algorithm: Algorithm,
  state: State,
  closing: Closing,
  verdict: Verdict,
): void {
  const { operation } = state;
  const { note } = operation;
  const { receipt, before, after, carriedOver } = closing;
  const remaining = availableIn(algorithm, state);
  const paid = takeChanges(storage, state, remaining);
  const entry = callEntry(state, before > 0 ? "correction" : "charge", after - before, remaining);
  entry.cost = (note?.cost ?? 0) - beforeMarkup(operation, before);

  // Each window's entries add up to its count, so what stays in an ended one is dated there.
  let rest: RawEntry | undefined;
  if (receipt !== undefined && carriedOver !== undefined && carriedOver !== entry.amount) {
    entry.at = receipt.takenAt;
    entry.amount -= carriedOver;
    entry.payments = takePayments(paid, -1);
    if (carriedOver > 0) {
      entry.mayChange = true;
      rest = callEntry(state, "correction", carriedOver, remaining);
      rest.payments = takePayments(paid, carriedOver);
    }
  } else entry.payments = before > 0 ? takeAllPayments(paid) : takePayments(paid, after);

  const isFreeCall = before === 0 && note?.usage !== undefined;
  if (entry.amount !== 0 || entry.payments.length > 0 || isFreeCall)
    storage.ledger.append(operation, entry);
  if (rest !== undefined) storage.ledger.append(operation, rest);
  recordRepayment(storage, state, paid, remaining);
  recordThresholds(storage, algorithm, state, verdict);
}

export function callsIn({ kind }: RawEntry): number {
  return kind === "charge" || kind === "lapse" ? 1 : 0;
}

/** A correction that only moves an amount from one payer to another changes no total. */
export function addsToTotals(entry: RawEntry): boolean {
  const isChange = entry.kind === "correction" || entry.kind === "refund";
  return callsIn(entry) > 0 || (isChange && entry.amount !== 0);
}
