export type { Grant, GrantResult, RevokeResult } from "./client/grants";
export { type LimitRequest, Lymit, type LymitOptions, type ReserveRequest } from "./client/lymit";
export type { ChargeOptions, Namespace, WaitOptions } from "./client/namespace";
export type { GroupReservation, Reservation } from "./client/reservation";
export type { GroupResult, Result } from "./client/result";
export type { OnThreshold, ThresholdEvent } from "./client/thresholds";
export { defineConfig } from "./config/define-config";
export type { Labels, Tags } from "./config/note";
export type { GrantOptions, KeyOptions, LimitOptions, ReserveOptions } from "./config/operation";
export type { RuleOptions } from "./config/rule";
export type {
  ConcurrencyNumbers,
  Duration,
  FailMode,
  FixedWindowNumbers,
  LeakyBucketNumbers,
  LymitConfig,
  Months,
  NamespaceConfig,
  Override,
  TokenBucketNumbers,
  WindowNumbers,
} from "./config/types";
export { usd } from "./config/usd";
export { LymitError, type LymitErrorCode } from "./errors";
export { formatAmount } from "./format";
export type { EntriesPage, Spender } from "./ledger/actions";
export type { Consumer, Delivery } from "./ledger/consume";
export type { Entry, EntryKind } from "./ledger/entry";
export type { Dimension, EntriesOptions, TopOptions, UsageOptions } from "./ledger/options";
export type { RefundResult } from "./ledger/refunds";
export type { UsageRow } from "./ledger/usage";
export type { Store } from "./store/contract";
export { type MemoryStore, type MemoryStoreOptions, memoryStore } from "./store/memory/store";
