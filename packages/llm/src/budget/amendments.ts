import { DEFAULT_OUTPUT } from "../estimate/output-range";
import type { CapName } from "../providers/format";

/** The most output for each choice. */
interface Cap {
  tokens: number;
  name: CapName;
}

/** What Lymit writes into a request. */
export interface Amendments {
  cap?: Cap;
  asksForUsage?: boolean;
}

/** A provider's answer with an error's status. */
export interface ProviderError {
  status: number;
  text: string;
}

const ABOUT_CAP =
  /max.{0,12}tokens|maximum.{0,20}(tokens|context)|context.(length|window)|num_predict/i;
const ABOUT_NAME =
  /unsupported|not supported|unknown|unrecogni[sz]ed|not permitted|extra_forbidden/i;
/** How OpenAI, Anthropic, Groq, Bedrock and DeepSeek name a model's maximum. */
const MAXIMUM = /(?:at most|\d > |less than or equal to `?|model limit of|\[1,) ?(\d{3,7})\b(?! -)/;

function numberAfter(word: string, text: string): number {
  return Number(new RegExp(`${word}:? (\\d+)`).exec(text)?.[1] ?? 0);
}

/** OpenAI counts a cap against the account's tokens a minute, though it may never be used. */
function capWithinRate({ tokens, name }: Cap, text: string): Cap | undefined {
  const room = numberAfter("Limit", text) - numberAfter("Used", text);
  const excess = numberAfter("Requested", text) - room;
  const smaller = excess > 0 ? tokens - excess : Math.floor(tokens / 4);
  const floor = Math.min(DEFAULT_OUTPUT, tokens);
  return floor < tokens ? { tokens: Math.max(smaller, floor), name } : undefined;
}

/**
 * How to send a call again after the provider has refused it. Undefined if Lymit is not why. An
 * amendment with no cap is for a caller who has reserved the worst case, and `orElse` for one who cannot.
 */
export function retryAfterRefusal(
  { cap, asksForUsage }: Amendments,
  { status, text }: ProviderError,
  call: { isVisible?: boolean },
): (Amendments & { orElse?: Cap }) | undefined {
  const isInvalid = status !== 429 && status < 500;
  // Not every provider says which field it does not know.
  const isUnexplained = (status === 400 || status === 422) && !(cap && ABOUT_CAP.test(text));
  if (asksForUsage && isUnexplained) return { cap };
  if (!cap) return undefined;
  if ((status === 429 || status === 413) && /tokens per min|TPM/i.test(text)) {
    const smaller = call.isVisible ? undefined : capWithinRate(cap, text);
    return smaller || call.isVisible ? { asksForUsage, cap: smaller } : undefined;
  }
  if (!isInvalid || !ABOUT_CAP.test(text)) return undefined;
  if (ABOUT_NAME.test(text))
    return { asksForUsage, cap: cap.name === "usual" ? { ...cap, name: "other" } : undefined };
  const tokens = Number(MAXIMUM.exec(text)?.[1]);
  if (tokens < cap.tokens) return { asksForUsage, cap: { ...cap, tokens } };
  // It may be too large for the model's context, whose size the error does not give in any one way.
  const smaller = Math.min(Math.floor(cap.tokens / 2), DEFAULT_OUTPUT);
  return {
    asksForUsage,
    orElse: smaller >= DEFAULT_OUTPUT / 4 ? { ...cap, tokens: smaller } : undefined,
  };
}
