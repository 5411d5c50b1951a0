// Next hides the socket, and passes on a client's own X-Forwarded-For. So Node is asked to tell of
// each request, and its address is written into a header before Next reads that.

const HEADER = "x-lymit-peer";
const MARK = Symbol.for("lymit.peer.v1");

const EARLIER = Symbol.for("lymit.earlier-peers.v1");

interface RequestStart {
  request: { headers: Record<string, unknown> };
  socket: { remoteAddress?: string };
}

const host = globalThis as {
  [MARK]?: string;
  [EARLIER]?: Map<unknown, string | undefined>;
  process?: {
    env: Record<string, string | undefined>;
    _getActiveHandles?(): (RequestStart["socket"] & {
      _httpMessage?: { req?: RequestStart["request"] };
    })[];
    getBuiltinModule?(id: string): {
      subscribe(name: string, listener: (start: RequestStart) => void): void;
    };
  };
};

/** On a platform the socket is its own, and the Edge runtime and Workers have none. */
const hasOwnServer =
  !host.process?.env.VERCEL &&
  !host.process?.env.AWS_LAMBDA_FUNCTION_NAME &&
  !("EdgeRuntime" in host || "WebSocketPair" in host);

/** A request that this has missed has the client's own header, so ours begins with a secret. */
export function watchSockets(): void {
  const channels =
    hasOwnServer && !host[MARK] && host.process?.getBuiltinModule?.("node:diagnostics_channel");
  if (!channels) return;
  const mark = `${crypto.randomUUID()} `;
  host[MARK] = mark;
  host[EARLIER] = earlierAddresses();
  channels.subscribe("http.server.request.start", ({ request, socket }) => {
    request.headers[HEADER] = mark + (socket.remoteAddress ?? "");
  });
}

/**
 * Next loads this during its first requests, once it has copied their headers. They are told apart
 * by X-Forwarded-For, which it fills in. Node has no public way to list them.
 */
function earlierAddresses(): Map<unknown, string | undefined> {
  const addresses = new Map<unknown, string | undefined>();
  for (const { remoteAddress, _httpMessage } of host.process?._getActiveHandles?.() ?? []) {
    const forwarded = _httpMessage?.req?.headers["x-forwarded-for"];
    const isShared = addresses.has(forwarded) && addresses.get(forwarded) !== remoteAddress;
    addresses.set(forwarded, isShared ? undefined : remoteAddress);
  }
  return addresses;
}

export function socketAddress(request: Request): string | undefined {
  const [mark, value] = [host[MARK], request.headers.get(HEADER)];
  if (mark && value?.startsWith(mark)) return value.slice(mark.length);
  return host[EARLIER]?.get(request.headers.get("x-forwarded-for"));
}
