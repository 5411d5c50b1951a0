// For frameworks that are built on Node's own request and response.

import type { EventEmitter } from "node:events";
import type { IncomingMessage, ServerResponse } from "node:http";
import { LymitError } from "@lymit/sdk";
import type { Refusal } from "@lymit/sdk/internal";
import { Handle } from "../handle";
import { createLimiter, type NextStep } from "../limiter";
import { isThenable } from "../maybe";
import type { Adapter, MaybePromise, Options } from "../options";
import { retryFields } from "../refusals";
import type { ResponseTracker } from "../response-tracker";
import { budgetReader } from "../tokens-left";
import { isResponse } from "../web/responses";
import { hasUnreadBody, peekAtBody } from "./body";
import { ResponseWatcher } from "./response-watcher";
import { onClose, send, sendWebResponse, setFields } from "./responses";

type NodeArgs = [req: IncomingMessage, res: ServerResponse];
type Next = (error?: unknown) => void;

/** How such a framework names things. */
export interface NodeFramework<Args extends NodeArgs>
  extends Pick<Adapter<Args>, "trustedAddress"> {
  /** Where handlers find the handle. */
  locals(args: Args): { lymit?: unknown };
  /** What an earlier parser has made of the body. */
  parsedBody(args: Args): unknown;
  /** Whether the response that is being written is the framework's own answer to an exception. */
  isErrorResponse(args: Args): boolean;
  /** Told before a handler runs that will be stopped or refused by means of an exception. */
  beforeHandler?(args: Args): void;
}

function nodeAdapter<Args extends NodeArgs>(framework: NodeFramework<Args>): Adapter<Args> {
  return {
    trustedAddress: framework.trustedAddress,
    method: (...[req]) => req.method as string,
    header: ([req], name) => req.headers[name] as string | undefined,
    peerAddress: (...[req]) => req.socket.remoteAddress,
    hasUnreadBody: (...[req]) => hasUnreadBody(req),
    body: (args, maxBytes) =>
      hasUnreadBody(args[0]) ? peekAtBody(args[0], maxBytes) : framework.parsedBody(args),
  };
}

/** A socket's events come with no context, and a parser or a handler may go on from one of them. */
function emitWithin(emitter: EventEmitter, { run }: ResponseTracker): void {
  const { emit } = emitter;
  emitter.emit = (...args) => run(() => emit.apply(emitter, args));
}

function endWhenSettled(res: ServerResponse, tracker: ResponseTracker): void {
  const { end } = res;
  res.end = (...args: unknown[]) => {
    // Later, so that a caller who knows of another ending says so first.
    queueMicrotask(async () => {
      tracker.end("completed");
      await tracker.beforeFreeze();
      if (!res.writableEnded) Reflect.apply(end, res, args);
    });
    return res;
  };
}

/** Express answers with an error's `status`, and a mistake in the app or its key is not the caller's. */
function asServerError(error: unknown): unknown {
  if (!(error instanceof LymitError)) return error;
  return new LymitError(error.code, error.message, { status: 500, cause: error });
}

/** The life of a request in such a framework. Every failure is passed to `next`, and none is thrown later. */
export function nodeRunner<Args extends NodeArgs>(
  framework: NodeFramework<Args>,
  options: Options<Args>,
) {
  const limiter = createLimiter(nodeAdapter(framework), options);

  async function refuse(args: Args, handle: Handle, refusal: Refusal): Promise<void> {
    const [, res] = args;
    setFields(res, handle.fields());
    if (refusal.status !== 429 || !options.onLimit) return send(res, refusal);
    // The answer is now the app's to send, and may come later, as from `res.render`.
    res.statusCode = 429;
    setFields(res, retryFields(refusal));
    const own = await options.onLimit(...args, refusal);
    if (isResponse(own)) await sendWebResponse(res, own);
  }

  function proceed(args: Args, handle: Handle, next: Next, { refusal, tracker }: NextStep): void {
    const [req, res] = args;
    if (refusal) return void refuse(args, handle, refusal).catch(next);
    setFields(res, handle.fields());
    if (!tracker) return next();
    if (res.destroyed) return tracker.abandon();
    if (tracker.holdsEnd) endWhenSettled(res, tracker);
    new ResponseWatcher(res, tracker, {
      isErrorResponse: (status) => status >= 400 && framework.isErrorResponse(args),
      refuse: (callRefusal) => void refuse(args, handle, callRefusal).catch(next),
    }).start();
    if (tracker.scope) for (const emitter of [req, res]) emitWithin(emitter, tracker);
    framework.beforeHandler?.(args);
    tracker.run(next);
  }

  return (args: Args, next: Next): void => {
    const locals = framework.locals(args);
    locals.lymit ??= new Handle((onLeave) =>
      onClose(args[1], (completed) => completed || onLeave()),
    );
    const handle = locals.lymit as Handle;
    let pending: MaybePromise<NextStep>;
    try {
      pending = limiter.decide(args, handle);
    } catch (error) {
      return next(asServerError(error));
    }
    if (!isThenable(pending)) return proceed(args, handle, next, pending);
    pending
      .then((step) => proceed(args, handle, next, step))
      .catch((error) => next(asServerError(error)));
  };
}

/** Answers with what is left of the caller's limits. */
export function nodeTokensLeft<Args extends NodeArgs>(
  framework: NodeFramework<Args>,
  options: Options<Args>,
) {
  const read = budgetReader(nodeAdapter(framework), options);
  return (args: Args, next: Next): void =>
    void read(args)
      .then((reply) => send(args[1], reply))
      .catch((error) => next(asServerError(error)));
}
