// Takes credit from a wallet, and gives it back. Overage is the last of its grants.

import { MAX_TIME, OVERAGE_ID } from "./constants";
import { noteExpiry, notePayment } from "./payments";
import type { Draw, Pledge, Receipt, Wallet } from "./types";

const OVERAGE = { id: OVERAGE_ID, key: "", expiresAt: MAX_TIME };

/** Counts overage for what was taken at `takenAt`. An earlier window's is not counted. */
export function addOverage(wallet: Wallet, amount: number, takenAt: number): void {
  const { overage } = wallet;
  if (overage === undefined || takenAt < overage.since) return;
  wallet.overage = {
    amount: Math.max(overage.amount + amount, 0),
    since: overage.since,
    until: overage.until,
  };
}

function noteDraw(
  wallet: Wallet,
  pledge: Pledge | undefined,
  grantId: number,
  amount: number,
): void {
  const until = pledge?.holds.keptUntil ?? 0;
  if (pledge === undefined || amount === 0 || until <= wallet.time) return;
  const { draws } = pledge;
  const last = draws[draws.length - 1];
  if (last?.grantId !== grantId) draws[draws.length] = { grantId, amount, until };
  else {
    last.amount += amount;
    last.until = until;
  }
}

/** Takes `amount` from the grants, in their order. It is noted in `pledge` while a late refund may come. */
export function drawFrom(
  wallet: Wallet,
  amount: number,
  pledge: Pledge | undefined,
  takenAt: number,
): void {
  let owed = amount;
  for (const grant of wallet.grants) {
    if (owed === 0) return;
    const part = Math.min(grant.remaining, owed);
    grant.remaining -= part;
    owed -= part;
    notePayment(wallet, grant, part);
    noteDraw(wallet, pledge, grant.id, part);
  }
  if (owed === 0) return;
  addOverage(wallet, owed, takenAt);
  notePayment(wallet, OVERAGE, owed);
  noteDraw(wallet, pledge, OVERAGE_ID, owed);
}

/** Takes up to `most` off the draws that are kept `until` then, of one grant or else of any. */
function undraw(draws: Draw[], grantId: number | undefined, until: number, most: number): number {
  let left = most;
  for (const draw of draws) {
    if (draw.until < until || (grantId ?? draw.grantId) !== draw.grantId) continue;
    const part = Math.min(draw.amount, left);
    draw.amount -= part;
    left -= part;
  }
  return most - left;
}

function returnKeptUntil(
  wallet: Wallet,
  draws: Draw[],
  until: number,
  takenAt: number,
  most: number,
): number {
  let returned = undraw(draws, OVERAGE_ID, until, most);
  addOverage(wallet, -returned, takenAt);
  notePayment(wallet, OVERAGE, -returned);
  for (let place = wallet.grants.length - 1; place >= 0; place--) {
    const grant = wallet.grants[place];
    if (grant === undefined || grant.expiresAt <= wallet.time) break;
    const part = undraw(draws, grant.id, until, most - returned);
    grant.remaining += part;
    returned += part;
    notePayment(wallet, grant, -part);
  }
  const lost = undraw(draws, undefined, until, most - returned);
  const ended = { id: 1, key: "", expiresAt: wallet.time };
  notePayment(wallet, ended, -lost);
  noteExpiry(wallet, ended, lost);
  return returned + lost;
}

/**
 * Gives back up to `most` of a pledge's draws, and returns how much that was. Those since the
 * receipt was charged go first, the longest-lived grant's before the others. That leaves each grant
 * as it would be had the receipt cost less.
 */
export function returnDraws(
  wallet: Wallet,
  { draws }: Pledge,
  receipt: Receipt,
  most: number,
): number {
  // A draw is kept for as long as the receipts that were charged before it.
  const recent = returnKeptUntil(wallet, draws, receipt.expiresAt, receipt.takenAt, most);
  return recent + returnKeptUntil(wallet, draws, 0, receipt.takenAt, most - recent);
}
