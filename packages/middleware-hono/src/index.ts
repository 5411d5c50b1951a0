import {
  budgetReader,
  type Handle,
  type LymitHandle,
  type Options,
  originalRequest,
  partsOf,
  toResponse,
  type WebExchange,
  type WebFramework,
  webAdapter,
  webHandle,
  webRunner,
} from "@lymit/middleware-core";
import type { Context, Env, MiddlewareHandler, Next } from "hono";
import type { StatusCode } from "hono/utils/http-status";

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

declare module "hono" {
  interface ContextVariableMap {
    lymit: LymitHandle;
  }
}

// biome-ignore lint/suspicious/noExplicitAny: Hono's own default, which lets `c.var` hold anything
type AnyEnv = any;

export type LymitMiddlewareOptions<E extends Env = AnyEnv> = Options<[c: Context<E>]>;

const hono: WebFramework<[Context]> = {
  request: ([c]) => c.req.raw,
  replaceRequest([c], init) {
    c.req.raw = new Request(c.req.url, init);
  },
  cachedBody: ([c]) => c.req.arrayBuffer(),
  peerAddress(c) {
    // Node's socket, Deno's connection, or Bun's server.
    const env = c.env?.server ?? c.env;
    return (
      env?.incoming?.socket?.remoteAddress ??
      env?.remoteAddr?.hostname ??
      (env && "requestIP" in env ? env.requestIP(originalRequest(c.req.raw))?.address : undefined)
    );
  },
  platformAddress(c) {
    // API Gateway's two formats, Netlify, Lambda@Edge, and a load balancer in front of Lambda.
    const { requestContext, context, event } = c.env ?? {};
    return (
      requestContext?.http?.sourceIp ??
      requestContext?.identity?.sourceIp ??
      context?.ip ??
      event?.Records?.[0]?.cf?.request?.clientIp ??
      (requestContext?.elb && c.req.header("x-forwarded-for")?.split(",").at(-1)?.trim())
    );
  },
  isOnLambda: (c) => c.env?.requestContext !== undefined,
  keepAlive([c], work) {
    // Node's server has no such context, and asking for it would make an error each time.
    if (c.env?.incoming && c.env.outgoing) return false;
    try {
      // Netlify's context, or that of Workers, whose getter throws where there is none.
      (c.env?.context?.waitUntil ? c.env.context : c.executionCtx).waitUntil(work);
      return true;
    } catch {
      return false;
    }
  },
};

/** Keeps the headers that earlier middleware set. */
function throughHono(c: Context, response: Response): Response {
  const { body, init } = partsOf(response);
  return c.newResponse(body, { status: init.status as StatusCode, headers: init.headers });
}

class HonoExchange implements WebExchange {
  constructor(
    private readonly c: Context,
    readonly next: Next,
  ) {}

  response(): Response | undefined {
    return this.c.finalized ? this.c.res : undefined;
  }

  isErrorResponse(): boolean {
    return this.c.error !== undefined;
  }

  onClose(listener: (completed: boolean) => void): boolean {
    const { incoming, outgoing } = this.c.env ?? {};
    if (!incoming || !outgoing) return false;
    if (outgoing.destroyed) listener(false);
    else outgoing.once("close", () => listener(outgoing.writableEnded));
    return true;
  }

  send(response: Response, isRefusal: boolean): Response | undefined {
    const { c } = this;
    if (isRefusal) return throughHono(c, response);
    if (response === c.res) return undefined;
    // Or Hono would copy the old headers over the new.
    c.res = undefined;
    c.res = response;
    return undefined;
  }
}

/**
 * Limits the routes that it is mounted on. Handlers get `c.var.lymit`.
 *
 * @example
 * app.use(lymitMiddleware({ namespace: api, identify: (c) => ({ user: c.var.userId }) }));
 */
export function lymitMiddleware<E extends Env = AnyEnv>(
  options: LymitMiddlewareOptions<E>,
): MiddlewareHandler<E> {
  const run = webRunner(hono, options as LymitMiddlewareOptions);
  return (c: Context, next) => {
    const handle = (c.get("lymit") as Handle | undefined) ?? webHandle(() => c.req.raw);
    c.set("lymit", handle);
    return run([c], handle, new HonoExchange(c, next));
  };
}

/**
 * A handler that tells the caller what they have left, as JSON. Give it the middleware's options.
 *
 * @example
 * app.get("/budget", tokensLeft(chatLimits));
 */
export function tokensLeft<E extends Env = AnyEnv>(
  options: LymitMiddlewareOptions<E>,
): (c: Context<E>) => Promise<Response> {
  const read = budgetReader(webAdapter(hono), options as LymitMiddlewareOptions);
  return async (c: Context) => {
    const response = toResponse(await read([c]));
    return throughHono(c, response);
  };
}
