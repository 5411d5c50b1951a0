export type {
  Allowance,
  Budget,
  Identity,
  LymitHandle,
  Refusal,
  Settlement,
  Usage,
} from "@lymit/middleware-core";
export { type ActionResult, guardAction } from "./action";
export { lymitMiddleware } from "./proxy";
export type { LymitMiddlewareOptions } from "./request";
export { type LymitContext, tokensLeft, withLymit } from "./route";
