// Next hides the socket, and passes on a client's own X-Forwarded-For. So Node is asked to tell of
// each request, and its address is written into a header before Next reads that.

const HEADER = "x-lymit-peer";
const MARK = Symbol.for("lymit.peer.v1");

interface RequestStart {
  request: { headers: Record<string, unknown> };
  socket: { remoteAddress?: string };
}

const host = globalThis as {
  [MARK]?: string;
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
  const note = ({ request, socket }: RequestStart) => {
    request.headers[HEADER] = mark + (socket.remoteAddress ?? "");
  };
  channels.subscribe("http.server.request.start", note);
  // Next loads this during its first requests, and Node has no public way to list those.
  for (const socket of host.process?._getActiveHandles?.() ?? []) {
    const request = socket._httpMessage?.req;
    if (request) note({ request, socket });
  }
}

export function socketAddress(request: Request): string | undefined {
  const [mark, value] = [host[MARK], request.headers.get(HEADER)];
  return mark && value?.startsWith(mark) ? value.slice(mark.length) : undefined;
}
