import {
  type Adapter,
  Handle,
  type Options,
  onAbort,
  readBody,
  type Visit,
} from "@lymit/middleware-core";
import { after, type NextRequest } from "next/server.js";

export type LymitMiddlewareOptions = Options<[request: NextRequest]>;

export const adapter: Adapter<[NextRequest]> = {
  method: (request) => request.method,
  header: ([request], name) => request.headers.get(name),
  // Next does not tell, and its X-Forwarded-For is the client's own if the client sent one.
  peerAddress: () => undefined,
  body: ([request], maxBytes) => readBody(request, maxBytes),
};

export function newHandle(request: Request): Handle {
  return new Handle((onLeave) => onAbort(request.signal, onLeave));
}

export function keepAliveUntilSettled(visit: Visit): void {
  try {
    after(visit.settled);
  } catch {
    // It throws outside a request, as in a unit test, where nothing needs keeping alive.
  }
}
