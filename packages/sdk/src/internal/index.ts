// What Lymit's own packages share. It may change in any release.

export * from "../client/admission";
export * from "../client/decisions";
export { keyErrorOf, toGrantResult, toGrants, toRevokeResult } from "../client/grants";
export type { OpenReservation } from "../client/open-reservation";
export type { PendingWrite } from "../client/pipeline/pending-writes";
export { toResult } from "../client/result";
export {
  inBackground,
  nextTurn,
  sleep,
  startTimeout,
  waitAtMost,
  withTimeout,
} from "../client/runtime";
export * from "../config/checks";
export * from "../config/declaration";
export * from "../config/note";
export * from "../config/operation";
export * from "../config/rule";
export { withBoundaries } from "../config/time-zone";
export { longestLength, monthsIn, windowEndAt } from "../engine/algorithms/calendar";
export { traitsOf } from "../engine/algorithms/index";
export { isOnGrants, isRequest, refuses } from "../engine/apply";
export { applyCall } from "../engine/call";
export * from "../engine/constants";
export { NO_CHANNEL } from "../engine/deduplicate";
export { remembersTier } from "../engine/last-given";
export type { StateRecord } from "../engine/record";
export * from "../engine/record";
export type * from "../engine/types";
export { emptyWallet } from "../engine/wallet";
export {
  badRequest,
  callbackError,
  followsFailMode,
  invalid,
  isOutage,
  show,
  toLymitError,
} from "../errors";
export * from "../format";
export * from "../ledger/actions";
export * from "../ledger/contract";
export { MAX_PAGE } from "../ledger/options";
export type { Apply } from "../ledger/reader";
export {
  dayOf,
  detailText,
  groupText,
  readRow,
  rowOf,
  type StoredEntry,
} from "../ledger/rows";
export * from "../ledger/sql";
export * from "../store/announcements";
export * from "../store/contract";
export * from "../store/keys";
export { DEV_SERVER_URL, MAX_BATCH_SIZE } from "../store/remote";
export * from "../store/shards";
export { expiryOf, inNewestForm, type SavedReply } from "../store/transaction";
export * from "../store/wire";
export * from "./admit-waiting";
export type * from "./allowance";
export * from "./explain";
export * from "./explain-state";
export * from "./parse-amount";
export * from "./refusal";
export * from "./traffic";
