import type { Result } from "@lymit/sdk";
import { usd } from "@lymit/sdk";

/** What each plan may spend in a month. Free is tiny, so that a few messages reach its end. */
export const PLANS = { free: usd(0.02), pro: usd(20), team: usd(60) };
export type Plan = keyof typeof PLANS;

export const CREDIT_PACK = usd(5);

/** Lymit wants room for 256 tokens of answer. This pays the cheaper model for those and a short prompt. */
export const LEAST_ANSWER = usd(0.0002);

/** Past this share of the month's allowance, a user with no credit gets the cheaper model. */
export const SAVE_FROM = 0.8;

/** What open reservations hold is not spent yet, so it counts as left. */
export function modelFor({
  limit,
  remaining,
  held = 0,
}: Pick<Result, "limit" | "remaining" | "held">) {
  return remaining + held > (1 - SAVE_FROM) * limit ? "gpt-4o" : "gpt-4o-mini";
}
