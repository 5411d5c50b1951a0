export type { TokenLimit } from "./billing/account";
export type { Price } from "./billing/plan";
export type { Reason } from "./billing/spend";
export type { OnSettle, Settlement } from "./billing/tab";
export type { Fetch } from "./billing/upstream";
export { type EstimateOptions, estimateRequest, type RequestEstimate } from "./estimate/request";
export { type MeteredFetchOptions, meteredFetch } from "./metered-fetch";
export { readUsage } from "./usage/read-usage";
export { toUsage, type Usage } from "./usage/usage";
