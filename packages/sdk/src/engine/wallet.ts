// What an identifier has beside its counts. A stored wallet is never changed in place, so a call
// that the allowance covers reads only its sums, and any other works on a copy.

import { MAX_TIME, TOTALS_TTL } from "./constants";
import { drawFrom } from "./draws";
import { copyHolds, type Lapse, lapseHeld } from "./held";
import { noteExpiry } from "./payments";
import type {
  Draw,
  Expiring,
  Grant,
  LapsePayment,
  Operation,
  Payment,
  Pledge,
  State,
  StateStorage,
  Wallet,
} from "./types";

export function grantsOf(wallet: Wallet): Grant[] {
  return wallet.readGrants === undefined ? wallet.grants : wallet.readGrants(wallet);
}

export function emptyWallet(): Wallet {
  return { time: 0, changesAt: 0, expiresAt: 0, credits: 0, held: 0, grants: [] };
}

/** Copies those that no entry has taken. */
function unrecorded(payments: LapsePayment[]): LapsePayment[] | undefined {
  const copies: LapsePayment[] = [];
  for (const payment of payments) if (payment.amount > 0) copies[copies.length] = { ...payment };
  return copies.length > 0 ? copies : undefined;
}

function copyWallet(stored: Wallet): Wallet {
  const {
    changesAt,
    expiresAt,
    credits,
    held,
    expiring,
    debt,
    alert,
    tier,
    window,
    rule,
    overage,
  } = stored;
  const grants: Grant[] = [];
  for (const grant of grantsOf(stored)) {
    const { id, key, amount, remaining } = grant;
    grants[grants.length] = { id, key, amount, remaining, expiresAt: grant.expiresAt };
  }
  const pledges: Pledge[] = [];
  for (const { holds, draws } of stored.pledges ?? []) {
    const pledge: Pledge = { holds: copyHolds(holds), draws: [] };
    for (const { grantId, amount, since, last, until } of draws)
      pledge.draws[pledge.draws.length] = { grantId, amount, since, last, until };
    pledges[pledges.length] = pledge;
  }
  return {
    time: 0,
    changesAt,
    expiresAt,
    credits,
    held,
    grants,
    pledges,
    expiring,
    debt,
    alert,
    tier,
    window,
    rule,
    overage,
    lapsed: stored.lapsed && unrecorded(stored.lapsed),
  };
}

/** The state's wallet, as a copy of its own that will be saved. Call `sumUp` after changing it. */
export function editWallet(state: State): Wallet {
  const stored = state.wallet;
  const wallet =
    stored === undefined ? emptyWallet() : state.ownsWallet ? stored : copyWallet(stored);
  wallet.time = state.time;
  if (state.operation.policy.history !== undefined) wallet.changes ??= { paid: [], expired: [] };
  state.wallet = wallet;
  state.ownsWallet = true;
  return wallet;
}

export function pledgeOf({ wallet }: State, epoch: number): Pledge | undefined {
  if (wallet?.pledges !== undefined)
    for (const pledge of wallet.pledges) if (pledge.holds.epoch === epoch) return pledge;
  return undefined;
}

/** The pledge for a list of reservations, if it has one, in the state's own copy of the wallet. */
export function editPledge(state: State, epoch: number): Pledge | undefined {
  if (pledgeOf(state, epoch) === undefined) return undefined;
  editWallet(state);
  return pledgeOf(state, epoch);
}

function drawForLapse(wallet: Wallet, pledge: Pledge, { since, until, takenAt, due }: Lapse): void {
  const { changes } = wallet;
  const paid: Payment[] = [];
  if (changes !== undefined) wallet.changes = { paid, expired: changes.expired };
  drawFrom(wallet, due, pledge, takenAt, since, until);
  wallet.changes = changes;
  for (const { id, key, amount, expiresAt } of paid) {
    wallet.lapsed ??= [];
    wallet.lapsed[wallet.lapsed.length] = { id, key, amount, expiresAt, since, until };
  }
}

/** Brings the state's wallet up to its time. */
export function advanceWallet(state: State): void {
  const wallet = editWallet(state);
  for (const pledge of wallet.pledges ?? []) {
    const holder = { time: wallet.time, holds: pledge.holds };
    const lapses = lapseHeld(holder, pledge.holds);
    pledge.holds = holder.holds;
    for (const lapse of lapses ?? []) drawForLapse(wallet, pledge, lapse);
  }
  sumUp(wallet);
}

