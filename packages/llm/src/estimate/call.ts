import { isObject, type Json, text } from "../json";
import { MAX_OUTPUT, traitsOf } from "../providers";
import { type Endpoint, listOf, type RequestSettings } from "../providers/format";
import type { ModelTraits } from "../providers/provider";
import type { Details, Origin } from "../usage/usage";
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
const MOST_MODELS = 16;

/** A call to a provider, as it is about to be sent. */
export interface CallRequest extends Origin {
  endpoint: Endpoint;
  body: unknown;
  settings: RequestSettings;
  isMedia?: boolean;
  /** Whether a cap can be written into the body. */
  isChangeable: boolean;
}

/** What is known of a call before its response. */
export interface CallEstimate extends Origin {
  /** `other` is a call that generates no text, and `unknown` one that may be anything. */
  kind: "text" | "batch" | "other" | "unknown";
  inputTokens: number;
  /** Input that may come on top. It is reserved if it fits, and the call runs alone if it does not. */
  possibleInput: number;
  /** Input that is reserved if it fits, and otherwise forgotten. */
  likelyInput?: number;
  output: OutputRange;
  choices: number;
  writesCache?: boolean;
  /** Models that may serve it too. It is reserved for at the dearest. */
  otherModels?: string[];
  /** What its request says of its price, until its response says better. */
  details?: Details;
  operation?: string;
  isBackground?: boolean;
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
  const caps =
    call.kind === "batch" ? requestsOfBatch(body).map((each) => settingsInAnyFormat(each).cap) : [];
  if (caps.length > 0) {
    return outputRange(1, {
      wanted: caps.reduce((sum: number, each) => sum + (each ?? DEFAULT_OUTPUT), 0),
    });
  }
  const [useful, smallest] = [usefulOutput(reasons), settings.smallestCap ?? SMALLEST_CAP];
  if (call.kind === "other")
    return outputRange(choices, { wanted: endpoint.output ?? 0, useful, smallest: 0 });
  // Nothing tells the size of an unknown call, or of a batch that is in a file.
  if (call.kind !== "text")
    return outputRange(1, { wanted: DEFAULT_OUTPUT, enough: useful, useful, smallest: 1 });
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

/** What the most demanding of these models does. */
function traitsOfAny(models: (string | undefined)[]): ModelTraits {
  const all = models.map(traitsOf);
  const maxOutput = Math.max(...all.map((each) => each.maxOutput ?? Number.NaN)) || undefined;
  return { reasons: all.some(({ reasons }) => reasons) || undefined, maxOutput };
}

function kindOf({ endpoint: { kind }, body, model, settings }: CallRequest): CallEstimate["kind"] {
  if (kind === "fixed" || (kind === "text" && settings.isWarmUp)) return "other";
  if (kind === "text" || kind === "batch") return kind;
  const { messages, contents } = Object(body);
  return model && (messages ?? contents) ? "text" : "unknown";
}

/** What to reserve for a call, by its real body. A stream with no cap starts with `allowance`. */
export function estimateCall(request: CallRequest, allowance = DEFAULT_OUTPUT): CallEstimate {
  const { endpoint, body, settings, model, provider } = request;
  const { cap, streams, hasStoredInput, storedAnswers = 0 } = settings;
  const kind = kindOf(request);
  const otherModels = listOf(settings.otherModels).filter(text).slice(0, MOST_MODELS);
  const traits = otherModels.length > 0 ? traitsOfAny([model, ...otherModels]) : traitsOf(model);
  const hasFormat = endpoint.kind === "text" && isObject(body);
  const read = (hasFormat && endpoint.format.promptOf?.(body)) || body;
  const prompt = estimatePrompt(read);
  const stored = hasStoredInput || prompt.hasFiles ? Infinity : storedAnswers * DEFAULT_OUTPUT;
  const reasons = kind === "text" && (settings.reasons ?? traits.reasons);
  const isChangeable = hasFormat && request.isChangeable && !settings.isUncappable;
  const call = {
    kind: kind === "batch" && requestsOfBatch(body).length === 0 ? "unknown" : kind,
    model,
    provider,
    inputTokens: prompt.tokens - (kind === "other" ? prompt.framingTokens : 0),
    possibleInput: kind === "text" ? Math.min(stored, STORED_INPUT) : 0,
    writesCache: prompt.writesCache,
    otherModels,
    details: {
      serviceTier: kind === "batch" ? "batch" : text(settings.serviceTier),
      webSearches: settings.searches ? 1 : undefined,
      isMedia: request.isMedia,
      ...endpoint.unitsOf?.(body),
    },
    operation: endpoint.operation,
    isBackground: settings.isBackground,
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
