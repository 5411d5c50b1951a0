import {
  budgetReader,
  type Handle,
  type LymitHandle,
  toResponse,
  webHandle,
  webRunner,
} from "@lymit/middleware-core";
import type { NextRequest } from "next/server.js";
import { withProxyFields } from "./proxy";
import { adapter, type LymitMiddlewareOptions, next, onClose, redirectStatus } from "./request";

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
  const run = webRunner(next, options);

  return (request, context) => {
    // The request in here is replaced once its body has been read.
    const args: [NextRequest] = [request];
    const handle = (context as { lymit?: Handle } | undefined)?.lymit ?? webHandle(() => request);
    return run(args, handle, {
      next: () => handler(args[0], { ...context, lymit: handle }),
      response: (result) => result as Response,
      redirectStatus,
      onClose: (listener) => onClose(request, listener),
      missesEarlyClose: true,
      fields: (own) => withProxyFields(request, own),
      send: (response) => response,
    }) as Promise<Response>;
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
