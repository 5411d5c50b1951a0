// This folder is also compiled to Lua, as one chunk, for Redis. Keep it to numbers, booleans,
// plain objects, arrays, loops and Math; keep top-level names unique; never test 0 for truth.

import type { ALGORITHMS } from "./constants";
import type { LedgerStorage, Note, RawEntry, Refund } from "./entry-types";
import type { Expiring, Grant, Rule, Wallet } from "./wallet-types";

export type * from "./entry-types";
export type * from "./wallet-types";

export type AlgorithmName = (typeof ALGORITHMS)[number];

/** What to answer when the store cannot: allow, refuse, or count in this process's memory. */
export type FailMode = "open" | "closed" | "local";

/** A namespace's numbers, after its tier and every override. */
export interface Policy {
  namespace: string;
  algorithm: AlgorithmName;
  /** The ceiling: a window's limit, a bucket's capacity or the number of slots. */
  limit: number;
  /** What a bucket gains or drains each `period`. */
  rate: number;
  /** The window, interval or lease in ms. `CALENDAR_MONTH` or less stands for months. */
  period: number;
  /** How far a fixed window may run past its allowance and the grants. */
  overage: number;
  maxHold: number;
  /** For how many ms entries are kept. Without it none are written. */
  history?: number;
  shadow: boolean;
  /** Policies of one shape can read each other's state. Each shape counts on its own. */
  shape: number;
  /** What begins a fixed window, if not the clock. */
  start?: "anchor" | "firstUse";
  /** Set only for a fixed window of whole days or months. */
  timeZone?: string;
  /** Whether that is the call's zone. */
  isZoneGiven?: boolean;
  /** The config's own zone, which is the only one of a month that follows an anchor. */
  configZone?: string;
  /** Whether the call's tier and override come to the config's own numbers. Undefined if it gave neither. */
  numbers?: "base" | "other";
  /** Shares of the ceiling, in rising order. */
  thresholds?: number[];
  /** What its amounts are in. Only for showing them. */
  unit?: string;
}

export type OperationKind =
  /** Spend `cost` if it fits. */
  | "limit"
  /** The same, and keep a receipt so that it can be settled. */
  | "reserve"
  /** Say whether `cost` would fit, and change nothing. */
  | "probe"
  /** Close a reservation at an actual `cost`. */
  | "settle"
  /** Spend `cost` whether or not it fits, once per `receiptId`. It closes that receipt, if it has arrived. */
  | "charge"
  /** Extend a reservation's lease. */
  | "renew"
  /** Take back an admission, because a limit on another shard refused. */
  | "undo"
  | "reset"
  /** Add a grant of `cost`, once per `key`. */
  | "grant"
  /** Take back what is left of the grant with this `key`. */
  | "revoke"
  /** List the open grants. */
  | "grants"
  /** Put a `draft` that is due on record. */
  | "lapse"
  /** Give back the call that `receiptId` names. */
  | "refund"
  /** Save a `rule` for the identifier, or remove it. */
  | "rule"
  /** Look under the last numbers that were given, and report any rule without applying it. */
  | "inspect";

export interface Operation<P extends Policy = Policy> {
  kind: OperationKind;
  policy: P;
  identifier: string;
  cost: number;
  /** The least that a reservation accepts. Equal to `cost` where it is all or nothing. */
  minCost: number;
  /** What stays charged if a reservation lapses unsettled, or `NONE` for all of it. */
  lapseCost: number;
  /** A time whose day of the month and time of day begin each billing month. */
  anchor: number;
  /** A random number that names the receipt of a reservation or a charge, or 0. */
  receiptId: number;
  /** The longest that the caller will stand in a leaky bucket's queue, or `NONE`. */
  maxDelay: number;
  /** For `settle` and `undo`: the `now` of the verdict that took it, or 0. */
  takenAt: number;
  /** For `undo`: the `reset` of that verdict. For `lapse`: when its draft is due. */
  takenUntil: number;
  /** For a limit, a charge or a settle: a later settle may correct it. */
  isProvisional?: boolean;
  /** The caller's name for a grant, a charge or a reset. It names the receipt, in place of its id. */
  key?: string;
  /** When a grant ends, if ever. For `lapse`: when it is too old to apply. */
  expiresAt?: number;
  /** Under a time zone: when the windows around now begin, since Lua knows no zones. */
  boundaries?: number[];
  note?: Note;
  draft?: RawEntry;
  refund?: Refund;
  rule?: Rule;
  /** How it shows in figures, if not as the one decision that it is. The engine ignores it. */
  counting?: Counting;
  /** Beside a number of refusals: the figures of the last, which say why. */
  refusal?: Refused;
}

/**
 * An attempt that may be made again counts only if it is admitted, and a part of an earlier decision
 * never does. A number is of refusals that the client made by itself, and now reports.
 */
export type Counting = "ifAdmitted" | "never" | number;

export type Refused = [
  remaining: number,
  retryAfter: number,
  held: number,
  credits: number,
  owed: number,
];

export interface Verdict {
  policy: Policy;
  /** Whether this limit alone had room. Shadow mode does not change it. */
  fits: boolean;
  remaining: number;
  reset: number;
  /** In ms, or `NONE` if it fits or never can. */
  retryAfter: number;
  /** What was taken. */
  granted: number;
  held: number;
  /** In ms. In a queue, how long until its turn. For a settle, how long since it was reserved. */
  delay: number;
  /** The store's clock. */
  now: number;
  /** For a settle with a cost: it is too late to tell whether it has been made, so nothing was charged. */
  isUnknown?: true;
  /** The fail mode that decided, if the store did not. */
  degraded?: FailMode;
  details?: Details;
  /** Set by the client, for a limit that the end user must learn nothing of. */
  isHidden?: true;
}

