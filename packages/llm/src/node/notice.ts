// Node tells of each request that is made by `node:http`, `http2` or a `fetch` that is not ours.
// That is too late to refuse or cap a model call, but not to charge it.

import { builtin, isNode } from "../builtin";
import { type HeaderReader, hasKnownPath, mayBeProven, targetOf } from "../estimate/endpoints";
import { UnseenCall } from "../fetch/unseen-call";
import type { Json } from "../json";
import { callsBeingSent, currentScopes, isFirstTime } from "../scope/context";

const encoder = new TextEncoder();

/** Undefined for a request that is under no scope, or that Lymit is sending itself. */
function watch(method: string, address: string, header: HeaderReader) {
  const scopes = method === "POST" ? currentScopes() : [];
  if (scopes.length === 0 || callsBeingSent().length > 0) return undefined;
  return (namesModel = false) => {
    const resembles = namesModel || hasKnownPath(address) || mayBeProven(address, header);
    const target = resembles ? targetOf(method, address, header) : undefined;
    return target && target.endpoint.kind !== "result" ? new UnseenCall(scopes, target) : undefined;
  };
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

function follow(call: UnseenCall, response: Json): void {
  tap(response, "push", (bytes) => (bytes ? call.watcher?.chunk(bytes) : call.end("completed")));
}

const isUnreached = (error: Json) =>
  /^(connect|getaddrinfo)$/.test(error?.syscall) ||
  /CERT|TLS|SSL|CONNECT|REFUSED/.test(error?.code);

/** undici keeps headers as one list, of names and values in turn. */
const readerOf = (headers: unknown[]) => (name: string) => {
  const at = headers.findIndex(
    (each, index) => index % 2 === 0 && String(each).toLowerCase() === name,
  );
  return at < 0 ? undefined : String(headers[at + 1]);
};

function followUndici(call: UnseenCall | undefined, request: Json): UnseenCall | undefined {
  if (!call) return undefined;
  calls.set(request, call);
  tap(request, "onData", (bytes) => call.watcher?.chunk(bytes));
  tap(request, "onComplete", () => call.end("completed"));
  tap(request, "onError", (error) => call.end("aborted", isUnreached(error)));
  return call;
}

const calls = new WeakMap<object, UnseenCall>();
/** What each socket had written by the end of its last request. */
const written = new WeakMap<object, number>();

const CHANNELS: Record<string, (message: Json) => void> = {
  "undici:request:create"({ request }) {
    const { method, origin, path, headers } = request;
    const begin = watch(
      method,
      `${origin}${path}`,
      readerOf(Array.isArray(headers) ? headers : []),
    );
    if (!begin) return;
    let call = followUndici(begin(), request);
    let isFirst = true;
    tap(request, "onBodySent", (chunk) => {
      const bytes = typeof chunk === "string" ? encoder.encode(chunk) : chunk;
      if (
        !call &&
        isFirst &&
        builtin("buffer")
          .Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length)
          .includes('"model"')
      )
        call = followUndici(begin(true), request);
      isFirst = false;
      call?.sent.push(bytes);
    });
  },
  "undici:request:headers"({ request, response: { statusCode, headers } }) {
    calls.get(request)?.respond(statusCode, readerOf(headers));
  },
  "http.client.request.start"({ request }) {
    const { method, protocol, host, path, socket } = request;
    const before = written.get(socket) ?? 0;
    written.set(socket, socket.bytesWritten);
    const header = (name: string) => request.getHeader(name)?.toString();
    const call = watch(method, `${protocol}//${header("host") ?? host}${path}`, header)?.();
    if (!call) return;
    calls.set(request, call);
    call.size = Math.max(socket.bytesWritten - before - (request._header?.length ?? 0), 0);
    tap(request, "emit", (event, error) => {
      if (event === "error" || event === "close") call.end("aborted", isUnreached(error));
    });
  },
  "http.client.response.finish"({ request, response }) {
    const call = calls.get(request);
    call?.respond(response.statusCode, (name) => response.headers[name]);
    if (call) follow(call, response);
  },
};

function followHttp2(stream: Json): void {
  const headers = stream.sentHeaders;
  const address = `https://${headers[":authority"]}${headers[":path"]}`;
  const call = watch(headers[":method"], address, (name) => headers[name])?.();
  if (!call) return;
  call.size = Number(headers["content-length"]) || 0;
  follow(call, stream);
  tap(stream, "emit", (event, given) => {
    if (event === "response") call.respond(given[":status"], (name) => given[name]);
    if (event === "error" || event === "close") call.end("aborted", isUnreached(given?.cause));
  });
}

/** Shows `see` what each call of one object's method returns. */
function tapResult(target: Json, name: string, see: (result: Json) => void): void {
  target[name] = new Proxy(target[name], {
    apply(original, self, args) {
      const result = original.apply(self, args);
      see(result);
      return result;
    },
  });
}

export function noticeCalls(): void {
  if (!isNode || !isFirstTime("notice calls")) return;
  for (const [name, listener] of Object.entries(CHANNELS))
    builtin("diagnostics_channel").subscribe(name, listener);
  // Node 20 has no channel for `http2`, which the AWS SDK uses.
  tapResult(builtin("http2"), "connect", (session) => tapResult(session, "request", followHttp2));
  builtin("module").syncBuiltinESMExports();
}
