import type { Refusal } from "@lymit/sdk/internal";
import type { Fields } from "../headers";
import type { Settings } from "../options";
import { retryFields } from "../refusals";
import type { JsonResponse } from "../tokens-left";

export function toResponse({ status, headers, body }: JsonResponse): Response {
  return new Response(JSON.stringify(body), { status, headers });
}

/** Headers first: once its body is read, Hono's Node Response forgets those that were set on it. */
export function partsOf(response: Response) {
  const { headers, status, statusText, body } = response;
  // On Workers, the answer to an upgrade is valid only with its socket.
  const { webSocket } = response as { webSocket?: unknown };
  return {
    body: body as ReadableStream<Uint8Array> | null,
    init: { status, statusText, headers, ...(webSocket ? { webSocket } : undefined) },
  };
}

function setFields({ headers }: Response, fields: Fields): void {
  for (const name in fields) headers.set(name, fields[name] as string);
}

/** The response with these fields set. It is copied only if its headers are immutable. */
export function withFields(response: Response, fields: Fields): Response {
  try {
    setFields(response, fields);
    return response;
  } catch {
    // Other hosts cannot copy the answer to an upgrade, so there it goes without the fields.
    if (response.status < 200 && !("webSocket" in response)) return response;
    const { body, init } = partsOf(response);
    // Hono's Node Response keeps the Headers that it is given, immutable or not.
    const copy = new Response(body, { ...init, headers: new Headers(init.headers) });
    setFields(copy, fields);
    return copy;
  }
}

/** The app's own 429 if it gives one, or else the standard answer. */
export async function refusalResponse<Args extends unknown[]>(
  refusal: Refusal,
  { onLimit }: Settings<Args>,
  args: Args,
): Promise<Response> {
  const own = refusal.status === 429 ? await onLimit?.(...args, refusal) : undefined;
  return isResponse(own) ? withFields(own, retryFields(refusal)) : toResponse(refusal);
}

/** Not `instanceof`, since Hono's Node server swaps the global class for its own. */
export function isResponse(value: unknown): value is Response {
  return (
    typeof (value as Response | undefined)?.status === "number" && "headers" in (value as object)
  );
}
