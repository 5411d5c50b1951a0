// Node tells of each request that is made by `node:http`, `http2` or a `fetch` that is not ours.
// That is too late to refuse or cap a model call, but not to charge it.

import { inBackground } from "@lymit/sdk/internal";
import { type Ending, NOTHING } from "../budget/cost";
import { ModelCall } from "../budget/model-call";
import type { StreamWatcher } from "../budget/relay";
import { builtin, isNode } from "../builtin";
import { concatBytes, decoding } from "../encoding";
import { type Endpoint, estimateCall, pastCall, STORED_INPUT } from "../estimate/call";
import { describeCall, endpointAt, isOnlyForModels } from "../estimate/endpoints";
import { type Json, parseBody } from "../json";
import { callsBeingSent, currentScopes, isFirstTime, shared } from "../scope/context";
import { limitsOf, type Scope } from "../scope/scope";
import type { Measurement } from "../usage/measurement";
import { Meter } from "../usage/meter";

const BYTES_PER_TOKEN = 4;
/** An app that reports a call does so within this many ms of its end. */
const TIME_TO_REPORT = 50;

/** A request that may be a model call, from when it is sent until its response ends. */
class NoticedCall {
  /** The request's body, where Node shows it. Otherwise only its size is known. */
  readonly sent: Uint8Array[] = [];
  size = 0;
  watcher: StreamWatcher<Uint8Array> | undefined;
  private hasEnded = false;
  private readonly call: ModelCall;

  constructor(
    scopes: readonly Scope[],
    private readonly url: URL,
    private readonly endpoint: Endpoint,
  ) {
    const estimate = pastCall(endpoint.kind === "text" ? "text" : "other");
    this.call = new ModelCall(scopes, limitsOf(scopes), estimate, "unseen");
    this.call.reach("answering");
  }

  respond(status: number, header: (name: string) => unknown): void {
    if (status < 200) return;
    if (status >= 300) return this.call.finish(isOnlyForModels(this.url) ? NOTHING : undefined);
    const meter = new Meter(String(header("content-type") ?? ""), {
      isDirect: true,
      format: this.endpoint.format,
    });
    const watcher = this.call.watch(meter, (measurement, ending) =>
      this.settle(ending, measurement),
    );
    this.watcher = decoding(watcher, header("content-encoding"));
  }

  /** `isUnreached` is whether it failed before the provider could have begun. */
  end(ending: Ending, isUnreached = false): void {
    if (this.hasEnded || this.call.stage === "ended") return;
    this.hasEnded = true;
    if (this.watcher) this.watcher.end(ending);
    else if (isUnreached) this.call.finish(undefined);
    else this.settle(ending);
  }

  private settle(ending: Ending, measurement?: Measurement): void {
    const { call, url, endpoint, sent } = this;
    const format = measurement?.transcript.recognised && measurement.transcript.format;
    const isModelCall =
      format === endpoint.format || (endpoint.kind === "fixed" && format && measurement?.usage);
    if (!isModelCall && !isOnlyForModels(url)) return call.finish(undefined);
    const body = sent.length > 0 ? parseBody(concatBytes(sent.splice(0))) : undefined;
    call.estimate = estimateCall(describeCall(url, endpoint, body));
    call.estimate.inputTokens ||= Math.min(Math.ceil(this.size / BYTES_PER_TOKEN), STORED_INPUT);
    call.allowance = call.estimate.output.wanted;
    call.end(measurement, ending);
    // Without `register`, this is how a route that passes a response on is meant to be charged.
    if (call.isGuess || shared().keepFetchWrapped) warnUnlessReported(call, url);
  }
}

function warnUnlessReported(call: ModelCall, { host }: URL): void {
  const wasGuess = call.isGuess;
  function warn(): void {
    if (call.reportedTokens || call.isGuess !== wasGuess || !isFirstTime("unseen call")) return;
    console.warn(
      `[lymit] A model call to ${host} did not go through Lymit, so it was charged afterwards and could not be held to its budget. Lymit sees a client that uses the global fetch, and is made after import "@lymit/llm/register".`,
    );
  }
  inBackground(setTimeout(warn, TIME_TO_REPORT));
}

