import { CHARGE_MEMORY, LATE_SETTLE_GRACE, NONE, TICKET_RANGE } from "./constants";
import { addHold, releaseHold } from "./holds";
import { resizeQueue } from "./leaky-bucket";
import type { Algorithm, Book, Operation, State } from "./types";

/**
 * Closes a reservation, or records a charge, once per ticket. Returns what it added to the count:
 * negative for a refund.
 *
 * A plain settle comes from a caller who saw the reservation land, so a missing receipt means
 * that it is settled already. The other kinds cannot know, and leave a mark that says so.
 */
export function settle(
  book: Book,
  algorithm: Algorithm,
  operation: Operation,
  state: State,
): number {
  const policy = operation.policy;
  const receipt = operation.ticket === 0 ? undefined : book.loadReceipt(operation);
  if (receipt === undefined ? operation.kind === "settle" : receipt.amount === NONE) return 0;

  if (operation.kind === "settle") {
    book.saveReceipt(operation, undefined);
  } else if (operation.ticket !== 0) {
    const memory = operation.kind === "charge" ? CHARGE_MEMORY : policy.maxHold + LATE_SETTLE_GRACE;
    const expiresAt = state.time + memory;
    book.saveReceipt(operation, { expiresAt, amount: NONE, takenAt: 0, until: 0, epoch: 0 });
  }

  const wasOpen = receipt !== undefined && releaseHold(state, receipt);
  const difference = operation.cost - (receipt?.amount ?? 0);
  if (difference > 0) algorithm.spend(policy, state, difference);
  else if (wasOpen) algorithm.refund(policy, state, -difference, receipt.takenAt);
  else return 0;
  book.save(operation, state);
  return difference;
}

/** A holder whose lease ran out is still running, so its slot counts again. */
export function renew(book: Book, algorithm: Algorithm, operation: Operation, state: State): void {
  const policy = operation.policy;
  const receipt = book.loadReceipt(operation);
  if (receipt === undefined || receipt.amount <= 0) return;
  if (state.time >= receipt.takenAt + policy.maxHold) return;
  releaseHold(state, receipt);
  receipt.until = state.time + policy.period;
  // Its ticket may have named the epoch before a reset, so it cannot name the next one too.
  addHold(state, receipt, (receipt.epoch + operation.ticket) % TICKET_RANGE);
  algorithm.spend(policy, state, 0);
  book.saveReceipt(operation, receipt);
  book.save(operation, state);
}

export function undo(book: Book, algorithm: Algorithm, operation: Operation, state: State): void {
  const policy = operation.policy;
  if (operation.ticket !== 0) {
    const receipt = book.loadReceipt(operation);
    if (receipt === undefined || receipt.amount === NONE) return;
    book.saveReceipt(operation, undefined);
    if (!releaseHold(state, receipt)) return;
  }
  if (policy.algorithm !== "leakyBucket") {
    algorithm.refund(policy, state, operation.cost, operation.takenAt);
  } else if (state.expiresAt === operation.takenUntil) {
    // Nobody has queued behind it, so leaving keeps the pace.
    resizeQueue(policy, state, -operation.cost);
  }
  book.save(operation, state);
}
