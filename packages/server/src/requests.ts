import { badRequest } from "@lymit/sdk/internal";
import type { Context, MiddlewareHandler } from "hono";
import { bodyLimit } from "hono/body-limit";
import { CAPS } from "./caps";
import { HttpError, logFailure } from "./errors";
import type { Defer } from "./host";

const DRAINED_BYTES = 8 * CAPS.bodyBytes;

function tooLarge(): never {
  throw new HttpError(
    413,
    "bad_request",
    `The body is over ${CAPS.bodyBytes} bytes. Send smaller batches.`,
  );
}

const limitBody = bodyLimit({ maxSize: CAPS.bodyBytes, onError: tooLarge });

export async function readJson(c: Context): Promise<unknown> {
  // On Node the middleware builds a whole web Request, which a stated length makes needless.
  const length = c.req.header("content-length");
  if (length === undefined) await limitBody(c, async () => {});
  else if (Number(length) > CAPS.bodyBytes) tooLarge();
  try {
    return JSON.parse(await c.req.text());
  } catch {
    throw badRequest("The body is not JSON.");
  }
}

/** A client that is cut off while it sends sees a network error, not our refusal, and fails open. */
export async function drainBody(c: Context): Promise<void> {
  const { raw } = c.req;
  if (raw.bodyUsed || !(Number(c.req.header("content-length")) <= DRAINED_BYTES)) return;
  await raw.body?.pipeTo(new WritableStream()).catch(() => {});
}

/** A web page can reach loopback too, by DNS rebinding or a cross-origin request. */
export const loopbackOnly: MiddlewareHandler = (c, next) => {
  const { hostname, origin } = new URL(c.req.url);
  if (
    ["127.0.0.1", "localhost", "[::1]"].includes(hostname) &&
    (c.req.header("origin") ?? origin) === origin
  )
    return next();
  throw new HttpError(
    403,
    "bad_request",
    "This answers only to 127.0.0.1 or localhost, and to no other site's pages.",
  );
};

/** Workers pass their execution context as the environment. On Node, work outlives a response. */
export function deferOf(c: Context): Defer {
  const { waitUntil } = (c.env ?? {}) as { waitUntil?: Defer };
  return (work) => {
    const contained = work.catch((error) => logFailure("Background work failed", error));
    waitUntil?.call(c.env, contained);
  };
}
