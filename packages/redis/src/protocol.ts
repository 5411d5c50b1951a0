// Shared by the client and the script, which always ship together. This file is compiled to Lua.
//
//   settings:  lifetime, clock (or -1), [PolicyRow…]
//   request:   isDryRun, sentAt, sequence, a random number, 0 or [a key, configs to save], call…
//   call:      size (or minus the times that one plain limit is repeated), operation…
//   operation: policy, key, cost, and unless it is a plain limit, which has a negative key:
//              kind, receipt key, minCost, anchor, receiptId, maxDelay, takenAt, takenUntil,
//              lapseCost, isProvisional, and 0 or { key, expiresAt, boundaries, ledger, note, draft, refund }
//   reply:     now, then nothing if the batch was stale, or else sequence (or REPLAYED),
//              verdict…, details…
//   verdict:   form, remaining, reset, then credits if FIT_WITH_CREDIT, nothing if PLAIN_FIT, and
//              otherwise retryAfter, granted, held, delay
//   details:   for each verdict whose form has HAS_DETAILS: credits, reached, owed, overage, what
//              expires and when, skipped, numbers (or -1), a rule (or -1), grants (or -1), and for each grant: amount, remaining, expiresAt, key's length, key
//
// The settings and the request are JSON, since clients send text faster than bytes. The settings
// seldom change, so Redis reads them only when they do. The reply is little-endian doubles, since
// Lua prints numbers slowly and loses digits.

export type PolicyRow = [
  algorithm: string,
  shadow: boolean,
  limit: number,
  rate: number,
  period: number,
  maxHold: number,
  shape: number,
  start: "anchor" | "firstUse" | false,
  thresholds: number[] | false,
  numbers: "base" | "other" | false,
  isZoneGiven: boolean,
  overage: number,
  history: number | false,
];

/** Where an operation's entries go: places in KEYS, from 1. */
export interface LedgerPlaces {
  /** As JSON. */
  identifier: string;
  log: number;
  due: number;
  entries: number;
  thresholds: number;
  /** For each span from this one on, the identifier's totals and then everyone's. */
  firstSpan: number;
  spans: number[];
}

/** Each key of totals holds this many days. Part of the stored format. */
export const DAYS_IN_SPAN = 32;

/** A note, with what is only stored as the JSON that is stored. */
export interface PackedNote {
  cost?: number;
  markup?: number;
  usage?: true;
  member?: string;
  group: string;
  detail: string;
}

/** What the scripts read of a consumer's offset. */
export interface Offset {
  position: number;
  holder: string;
}

export const KIND_CODES = [
  "limit",
  "reserve",
  "probe",
  "settle",
  "charge",
  "renew",
  "undo",
  "reset",
  "grant",
  "revoke",
  "grants",
  "lapse",
  "refund",
  "rule",
  "inspect",
] as const;

/**
 * How many hash tags keys are spread over: few enough for calls to travel together on a Cluster,
 * and enough to fill its nodes evenly. Part of the stored format.
 */
export const HASH_TAGS = 64;

/** Under any of the hash tags. */
export const NAMESPACES_KEY = "@namespaces";

/** In place of the sequence, in the reply to a copy of a batch. */
export const REPLAYED = -2;

export const REFUSED = 0;
export const FIT = 1;
/** All of the cost was granted, with nothing held and no delay. */
export const PLAIN_FIT = 2;
/** The same, but that some of what is left is credit. */
export const FIT_WITH_CREDIT = 3;
export const UNKNOWN_RESERVATION = 4;
/** Added to a form. */
export const HAS_DETAILS = 8;

export const SKIPPED_CODES = { repeated: 1, conflict: 2, tooManyGrants: 3 };
