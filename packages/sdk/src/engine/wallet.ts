// What an identifier has beside its counts. A stored wallet is never changed in place, so a call
// that the allowance covers reads only its sums, and any other works on a copy.

import { MAX_TIME } from "./constants";
import { copyHolds, lapseHeld } from "./held";
import type { Draw, Expiring, Grant, Pledge, Receipt, State, Wallet } from "./types";

export function grantsOf(wallet: Wallet): Grant[] {
  return wallet.readGrants === undefined ? wallet.grants : wallet.readGrants(wallet);
}

export function emptyWallet(): Wallet {
  return { time: 0, changesAt: 0, expiresAt: 0, credits: 0, held: 0, grants: [] };
}

function copyWallet(stored: Wallet): Wallet {
  const { changesAt, expiresAt, credits, held, expiring, debt, alert, tier, window } = stored;
  const grants: Grant[] = [];
  for (const grant of grantsOf(stored)) {
    const { id, key, amount, remaining } = grant;
    grants[grants.length] = { id, key, amount, remaining, expiresAt: grant.expiresAt };
  }
  const pledges: Pledge[] = [];
  for (const { holds, draws } of stored.pledges ?? []) {
    const pledge: Pledge = { holds: copyHolds(holds), draws: [] };
    for (const { grantId, amount, until } of draws)
      pledge.draws[pledge.draws.length] = { grantId, amount, until };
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
  };
}

/** The state's wallet, as a copy of its own that will be saved. Call `sumUp` after changing it. */
export function editWallet(state: State): Wallet {
  const stored = state.wallet;
  const wallet =
    stored === undefined ? emptyWallet() : state.ownsWallet ? stored : copyWallet(stored);
  wallet.time = state.time;
  state.wallet = wallet;
  state.ownsWallet = true;
  return wallet;
}

function pledgeOf({ wallet }: State, epoch: number): Pledge | undefined {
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

/** Takes `amount` from the grants, in their order. It is noted in `pledge` while a late refund may come. */
export function drawFrom(wallet: Wallet, amount: number, pledge: Pledge | undefined): void {
  const until = pledge?.holds.keptUntil ?? 0;
  let owed = amount;
  for (const grant of wallet.grants) {
    const part = Math.min(grant.remaining, owed);
    grant.remaining -= part;
    owed -= part;
    if (pledge !== undefined && part > 0 && until > wallet.time)
      noteDraw(pledge.draws, grant.id, part, until);
  }
}

function noteDraw(draws: Draw[], grantId: number, amount: number, until: number): void {
  const last = draws[draws.length - 1];
  if (last?.grantId !== grantId) draws[draws.length] = { grantId, amount, until };
  else {
    last.amount += amount;
    last.until = until;
  }
}

function returnDrawsKeptUntil(
  wallet: Wallet,
  draws: Draw[],
  until: number,
  amount: number,
): number {
  let left = amount;
  // The last turn is for the grants that have ended.
  for (let place = wallet.grants.length - 1; place >= -1; place--) {
    const grant = wallet.grants[place];
    if (grant !== undefined && grant.expiresAt <= wallet.time) continue;
    for (const draw of draws) {
      if (draw.until < until || (grant?.id ?? draw.grantId) !== draw.grantId) continue;
      const part = Math.min(draw.amount, left);
      draw.amount -= part;
      left -= part;
      if (grant !== undefined) grant.remaining += part;
    }
  }
  return amount - left;
}

/**
 * Gives back up to `amount` of a pledge's draws, and returns how much that was. Those since the
 * receipt was charged go first, the longest-lived grant's before the others. That leaves each grant
 * as it would be had the receipt cost less.
 */
export function returnDraws(
  wallet: Wallet,
  { draws }: Pledge,
  receipt: Receipt,
  amount: number,
): number {
  // A draw is kept for as long as the receipts that were charged before it.
  const recent = returnDrawsKeptUntil(wallet, draws, receipt.expiresAt, amount);
  return recent + returnDrawsKeptUntil(wallet, draws, 0, amount - recent);
}

/** Brings the state's wallet up to its time. */
export function advanceWallet(state: State): void {
  const wallet = editWallet(state);
  for (const pledge of wallet.pledges ?? []) {
    const holder = { time: wallet.time, holds: pledge.holds };
    const lapses = lapseHeld(holder, pledge.holds);
    pledge.holds = holder.holds;
    for (const { due } of lapses ?? []) drawFrom(wallet, due, pledge);
  }
  sumUp(wallet);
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
    if (!isLive) grant.remaining = Math.min(grant.remaining, wallet.held - total);
    if (grant.remaining > 0 || (isLive && refundable[grant.id])) grants[grants.length] = grant;
    total += grant.remaining;
    if (isLive && grant.expiresAt < MAX_TIME && total > wallet.held)
      expiring = { amount: total - wallet.held, until: expiring?.until ?? grant.expiresAt };
  }
  wallet.grants = grants;
  wallet.expiring = expiring;
  wallet.credits = total - wallet.held;
  if (!stands(wallet, wallet.debt?.until)) wallet.debt = undefined;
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
