import type { Json } from "../json";
import type { Counts, Details, Usage } from "../usage/usage";

/** What a provider does at a path. */
export interface Endpoint {
  /**
   * It generates `text` and takes a cap; bills its input and a `fixed` output; queues a `batch` of
   * calls; gives the `result` of a batch or a background call; or is `unknown` to Lymit.
   */
  kind: "text" | "fixed" | "batch" | "result" | "unknown";
  format: Format;
  /** The most tokens of each fixed result. */
  output?: number;
  /** What it is billed by, beside tokens, as far as its request tells. */
  unitsOf?(body: Json): Details;
  /** The same, by an answer in plain text, which has no usage. */
  unitsOfText?(answer: string, asked: Details): Details;
  /** OpenTelemetry's name for it, where that is not `chat`. */
  operation?: string;
  /** The provider's id for a result. */
  id?: string;
  /** The result is a file, for whose calls nothing has been charged yet. */
  isFile?: boolean;
  /** The result is JSON lines, whatever type it is served as. */
  isLines?: boolean;
}

export const EMBEDDINGS = { kind: "fixed", operation: "embeddings" } as const;
/** OpenAI's largest image is 6,240 tokens. */
export const IMAGES = { kind: "fixed", output: 6500, operation: "generate_content" } as const;

/** What a request's body asks for. Values are as they were written, and not yet checked. */
export interface RequestSettings {
  /** It always searches the web, which costs money even where the model does not. */
  searches?: boolean;
  /** The most output for each choice. */
  cap?: number;
  /** The lowest cap that the provider accepts for this request. */
  smallestCap?: number;
  choices?: unknown;
  /** Undefined leaves it to the model's default. */
  reasons?: boolean;
  streams?: boolean;
  /** It generates nothing, and only fills the provider's cache. */
  isWarmUp?: boolean;
  /** It is answered at once, and its result is fetched later. */
  isBackground?: boolean;
  /** It takes no cap. */
  isUncappable?: boolean;
  /** Models that may serve it in place of the one that it names, or beside it. */
  otherModels?: unknown;
  serviceTier?: unknown;
  /** A stream would not give its usage, as the request stands. */
  omitsUsage?: boolean;
  /** The provider adds input that the body does not show. */
  hasStoredInput?: boolean;
  /** How many earlier answers the body names, and does not repeat. */
  storedAnswers?: number;
}

/** What one event, or one whole response, in a provider's own envelope says. */
export interface Reading {
  /** Where its generated text is, at any depth. */
  output?: unknown;
  /** Running totals, in the provider's own terms. */
  usage?: unknown;
  /** The totals are a first guess, and count for nothing if no others follow. */
  opening?: boolean;
  /** Generation is over, so the totals are final. */
  finished?: boolean;
  failed?: boolean;
  /** The model is reasoning, and shows at most a summary of it. */
  hidden?: boolean;
  /** Another call to the model begins, and reads the prompt again. */
  step?: boolean;
  /** This format sends about one token in each event. */
  tokenByToken?: boolean;
  /** The provider goes on working after the connection ends, and is asked for the result by `id`. */
  background?: boolean;
  /** What else its price depends on. A field that is undefined or 0 says nothing. */
  details?: Details;
  /** Whole responses out of a batch's results. */
  batchResults?: unknown[];
  id?: unknown;
  model?: unknown;
}

/** An event to write, with its name where the framing has names. */
export interface StreamEvent {
  name?: string;
  data: Json;
}

/** Which of a format's names for the cap to write, where it has two. */
export type CapName = "usual" | "other";

/** One provider's API: its requests, its responses and its errors. Every input is untrusted. */
export interface Format {
  /** Who serves it, where the address does not say. */
  provider?: string;
  /** What each path does. The first that matches counts, and a result's has its id as a group. */
  endpoints?: [RegExp, Omit<Endpoint, "format">][];
  /** Those of them that no other service has. */
  uniquePaths?: RegExp;
  freePaths?: RegExp;
  readRequest?(body: Json, path: string, model?: string): RequestSettings;
  /** The parts of the body that the model reads, where that is not nearly all of it. */
  promptOf?(body: Json): unknown;
  /** A copy of the body that allows at most `cap` tokens for each choice. */
  withCap?(body: Json, cap: number, name: CapName, model?: string): Json;
  /** Undefined for JSON in another envelope, or in none. */
  readEvent(event: Record<string, Json>): Reading | undefined;
  /** Finds no counts in another format's usage object. */
  readCounts?(usage: Record<string, Json>): Counts;
  /** Gives what `lengthFinish` must know after this event. It does not change `state`. */
  track?(state: Json, event: Json): Json;
  /** The events with which the provider itself ends a stream that has reached its cap. */
  lengthFinish?(state: Json, usage: Usage): StreamEvent[];
  /** The fields of a 429's body from which this provider's clients read the message. */
  refusal?(message: string): Json;
}

/** The largest of these that is a cap at all. */
export function capOf(...values: unknown[]): number | undefined {
  let cap: number | undefined;
  for (const value of values) {
    if (typeof value === "number" && value >= 1) cap = Math.max(cap ?? 0, Math.ceil(value));
  }
  return cap;
}

/** Whether a reasoning effort turns reasoning on. Undefined if none is set. */
export function effortReasons(effort: unknown): boolean | undefined {
  return typeof effort === "string" && effort !== "provider-default"
    ? effort !== "none"
    : undefined;
}

/** Whether the value is a list, and any of its items passes the test. */
export function someItem(list: unknown, test: (item: Json) => unknown): boolean {
  return Array.isArray(list) && list.some((item) => item && test(item));
}

/** An event that is named for its own type. */
export function named(data: Json): StreamEvent {
  return { name: data.type, data };
}

const LEAST_THINKING = 1024;
/** A cap must leave room for the least thinking, and for an answer after it. */
export const SMALLEST_THINKING_CAP = LEAST_THINKING + 256;

/** A thinking budget must stay below the cap, and leaves a quarter of it for the answer. */
export function thinkingWithin(budget: number, cap: number): number {
  return Math.min(budget, Math.max(Math.floor(0.75 * cap), LEAST_THINKING));
}

export const listOf = (value: unknown): Json[] => (Array.isArray(value) ? value : []);
