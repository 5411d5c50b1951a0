import { type Options, type WebFramework, webAdapter } from "@lymit/middleware-core";
import { after, NextRequest } from "next/server.js";
import { socketAddress, watchSockets } from "./socket-address";

export type LymitMiddlewareOptions = Options<[request: NextRequest]>;

watchSockets();

export const next: WebFramework<[NextRequest]> = {
  request: ([request]) => request,
  replaceRequest(args, init) {
    const [{ url, nextUrl }] = args;
    // Its own `nextUrl` would know nothing of the app's base path and locales.
    args[0] = Object.defineProperty(new NextRequest(url, init as object), "nextUrl", {
      value: nextUrl,
    });
  },
  // An app that names its proxies says that one of them is on the socket, whatever its address.
  peerAddress: () => undefined,
  trustedAddress: socketAddress,
  keepAlive(_args, work) {
    try {
      after(work);
      return true;
    } catch {
      // It throws outside a request, as in a unit test.
      return false;
    }
  },
};

export const adapter = webAdapter(next);

/** Next runs an `after` callback once the response has closed. */
export function onClose({ signal }: Request, listener: (completed: boolean) => void): boolean {
  try {
    after(() => listener(!signal.aborted));
    return true;
  } catch {
    return false;
  }
}

/** `redirect()` throws, after the handler has done its work. */
export function redirectStatus(thrown: unknown): number | undefined {
  const digest = String((thrown as { digest?: unknown } | undefined)?.digest);
  return digest.startsWith("NEXT_REDIRECT") ? 307 : undefined;
}
