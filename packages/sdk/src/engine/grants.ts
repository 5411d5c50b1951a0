// The operations on grants. They leave the count alone unless they repay its debt, since they know
// neither the identifier's tier nor its anchor.

import { MAX_GRANTS, MAX_TIME } from "./constants";
import { grantEntry, newEntry, recordWallet, remainingOf } from "./entries";
import { cancelGrantKey, isRevoked } from "./keyed";
import { availableIn } from "./spending";
import { detailsOf, openState, saveState, saveWallet } from "./state";
import type {
  Algorithm,
  Debt,
  Grant,
  Operation,
  Payment,
  State,
  StateStorage,
  Verdict,
  Wallet,
} from "./types";
import { listGrants, openWalletAlone, sumUp } from "./wallet";

export function insertGrant({ grants }: Wallet, grant: Grant): void {
  let place = grants.length;
  for (; place > 0 && (grants[place - 1] as Grant).expiresAt > grant.expiresAt; place--) {
    grants[place] = grants[place - 1] as Grant;
  }
  grants[place] = grant;
}

/** Ends a grant, but for what is held of it. Returns what was left. */
function revokeGrant(wallet: Wallet, key: string | undefined): number {
  let left = 0;
  for (const grant of listGrants(wallet)) if (grant.key === key) left = grant.remaining;
  const { grants } = wallet;
  wallet.grants = [];
  for (const grant of grants) {
    if (grant.key === key && grant.expiresAt > wallet.time) {
      grant.remaining -= left;
      grant.expiresAt = wallet.time;
    }
    insertGrant(wallet, grant);
  }
  return left;
}

/** Opens the count under the numbers that it ran into debt with, which repays it. */
function repayCount(storage: StateStorage, algorithm: Algorithm, state: State): void {
  const { operation } = state;
  const { credits, debt } = state.wallet as Wallet;
  const { limit, rate, period, shape, overage } = debt as Debt;
  if (shape % 8 !== operation.policy.shape % 8) return;
  const policy = { ...operation.policy, limit, rate, period, shape, overage };
  openState(storage, algorithm, { ...operation, policy }, state, state.time);
  if ((state.wallet as Wallet).credits >= credits) return;
  saveState(storage, state);
  recordWallet(storage, state, availableIn(algorithm, state));
}

function recordGrant(
  storage: StateStorage,
  algorithm: Algorithm,
  state: State,
  grant: Payment,
): void {
  const { operation } = state;
  const remaining = remainingOf(storage, algorithm, state);
  const isGrant = operation.kind === "grant";
  recordWallet(storage, state, remaining + (isGrant ? -grant.amount : grant.amount));
  if (grant.amount === 0) return;
  storage.ledger.append(
    operation,
    grantEntry(state, isGrant ? "grant" : "revoke", grant, remaining),
  );
  if (!isGrant || grant.expiresAt >= MAX_TIME) return;
  const draft = newEntry(state, "expire", 0, 0);
  draft.call = grant.id;
  storage.ledger.saveDraft(operation, grant.expiresAt, draft);
}

/**
 * Applies a `grant`, a `revoke` or a `grants`. A write that has been skipped only reports.
 * A `grants` with a key is `repeated` if that has been revoked.
 */
export function applyToGrants(
  storage: StateStorage,
  algorithm: Algorithm,
  operation: Operation,
  state: State,
  verdict: Verdict,
): void {
  const { kind, receiptId: id, key = "", cost, expiresAt = MAX_TIME } = operation;
  const details = detailsOf(verdict);
  openWalletAlone(storage, operation, state, verdict.now);
  const wallet = state.wallet as Wallet;
  if (kind === "grant" && details.skipped === undefined && listGrants(wallet).length >= MAX_GRANTS)
    details.skipped = "tooManyGrants";
  if (kind === "grants" && key !== "" && isRevoked(storage, operation))
    details.skipped = "repeated";
  if (kind === "grants") details.grants = listGrants(wallet);
  else if (details.skipped === undefined) {
    let amount = expiresAt > state.time ? cost : 0;
    if (kind === "revoke") {
      amount = revokeGrant(wallet, key);
      verdict.granted = amount;
      cancelGrantKey(storage, operation, verdict.now);
    } else if (amount > 0) insertGrant(wallet, { id, key, amount, remaining: amount, expiresAt });
    sumUp(wallet);
    saveWallet(storage, state);
    if (operation.policy.history !== undefined)
      recordGrant(storage, algorithm, state, { id, key, amount, expiresAt });
    if (wallet.debt !== undefined) repayCount(storage, algorithm, state);
  }
  details.credits = Math.max(state.wallet?.credits ?? 0, 0);
  details.expiring = state.wallet?.expiring;
  verdict.remaining = details.credits;
  verdict.reset = verdict.now;
  verdict.held = 0;
}
