import { refusalOf } from "@lymit/sdk/internal";
import type { Ending } from "../budget/cost";
import type { TokenLimit } from "../budget/limit";
import { ModelCall } from "../budget/model-call";
import { relay, type StreamWatcher } from "../budget/relay";
import { type CallRequest, estimateCall, pastCall } from "../estimate/call";
import { isMediaType } from "../estimate/media";
import { limitsToCharge, runUnder, warnOfNoBudget } from "../scope/context";
import type { Fetch, Scope } from "../scope/scope";
import { Meter } from "../usage/meter";
import { openAiChat } from "../usage/providers/openai-chat";
import { type FetchArguments, OutgoingRequest } from "./outgoing-request";
import { refusalResponse } from "./refusal";
import { askingForUsage, usageRemover } from "./stream-usage";

export interface FetchOptions {
  /** The `fetch` that makes the call. */
  send: Fetch;
  /** Cancels the call as its own signal does, but ends its body without an error. */
  clientSignal?: AbortSignal;
  /** Whether to leave alone whatever is not plainly a call to a model. */
  onlyModelCalls?: boolean;
}

/** Looked up on each call, since frameworks and tests replace the global one. */
export const globalFetch: Fetch = (input, init) => fetch(input, init);

const CALL = Symbol.for("lymit.call.v1");

/** The call whose answer this very stream is. */
export const callOf = (stream: object) => (stream as { [CALL]?: ModelCall })[CALL];

function withBody({ status, statusText, headers, url }: Response, body: BodyInit): Response {
  return Object.defineProperty(new Response(body, { status, statusText, headers }), "url", {
    value: url,
  });
}

/** The result of a background response or a batch corrects what was charged under its `id`. */
function watchResult(scopes: readonly Scope[], limits: TokenLimit[], id: string, meter: Meter) {
  // A batch's results add up, so none of them can be skipped.
  meter.countExactly();
  function end(ending: Ending): void {
    const { usage, transcript } = meter.finish(true);
    const { background, failed, outputTokens, batchResults } = transcript;
    const isFinal = batchResults ? ending === "completed" : usage || (failed && outputTokens === 0);
    for (const scope of scopes) scope.isPresumed = false;
    if (!isFinal || !(background || batchResults)) return;
    const call = new ModelCall(scopes, limits, pastCall("other"));
    scopes[0]?.correct(call, batchResults ?? (usage ? [usage] : []), id);
  }
  return { chunk: (bytes: Uint8Array) => void meter.push(bytes), end };
}

/** Other services have paths such as `/messages` too, but they name no model. */
function isModelCall({ model, endpoint, body }: CallRequest): boolean {
  const { messages, message, prompt, input, contents } = Object(body);
  const hasPrompt = (messages ?? message ?? prompt ?? input ?? contents) !== undefined;
  if (endpoint.kind !== "text") return model !== undefined;
  return model === undefined
    ? endpoint.format === openAiChat && Array.isArray(messages)
    : hasPrompt;
}

/** Makes one `fetch`, and charges it to these scopes if it is billed. */
export async function meterFetch(
  scopes: readonly Scope[],
  { send, clientSignal, onlyModelCalls }: FetchOptions,
  input: string | URL | Request,
  init?: RequestInit,
): Promise<Response> {
  const request = new OutgoingRequest(input, init);
  const { endpoint } = request;
  const signal =
    clientSignal && request.signal
      ? AbortSignal.any([request.signal, clientSignal])
      : (clientSignal ?? request.signal);
  const fetchWith = async ([target, options]: FetchArguments) =>
    send(target, clientSignal ? { ...options, signal } : options);
  const [scope, limits] = [scopes[0], limitsToCharge(scopes)];
  if (!scope && request.isSurelyModelCall) warnOfNoBudget();
  if (!endpoint || !scope || limits.length === 0 || (onlyModelCalls && endpoint.kind === "unknown"))
    return fetchWith(request.unchanged);

  const { format } = endpoint;
  const typeOf = ({ headers }: Response) => headers.get("content-type") ?? "";
  const meterFor = (response: Response) => new Meter(typeOf(response), { isDirect: true, format });
  // Plain fetch would not fail a body when the client leaves, so handlers do not expect it to.
  const relaying = { signal, closesQuietly: () => clientSignal?.aborted === true };
  if (endpoint.kind === "result") {
    const response = await fetchWith(request.unchanged);
    if (!response.ok || !response.body) return response;
    const watcher = watchResult(scopes, limits, endpoint.id, meterFor(response));
    return withBody(response, relay(response.body, watcher, relaying));
  }

  const described = await request.read(endpoint);
  if (onlyModelCalls && (request.isUnderAnId || !isModelCall(described)))
    return fetchWith(request.unchanged);
  const call = new ModelCall(
    scopes,
    limits,
    estimateCall(described, scope.settings.outputAllowance),
  );
  const refusals = await call.reserve({ signal: () => signal ?? undefined });
  if (refusals) return refusalResponse(refusalOf(refusals), format, request.headers);

  let errorText: string | undefined;
  const sending = () =>
    call.send<Response>({
      signal,
      send({ cap, asksForUsage }) {
        errorText = undefined;
        let body = described.body;
        if (cap) body = format.withCap?.(body, cap.tokens, cap.name) ?? body;
        if (asksForUsage) body = askingForUsage(body);
        return fetchWith(body === described.body ? request.unchanged : request.withBody(body));
      },
      async errorOf(outcome) {
        if (!("reply" in outcome) || outcome.reply.status < 400) return undefined;
        errorText = await outcome.reply.text();
        return { status: outcome.reply.status, text: errorText };
      },
    });
  const response = await runUnder(scope, sending, call);
  if (!response.ok || !response.body) {
    if (response.ok) call.end(undefined, "completed");
    else call.fail();
    return errorText === undefined ? response : withBody(response, errorText);
  }
  const watcher: StreamWatcher<Uint8Array> = isMediaType(typeOf(response))
    ? { chunk: () => undefined, end: (ending) => call.end(undefined, ending) }
    : call.watch(meterFor(response));
  const hasAsked = call.amendments.asksForUsage && !typeOf(response).includes("json");
  const rewrite = hasAsked ? usageRemover() : undefined;
  const stream = relay(response.body, watcher, { ...relaying, rewrite });
  return withBody(response, Object.defineProperty(stream, CALL, { value: call }));
}
