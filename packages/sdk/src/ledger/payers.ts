// Who pays for a call can change after it, in another's entry: a grant repays its debt, or a late
// settle makes room for it in the allowance. The newest calls are the ones that change hands.

import type { DatedPayment, Payment } from "../engine/types";
import type { StoredEntry } from "./rows";

/** Stands for the allowance where a grant's id would be. */
export const ALLOWANCE = -1;
const BY_ALLOWANCE = { id: ALLOWANCE, key: "", amount: 0, expiresAt: 0 };

/** What each payer has paid for one call, and when it last did, by its id. */
export type Shares = Map<number, DatedPayment>;

export const callOf = ({ call, nonce }: StoredEntry) => call || nonce;

function add(shares: Shares, payer: DatedPayment, amount: number): void {
  const known = shares.get(payer.id);
  const at = known && amount <= 0 ? known.at : payer.at;
  shares.set(payer.id, { ...(known ?? payer), amount: (known?.amount ?? 0) + amount, at });
}

/** A call that gave a payer more than it had from it has taken over that payer's part of `other`. */
function exchange(shares: Shares, other: Shares, { id }: Payment): void {
  for (const payer of shares.values()) {
    const [owed, held] = [shares.get(id), other.get(id)];
    const amount = Math.min(-(owed?.amount ?? 0), held?.amount ?? 0, payer.amount);
    if (!owed || amount <= 0) continue;
    add(shares, owed, amount);
    add(shares, payer, -amount);
    add(other, owed, -amount);
    add(other, payer, amount);
  }
}

/** Who pays for a call after these entries, which are in the order that they were written. */
export function sharesOf(call: number, entries: StoredEntry[], maxHold: number): Shares {
  const calls = new Map<number, Shares>();
  const newestLast: Shares[] = [];
  for (const entry of entries) {
    const { kind, amount, payments } = entry;
    const at = entry.at + (kind === "lapse" ? maxHold : 0);
    if (kind === "refund") calls.get(callOf(entry))?.clear();
    if (kind === "reset") for (const shares of newestLast) shares.delete(ALLOWANCE);
    if (kind !== "charge" && kind !== "lapse" && kind !== "correction") continue;

    const shares: Shares = calls.get(callOf(entry)) ?? new Map();
    const isNew = !calls.has(callOf(entry));
    if (isNew) newestLast.push(shares);
    calls.set(callOf(entry), shares);
    const allowance = payments.reduce((left, payment) => left - payment.amount, amount);
    add(shares, { ...BY_ALLOWANCE, at }, allowance);
    for (const payment of payments) add(shares, { ...payment, at }, payment.amount);
    // Of a call before these, only a correction is known. What it gave back, the allowance takes on.
    if (kind === "correction" && isNew && amount < 0) add(shares, { ...BY_ALLOWANCE, at }, -amount);

    for (const payer of shares.values()) {
      const isOwed = () => (shares.get(payer.id)?.amount ?? 0) < 0;
      for (let place = newestLast.length - 1; place >= 0 && isOwed(); place--)
        exchange(shares, newestLast[place] as Shares, payer);
      // The rest was of calls before these.
      if (isOwed()) exchange(shares, new Map([[payer.id, { ...payer, amount: Infinity }]]), payer);
    }
  }
  return calls.get(call) ?? new Map();
}
