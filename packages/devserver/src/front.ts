import {
  Agent,
  createServer,
  type IncomingMessage,
  request,
  type Server,
  type ServerResponse,
} from "node:http";

export interface FrontState {
  /** Undefined while workerd is starting. */
  workerPort: number | undefined;
  outage: boolean;
  latency: number;
}

function refuse(response: ServerResponse, status: number, code: string, message: string): void {
  response.writeHead(status, { "content-type": "application/json" });
  response.end(JSON.stringify({ error: { code, message } }));
}

/** A web page can reach loopback too, by DNS rebinding or a cross-origin request. */
function isForeign({ headers: { host = "", origin } }: IncomingMessage): boolean {
  const loopback = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/i.test(host);
  return !loopback || (origin !== undefined && origin !== `http://${host}`);
}

/** What listens on the dev port: it guards the Worker, and can play an outage or a slow link. */
export function createFront(state: FrontState, onWorkerGone: () => void): Server {
  // workerd hangs up on a connection after 5 s idle, so let go of it before then.
  const agent = new Agent({ keepAlive: true, timeout: 3000 });

  function forward(incoming: IncomingMessage, response: ServerResponse): void {
    const port = state.workerPort;
    if (port === undefined)
      return refuse(response, 503, "internal", "lymit dev is still starting.");
    const { method, url: path, headers } = incoming;
    const outgoing = request({ host: "127.0.0.1", port, method, path, headers, agent }, (reply) => {
      response.writeHead(reply.statusCode as number, reply.rawHeaders);
      reply.on("error", () => response.destroy()).pipe(response);
    });
    outgoing.on("error", (error: NodeJS.ErrnoException) => {
      if (error.code === "ECONNREFUSED" && port === state.workerPort) onWorkerGone();
      // As in production: the client sees a broken connection, and retries.
      if (!response.headersSent) response.destroy();
    });
    incoming.on("error", () => outgoing.destroy()).pipe(outgoing);
  }

  const server = createServer({ keepAliveTimeout: 60_000 }, (incoming, response) => {
    if (isForeign(incoming)) {
      return refuse(
        response,
        403,
        "bad_request",
        "lymit dev answers only to 127.0.0.1 or localhost, and to no other site's pages.",
      );
    }
    if (!incoming.url?.startsWith("/v1/")) return forward(incoming, response);
    if (state.outage) return refuse(response, 503, "internal", "lymit dev is playing an outage.");
    if (state.latency === 0) return forward(incoming, response);
    setTimeout(forward, state.latency, incoming, response);
  });
  return server.on("close", () => agent.destroy());
}
