import { type Json, text } from "../json";
import { MAX_OUTPUT, traitsOf } from "../providers";
import { type CallEstimate, LONG_ANSWER, pastCall } from "./call";
import {
  DEFAULT_OUTPUT,
  outputRange,
  REASONING_OUTPUT,
  SHARED_OUTPUT,
  SMALLEST_CAP,
  usefulOutput,
} from "./output-range";
import { estimatePrompt } from "./prompt";
import { choicesOf, type RequestEstimate, settingsInAnyFormat } from "./request";

/**
 * The call that a request is presumed to make, from the end user's body if that was read. `given`
 * is what the app's `estimate` returned: a total, or its two parts.
 */
export function presumeCall(
  body: Json,
  outputAllowance: number | undefined,
  given?: number | RequestEstimate,
): CallEstimate {
  const settings = settingsInAnyFormat(body);
  const model = text(body?.model);
  // The handler may call another model, so the body can say only that there is more to allow for.
  const reasons = (settings.reasons ?? traitsOf(model).reasons) || undefined;
  const choices = choicesOf(settings);
  const { inputTokens, maxOutputTokens } = partsOf(body, given);
  const allowance = outputAllowance ?? (reasons ? REASONING_OUTPUT : DEFAULT_OUTPUT);
  const cap = given === undefined ? settings.cap : undefined;
  const most = Math.floor(Math.max(MAX_OUTPUT, allowance) / choices);
  const output =
    maxOutputTokens === undefined
      ? outputRange(choices, {
          wanted: Math.max(Math.min(Math.max(allowance, cap ?? 0), most), 1),
          enough: outputAllowance ?? (reasons ? REASONING_OUTPUT : SHARED_OUTPUT),
          // With no body to go by, it is the call that decides whether too little is left.
          useful: Math.min(body === undefined ? 0 : usefulOutput(reasons), cap ?? Infinity),
          smallest: Math.min(SMALLEST_CAP, cap ?? Infinity),
        })
      : outputRange(1, { wanted: maxOutputTokens });
  // The handler may call any model, so one that the body names must not raise this past what all take.
  const usual = Math.max(Math.min(cap ?? 0, LONG_ANSWER), DEFAULT_OUTPUT);
  const suggested = maxOutputTokens ?? outputAllowance ?? usual;
  const call = { inputTokens, model, reasons, choices, output, suggested, isPresumed: true };
  return Object.assign(pastCall("text"), call);
}

/** The cap for a handler to pass to a call that Lymit cannot see, given the output that is reserved. */
export function suggestedCap({
  estimate,
  allowance,
}: {
  estimate: CallEstimate;
  allowance: number;
}) {
  const forEachChoice = Math.max(Math.floor(allowance / estimate.choices), Math.min(allowance, 1));
  return Math.min(forEachChoice, estimate.suggested ?? Infinity);
}

function partsOf(body: unknown, given: number | RequestEstimate | undefined): RequestEstimate {
  if (typeof given === "object") return given;
  const inputTokens = Math.min(estimatePrompt(body).tokens, given ?? Infinity);
  return { inputTokens, maxOutputTokens: given && given - inputTokens };
}
