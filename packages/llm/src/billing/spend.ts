import type { Measurement } from "../usage/meter";
import { type Usage, usageOf } from "../usage/usage";
import { knownModel, type Plan } from "./plan";

/**
 * Why a call was charged what it was: its final `usage`, its prompt and the output `counted` as
 * it passed, the whole `reservation`, or nothing after an `error`.
 */
export type Reason = "usage" | "counted" | "reservation" | "error";

export interface Spend {
  reason: Reason;
  /** Under `reservation`, the least that is known to have been spent. */
  usage?: Usage;
}

/** It came to its own end, the client `left`, or it `broke`. */
export type Ending = "whole" | "left" | "broke";

const HIDES_REASONING =
  /(^|[/-])(o\d|gpt-[5-9](?!.*chat)|gemini-(2\.5|[3-9])|grok-(3-mini|[4-9])|codex)/;
const NEVER_REASONS = /(^|\/)(chat)?gpt-[34]/;

/** What a response cost, by how it ended. `ok` is false for an error status or an exception. */
export function spendOf(
  plan: Plan,
  measurement: Measurement | undefined,
  ok: boolean,
  ending: Ending,
): Spend {
  if (measurement?.usage && !measurement.doubtful) {
    const { model = knownModel(plan) } = measurement.usage;
    return { reason: "usage", usage: model ? { ...measurement.usage, model } : measurement.usage };
  }
  const transcript = measurement?.transcript;
  const seen = transcript?.outputSeen ?? 0;
  const failed = !ok || (transcript?.failed === true && measurement?.countable === true);
  if (failed && seen === 0 && !transcript?.hidden) return { reason: "error" };
  if (!transcript?.recognised) return { reason: "reservation" };

  const { model = knownModel(plan) ?? "" } = transcript;
  const provisional = measurement?.doubtful ? undefined : transcript.reported;
  const input = provisional?.inputTokens ?? plan.inputTokens * Math.max(transcript.steps, 1);
  const usage = usageOf(input, Math.max(seen, provisional?.outputTokens ?? 0), model);
  // A model that has shown nothing yet may be thinking, and a whole answer with no text is in a form that we cannot read.
  const silent = seen === 0 && (ending === "whole" || !NEVER_REASONS.test(model));
  const reasons =
    transcript.hidden || plan.reasons || HIDES_REASONING.test(model || (plan.model ?? ""));
  const hidden = silent || (reasons && provisional?.reasoningTokens === undefined);
  return { reason: hidden || !measurement?.countable ? "reservation" : "counted", usage };
}
