export type { Price, RequestEstimate, Settlement, Usage } from "@lymit/llm";
export { fieldsOf } from "@lymit/llm/billing";
export type { Problem, Refusal } from "@lymit/sdk/engine";
export { badRequest } from "@lymit/sdk/engine";
export { type Allowance, type Budget, budgetReader, type Reply } from "./budget";
export { Handle, type LymitHandle } from "./handle";
export { type Fields, type Item, rateLimitFields } from "./headers";
export { createLimiter, type Decision, type Limiter } from "./limiter";
export { isThenable } from "./maybe";
export {
  type Adapter,
  type HeaderForm,
  type Identity,
  type Limit,
  type Options,
  TOO_LARGE,
} from "./options";
export type { Visit } from "./visit";
export {
  fail,
  follow,
  isResponse,
  onAbort,
  partsOf,
  readBody,
  refusalResponse,
  retryFields,
  toResponse,
  withFields,
} from "./web";
