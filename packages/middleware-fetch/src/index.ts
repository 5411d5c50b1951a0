import {
  badRequest,
  budgetReader,
  type Handle,
  type LymitHandle,
  type Options,
  originalRequest,
  toResponse,
  type WebFramework,
  webAdapter,
  webHandle,
  webRunner,
} from "@lymit/middleware-core";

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

type Args<Rest extends unknown[] = unknown[]> = [request: Request, ...rest: Rest];

export type LymitMiddlewareOptions<Rest extends unknown[] = []> = Options<Args<Rest>>;

interface Waiter {
  waitUntil?(work: Promise<unknown>): void;
}

/** What the servers pass after a request, or put on it. */
interface Extras extends Waiter {
  /** Bun. */
  requestIP?(request: Request): { address: string } | null;
  /** Deno. */
  remoteAddr?: { hostname?: string };
  /** SvelteKit. */
  getClientAddress?(): string;
  platform?: { ctx?: Waiter };
  /** Hono's server for Node. */
  incoming?: { socket?: { remoteAddress?: string } };
  /** srvx, which serves TanStack Start, and Netlify. */
  ip?: string;
}

const handles = new WeakMap<Request, Handle>();

const extrasOf = ([request, ...rest]: Args) =>
  [originalRequest(request), ...rest].filter((each) => each instanceof Object) as Extras[];

function addressIn(extras: Extras, request: Request): string | undefined {
  const { remoteAddr, incoming, ip } = extras;
  // SvelteKit's throws where its host has no address to give.
  try {
    const given = extras.requestIP?.(request)?.address ?? extras.getClientAddress?.();
    return given ?? remoteAddr?.hostname ?? incoming?.socket?.remoteAddress ?? ip;
  } catch {
    return undefined;
  }
}

const framework: WebFramework<Args> = {
  request: ([request]) => request,
  replaceRequest(args, init) {
    // Bun's router puts these on a request.
    const { url, params, cookies } = args[0] as Request & { params?: unknown; cookies?: unknown };
    args[0] = Object.assign(new Request(url, init), params ? { params, cookies } : {});
  },
  peerAddress: (...args) =>
    extrasOf(args)
      .map((each) => addressIn(each, originalRequest(args[0])))
      .find((address) => typeof address === "string"),
  keepAlive(args, work) {
    const waiter = extrasOf(args)
      .map((each) => each.platform?.ctx ?? each)
      .find((each) => typeof each.waitUntil === "function");
    waiter?.waitUntil?.(work);
    return waiter !== undefined;
  },
};

/** SvelteKit's `redirect()` throws, and so may a `Response`, after the handler has done its work. */
function redirectStatus(thrown: unknown): number | undefined {
  const { status = 0 } = (thrown ?? {}) as { status?: number };
  return status >= 300 && status < 400 ? status : undefined;
}

function checked(args: Args): Args {
  if (typeof args[0]?.headers?.get === "function") return args;
  throw badRequest(
    "A limited handler takes a Request first. Call it as (event) => limited(event.request, event).",
  );
}

/**
 * Limits a handler. It must read the body from the request that it is given.
 *
 * @example
 * Bun.serve({ fetch: withLymit((request) => …, { namespace: daily, cost: "tokens" }) });
 */
export function withLymit<Rest extends unknown[]>(
  handler: (request: Request, ...rest: Rest) => Response | Promise<Response>,
  options: LymitMiddlewareOptions<Rest>,
): (request: Request, ...rest: Rest) => Promise<Response>;
export function withLymit<Rest extends unknown[]>(
  handler: (request: Request) => Response | Promise<Response>,
  options: LymitMiddlewareOptions<Rest>,
): (request: Request, ...rest: Rest) => Promise<Response>;
export function withLymit<Rest extends unknown[]>(
  handler: (request: Request, ...rest: Rest) => Response | Promise<Response>,
  options: LymitMiddlewareOptions<Rest>,
): (request: Request, ...rest: Rest) => Promise<Response> {
  const run = webRunner(framework, options as Options<Args>);

  return (...args) => {
    // The request in `args` is replaced once its body has been read.
    const original = originalRequest(checked(args)[0]);
    const handle = handles.get(original) ?? webHandle(() => original);
    handles.set(original, handle);
    return run(args, handle, {
      next: () => handler(...args),
      response: (result) => result as Response,
      redirectStatus,
      send: (response) => response,
    }) as Promise<Response>;
  };
}

/** The handle of a request that a limited handler was given. */
export function lymitOf(request: Request): LymitHandle {
  const handle = handles.get(originalRequest(request));
  if (!handle)
    throw badRequest("This request has no limits. Pass the one that withLymit() gave the handler.");
  return handle;
}

/** A handler that tells the caller what they have left, as JSON. Give it the limited handler's options. */
export function tokensLeft<Rest extends unknown[]>(
  options: LymitMiddlewareOptions<Rest>,
): (request: Request, ...rest: Rest) => Promise<Response> {
  const read = budgetReader(webAdapter(framework), options as Options<Args>);
  return async (...args) => toResponse(await read(checked(args)));
}