function notice(method: string, origin: string, path: string): NoticedCall | undefined {
  const scopes = method === "POST" ? currentScopes() : [];
  if (scopes.length === 0 || callsBeingSent().length > 0 || !URL.canParse(path, origin))
    return undefined;
  const url = new URL(path, origin);
  const endpoint = endpointAt(method, url.pathname);
  const isBilled = endpoint?.kind === "text" || endpoint?.kind === "fixed";
  return isBilled ? new NoticedCall(scopes, url, endpoint) : undefined;
}

/** Shows `see` the arguments of each call of one object's method. A listener would change how it flows. */
function tap(target: Json, name: string, see: (...args: Json[]) => unknown): void {
  const original = target[name];
  if (!original) return;
  target[name] = (...args: unknown[]) => {
    see(...args);
    return original.apply(target, args);
  };
}

function follow(noticed: NoticedCall, response: Json): void {
  tap(response, "push", (bytes) =>
    bytes ? noticed.watcher?.chunk(bytes) : noticed.end("completed"),
  );
}

const isUnreached = (error: Json) =>
  /^(connect|getaddrinfo)$/.test(error?.syscall) || /CERT|TLS|SSL|CONNECT/.test(error?.code);

const noticedByRequest = new WeakMap<object, NoticedCall>();
/** What each socket had written by the end of its last request. */
const written = new WeakMap<object, number>();

const CHANNELS: Record<string, (message: Json) => void> = {
  "undici:request:create"({ request }) {
    const noticed = notice(request.method, String(request.origin), request.path);
    if (!noticed) return;
    noticedByRequest.set(request, noticed);
    tap(request, "onBodySent", (chunk) =>
      noticed.sent.push(typeof chunk === "string" ? new TextEncoder().encode(chunk) : chunk),
    );
    tap(request, "onData", (bytes) => noticed.watcher?.chunk(bytes));
    tap(request, "onComplete", () => noticed.end("completed"));
    tap(request, "onError", (error) => noticed.end("aborted", isUnreached(error)));
  },
  "undici:request:headers"({ request, response: { statusCode, headers } }) {
    noticedByRequest.get(request)?.respond(statusCode, (name) => {
      const at = headers.findIndex((each: unknown) => String(each).toLowerCase() === name);
      return at < 0 ? undefined : headers[at + 1];
    });
  },
  "http.client.request.start"({ request }) {
    const { method, protocol, host, path, socket } = request;
    const before = written.get(socket) ?? 0;
    written.set(socket, socket.bytesWritten);
    const noticed = notice(method, `${protocol}//${request.getHeader("host") ?? host}`, path);
    if (!noticed) return;
    noticedByRequest.set(request, noticed);
    noticed.size = Math.max(socket.bytesWritten - before - (request._header?.length ?? 0), 0);
    tap(request, "emit", (event, error) => {
      if (event === "error" || event === "close") noticed.end("aborted", isUnreached(error));
    });
  },
  "http.client.response.finish"({ request, response }) {
    const noticed = noticedByRequest.get(request);
    noticed?.respond(response.statusCode, (name) => response.headers[name]);
    if (noticed) follow(noticed, response);
  },
  "http2.client.stream.created"({ stream, headers }) {
    const noticed = notice(
      headers[":method"],
      `https://${headers[":authority"]}`,
      headers[":path"],
    );
    if (!noticed) return;
    noticed.size = Number(headers["content-length"]) || 0;
    follow(noticed, stream);
    tap(stream, "emit", (event, given) => {
      if (event === "response") noticed.respond(given[":status"], (name) => given[name]);
      if (event === "error" || event === "close") noticed.end("aborted", isUnreached(given?.cause));
    });
  },
};

export function noticeCalls(): void {
  if (!isNode || !isFirstTime("notice calls")) return;
  for (const [name, listener] of Object.entries(CHANNELS))
    builtin("diagnostics_channel").subscribe(name, listener);
}
