import { callOf } from "@lymit/llm/internal";
import type { Refusal } from "@lymit/sdk/internal";
import type { Handle } from "../handle";
import type { Fields } from "../headers";
import { createLimiter } from "../limiter";
import { isThenable } from "../maybe";
import type { MaybePromise, Options } from "../options";
import { CLIENT_LEFT, describesBody, retryFields } from "../refusals";
import type { ResponseTracker } from "../response-tracker";
import {
  keepBodyReadable,
  onAbort,
  originalRequest,
  type WebFramework,
  webAdapter,
} from "./adapter";
import { follow, readUnder, waitFor } from "./follow";
import { partsOf, refusalResponse, toResponse, withFields } from "./responses";

/** One request on its way through a framework. */
export interface WebExchange {
  /** Runs the rest of the chain. */
  next(): MaybePromise<unknown>;
  /** The response, given what `next` resolved with. Undefined if there is none yet. */
  response(result: unknown): Response | undefined;
  /** Whether that response is the framework's answer to an exception. */
  isErrorResponse?(): boolean;
  /** The status of a redirect that was thrown. Undefined for any other exception. */
  redirectStatus?(thrown: unknown): number | undefined;
  /** Calls back when the response has closed, with whether it was whole. False if the host does not tell. */
  onClose?(listener: (completed: boolean) => void): boolean;
  /** Whether that misses a client who has left already. */
  missesEarlyClose?: boolean;
  /** Makes the chain's result from a response, and says whether Lymit wrote that. */
  send(response: Response, isRefusal: boolean): Response | undefined;
  /** May change the RateLimit fields. */
  fields?(own: Fields): Fields;
}

/** The life of a request in such a framework, from its admission to the end of its response. */
export function webRunner<Args extends unknown[]>(
  framework: WebFramework<Args>,
  options: Options<Args>,
) {
  const limiter = createLimiter(webAdapter(framework), options);

  function send(exchange: WebExchange, handle: Handle, response: Response, isRefusal: boolean) {
    const fields = handle.fields();
    return exchange.send(withFields(response, exchange.fields?.(fields) ?? fields), isRefusal);
  }

  /** The refusal keeps the headers that other middleware put on the response, such as those of CORS. */
  async function replace(args: Args, refusal: Refusal, { body, init }: ReturnType<typeof partsOf>) {
    body?.cancel().catch(() => {});
    const response = await refusalResponse(refusal, options, args);
    for (const [name, value] of init.headers) {
      const isKept = name === "set-cookie" || !(describesBody(name) || response.headers.has(name));
      if (isKept) response.headers.append(name, value);
    }
    return response;
  }

  /** The response to send in place of the handler's. */
  async function answer(
    args: Args,
    handle: Handle,
    exchange: WebExchange,
    tracker: ResponseTracker,
    hostTells: boolean,
  ) {
    let response = exchange.response(await tracker.run(() => exchange.next()));
    if (!response) return void tracker.end("completed");
    const hasFailed =
      response.status >= 500 || (response.status >= 400 && exchange.isErrorResponse?.());
    const refusal = hasFailed || response.status === 429 ? tracker.takeRefusal() : undefined;
    if (refusal && hasFailed) response = await replace(args, refusal, partsOf(response));
    else if (refusal) response = withFields(response, retryFields(refusal));
    if (hostTells && !tracker.scope && !tracker.hasEnded) {
      tracker.status = response.status;
      return response;
    }

    let { body, init } = partsOf(response);
    const hold = tracker.respond(init.status, (name) => init.headers.get(name));
    // Nobody will read the answer to a HEAD, or to a client that has left.
    if (!body || body.locked || tracker.hasEnded || framework.request(args).method === "HEAD") {
      body?.cancel().catch(() => {});
      tracker.end("completed");
      return body?.locked || init.status < 200 ? response : new Response(null, init);
    }
    if (tracker.scope && !callOf(body)) readUnder(body, tracker.run);
    if (hold) {
      const held = await waitFor(hold, body);
      body = held.body;
      if (held.verdicts) return replace(args, tracker.replaceWith(held.verdicts), { body, init });
      if (tracker.hasEnded) body.cancel().catch(() => {});
    }
    const followed = follow(body, tracker, () => handle.signal, hostTells);
    return followed === response.body && callOf(body) ? response : new Response(followed, init);
  }

  async function runTracked(
    args: Args,
    handle: Handle,
    exchange: WebExchange,
    tracker: ResponseTracker,
  ) {
    keepBodyReadable(framework, args);
    const hostTells =
      exchange.onClose?.((completed) => tracker.end(completed ? "completed" : "aborted")) ?? false;
    if (!hostTells || exchange.missesEarlyClose) {
      const leave = () => tracker.end("aborted");
      const { signal } = originalRequest(framework.request(args));
      onAbort(signal, leave);
      void tracker.settled.then(() => signal.removeEventListener("abort", leave));
    }
    try {
      if (tracker.hasEnded) return send(exchange, handle, toResponse(CLIENT_LEFT), true);
      const response = await answer(args, handle, exchange, tracker, hostTells);
      return response && send(exchange, handle, response, false);
    } catch (thrown) {
      const redirect = exchange.redirectStatus?.(thrown);
      tracker.threw(redirect);
      const refusal = redirect === undefined && tracker.takeRefusal();
      if (!refusal) throw thrown;
      return send(exchange, handle, await refusalResponse(refusal, options, args), true);
    } finally {
      if (tracker.holdsEnd) await tracker.beforeFreeze();
    }
  }

  async function run(
    args: Args,
    handle: Handle,
    exchange: WebExchange,
  ): Promise<Response | undefined> {
    // Some servers notice a client leave only if its signal was asked for beforehand.
    if (limiter.followsResponses && exchange.missesEarlyClose) void framework.request(args).signal;
    const pending = limiter.decide(args, handle);
    const { refusal, tracker } = isThenable(pending) ? await pending : pending;
    if (refusal) return send(exchange, handle, await refusalResponse(refusal, options, args), true);
    if (tracker) return runTracked(args, handle, exchange, tracker);
    const response = exchange.response(await exchange.next());
    return response && send(exchange, handle, response, false);
  }

  return run;
}
