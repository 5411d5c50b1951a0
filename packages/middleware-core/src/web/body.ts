import { BodyTooLargeError, concatBytes } from "@lymit/llm/internal";

/** Uses the request's body up. A clone would not, but on Node collecting one cancels the original. */
export async function readBody(
  request: Request,
  maxBytes: number,
): Promise<Uint8Array<ArrayBuffer>> {
  const reader = (request.body as ReadableStream<Uint8Array>).getReader();
  const chunks: Uint8Array[] = [];
  let size = 0;
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    size += next.value.length;
    if (size > maxBytes) throw new BodyTooLargeError();
    chunks.push(next.value);
  }
  return concatBytes(chunks);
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

/** What makes a request like this one, whose body can be read again. */
export function initLike(request: Request, body: Uint8Array<ArrayBuffer>) {
  const { method, headers, signal, redirect } = request;
  const { cf } = request as { cf?: unknown };
  return { method, headers, signal: signalFollowing(signal), redirect, body, cf };
}
