/** What a call's price may depend on, beside its tokens. */
export interface Details {
  /** In dollars, where the provider says what the call cost. */
  cost?: number;
  /** Such as `"flex"`, `"priority"` or `"batch"`. */
  serviceTier?: string;
  /** The searches that the provider ran, where its usage object does not say. */
  webSearches?: number;
  fileSearches?: number;
  /** Of audio that was transcribed. */
  seconds?: number;
  /** Of text that was spoken. */
  characters?: number;
  /** Of a document that was read. */
  pages?: number;
  /** That were asked for in one call. */
  images?: number;
  /** It makes or reads images, video or speech, so a rate for text does not fit it. */
  isMedia?: boolean;
}

export interface Usage extends Details {
  /** Everything on the prompt's side, cache reads and writes included. */
  inputTokens: number;
  /** Everything generated, reasoning included. */
  outputTokens: number;
  totalTokens: number;
  /** The part of the input that was read from the provider's cache. */
  cachedInputTokens?: number;
  /** The part of the input that was written to it. */
  cacheWriteTokens?: number;
  reasoningTokens?: number;
  model?: string;
  /** For `price`: the model that was asked for, where the response names another. */
  requestedModel?: string;
  /** Such as `"openai"` or `"anthropic"`. */
  provider?: string;
  /** The provider's own usage object, for what the counts leave out. Absent on a guess. */
  raw?: unknown;
}

/** Who served a call. */
export type Origin = Pick<Usage, "model" | "provider">;

/** What a provider's usage object says, not yet checked. */
export interface Counts {
  input?: number;
  output?: number;
  total?: unknown;
  cacheRead?: unknown;
  cacheWrite?: unknown;
  reasoning?: unknown;
  details?: Details;
}

export function count(value: unknown): number | undefined {
  return typeof value === "number" && value >= 0 && value < Infinity ? Math.ceil(value) : undefined;
}

/** Undefined if none of them is a count. */
export function sum(...values: unknown[]): number | undefined {
  let total: number | undefined;
  for (const value of values) {
    const each = count(value);
    if (each !== undefined) total = (total ?? 0) + each;
  }
  return total;
}

/** Some providers report cached tokens beside the prompt's, which shows when they are more. */
export function withCache(input: unknown, cached: unknown): number | undefined {
  return (count(cached) ?? 0) > (count(input) ?? 0) ? sum(input, cached) : count(input);
}

export function usageOf(inputTokens: number, outputTokens: number, origin?: Origin): Usage {
  const usage: Usage = { inputTokens, outputTokens, totalTokens: inputTokens + outputTokens };
  if (origin?.model) usage.model = origin.model;
  if (origin?.provider) usage.provider = origin.provider;
  return usage;
}

/** Adds to `target` the details that say something. */
export function withDetails<Target extends Details>(
  target: Target,
  details: Details | undefined,
): Target {
  for (const field in details) {
    const value = details[field as keyof Details];
    if (value || (value === 0 && field === "cost")) Object.assign(target, { [field]: value });
  }
  return target;
}

/** Undefined if the counts have neither input nor output. */
export function usageFromCounts(counts: Counts, origin: Origin): Usage | undefined {
  const { input, output } = counts;
  if (input === undefined && output === undefined) return undefined;
  const total = count(counts.total) ?? 0;
  const inputTokens = input ?? Math.max(total - (output ?? 0), 0);
  // Where the total is more than its parts, the rest is reasoning that was left out of them.
  const usage = usageOf(inputTokens, Math.max(output ?? 0, total - inputTokens), origin);
  if (count(counts.cacheRead)) usage.cachedInputTokens = count(counts.cacheRead);
  if (count(counts.cacheWrite)) usage.cacheWriteTokens = count(counts.cacheWrite);
  if (count(counts.reasoning)) usage.reasoningTokens = count(counts.reasoning);
  return withDetails(usage, counts.details);
}

/** The sum has the last model that is named. */
export function addUsage(a: Usage, b: Usage): Usage {
  const total = usageOf(a.inputTokens + b.inputTokens, a.outputTokens + b.outputTokens, {
    model: b.model ?? a.model,
    provider: b.provider ?? a.provider,
  });
  for (const field of [
    "cachedInputTokens",
    "cacheWriteTokens",
    "reasoningTokens",
    "webSearches",
  ] as const) {
    const both = sum(a[field], b[field]);
    if (both !== undefined) total[field] = both;
  }
  return total;
}
