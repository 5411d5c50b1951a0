import { isObject, type Json } from "../json";

export interface Usage {
  /** Everything on the prompt's side, cached tokens included. */
  inputTokens: number;
  /** Everything generated, reasoning included. */
  outputTokens: number;
  totalTokens: number;
  cachedInputTokens?: number;
  reasoningTokens?: number;
  model?: string;
}

interface Counts {
  input?: number;
  output?: number;
  total?: number;
  cached?: number;
  reasoning?: number;
}

function count(value: unknown): number | undefined {
  return typeof value === "number" && value >= 0 && value < Infinity ? Math.ceil(value) : undefined;
}

/** Undefined if none of them is a count. */
function sum(...values: unknown[]): number | undefined {
  const counts = values.map(count).filter((value) => value !== undefined);
  return counts.length > 0 ? counts.reduce((a, b) => a + b) : undefined;
}

/** Some providers report cached tokens beside the prompt's, which shows when they are more. */
function withCache(input: unknown, cached: unknown): number | undefined {
  return (count(cached) ?? 0) > (count(input) ?? 0) ? sum(input, cached) : count(input);
}

/** Anthropic's top level leaves out compaction and advisor passes, except after a fallback. */
function passesOf(usage: Json): Json[] {
  const passes: Json[] = Array.isArray(usage.iterations)
    ? usage.iterations.slice(0, 1000).filter(isObject)
    : [];
  return passes.length === 0 || passes.some(({ type }) => type === "fallback_message")
    ? [usage]
    : passes;
}

/** Each reads one family of usage objects, and finds nothing in the others. */
const DIALECTS: ((usage: Json) => Counts)[] = [
  // OpenAI chat and embeddings, and all that imitates them.
  (usage) => {
    const cached = usage.prompt_tokens_details?.cached_tokens ?? usage.prompt_cache_hit_tokens;
    return {
      input: withCache(usage.prompt_tokens, cached),
      output: count(usage.completion_tokens),
      total: usage.total_tokens,
      cached,
      reasoning: usage.completion_tokens_details?.reasoning_tokens,
    };
  },
  // Anthropic, OpenAI Responses and LangChain. Only Anthropic has the two cache fields.
  (usage) => {
    const passes = passesOf(usage);
    const cacheRead = sum(...passes.map((pass) => pass.cache_read_input_tokens));
    return {
      input: sum(
        cacheRead,
        ...passes.flatMap((pass) => [pass.input_tokens, pass.cache_creation_input_tokens]),
      ),
      output: sum(...passes.map((pass) => pass.output_tokens)),
      total: usage.total_tokens,
      cached:
        cacheRead ??
        usage.input_tokens_details?.cached_tokens ??
        usage.input_token_details?.cache_read,
      reasoning:
        usage.output_tokens_details?.reasoning_tokens ??
        usage.output_tokens_details?.thinking_tokens ??
        usage.output_token_details?.reasoning,
    };
  },
  // The Vercel AI SDK from version 5, and Bedrock. Only Bedrock has the two cache fields.
  (usage) => ({
    input: sum(
      withCache(usage.inputTokens, usage.cachedInputTokens),
      usage.cacheReadInputTokens,
      usage.cacheWriteInputTokens,
    ),
    output: count(usage.outputTokens),
    total: usage.totalTokens,
    cached:
      usage.cacheReadInputTokens ??
      usage.inputTokenDetails?.cacheReadTokens ??
      usage.cachedInputTokens,
    reasoning: usage.outputTokenDetails?.reasoningTokens ?? usage.reasoningTokens,
  }),
  // The Vercel AI SDK 4, and LangChain's tokenUsage.
  (usage) => ({
    input: count(usage.promptTokens),
    output: count(usage.completionTokens),
    total: usage.totalTokens,
  }),
  // Gemini.
  (usage) => ({
    input: sum(usage.promptTokenCount, usage.toolUsePromptTokenCount),
    output: sum(usage.candidatesTokenCount, usage.thoughtsTokenCount),
    total: usage.totalTokenCount,
    cached: usage.cachedContentTokenCount,
    reasoning: usage.thoughtsTokenCount,
  }),
  // Gemini's Interactions API.
  (usage) => ({
    input: sum(usage.total_input_tokens, usage.total_tool_use_tokens),
    output: sum(usage.total_output_tokens, usage.total_thought_tokens),
    total: usage.total_tokens,
    cached: usage.total_cached_tokens,
    reasoning: usage.total_thought_tokens,
  }),
  // Cohere.
  (usage) => {
    const tokens = usage.tokens ?? usage.billed_units;
    return {
      input: count(tokens?.input_tokens),
      output: count(tokens?.output_tokens),
      cached: usage.cached_tokens,
    };
  },
  // Ollama.
  (usage) => ({ input: count(usage.prompt_eval_count), output: count(usage.eval_count) }),
  // A total alone.
  (usage) => ({ input: count(usage.total_tokens ?? usage.totalTokens ?? usage.totalTokenCount) }),
];

export function usageOf(inputTokens: number, outputTokens: number, model?: string): Usage {
  const usage = { inputTokens, outputTokens, totalTokens: inputTokens + outputTokens };
  return model ? { ...usage, model } : usage;
}

function readCounts(raw: Json, model: string | undefined): Usage | undefined {
  for (const dialect of DIALECTS) {
    const { input, output, total, cached, reasoning } = dialect(raw);
    if (input === undefined && output === undefined) continue;
    // Where the total is more than its parts, the rest is reasoning that was left out of them.
    const inputTokens = input ?? Math.max((count(total) ?? 0) - (output ?? 0), 0);
    const usage = usageOf(
      inputTokens,
      Math.max(output ?? 0, (count(total) ?? 0) - inputTokens),
      model,
    );
    if (count(cached)) usage.cachedInputTokens = count(cached);
    if (count(reasoning)) usage.reasoningTokens = count(reasoning);
    return usage;
  }
  return undefined;
}

/** The usage object inside a provider's response, an AI SDK result or a LangChain message. */
export function usageWithin(value: Json): unknown {
  return (
    value?.totalUsage ??
    value?.usage ??
    value?.usageMetadata ??
    value?.usage_metadata ??
    value?.tokenUsage ??
    value?.meta
  );
}

/** Any provider's, the Vercel AI SDK's or LangChain's usage object, or what holds one. */
export function toUsage(value: unknown, knownModel?: string): Usage | undefined {
  if (!isObject(value)) return undefined;
  const named = value.model ?? value.modelVersion ?? value.response_metadata?.model_name;
  const model = typeof named === "string" ? named : knownModel;
  const inner = usageWithin(value);
  return (isObject(inner) ? readCounts(inner, model) : undefined) ?? readCounts(value, model);
}

export function addUsage(a: Usage, b: Usage): Usage {
  const total = usageOf(
    a.inputTokens + b.inputTokens,
    a.outputTokens + b.outputTokens,
    b.model ?? a.model,
  );
  for (const field of ["cachedInputTokens", "reasoningTokens"] as const) {
    const both = sum(a[field], b[field]);
    if (both !== undefined) total[field] = both;
  }
  return total;
}
