import type { LymitHandle, Options } from "@lymit/middleware-core";
import { type NodeFramework, nodeRunner, nodeTokensLeft } from "@lymit/middleware-core/node";
import type { Request, RequestHandler, Response } from "express";
import { catchRejections } from "./async-errors";

export type {
  Allowance,
  Budget,
  Identity,
  LymitHandle,
  Refusal,
  Settlement,
  Usage,
  UsageEvent,
} from "@lymit/middleware-core";

declare global {
  namespace Express {
    interface Locals {
      lymit: LymitHandle;
    }
  }
}

type Args = [req: Request, res: Response];

export type LymitMiddlewareOptions = Options<Args>;

const express: NodeFramework<Args> = {
  trustedAddress(req) {
    // `true` believes the left end of X-Forwarded-For, which the client writes.
    const setting = req.app?.get("trust proxy");
    return setting && setting !== true ? req.ip : undefined;
  },
  locals: ([, res]) => res.locals,
  parsedBody: ([req]) => req.body,
  // Express's own error page takes its status from the error, and this policy marks it.
  isErrorResponse: ([, res]) => res.getHeader("content-security-policy") === "default-src 'none'",
  beforeHandler: ([req]) => catchRejections(req),
};

/**
 * Limits the routes that it is mounted on. Handlers get `res.locals.lymit`.
 *
 * @example
 * app.use(lymitMiddleware({ namespace: api, identify: (req, res) => ({ user: res.locals.userId }) }));
 */
export function lymitMiddleware(options: LymitMiddlewareOptions): RequestHandler {
  const run = nodeRunner(express, options);
  return (req, res, next) => run([req, res], next);
}

/**
 * A handler that tells the caller what they have left, as JSON. Give it the middleware's options.
 *
 * @example
 * app.get("/budget", tokensLeft(chatLimits));
 */
export function tokensLeft(options: LymitMiddlewareOptions): RequestHandler {
  const answer = nodeTokensLeft(express, options);
  return (req, res, next) => answer([req, res], next);
}
