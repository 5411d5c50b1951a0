import type { CallEstimate } from "../estimate/call";
import { MAX_OUTPUT, traitsOf } from "../providers";
import type { Measurement } from "../usage/measurement";
import { type Usage, usageOf, withDetails } from "../usage/usage";

/**
 * Why a call was charged what it was: its final `usage`, its prompt and the output `counted` as
 * it passed, its whole `reservation`, or nothing after an `error`.
 */
export type Reason = "usage" | "counted" | "reservation" | "error";

/**
 * A body came to its own end, broke, or was stopped by its reader or by Lymit. It is `unread` if
 * its reader had fallen so far behind that Lymit was no longer seeing what the model wrote.
 */
export type Ending = "completed" | "errored" | "aborted" | "unread";

/** What a model call used, as far as is known. */
export interface Cost {
  reason: Reason;
  usage: Usage;
  /** The provider's id for the response. */
  responseId?: string;
  /** The provider is still working on it. */
  isBackground?: boolean;
  /** What a fee costs in each budget's own units. */
  fee?: number;
}

export const NOTHING: Cost = { reason: "error", usage: usageOf(0, 0) };

/** What hidden output is charged at. Few models generate faster. */
const HIDDEN_TOKENS_A_SECOND = 200;

/** How a call went, apart from what its response showed. */
export interface Run {
  ending: Ending;
  /** In ms. */
  duration: number;
  /** The output that was reserved. */
  allowance: number;
}

/** `measurement` is undefined if no response came, or none can be read. */
export function costOf(call: CallEstimate, run: Run, measurement?: Measurement): Cost {
  const transcript = measurement?.transcript;
  const responseId = transcript?.id;
  const origin = {
    // The end user names a presumed call's model, and must not choose its price.
    model: transcript?.model ?? (call.isPresumed ? undefined : call.model),
    provider: call.provider ?? transcript?.format?.provider,
  };
  // A background call may give what it has used so far.
  const exact = call.isBackground && !transcript?.finished ? undefined : measurement?.usage;
  if (exact) {
    Object.assign(exact, usageOf(exact.inputTokens, exact.outputTokens, origin));
    return {
      reason: "usage",
      usage: Object.assign(withDetails({}, call.details), exact),
      responseId,
    };
  }
  if (transcript?.failed && transcript.outputTokens === 0 && !transcript.hidden) return NOTHING;
  if (
    !transcript?.failed &&
    (call.kind === "batch" || call.isBackground || transcript?.background)
  ) {
    const usage = withDetails(usageOf(call.inputTokens, run.allowance, call), call.details);
    // Without an id, no result can be matched with it, so the reservation stands.
    return { reason: "reservation", usage, responseId, isBackground: responseId !== undefined };
  }
  const running = measurement?.isDoubtful ? undefined : transcript?.reported;
  const input = running?.inputTokens ?? call.inputTokens * (transcript?.steps || 1);
  // What a call that writes no text sends back is data, and not output to count.
  const isData = call.kind !== "text" && run.ending === "completed";
  const output = isData ? 0 : guessOutput(call, run, measurement, running);
  const { raw: _, ...usage } = { ...running, ...usageOf(input, output, origin) };
  return {
    reason: "counted",
    usage: withDetails(withDetails(usage, call.details), transcript?.details),
    responseId,
  };
}

function guessOutput(call: CallEstimate, run: Run, measurement?: Measurement, running?: Usage) {
  const transcript = measurement?.transcript;
  const generated = transcript?.outputTokens ?? 0;
  // Beside a provider's own output, events that we do not know are its notes and not more text.
  const foreign = transcript?.source.isDirect && generated > 0 ? 0 : transcript?.foreignTokens;
  const seen = generated + Math.min(Math.round(foreign ?? 0), MAX_OUTPUT);
  const known = Math.max(seen, running?.outputTokens ?? 0);
  const byTime = Math.round((HIDDEN_TOKENS_A_SECOND * run.duration) / 1000);
  if (run.ending === "unread")
    return Math.max(known, Math.min(byTime, call.choices * (call.maxOutput ?? MAX_OUTPUT)));

  const reasons = transcript?.hidden || (call.reasons ?? traitsOf(transcript?.model).reasons);
  // A call that has shown nothing may be thinking, or writing an answer that it sends whole.
  const showsAll = reasons === false && (call.isVisible || transcript?.recognised);
  const isSilent = seen === 0 && run.ending !== "completed" && !showsAll;
  const isHidden = isSilent || (reasons && running?.reasoningTokens === undefined);
  return Math.max(known, isHidden ? Math.min(known + byTime, run.allowance) : 0);
}
