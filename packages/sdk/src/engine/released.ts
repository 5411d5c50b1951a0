// Reads the wallets and receipts of format 1, in which a reservation took from each grant at once.

import { MAX_TIME, NONE } from "./constants";
import { copyHolds, heldSince } from "./held";
import type { Debt, HeldAmounts, Pledge, Receipt, Wallet } from "./types";
import { emptyWallet } from "./wallet";

export interface FirstGrant {
  id: number;
  key: string;
  amount: number;
  /** Without what is held. */
  remaining: number;
  expiresAt: number;
  time: number;
  /** Its part of each open reservation, in a list that its id names. */
  holds?: HeldAmounts;
}

export interface FirstWallet extends Pick<Wallet, "alert"> {
  debt?: Omit<Debt, "overage">;
  grants: FirstGrant[];
}

export interface FirstReceipt extends Omit<Receipt, "state"> {
  draws?: { grantId: number; amount: number }[];
}

/** Each grant's list of reservations becomes a pledge. The sums are worked out when it is opened. */
export function fromFirstWallet({ grants, debt, alert }: FirstWallet): Wallet {
  const wallet = emptyWallet();
  const pledges: Pledge[] = [];
  for (const grant of grants) {
    const { id, key, amount, expiresAt } = grant;
    let { remaining } = grant;
    if (grant.holds !== undefined) {
      const holds = copyHolds(grant.holds);
      holds.onCredit = heldSince(holds, 0, 0);
      remaining += holds.onCredit;
      const draw = {
        grantId: id,
        amount: amount - remaining,
        since: 0,
        last: 0,
        until: holds.keptUntil ?? 0,
      };
      pledges[pledges.length] = { holds, draws: [draw] };
    }
    wallet.grants[wallet.grants.length] = { id, key, amount, remaining, expiresAt };
    wallet.time = Math.max(wallet.time, grant.time);
  }
  wallet.pledges = pledges;
  wallet.debt = debt && { ...debt, overage: 0 };
  wallet.alert = alert;
  wallet.expiresAt = grants.length > 0 ? MAX_TIME : Math.max(debt?.until ?? 0, alert?.until ?? 0);
  return wallet;
}

/** Its part in each grant follows as a receipt of its own. One that a key names is read by its amount alone. */
export function fromFirstReceipt(stored: FirstReceipt): Receipt {
  const { expiresAt, amount, takenAt, until, epoch, draws = [] } = stored;
  const state = amount === NONE ? "settled" : until === NONE ? "provisional" : "open";
  const receipt: Receipt = { state, expiresAt, amount, takenAt, until, epoch };
  let last = receipt;
  for (const draw of draws) {
    last.next = { state, expiresAt, amount: draw.amount, takenAt, until, epoch: draw.grantId };
    last = last.next;
  }
  return receipt;
}
