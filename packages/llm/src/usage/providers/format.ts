import type { Json } from "../../json";
import type { Counts, Usage } from "../usage";

/** What a request's body asks for. Values are as they were written, and not yet checked. */
export interface RequestSettings {
  /** The most output for each choice. */
  cap?: number;
  /** The lowest cap that the provider accepts for this request. */
  smallestCap?: number;
  choices?: unknown;
  /** Undefined leaves it to the model's default. */
  reasons?: boolean;
  streams?: boolean;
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
  /** How many billed web searches the response has made in all. */
  webSearches?: number;
  /** One whole response out of a batch's results. */
  batchResult?: unknown;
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
  /** The paths that generate text in this format. */
  paths?: RegExp;
  readRequest?(body: Json, path: string): RequestSettings;
  /** The parts of the body that the model reads, where that is not nearly all of it. */
  promptOf?(body: Json): unknown;
  /** A copy of the body that allows at most `cap` tokens for each choice. */
  withCap?(body: Json, cap: number, name: CapName): Json;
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
