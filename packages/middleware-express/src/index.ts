import {
  budgetReader,
  createLimiter,
  type Decision,
  Handle,
  isResponse,
  isThenable,
  type LymitHandle,
  type Options,
  type Refusal,
  retryFields,
} from "@lymit/middleware-core";
import type { NextFunction, Request, RequestHandler, Response } from "express";
import { type Args, adapter } from "./request";
import { follow, onClose, send, sendWebResponse, setFields } from "./response";

export type {
  Allowance,
  Budget,
  Identity,
  LymitHandle,
  Refusal,
  Settlement,
  Usage,
} from "@lymit/middleware-core";

declare global {
  namespace Express {
    interface Locals {
      lymit: LymitHandle;
    }
  }
}

export type LymitMiddlewareOptions = Options<Args>;

/**
 * Limits the routes that it is mounted on. Handlers get `res.locals.lymit`.
 *
 * @example
 * app.use(lymitMiddleware({ namespace: api, identify: (req, res) => ({ user: res.locals.userId }) }));
 */
export function lymitMiddleware(options: LymitMiddlewareOptions): RequestHandler {
  const limiter = createLimiter(adapter, options);

  async function refuse(req: Request, res: Response, refusal: Refusal): Promise<void> {
    if (refusal.status !== 429 || !options.onLimit) return send(res, refusal);
    // The answer is now the app's to send, and may come later, as from `res.render`.
    setFields(res.status(429), retryFields(refusal));
    const own = await options.onLimit(req, res, refusal);
    if (isResponse(own)) await sendWebResponse(res, own);
  }

  function proceed(
    req: Request,
    res: Response,
    next: NextFunction,
    { refusal, visit }: Decision,
  ): void {
    setFields(res, (res.locals.lymit as Handle).fields());
    if (refusal) return void refuse(req, res, refusal).catch(next);
    if (visit && res.destroyed) return visit.abandon();
    if (visit) follow(res, visit);
    next();
  }

  // Express 4 does not catch a rejected promise, so every one is passed to `next` by hand.
  return (req, res, next) => {
    res.locals.lymit ??= new Handle((onLeave) => onClose(res, (whole) => whole || onLeave()));
    const pending = limiter.decide([req, res], res.locals.lymit as Handle);
    if (isThenable(pending))
      pending.then((decision) => proceed(req, res, next, decision)).catch(next);
    else proceed(req, res, next, pending);
  };
}

/**
 * A handler that tells the caller what they have left, as JSON. Give it the middleware's options.
 *
 * @example
 * app.get("/budget", tokensLeft(chatLimits));
 */
export function tokensLeft(options: LymitMiddlewareOptions): RequestHandler {
  const read = budgetReader(adapter, options);
  return (req, res, next) =>
    void read([req, res])
      .then((reply) => send(res, reply))
      .catch(next);
}
