import {
  type Adapter,
  createLimiter,
  fail,
  fieldsOf,
  type LymitHandle,
  type Problem,
} from "@lymit/middleware-core";
import { NextRequest } from "next/server.js";
import {
  keepAliveUntilSettled,
  type LymitMiddlewareOptions,
  newHandle,
  adapter as requestAdapter,
} from "./request";

/** An action's refusal is a value, because Next hides a thrown error's message in production. */
export type ActionResult<Value> = { success: true; value: Value } | ({ success: false } & Problem);

const inputs = new WeakMap<NextRequest, unknown[]>();

const adapter: Adapter<[NextRequest]> = {
  ...requestAdapter,
  body: ([request]) =>
    inputs.get(request)?.map((input) => (input instanceof FormData ? fieldsOf(input) : input)),
};

/**
 * Limits a server action. Tokens are estimated from its arguments, and callbacks get a request
 * with the caller's headers and cookies.
 *
 * @example
 * export const summarise = guardAction(async (lymit, text: string) => …, { namespace: daily, cost: "tokens" });
 */
export function guardAction<Inputs extends unknown[], Value>(
  action: (lymit: LymitHandle, ...inputs: Inputs) => Promise<Value>,
  options: LymitMiddlewareOptions,
): (...inputs: Inputs) => Promise<ActionResult<Value>> {
  const limiter = createLimiter(adapter, options);

  return async (...given) => {
    // Loaded here, since the proxy and the Pages Router import this package too.
    const headers = new Headers(await (await import("next/headers.js")).headers());
    const request = new NextRequest("http://localhost/", { method: "POST", headers });
    inputs.set(request, given);
    const handle = newHandle(request);
    const { refusal, visit } = await limiter.decide([request], handle);
    if (refusal) return { success: false, ...refusal.body };
    if (visit) keepAliveUntilSettled(visit);
    try {
      const value = await action(handle, ...given);
      visit?.end("whole");
      return { success: true, value };
    } catch (error) {
      // redirect() throws, after the action has done its work.
      const redirected = String((error as { digest?: unknown } | undefined)?.digest).startsWith(
        "NEXT_REDIRECT",
      );
      if (redirected) visit?.end("whole");
      else if (visit) fail(visit, handle);
      throw error;
    }
  };
}
