/** An algorithm's place in this list is part of the stored formats. Only append. */
export const ALGORITHMS = [
  "fixedWindow",
  "slidingWindow",
  "slidingLog",
  "tokenBucket",
  "leakyBucket",
  "concurrency",
  "balance",
] as const;

/** Stands for an absent number, so that operations and verdicts pack as plain doubles. */
export const NONE = -1;

/** The `period` of a window of one calendar month. Each further month takes 1 off it. */
export const CALENDAR_MONTH = 0;

export const DAY = 86_400_000;

/** The last time that a `Date` can hold. */
export const MAX_TIME = 8_640_000_000_000_000;

/** Counts and debts stop here: ten times the largest ceiling, and within reach of `mulDiv`. */
export const MAX_COUNT = 10_000_000_000_000;

/** How soon to ask again when only open reservations are in the way. */
export const RETRY_HINT = 1000;

/** How long after `maxHold` a late settle still counts. */
export const LATE_SETTLE_GRACE = DAY;

/** How long after `maxHold` a charge is remembered, so that a retry after an outage does not count it again. */
export const CHARGE_RECEIPT_TTL = DAY;

/** How long after `maxHold` a reservation is remembered as settled, and a limit can be corrected. */
export const SETTLED_GRACE = 300_000;

/** As the time of a reservation, it has a store keep no record of the settle. */
export const LONG_AGO = 1;

/** Receipt ids are drawn from 1 to 2^52. */
export const MAX_RECEIPT_ID = 4_503_599_627_370_496;

/** How long the key of a charge or a reset is remembered. A grant's is for good. */
export const KEY_TTL = 35 * DAY;

/** The most grants that one identifier can have open in one namespace. */
export const MAX_GRANTS = 1000;

/** Stands for overage where a grant's id would be. */
export const OVERAGE_ID = 0;

/** A kind's place in this list is part of the stored formats. Only append. */
export const ENTRY_KINDS = [
  "charge",
  "lapse",
  "correction",
  "refund",
  "grant",
  "revoke",
  "expire",
  "reset",
  "threshold",
] as const;

/** How long daily totals are kept: 25 months of any length. */
export const TOTALS_TTL = 775 * DAY;

/** How long past its `history` an entry waits for a consumer. Stripe takes nothing older. */
export const CONSUMER_GRACE = 35 * DAY;
