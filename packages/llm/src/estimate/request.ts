import { MAX_AMOUNT } from "@lymit/sdk/internal";
import { isObject, parseBody } from "../json";
import { FORMATS } from "../providers";
import { capOf, type RequestSettings } from "../providers/format";
import { estimatePrompt } from "./prompt";

export interface RequestEstimate {
  inputTokens: number;
  /** The body's own cap on output, times its number of choices. */
  maxOutputTokens?: number;
}

export interface EstimateOptions {
  /** What each image, audio clip or file counts for. Default 1,600. */
  mediaTokens?: number;
}

export function choicesOf({ choices }: RequestSettings): number {
  return Math.min(capOf(choices) ?? 1, MAX_AMOUNT);
}

/** What a body in no known format asks for, by any format's names. */
export function settingsInAnyFormat(body: unknown): RequestSettings {
  const settings: RequestSettings = {};
  if (!isObject(body)) return settings;
  for (const format of FORMATS) {
    const found = format.readRequest?.(body, "");
    settings.cap = capOf(settings.cap, found?.cap);
    settings.choices ??= found?.choices;
    settings.reasons ??= found?.reasons;
  }
  return settings;
}

/**
 * Estimates the tokens of a request in any provider's format, or in your own. All of its text
 * counts, wherever it is. It never throws: what is not JSON counts as text.
 *
 * @example
 * estimateRequest({ messages: [{ role: "user", content: "Hello" }], max_tokens: 500 });
 */
export function estimateRequest(body: unknown, options: EstimateOptions = {}): RequestEstimate {
  const request = parseBody(body);
  const inputTokens = estimatePrompt(request, options.mediaTokens).tokens;
  const settings = settingsInAnyFormat(request);
  if (settings.cap === undefined) return { inputTokens };
  return { inputTokens, maxOutputTokens: Math.min(settings.cap * choicesOf(settings), MAX_AMOUNT) };
}