/** Why a write with a key did nothing. */
export type Skipped = "repeated" | "conflict" | "tooManyGrants";

export type ListedGrant = Pick<Grant, "key" | "amount" | "remaining" | "expiresAt">;

/** What few verdicts have. It is apart so that the others pay nothing for it. */
export interface Details {
  /** The part of `remaining` that is in grants. */
  credits: number;
  /** The thresholds that this operation reached: a bit for each of the policy's. */
  reached: number;
  /** For a refusal: what is owed of an overrun. */
  owed: number;
  /** The part of `remaining` that would be overage. */
  overage?: number;
  expiring?: Expiring;
  /** Whether the verdict's policy may have other numbers than the operation's. */
  hasNumbers?: boolean;
  rule?: Rule;
  skipped?: Skipped;
  grants?: ListedGrant[];
}

/**
 * One identifier's count. The field names of this and the types below are part of the stored
 * formats. Each algorithm says what it keeps in `amount`, and has its own name for `carry`.
 */
export interface Count {
  /** From this time on the state counts as new, so a store may drop it. */
  expiresAt: number;
  /** The latest time that it has seen. It never moves backwards. */
  time: number;
  amount: number;
  carry: number;
  log: Log | undefined;
  holds: HeldAmounts | undefined;
}

/** A working copy of a count, with what the engine needs beside it. */
export interface State extends Count {
  /** What it was opened for, with any tier, anchor or zone that was left out of that. */
  operation: Operation;
  wallet: Wallet | undefined;
  /** Whether that is a copy with changes to save. */
  ownsWallet: boolean;
  /** When a fixed window ends for this call. After a change of anchor that is not `expiresAt`. */
  endsAt: number;
}

/** Whatever keeps a list of open reservations. */
export type Holder = Pick<Count, "time" | "holds">;

/** A sliding log's charges, oldest first, as `time, amount` pairs. */
export interface Log {
  cells: number[];
  size: number;
}

/** The sum of an identifier's open reservations, grouped by when they lapse. */
export interface HeldAmounts {
  /** Names this list. A reset starts a new one, which no refund can cross. */
  epoch: number;
  cohorts: ExpiryBucket[];
  /** The list is kept until then, even empty, for settles that come late or correct another. */
  keptUntil?: number;
  /** The part of their sum that the allowance has no room for, and that grants stand behind. */
  onCredit?: number;
}

/** The reservations that lapse from `since` to `until`. The two differ only after a merge. */
export interface ExpiryBucket {
  since: number;
  until: number;
  takenAt: number;
  amount: number;
  /** The part of `amount` that is refunded when they lapse. */
  refundable?: number;
}

export type ReceiptState =
  /** A reservation that awaits its settle. It may have lapsed. */
  | "open"
  /** The same, once its lapse is on record. */
  | "lapsed"
  /** A cost that has been charged, and that one settle may correct. */
  | "provisional"
  /** Nothing more can change it. */
  | "settled"
  /** The same, for a call that has been given back. */
  | "refunded"
  /** A key that has been used. */
  | "key"
  /** The key of a grant that was revoked before it came. */
  | "revoked";

/** One reservation or charge, stored apart from the count so that their number costs a call nothing. */
export interface Receipt {
  state: ReceiptState;
  expiresAt: number;
  /** What it has taken, unless it is settled. */
  amount: number;
  takenAt: number;
  /** When an open one lapses. */
  until: number;
  /** Names the list of reservations that it is on. */
  epoch: number;
  /** Only for one of format 1, whose part in each grant is on a list of its own. */
  next?: Receipt;
}

/** Storage, as the engine sees it. */
export interface StateStorage {
  readonly ledger: LedgerStorage;
  /** Puts the wallet and the count into `state`. With no count, its `expiresAt` is 0. */
  load(operation: Operation, state: State): void;
  /** Saves the count alone. */
  save(operation: Operation, state: State): void;
  saveWallet(operation: Operation, wallet: Wallet | undefined): void;
  /** Drops the identifier's counts of every shape. Its wallet and receipts stay. */
  erase(operation: Operation): void;
  loadReceipt(operation: Operation): Receipt | undefined;
  saveReceipt(operation: Operation, receipt: Receipt | undefined): void;
}

/** How an algorithm differs from the others, for the code that is shared by all. */
export interface Traits {
  /** Callers wait their turn in a queue, which drains at an even pace. */
  queues: boolean;
  /** A settle gives back what was reserved and not used. */
  refunds: boolean;
  /** It counts open reservations alone, and each holder renews a lease. */
  leases: boolean;
  /** Grants are spent once its allowance is. */
  takesGrants: boolean;
  /** It has a ceiling, which blocks when it is 0. */
  hasAllowance: boolean;
}

/**
 * Every method but `advance` takes a state that is already up to date.
 * @noSelf
 */
export interface Algorithm extends Traits {
  /** Moves the count on from `state.time` to `time`. A new state comes with everything at 0. */
  advance(policy: Policy, state: State, time: number, isNew: boolean, operation: Operation): void;
  /** When a stored count ends for an operation that has an anchor or a zone. */
  endOf?(operation: Operation, state: State): number;
  /** Whole units left: negative in debt. */
  available(policy: Policy, state: State): number;
  /** The first time at which a cost that is refused now, but is within the ceiling, fits. */
  fitsAt(policy: Policy, state: State, cost: number): number;
  spend(policy: Policy, state: State, cost: number): void;
  refund(policy: Policy, state: State, amount: number, takenAt: number): void;
  /** What would come back if every open reservation were cancelled. */
  held(policy: Policy, state: State, holds: HeldAmounts): number;
  /** For aligned windows, the end of the current one. */
  windowEnd?(policy: Policy, state: State): number;
}
