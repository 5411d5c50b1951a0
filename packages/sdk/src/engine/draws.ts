// Takes credit from a wallet, and gives it back. Overage is the last of its grants.

import { MAX_TIME, OVERAGE_ID } from "./constants";
import { noteExpiry, notePayment } from "./payments";
import type { DatedPayment, Draw, Pledge, Receipt, Wallet } from "./types";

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
  since: number,
  last: number,
): void {
  const until = pledge?.holds.keptUntil ?? 0;
  if (pledge === undefined || amount === 0 || until <= wallet.time) return;
  const { draws } = pledge;
  const draw = draws[draws.length - 1];
  if (draw?.grantId !== grantId) draws[draws.length] = { grantId, amount, since, last, until };
  else {
    draw.amount += amount;
    draw.since = Math.min(draw.since, since);
    draw.last = Math.max(draw.last, last);
    draw.until = until;
  }
}

/** Takes `amount` from the grants, in their order. It is noted in `pledge` while a late refund may come. */
export function drawFrom(
  wallet: Wallet,
  amount: number,
  pledge: Pledge | undefined,
  takenAt: number,
  since = takenAt,
  last = takenAt,
): void {
  let owed = amount;
  for (const grant of wallet.grants) {
    if (owed === 0) return;
    const part = Math.min(grant.remaining, owed);
    grant.remaining -= part;
    owed -= part;
    notePayment(wallet, grant, part);
    noteDraw(wallet, pledge, grant.id, part, since, last);
  }
  if (owed === 0) return;
  addOverage(wallet, owed, takenAt);
  notePayment(wallet, OVERAGE, owed);
  noteDraw(wallet, pledge, OVERAGE_ID, owed, since, last);
}

/** Takes up to `most` off one grant's draws that are kept `until` then. */
function undraw(draws: Draw[], grantId: number, until: number, most: number): number {
  let left = most;
  for (const draw of draws) {
    if (draw.until < until || draw.grantId !== grantId) continue;
    const part = Math.min(draw.amount, left);
    draw.amount -= part;
    left -= part;
  }
  return most - left;
}

/** What has been refunded, no late settle can give back again. */
export function forgetDraw({ draws }: Pledge, { id, amount, at }: DatedPayment): void {
  const paidForIt: Draw[] = [];
  for (const draw of draws)
    if (draw.since <= at && at <= draw.last) paidForIt[paidForIt.length] = draw;
  undraw(paidForIt, id, at, amount);
}

function returnKeptUntil(
  wallet: Wallet,
  draws: Draw[],
  until: number,
  takenAt: number,
  most: number,
  refund: number,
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
  for (const { grantId: id } of draws) {
    const lost = undraw(draws, id, until, Math.max(refund - returned, 0));
    const ended = { id, key: "", expiresAt: wallet.time };
    notePayment(wallet, ended, -lost);
    noteExpiry(wallet, ended, lost);
    returned += lost;
  }
  return returned;
}

/**
 * Gives back up to `most` of a pledge's draws, and returns how much that was. Those since the
 * receipt was charged go first, the longest-lived grant's before the others. That leaves each grant
 * as it would be had the receipt cost less. A grant that has ended cannot pay again, so it takes
 * back only what is part of the `refund`.
 */
export function returnDraws(
  wallet: Wallet,
  { draws }: Pledge,
  { expiresAt, takenAt }: Receipt,
  most: number,
  refund: number,
): number {
  // A draw is kept for as long as the receipts that were charged before it.
  const recent = returnKeptUntil(wallet, draws, expiresAt, takenAt, most, refund);
  return recent + returnKeptUntil(wallet, draws, 0, takenAt, most - recent, refund - recent);
}
