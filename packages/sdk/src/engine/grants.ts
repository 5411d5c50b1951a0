// The operations on grants. They leave the count alone unless they repay its debt, since they know
// neither the identifier's tier nor its anchor.

import { MAX_GRANTS, MAX_TIME } from "./constants";
import { cancelGrantKey } from "./keyed";
import { detailsOf, openState, saveState, saveWallet } from "./state";
import type {
  Algorithm,
  Debt,
  Grant,
  Operation,
  State,
  StateStorage,
  Verdict,
  Wallet,
} from "./types";
import { advanceWallet, listGrants, sumUp } from "./wallet";

function insertGrant({ grants }: Wallet, grant: Grant): void {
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

/** Opens the count under the numbers that it ran into debt with, which repays it. Returns the credits left. */
function repayCount(
  storage: StateStorage,
  algorithm: Algorithm,
  operation: Operation,
  state: State,
) {
  const { credits, debt } = state.wallet as Wallet;
  const { limit, rate, period, shape } = debt as Debt;
  if (shape % 8 !== operation.policy.shape % 8) return credits;
  const policy = { ...operation.policy, limit, rate, period, shape };
  openState(storage, algorithm, { ...operation, policy }, state, state.time);
  const left = (state.wallet as Wallet).credits;
  if (left < credits) saveState(storage, state);
  return left;
}

/** Applies a `grant`, a `revoke` or a `grants`. A write that has been skipped only reports. */
export function applyToGrants(
  storage: StateStorage,
  algorithm: Algorithm,
  operation: Operation,
  state: State,
  verdict: Verdict,
): void {
  const { kind, receiptId: id, key = "", cost: amount, expiresAt = MAX_TIME } = operation;
  const details = detailsOf(verdict);
  storage.load(operation, state);
  state.operation = operation;
  state.ownsWallet = false;
  state.time = Math.max(verdict.now, state.wallet?.time ?? 0);
  advanceWallet(state);
  const wallet = state.wallet as Wallet;
  if (kind === "grant" && details.skipped === undefined && listGrants(wallet).length >= MAX_GRANTS)
    details.skipped = "tooManyGrants";
  details.credits = wallet.credits;
  if (kind === "grants") details.grants = listGrants(wallet);
  else if (details.skipped === undefined) {
    if (kind === "revoke") {
      verdict.granted = revokeGrant(wallet, key);
      cancelGrantKey(storage, operation, verdict.now);
    } else if (expiresAt > state.time)
      insertGrant(wallet, { id, key, amount, remaining: amount, expiresAt });
    sumUp(wallet);
    saveWallet(storage, state);
    details.credits =
      wallet.debt === undefined ? wallet.credits : repayCount(storage, algorithm, operation, state);
  }
  details.expiring = state.wallet?.expiring;
  verdict.remaining = details.credits;
  verdict.reset = verdict.now;
  verdict.held = 0;
}
