import { refusalOf } from "@lymit/sdk/internal";
import { PriceError } from "../budget/limit";
import { ModelCall } from "../budget/model-call";
import { type RelayOptions, relay, type StreamWatcher } from "../budget/relay";
import { isNode } from "../builtin";
import { type CallRequest, estimateCall } from "../estimate/call";
import {
  hasKnownPath,
  hasPrompt,
  isCacheHit,
  mayBeProven,
  type Target,
  targetOf,
} from "../estimate/endpoints";
import { isMediaType } from "../estimate/media";
import { dollars } from "../providers/gateways";
import { limitsToCharge, runUnder, warnOfNoBudget } from "../scope/context";
import type { Fetch, Scope } from "../scope/scope";
import { Meter } from "../usage/meter";
import type { OutgoingRequest } from "./outgoing-request";
import { failureResponse, refusalResponse } from "./refusal";
import { watchResult, watchText } from "./results";
import { askingForUsage, usageRemover } from "./stream-usage";
import { UnseenCall } from "./unseen-call";

export interface FetchOptions {
  /** The `fetch` that makes the call. */
  send: Fetch;
  /** Cancels the call as its own signal does, but ends its body without an error. */
  clientSignal?: AbortSignal;
  /** Whether this is every `fetch` of the app's, and not one that it gave to a provider's client. */
  isGlobal?: boolean;
}

/** Looked up on each call, since frameworks and tests replace the global one. */
export const globalFetch: Fetch = (input, init) => fetch(input, init);

const CALL = Symbol.for("lymit.call.v1");

/** The call whose answer this very stream is. */
export const callOf = (stream: object) => (stream as { [CALL]?: ModelCall })[CALL];

const typeOf = ({ headers }: Response) => headers.get("content-type") ?? "";

function withBody({ status, statusText, headers, url }: Response, body: BodyInit): Response {
  return Object.defineProperty(new Response(body, { status, statusText, headers }), "url", {
    value: url,
  });
}

function resembles({ address, text }: OutgoingRequest): boolean {
  return hasKnownPath(address) || text?.includes('"model"') === true;
}

/** Whether the global `fetch` has anything to do for a request. On Node, `notice.ts` reads what only resembles a call. */
export function isOfInterest(request: OutgoingRequest): boolean {
  return mayBeProven(request.address, request.header) || (!isNode && resembles(request));
}

/** One `fetch` that may be charged to some scopes. */
class MeteredRequest {
  private readonly signal: AbortSignal | null | undefined;

  constructor(
    private readonly scopes: readonly Scope[],
    private readonly request: OutgoingRequest,
    private readonly options: FetchOptions,
  ) {
    const [{ signal }, { clientSignal }] = [request, options];
    this.signal =
      clientSignal && signal ? AbortSignal.any([signal, clientSignal]) : (clientSignal ?? signal);
  }

  async send(json?: unknown): Promise<Response> {
    const { send, clientSignal } = this.options;
    return send(...this.request.toArguments(clientSignal && this.signal, json));
  }

  async fetchResult({ endpoint }: Target): Promise<Response> {
    const response = await this.send();
    if (!response.ok || !response.body || isMediaType(typeOf(response))) return response;
    const watcher = watchResult(this.scopes, endpoint, typeOf(response));
    return withBody(response, this.relay(response, watcher));
  }

  /** Sends it as it is, and reads a copy of the response. */
  async chargeAfterwards(target: Target): Promise<Response> {
    const unseen = new UnseenCall(this.scopes, target);
    unseen.sent.push(new TextEncoder().encode(this.request.text ?? " "));
    const response = await runUnder(this.scopes[0] as Scope, () => this.send(), unseen.call).catch(
      (error) => {
        unseen.end("errored", true);
        throw error;
      },
    );
    // The copy comes decoded, whatever the header says.
    unseen.respond(
      response.status,
      (name) => name !== "content-encoding" && response.headers.get(name),
    );
    const copy =
      unseen.watcher && /json|event-stream/.test(typeOf(response)) && response.clone().body;
    if (!copy) unseen.end("completed");
    else {
      const write = (bytes: Uint8Array) => void unseen.watcher?.chunk(bytes);
      copy.pipeTo(new WritableStream({ write })).then(
        () => unseen.end("completed"),
        () => unseen.end("aborted"),
      );
    }
    return response;
  }

