// A write with a key happens once. Its receipt is named by the key, and holds its amount.

import { KEY_TTL, MAX_TIME } from "./constants";
import { detailsOf } from "./state";
import type { Operation, Receipt, StateStorage, Verdict } from "./types";

/** Marks the verdict as skipped if the key has been used. */
export function checkKey(storage: StateStorage, operation: Operation, verdict: Verdict): void {
  const receipt = storage.loadReceipt(operation);
  if (receipt === undefined || receipt.expiresAt <= verdict.now) return;
  const isSame = receipt.amount === operation.cost || receipt.state === "revoked";
  detailsOf(verdict).skipped = isSame ? "repeated" : "conflict";
}

function keyReceipt({ kind, cost }: Operation, now: number): Receipt {
  const expiresAt = kind === "grant" || kind === "revoke" ? MAX_TIME : now + KEY_TTL;
  const state = kind === "revoke" ? "revoked" : "key";
  return { state, expiresAt, amount: cost, takenAt: now, until: expiresAt, epoch: 0 };
}

export function rememberKey(storage: StateStorage, operation: Operation, now: number): void {
  storage.saveReceipt(operation, keyReceipt(operation, now));
}

export function isRevoked(storage: StateStorage, operation: Operation): boolean {
  return storage.loadReceipt(operation)?.state === "revoked";
}

/** A refund's webhook can overtake its payment's, so a revoke uses up a key that no grant has yet. */
export function cancelGrantKey(storage: StateStorage, revoke: Operation, now: number): void {
  if (!isRevoked(storage, revoke)) rememberKey(storage, revoke, now);
}
