// The field names here are part of the stored formats.

import type { Payment } from "./entry-types";
import type { HeldAmounts, Operation, Policy } from "./types";

/** What an identifier has beside its counts, whatever their shape. Most have none. */
export interface Wallet {
  /** The latest time that it has seen. */
  time: number;
  /** Its sums hold until then. */
  changesAt: number;
  /** From this time on a store may drop it. */
  expiresAt: number;
  /** What is left of the grants, without what is `held`. Negative while holds rely on overage. */
  credits: number;
  held: number;
  expiring?: Expiring;
  /** In the order that they are spent: by expiry, and then by age. */
  grants: Grant[];
  /** Gives them in place of `grants`, where a store leaves them packed until they are needed. */
  readGrants?: (this: void, wallet: Wallet) => Grant[];
  pledges?: Pledge[];
  debt?: Debt;
  /** The highest threshold that has been reached, and when it can be reached again. */
  alert?: { threshold: number; until: number };
  tier?: LastTier;
  window?: LastWindow;
  rule?: Rule;
  /** What has been spent as overage in the window that began at `since`. */
  overage?: { amount: number; since: number; until: number };
  /** With `history`: what lapses have drawn, until their entries are written. */
  lapsed?: LapsePayment[];
  /** With `history`, and never stored: what has changed since the last entry. */
  changes?: { paid: Payment[]; expired: Payment[] };
}

/** A payment for the reservations that lapsed from `since` to `until`. */
export interface LapsePayment extends Payment {
  since: number;
  until: number;
}

/** The part of `credits` that will expire, and when the first of it does. */
export interface Expiring {
  amount: number;
  until: number;
}

export interface Grant {
  id: number;
  key: string;
  amount: number;
  /** What has not been spent. */
  remaining: number;
  expiresAt: number;
}

/** A copy of a count's open reservations, while they rely on credit. They may outlive their count. */
export interface Pledge {
  holds: HeldAmounts;
  /** What grants have paid for that count, and a late refund should give back. */
  draws: Draw[];
}

export interface Draw {
  grantId: number;
  amount: number;
  /** When the first of it was drawn, and the last. */
  since: number;
  last: number;
  until: number;
}

export interface LastTier extends Pick<Policy, "limit" | "rate" | "period" | "shape" | "overage"> {
  until: number;
}

/** One identifier's own numbers, which replace every other layer's. One that is `NONE` replaces nothing. */
export interface Rule extends Pick<Policy, "limit" | "rate" | "overage"> {
  /** Its place in `ALGORITHMS`. Under another, the rule is ignored. */
  algorithm: number;
  until: number;
  setAt: number;
}

export interface LastWindow extends Pick<Operation, "anchor" | "boundaries"> {
  /** Whether the boundaries are those of a call's own zone. */
  isZoned: boolean;
  period: number;
  until: number;
}

/**
 * What a count has overspent, and under which numbers. Without this, what is over a ceiling that
 * was lowered would be taken for a debt.
 */
export interface Debt extends LastTier {
  amount: number;
}
