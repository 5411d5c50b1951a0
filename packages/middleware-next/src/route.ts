import {
  budgetReader,
  createLimiter,
  fail,
  follow,
  type Handle,
  type LymitHandle,
  refusalResponse,
  toResponse,
  withFields,
} from "@lymit/middleware-core";
import type { NextRequest } from "next/server.js";
import { withProxyFields } from "./proxy";
import { adapter, keepAliveUntilSettled, type LymitMiddlewareOptions, newHandle } from "./request";

type Params = Record<string, string | string[] | undefined>;

/** The second argument of a limited route handler. */
export interface LymitContext<RouteParams = Params> {
  params: Promise<RouteParams>;
  lymit: LymitHandle;
}

/**
 * Limits a route handler, which gets `context.lymit`.
 *
 * @example
 * export const POST = withLymit(async (request, { lymit }) => …, { namespace: daily, cost: "tokens" });
 */
export function withLymit<RouteParams = object>(
  handler: (
    request: NextRequest,
    context: LymitContext<RouteParams>,
  ) => Response | Promise<Response>,
  options: LymitMiddlewareOptions,
): (request: NextRequest, context: { params: Promise<RouteParams> }) => Promise<Response> {
  const limiter = createLimiter(adapter, options);

  return async (request, context) => {
    const handle = (context as { lymit?: Handle } | undefined)?.lymit ?? newHandle(request);
    const withHeaders = (response: Response) =>
      withFields(response, withProxyFields(request, handle.fields()));
    const { refusal, visit } = await limiter.decide([request], handle);
    if (refusal) return withHeaders(await refusalResponse(refusal, options, [request]));
    if (visit) keepAliveUntilSettled(visit);
    try {
      const response = await handler(request, { ...context, lymit: handle });
      return withHeaders(visit ? follow(response, request.method, visit, handle) : response);
    } catch (error) {
      if (visit) fail(visit, handle);
      throw error;
    }
  };
}

/**
 * A route handler that tells the caller what they have left, as JSON. Give it the limited route's options.
 *
 * @example
 * export const GET = tokensLeft(chatLimits);
 */
export function tokensLeft(
  options: LymitMiddlewareOptions,
): (request: NextRequest) => Promise<Response> {
  const read = budgetReader(adapter, options);
  return async (request) => toResponse(await read([request]));
}
