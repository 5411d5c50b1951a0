// What Lymit's middleware is built from. It is not for apps, and may change in any release.

export { type Admit, admitAll } from "./budget/admit";
export type { Cost, Ending } from "./budget/cost";
export { checkTokenLimit, mayBeFree } from "./budget/limit";
export { ModelCall } from "./budget/model-call";
export { type Cut, relay, type StreamWatcher } from "./budget/relay";
export { isNode } from "./builtin";
export { BodyTooLargeError, decodeBody, decoding, readBytes } from "./encoding";
export type { CallEstimate } from "./estimate/call";
export { formAsBody, isMediaType } from "./estimate/media";
export { presumeCall, suggestedCap } from "./estimate/presumed";
export { callOf, globalFetch, meterFetch } from "./fetch/meter-fetch";
export { OutgoingRequest } from "./fetch/outgoing-request";
export { parseBody } from "./json";
export { currentScopes, maxHoldOf, runUnder, shared } from "./scope/context";
export { openScope } from "./scope/job";
export type { Scope } from "./scope/scope";
export { withLabels } from "./scope/scope";
export { Meter } from "./usage/meter";
