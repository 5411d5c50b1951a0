import { readBytes } from "@lymit/llm/internal";
import { Handle } from "../handle";
import type { Adapter } from "../options";

/** How a framework that speaks in the Fetch standard's `Request` and `Response` names things. */
export interface WebFramework<Args extends unknown[]>
  extends Pick<
    Adapter<Args>,
    "peerAddress" | "platformAddress" | "trustedAddress" | "keepAlive" | "isOnLambda"
  > {
  request(args: Args): Request;
  /** Puts a request made from `init` in the place of the one whose body has been read. */
  replaceRequest(args: Args, init: RequestInit): void;
  /** The body, if an earlier middleware has read it and the framework has kept it. */
  cachedBody?(args: Args): Promise<ArrayBuffer>;
}

/** Each request that was made to give a body back, with the body and the request that it came in. */
const replacements = new WeakMap<Request, { body: Uint8Array<ArrayBuffer>; original: Request }>();

/** The request as the server made it, which some servers need to tell its address. */
export function originalRequest(request: Request): Request {
  return replacements.get(request)?.original ?? request;
}

/** Calls back once the signal has aborted, at once if it has already. */
export function onAbort(signal: AbortSignal, listener: () => void): void {
  if (signal.aborted) listener();
  else signal.addEventListener("abort", listener);
}

/**
 * Node keeps a signal for as long as a `Request` that was given it. If one of its listeners can
 * reach that request, neither is ever freed. So a request is given a signal that has none.
 */
function signalFollowing(source: AbortSignal): AbortSignal {
  const controller = new AbortController();
  onAbort(source, () => controller.abort(source.reason));
  return controller.signal;
}

function restoreBody<Args extends unknown[]>(
  framework: WebFramework<Args>,
  args: Args,
  body: Uint8Array<ArrayBuffer>,
) {
  const original = originalRequest(framework.request(args));
  const { method, headers, redirect, cf } = original as Request & { cf?: unknown };
  const init = { method, headers, redirect, cf, body, signal: signalFollowing(original.signal) };
  framework.replaceRequest(args, init);
  replacements.set(framework.request(args), { body, original });
}

export function webAdapter<Args extends unknown[]>(framework: WebFramework<Args>): Adapter<Args> {
  const hasUnreadBody = (request: Request) => !request.bodyUsed && request.body !== null;
  return {
    ...framework,
    method: (...args) => framework.request(args).method,
    header: (args, name) => framework.request(args).headers.get(name),
    hasUnreadBody: (...args) => hasUnreadBody(framework.request(args)),
    async body(args, maxBytes) {
      const request = framework.request(args);
      if (!hasUnreadBody(request)) {
        const cached = request.bodyUsed && (await framework.cachedBody?.(args).catch(() => {}));
        return cached ? new Uint8Array(cached) : undefined;
      }
      // A clone would spare the body, but on Node collecting one cancels the original.
      const body = await readBytes(request.body as ReadableStream<Uint8Array>, maxBytes);
      restoreBody(framework, args, body);
      return body;
    },
  };
}

export function webHandle(request: () => Request): Handle {
  return new Handle((onLeave) => onAbort(originalRequest(request()).signal, onLeave));
}

/** Gives the handler its body back, if one of the app's callbacks has read it since Lymit did. */
export function keepBodyReadable<Args extends unknown[]>(
  framework: WebFramework<Args>,
  args: Args,
) {
  const request = framework.request(args);
  const replaced = replacements.get(request);
  if (replaced && request.bodyUsed) restoreBody(framework, args, replaced.body);
}
