// What the middleware is built from. Apps need only the main entry.

export { costOf, DEFAULT_OUTPUT_ALLOWANCE, type Plan, planFor, planOf } from "./billing/plan";
export { type Ending, spendOf } from "./billing/spend";
export { claimFor, followsFailMode, Tab } from "./billing/tab";
export { callUpstream, fieldsOf, isMediaType, planForMedia } from "./billing/upstream";
export { watchBody } from "./billing/watch";
export { parseBody } from "./estimate/request";
export { Meter } from "./usage/meter";
