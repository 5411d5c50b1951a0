import { inBackground } from "@lymit/sdk/internal";
import { type Ending, NOTHING } from "../budget/cost";
import { ModelCall } from "../budget/model-call";
import type { StreamWatcher } from "../budget/relay";
import { concatBytes, decoding } from "../encoding";
import { estimateCall, pastCall, STORED_INPUT } from "../estimate/call";
import { describeCall, isCacheHit, type Target } from "../estimate/endpoints";
import { parseBody } from "../json";
import { isFirstTime, limitsToCharge, shared } from "../scope/context";
import type { Scope } from "../scope/scope";
import type { Measurement } from "../usage/measurement";
import { Meter } from "../usage/meter";

const BYTES_PER_TOKEN = 4;
/** An app that reports a call does so within this many ms of its end. */
const TIME_TO_REPORT = 50;
/** A request that has counts or an answer of its own is saving them, and may be answered with a copy. */
const HAS_COUNTS = /"(prompt|input|total)_?token(s|Count)"/i;
const HAS_ANSWER = /"(choices|candidates)"/;

const decoder = new TextDecoder();

/** A request that Lymit leaves alone, and charges afterwards if it was a call to a model. */
export class UnseenCall {
  /** The request's body, where it is known. Otherwise its size may be. */
  readonly sent: Uint8Array[] = [];
  size = 0;
  watcher: StreamWatcher<Uint8Array> | undefined;
  readonly call: ModelCall;
  private hasEnded = false;

  constructor(
    scopes: readonly Scope[],
    private readonly target: Target,
  ) {
    const estimate = pastCall(target.endpoint.kind === "text" ? "text" : "other");
    this.call = new ModelCall(scopes, limitsToCharge(scopes), estimate, "unseen");
    this.call.reach("sending");
  }

  respond(status: number, header: (name: string) => unknown): void {
    const { call, target } = this;
    if (status < 200) return;
    if (status >= 300) return call.finish(this.isProven ? NOTHING : undefined);
    if (isCacheHit(header)) return call.finish(undefined);
    const source = { isDirect: true, format: target.endpoint.format };
    const meter = new Meter(String(header("content-type") ?? ""), source);
    const watcher = call.watch(meter, (measurement, ending) => this.settle(ending, measurement));
    this.watcher = decoding(watcher, header("content-encoding"));
    call.reach("answering");
  }

  /** `isUnreached` is whether it failed before the provider could have begun. */
  end(ending: Ending, isUnreached = false): void {
    if (this.hasEnded || this.call.stage === "ended") return;
    this.hasEnded = true;
    if (this.watcher) this.watcher.end(ending);
    else if (isUnreached) this.call.finish(undefined);
    else this.settle(ending);
  }

  private get isProven(): boolean {
    return this.target.provider !== undefined || this.target.isUnique;
  }

  private settle(ending: Ending, measurement?: Measurement): void {
    const { call, target, sent } = this;
    const { transcript, usage } = measurement ?? {};
    const body = sent.length > 0 ? decoder.decode(concatBytes(sent.splice(0))) : undefined;
    const isInFormat = transcript?.recognised && transcript.format === target.endpoint.format;
    const isAnswer = isInFormat
      ? transcript.reported || (transcript.model && !HAS_ANSWER.test(body ?? ""))
      : body !== undefined && usage;
    if (!this.isProven && (!isAnswer || HAS_COUNTS.test(body ?? ""))) return call.finish(undefined);
    call.estimate = estimateCall(describeCall(target, parseBody(body), () => undefined));
    call.estimate.inputTokens ||= Math.min(Math.ceil(this.size / BYTES_PER_TOKEN), STORED_INPUT);
    call.allowance = call.estimate.output.wanted;
    call.end(measurement, ending);
    // Without `register`, this is how a route that passes a response on is meant to be charged.
    if (call.cost && (call.isGuess || shared().keepFetchWrapped))
      warnUnlessReported(call, target.url);
  }
}

function warnUnlessReported(call: ModelCall, { host }: URL): void {
  const wasGuess = call.isGuess;
  function warn(): void {
    if (call.reportedTokens || call.isGuess !== wasGuess || !isFirstTime("unseen call")) return;
    console.warn(
      `[lymit] A model call to ${host} did not go through Lymit, so it was charged afterwards and could not be held to its budget. After import "@lymit/llm/register", have its client use fetch: { adapter: "fetch" } for axios, or { requestHandler: new FetchHttpHandler() } for the AWS SDK. For a host of your own, call addProvider().`,
    );
  }
  inBackground(setTimeout(warn, TIME_TO_REPORT));
}