  async hold(described: CallRequest): Promise<Response> {
    const { scopes, signal, request } = this;
    const scope = scopes[0] as Scope;
    const { format } = described.endpoint;
    const estimate = estimateCall(described, scope.settings.outputAllowance);
    const call = new ModelCall(scopes, limitsToCharge(scopes), estimate);
    try {
      await call.reserve({ signal: () => signal ?? undefined });
    } catch (error) {
      if (error instanceof PriceError) return failureResponse(error);
      throw error;
    }

    let errorText: string | undefined;
    const sending = () =>
      call.send<Response>({
        signal,
        send: ({ cap, asksForUsage }) => {
          errorText = undefined;
          let body = described.body;
          if (cap) body = format.withCap?.(body, cap.tokens, cap.name, estimate.model) ?? body;
          if (asksForUsage) body = askingForUsage(body);
          return this.send(body === described.body ? undefined : body);
        },
        async errorOf(outcome) {
          if (!("reply" in outcome) || outcome.reply.status < 400) return undefined;
          errorText = await outcome.reply.text();
          return { status: outcome.reply.status, text: errorText };
        },
      });
    const response = call.refusals ? undefined : await runUnder(scope, sending, call);
    if (!response) return refusalResponse(refusalOf(call.refusals ?? []), format, request.header);
    if (response.ok && response.body) return this.meter(call, described, response);
    if (response.ok) call.end(undefined, "completed");
    else call.fail();
    return errorText === undefined ? response : withBody(response, errorText);
  }

  private meter(call: ModelCall, { endpoint }: CallRequest, response: Response): Response {
    const type = typeOf(response);
    const isHit = isCacheHit((name) => response.headers.get(name));
    if (isHit) call.finish(undefined);
    const meter = new Meter(type, { isDirect: true, format: endpoint.format });
    // LiteLLM says 0 where it has no price, or does not know it yet.
    meter.transcript.details.cost =
      dollars(response.headers.get("x-litellm-response-cost")) || undefined;
    let watcher: StreamWatcher<Uint8Array> =
      isHit || isMediaType(type)
        ? { chunk: () => undefined, end: (ending) => call.end(undefined, ending) }
        : call.watch(meter);
    const { unitsOfText } = endpoint;
    if (unitsOfText && !/json|event-stream/.test(type)) watcher = watchText(call, unitsOfText);
    const hasAsked = call.amendments.asksForUsage && !type.includes("json");
    const stream = this.relay(response, watcher, hasAsked ? usageRemover() : undefined);
    return withBody(
      response,
      isHit ? stream : Object.defineProperty(stream, CALL, { value: call }),
    );
  }

  private relay(
    { body }: Response,
    watcher: StreamWatcher<Uint8Array>,
    rewrite?: RelayOptions<Uint8Array>["rewrite"],
  ) {
    // Plain fetch would not fail a body when the client leaves, so handlers do not expect it to.
    const closesQuietly = () => this.options.clientSignal?.aborted === true;
    return relay(body as ReadableStream<Uint8Array>, watcher, {
      signal: this.signal,
      closesQuietly,
      rewrite,
    });
  }
}

/** Makes one `fetch`, and charges it to these scopes if it is a call to a model. */
export async function meterFetch(
  scopes: readonly Scope[],
  request: OutgoingRequest,
  options: FetchOptions,
): Promise<Response> {
  const metered = new MeteredRequest(scopes, request, options);
  const target = targetOf(request.method, request.address, request.header);
  if (!target) return metered.send();
  const { endpoint, provider, isUnique } = target;
  if (scopes.length === 0 && endpoint.kind !== "result" && (provider || isUnique)) warnOfNoBudget();
  if (limitsToCharge(scopes).length === 0) return metered.send();

  // An app gives its own `fetch` to a provider's client, so there a known path is proof enough.
  const isTrusted = provider || isUnique || (!options.isGlobal && endpoint.kind !== "unknown");
  if (endpoint.kind === "result") return isTrusted ? metered.fetchResult(target) : metered.send();
  const described = isTrusted && (await request.read(target));
  if (described && provider?.onlyStops?.(described.body)) return metered.send();
  return described && (provider || hasPrompt(described, isUnique))
    ? metered.hold(described)
    : metered.chargeAfterwards(target);
}