/** For an operation that knows neither the identifier's tier nor its anchor, and so leaves the count alone. */
export function openWalletAlone(
  storage: StateStorage,
  operation: Operation,
  state: State,
  now: number,
): void {
  storage.load(operation, state);
  state.operation = operation;
  state.ownsWallet = false;
  state.time = Math.max(now, state.wallet?.time ?? 0);
  advanceWallet(state);
}

/** Whether what ends at `until` still stands. If so, the wallet will change then. */
function stands(wallet: Wallet, until: number | undefined): boolean {
  if (until === undefined || until <= wallet.time) return false;
  wallet.changesAt = Math.min(wallet.changesAt, until);
  wallet.expiresAt = Math.max(wallet.expiresAt, until);
  return true;
}

/** Returns the ids of the grants that a late refund may go to. */
function sumUpPledges(wallet: Wallet): Record<number, boolean> {
  const refundable: Record<number, boolean> = {};
  const pledges: Pledge[] = [];
  wallet.held = 0;
  for (const pledge of wallet.pledges ?? []) {
    const { onCredit = 0, cohorts } = pledge.holds;
    const draws: Draw[] = [];
    for (const draw of pledge.draws) {
      if (draw.amount > 0 && stands(wallet, draw.until)) {
        draws[draws.length] = draw;
        refundable[draw.grantId] = true;
      }
    }
    pledge.draws = draws;
    wallet.held += onCredit;
    if (onCredit > 0 || draws.length > 0) {
      pledges[pledges.length] = pledge;
      wallet.changesAt = Math.min(wallet.changesAt, cohorts[0]?.until ?? MAX_TIME);
      // With no grant behind it, nothing else keeps the wallet until its lapse is seen.
      if (onCredit > 0) wallet.expiresAt = Math.max(wallet.expiresAt, wallet.time + TOTALS_TTL);
    }
  }
  wallet.pledges = pledges.length > 0 ? pledges : undefined;
  return refundable;
}

/** Drops what has ended, and works the sums out again. */
export function sumUp(wallet: Wallet): void {
  wallet.changesAt = MAX_TIME;
  wallet.expiresAt = 0;
  const refundable = sumUpPledges(wallet);
  const grants: Grant[] = [];
  let total = 0;
  let expiring: Expiring | undefined;
  for (const grant of wallet.grants) {
    const isLive = stands(wallet, grant.expiresAt);
    // One that has ended still pays for the reservations that counted on it.
    const lost = isLive ? 0 : Math.max(grant.remaining - wallet.held + total, 0);
    grant.remaining -= lost;
    if (lost > 0) noteExpiry(wallet, grant, lost);
    if (grant.remaining > 0 || (isLive && refundable[grant.id])) grants[grants.length] = grant;
    total += grant.remaining;
    if (isLive && grant.expiresAt < MAX_TIME && total > wallet.held)
      expiring = { amount: total - wallet.held, until: expiring?.until ?? grant.expiresAt };
  }
  wallet.grants = grants;
  wallet.expiring = expiring;
  wallet.credits = total - wallet.held;
  if (!stands(wallet, wallet.debt?.until)) wallet.debt = undefined;
  if (!stands(wallet, wallet.overage?.until)) wallet.overage = undefined;
  wallet.lapsed = wallet.lapsed && unrecorded(wallet.lapsed);
  const lastLapse = wallet.lapsed?.[wallet.lapsed.length - 1];
  if (!stands(wallet, lastLapse && lastLapse.until + TOTALS_TTL)) wallet.lapsed = undefined;
  if (!stands(wallet, wallet.rule?.until)) wallet.rule = undefined;
  if (!stands(wallet, wallet.alert?.until)) wallet.alert = undefined;
  if (!stands(wallet, wallet.tier?.until) && grants.length === 0) wallet.tier = undefined;
  if (!stands(wallet, wallet.window?.until) && grants.length === 0) wallet.window = undefined;
  // Grants are money, so a wallet that has any never expires.
  if (grants.length > 0) wallet.expiresAt = MAX_TIME;
}

/** The grants that have anything left or held. What is held counts against the first of them. */
export function listGrants(wallet: Wallet): Grant[] {
  const open: Grant[] = [];
  let held = wallet.held;
  for (const { id, key, amount, remaining, expiresAt } of grantsOf(wallet)) {
    const free = Math.max(remaining - held, 0);
    held -= remaining - free;
    if (remaining > 0 && expiresAt > wallet.time)
      open[open.length] = { id, key, amount, remaining: free, expiresAt };
  }
  return open;
}
