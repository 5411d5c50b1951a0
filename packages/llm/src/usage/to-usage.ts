import { isObject, type Json, text } from "../json";
import { FORMATS } from "../providers";
import { statedCost } from "../providers/gateways";
import { type Counts, count, type Origin, type Usage, usageFromCounts, withDetails } from "./usage";
import { usageWithin } from "./usage-within";

/** An object that gives one figure, as for embeddings, is all input. */
function readTotal(usage: Json): Counts {
  const total = usage.total_tokens ?? usage.totalTokens ?? usage.totalTokenCount ?? usage.tokens;
  return { input: count(total) };
}

/** Reads a usage object in any provider's terms. */
export function readCounts(raw: unknown, origin: Origin): Usage | undefined {
  if (!isObject(raw)) return undefined;
  let usage: Usage | undefined;
  for (const format of FORMATS)
    usage ??= format.readCounts && usageFromCounts(format.readCounts(raw), origin);
  usage ??= usageFromCounts(readTotal(raw), origin);
  // The AI SDK carries the provider's own object inside its own.
  if (usage) usage.raw = raw.raw ?? raw;
  return usage && withDetails(usage, { cost: statedCost(usage.raw) });
}

/** The AI SDK 5 leaves Anthropic's and Bedrock's cache out of the input, and its writes out of the usage. */
function withCacheOfAiSdk5(usage: Usage, raw: Json, metadata: Json): Usage {
  const { anthropic, bedrock } = metadata;
  if (!(anthropic || bedrock) || raw.inputTokenDetails || isObject(raw.inputTokens)) return usage;
  const written = anthropic?.cacheCreationInputTokens ?? bedrock?.usage?.cacheWriteInputTokens;
  const cacheWrite = count(written) ?? 0;
  const cacheRead = usage.cachedInputTokens ?? 0;
  const input = (count(raw.inputTokens) ?? usage.inputTokens) + cacheRead + cacheWrite;
  const counts = { input, output: usage.outputTokens, cacheRead, cacheWrite };
  return { ...usage, ...usageFromCounts(counts, usage) };
}

function originOf(value: Json): Origin {
  const { model, modelVersion, response, response_metadata: langChain, providerMetadata } = value;
  const provider =
    text(model?.provider)?.split(".")[0] ??
    text(value.provider) ??
    text(langChain?.model_provider) ??
    (isObject(providerMetadata) ? Object.keys(providerMetadata)[0] : undefined);
  return {
    model: text(
      response?.modelId ?? model ?? modelVersion ?? langChain?.model_name ?? langChain?.model,
    ),
    provider: provider ?? FORMATS.find((format) => format.readEvent(value))?.provider,
  };
}

/** Any provider's, the Vercel AI SDK's or LangChain's usage object, or what holds one. */
export function toUsage(value: unknown): Usage | undefined {
  if (!isObject(value)) return undefined;
  const origin = originOf(value);
  const inner = usageWithin(value);
  const usage = readCounts(inner, origin);
  if (!usage) return readCounts(value, origin);
  withDetails(usage, FORMATS.find((format) => format.readEvent(value))?.readEvent(value)?.details);
  const { providerMetadata } = value;
  return isObject(providerMetadata) ? withCacheOfAiSdk5(usage, inner, providerMetadata) : usage;
}
