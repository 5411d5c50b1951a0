import { MAX_AMOUNT } from "@lymit/sdk/engine";
import { choicesOf, estimateRequest, parseBody, type RequestEstimate } from "../estimate/request";
import type { Json } from "../json";
import { type Usage, usageOf } from "../usage/usage";

export const DEFAULT_OUTPUT_ALLOWANCE = 1024;
/** An allowance shrinks no further, since OpenAI refuses a smaller cap. */
const LEAST_OUTPUT = 16;

/** Turns tokens into a budget's own units, such as millionths of a dollar. */
export type Price = (usage: Usage) => number;

/** What one call to a model is expected to take. */
export interface Plan {
  inputTokens: number;
  outputTokens: number;
  /** The least output worth making the call for, on a nearly spent budget. */
  leastOutputTokens: number;
  /** How many answers the output is shared between. */
  choices: number;
  model: string | undefined;
  /** Set where the end user wrote the body. Its model may then shape the estimate, but no charge. */
  unvouched?: boolean;
  /** Whether the request asks for reasoning. */
  reasons: boolean;
}

function asksForReasoning(body: Json): boolean {
  const effort = body?.reasoning_effort ?? body?.reasoning?.effort;
  return (
    (typeof effort === "string" && effort !== "none") ||
    /enabled|adaptive/.test(typeof body?.thinking?.type === "string" ? body.thinking.type : "")
  );
}

/** For an estimate that the app itself vouches for, so its cap is the real worst case. */
export function planOf(
  { inputTokens, maxOutputTokens }: RequestEstimate,
  allowance: number,
  body?: Json,
): Plan {
  return {
    inputTokens,
    outputTokens: maxOutputTokens ?? allowance,
    leastOutputTokens: maxOutputTokens ?? Math.min(LEAST_OUTPUT, allowance),
    model: typeof body?.model === "string" ? body.model : undefined,
    choices: choicesOf(body),
    reasons: asksForReasoning(body),
  };
}

/** The model to charge for, where a response names none. */
export function knownModel({ model, unvouched }: Plan): string | undefined {
  return unvouched ? undefined : model;
}

export function planFor(body: unknown, allowance: number): Plan {
  const request = parseBody(body);
  return planOf(estimateRequest(request), allowance, request);
}

/** Undefined if `price` throws, or gives no number. */
export function priced(usage: Usage, price: Price | undefined): number | undefined {
  try {
    const units = price ? price(usage) : usage.totalTokens;
    if (typeof units !== "number" || !(units >= 0 && units < Infinity)) return undefined;
    // Or 0.07 × 100 would round up to 8.
    return Math.min(Math.ceil(Number(units.toPrecision(15))), MAX_AMOUNT);
  } catch {
    return undefined;
  }
}

/** What a plan costs with this much output. A price that fails counts tokens instead. */
export function costOf(
  { inputTokens, model }: Plan,
  outputTokens: number,
  price: Price | undefined,
): number {
  const usage = usageOf(inputTokens, outputTokens, model);
  return priced(usage, price) ?? Math.min(usage.totalTokens, MAX_AMOUNT);
}

/** The most of a plan's output that `units` pay for. */
export function affordableOutput(plan: Plan, units: number, price: Price | undefined): number {
  let [low, high] = [plan.leastOutputTokens, plan.outputTokens];
  if (costOf(plan, high, price) <= units) return high;
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (costOf(plan, middle, price) <= units) low = middle;
    else high = middle - 1;
  }
  return low;
}
