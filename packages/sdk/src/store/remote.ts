import { badRequest, invalid, LymitError } from "../errors";
import type { SharedStore } from "./contract";
import { decodeError, decodeReply, encodeBatch } from "./wire";

export interface RemoteOptions {
  /** A `lym_live_` or `lym_test_` key of your Lymit server. */
  apiKey?: string;
  /** Default `LYMIT_BASE_URL`, or else `lymit dev`'s address for a test key. */
  baseUrl?: string;
  /**
   * On Cloudflare, a service binding to the server's Worker. It is used in place of `baseUrl`,
   * unless that is on this machine, as `lymit dev` is.
   */
  binding?: { fetch(url: string, init: never): Promise<unknown> };
  /** Default the global `fetch`. */
  fetch?: (url: string, init: RequestInit) => Promise<Response>;
}

export const DEV_SERVER_URL = "http://127.0.0.1:5964";
/** A binding ignores the host, so this only names it in errors. */
const BINDING_URL = "https://service-binding";
const LOOPBACK = /^http:\/\/(localhost|127\.0\.0\.1|\[::1\])[:/]/;

const NOT_LYMIT = "That is not a Lymit server's reply.";
const NEEDS_BINDING =
  "Cloudflare does not let a Worker fetch another of its account (error 1042). Add a service binding, and pass it as binding.";

export const MAX_BATCH_SIZE = 512;

type Fetcher = Required<Pick<RemoteOptions, "fetch">>;

declare const process: { env: Record<string, string | undefined> };

/** Workers may have no `process`, and Deno may forbid it. Bundlers need the name spelt out. */
function fromEnvironment(read: () => string | undefined): string | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

function checkApiKey(apiKey: unknown): string {
  const key = typeof apiKey === "string" ? apiKey.trim() : "";
  if (/^[!-~]+$/.test(key)) return key;
  throw new LymitError(
    "invalid_api_key",
    `apiKey is ${key ? "not a key" : "missing"}. Set LYMIT_API_KEY and pass it, or pass store: memoryStore().`,
  );
}

function checkBaseUrl(baseUrl: unknown): string {
  const url = URL.canParse(baseUrl as string) ? new URL(baseUrl as string) : undefined;
  if (url?.username || url?.password) throw badRequest("baseUrl holds a password. Remove it.");
  if (url && /^https?:$/.test(url.protocol)) return url.origin + url.pathname.replace(/\/$/, "");
  throw invalid("baseUrl (or LYMIT_BASE_URL)", baseUrl, "a URL such as https://lymit.example.com");
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export function remoteStore(options: RemoteOptions): SharedStore {
  const apiKey = checkApiKey(options.apiKey);
  const address = options.baseUrl || fromEnvironment(() => process.env.LYMIT_BASE_URL);
  const binding = LOOPBACK.test(`${address}/`)
    ? undefined
    : (options.binding as Fetcher | undefined);
  if (binding !== undefined && typeof binding?.fetch !== "function")
    throw invalid("binding", binding, "a service binding, such as env.LYMIT");
  const given = binding ? BINDING_URL : address;
  const noServer = "Set LYMIT_BASE_URL to your Lymit server's address, or pass baseUrl.";
  if (!given && !apiKey.startsWith("lym_test_"))
    throw badRequest(`baseUrl is missing. ${noServer}`);
  // Only calls throw, so that a production build can still import the module.
  const hasNoServer = !given && fromEnvironment(() => process.env.NODE_ENV) === "production";
  const baseUrl = checkBaseUrl(given || DEV_SERVER_URL);
  const headers = { authorization: `Bearer ${apiKey}`, "content-type": "application/json" };

  /** Gives what `read` makes of the server's answer, which is nothing if that is not Lymit's. */
  async function post<Reply>(
    path: string,
    request: object,
    signal: AbortSignal,
    read: (json: unknown) => Reply | undefined,
  ): Promise<Reply> {
    if (hasNoServer) throw badRequest(`A test key has no server in production. ${noServer}`);
    const body = JSON.stringify(request);
    // Not "error", which is faster on Node, but there can keep an abort from closing the socket.
    const init = { method: "POST", headers, body, signal, redirect: "manual" } as const;
    let status: number;
    let text: string;
    try {
      const url = `${baseUrl}/v1/${path}`;
      const response = await (binding
        ? binding.fetch(url, init)
        : (options.fetch ?? fetch)(url, init));
      status = response.status;
      text = await response.text();
    } catch (cause) {
      const hint = given ? "" : " Is `lymit dev` running?";
      throw new LymitError("network_error", `Could not reach Lymit at ${baseUrl}.${hint}`, {
        cause,
      });
    }

    const json = parseJson(text);
    const reply = status === 200 && read(json);
    if (reply) return reply;
    if (status === 404 && text.includes('"code":"not_found"')) {
      if (path !== "batch") throw badRequest(`${baseUrl} keeps no history. Upgrade that server.`);
      throw badRequest(`${baseUrl} is not the server's own address. Take the path off baseUrl.`);
    }
    const error = decodeError(json, status);
    if (error && (status < 500 || error.code === "overloaded")) throw error;
    const reason = error?.message ?? (/\bcode: 1042\b/.test(text) ? NEEDS_BINDING : NOT_LYMIT);
    throw new LymitError("internal", `${baseUrl} answered ${status}. ${reason}`, { status });
  }

  return {
    batchSize: MAX_BATCH_SIZE,
    keepsFigures: true,
    send: (batch, { signal }) =>
      post("batch", encodeBatch(batch), signal, (json) => decodeReply(json, batch.calls)),
    askLedger: ({ name, config }, action, input, signal) =>
      post(action, { ...input, namespace: name, config }, signal, (json) => json),
  };
}
