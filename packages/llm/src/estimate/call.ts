import { isObject, type Json, text } from "../json";
import type { Format, RequestSettings } from "../usage/providers/format";
import type { Origin } from "../usage/usage";
import { MAX_OUTPUT, traitsOf } from "./models";
import {
  DEFAULT_OUTPUT,
  type OutputRange,
  outputRange,
  REASONING_OUTPUT,
  SHARED_OUTPUT,
  SMALLEST_CAP,
  usefulOutput,
} from "./output-range";
import { estimatePrompt } from "./prompt";
import { choicesOf, settingsInAnyFormat } from "./request";

/** About a whole context window, for input that the provider holds or adds. */
export const STORED_INPUT = 200_000;
/** Few models that do not reason will write more than this. */
export const LONG_ANSWER = 16_384;
/** No model's maximum is above this, whatever cap a body names. */
const LARGEST_CAP = 400_000;

/** What a provider does at a path. */
export type Endpoint = { format: Format } & (
  | /** It generates text, and takes a cap. */ { kind: "text" }
  /** It bills its input, and up to `output` tokens for each result that no cap can limit. */
  | { kind: "fixed"; output: number }
  /** It queues many calls that generate text. */
  | { kind: "batch" }
  /** It gives the result of a background response or of a batch. */
  | { kind: "result"; id: string }
  /** It may or may not be billed. */
  | { kind: "unknown" }
);

/** A call to a provider, as it is about to be sent. */
export interface CallRequest extends Origin {
  endpoint: Endpoint;
  body: unknown;
  settings: RequestSettings;
  /** Whether a cap can be written into the body. */
  isChangeable: boolean;
}

/** What is known of a call before its response. */
export interface CallEstimate extends Origin {
  /** `other` is a call that generates no text, and `unknown` one that may not be billed at all. */
  kind: "text" | "batch" | "other" | "unknown";
  inputTokens: number;
  /** Input that may come on top. It is reserved if it fits, and the call runs alone if it does not. */
  possibleInput: number;
  /** Input that is reserved if it fits, and otherwise forgotten. */
  likelyInput?: number;
  output: OutputRange;
  choices: number;
  writesCache?: boolean;
  /** The app's own cap, for each choice. */
  cap?: number;
  /** The most that the call can generate as it stands, for each choice, if that is known. */
  maxOutput?: number;
  /** Undefined if that is not known. */
  reasons?: boolean;
  streams?: boolean;
  /** Whether all of its output is seen as it is generated. */
  isVisible?: boolean;
  isChangeable?: boolean;
  mustAskForUsage?: boolean;
  /** It comes from the end user's request, and not from a call. */
  isPresumed?: boolean;
  /** For such a call, the most that the handle's `maxOutputTokens` may be. */
  suggested?: number;
}

/** For a call that is known only once it is over. */
export function pastCall(kind: CallEstimate["kind"]): CallEstimate {
  return {
    kind,
    inputTokens: 0,
    possibleInput: 0,
    choices: 1,
    output: outputRange(1, { wanted: 0 }),
  };
}

/** Anthropic's and Gemini's batches list their requests in the body. */
export function requestsOfBatch(body: Json): Json[] {
  const requests = body?.requests ?? body?.batch?.inputConfig?.requests?.requests;
  return Array.isArray(requests) ? requests.map((each) => each?.params ?? each?.request) : [];
}

function outputOf(call: Omit<CallEstimate, "output">, request: CallRequest, allowance: number) {
  const { cap, maxOutput, choices, reasons } = call;
  const { endpoint, body, settings } = request;
  if (call.kind === "batch") {
    const caps = requestsOfBatch(body).map((each) => settingsInAnyFormat(each).cap);
    return outputRange(1, {
      wanted: caps.reduce((sum: number, each) => sum + (each ?? DEFAULT_OUTPUT), 0),
    });
  }
  const [useful, smallest] = [usefulOutput(reasons), settings.smallestCap ?? SMALLEST_CAP];
  if (call.kind !== "text")
    return outputRange(choices, {
      wanted: "output" in endpoint ? endpoint.output : 0,
      useful,
      smallest: 0,
    });
  // It is topped up as it goes, so a large cap need not be held from the start.
  if (call.isVisible) {
    const wanted = Math.min(maxOutput ?? Infinity, cap ? 2 * DEFAULT_OUTPUT : allowance);
    return outputRange(choices, { wanted, enough: SHARED_OUTPUT, useful, smallest });
  }
  const wanted = Math.min(maxOutput ?? MAX_OUTPUT, LARGEST_CAP);
  // Nothing can shorten it. With a cap, all of that must fit; with none, it may have to run alone.
  if (!call.isChangeable)
    return outputRange(choices, { wanted, useful, smallest: cap ? wanted : smallest });
  const enough = cap || reasons ? REASONING_OUTPUT : LONG_ANSWER;
  const shared = call.possibleInput > 0 ? 0 : reasons ? enough : SHARED_OUTPUT;
  return outputRange(choices, { wanted, enough, shared, useful, smallest });
}

function kindOf({ endpoint: { kind }, body }: CallRequest): CallEstimate["kind"] {
  if (kind === "fixed") return "other";
  if (kind === "text" || kind === "batch") return kind;
  const { model, messages, prompt, contents } = Object(body);
  return text(model) && (messages ?? prompt ?? contents) ? "text" : "unknown";
}

/** What to reserve for a call, by its real body. A stream with no cap starts with `allowance`. */
export function estimateCall(request: CallRequest, allowance = DEFAULT_OUTPUT): CallEstimate {
  const { endpoint, body, settings, model, provider } = request;
  const { cap, streams, hasStoredInput, storedAnswers = 0 } = settings;
  const kind = kindOf(request);
  const traits = traitsOf(model);
  const hasFormat = endpoint.kind === "text" && isObject(body);
  const read = (hasFormat && endpoint.format.promptOf?.(body)) || body;
  const prompt = estimatePrompt(kind === "unknown" ? undefined : read);
  const stored = hasStoredInput || prompt.hasFiles ? Infinity : storedAnswers * DEFAULT_OUTPUT;
  const reasons = kind === "text" && (settings.reasons ?? traits.reasons);
  const isChangeable = hasFormat && request.isChangeable;
  const call = {
    kind,
    model,
    provider,
    inputTokens: prompt.tokens - (kind === "other" ? prompt.framingTokens : 0),
    possibleInput: kind === "text" ? Math.min(stored, STORED_INPUT) : 0,
    writesCache: prompt.writesCache,
    cap,
    maxOutput: cap ? Math.min(cap, traits.maxOutput ?? cap) : traits.maxOutput,
    choices: choicesOf(settings),
    reasons,
    streams,
    isVisible: endpoint.kind === "text" && streams && !reasons,
    isChangeable,
    mustAskForUsage: isChangeable && streams && settings.omitsUsage,
  };
  return Object.assign(call, { output: outputOf(call, request, allowance) });
}
