import { LymitError } from "@lymit/sdk";
import type { Cost } from "../budget/cost";
import type { ModelCall } from "../budget/model-call";
import { type Json, parseBody, text } from "../json";
import { toUsage } from "../usage/to-usage";
import { addUsage, count, type Usage, usageOf } from "../usage/usage";
import { usageWithin } from "../usage/usage-within";

/** What the app says that one call used. */
export interface Report {
  usage: Usage | undefined;
  /** The provider's id for the response. */
  id?: string;
  /** It was a bare number, which does not say how much of it is input. */
  isTotalOnly?: boolean;
}

function isPromise(value: Json): value is PromiseLike<unknown> {
  return typeof value?.then === "function";
}

function reportOf(value: Json): Report {
  const total = count(value);
  if (total !== undefined) return { usage: usageOf(0, total), isTotalOnly: true };
  // Bedrock's InvokeModel gives the model's own JSON as bytes.
  const answer = value?.body instanceof Uint8Array ? (parseBody(value.body) as Json) : value;
  return {
    usage: toUsage(answer),
    id: text(answer?.response?.id ?? answer?.responseId ?? answer?.id),
  };
}

/** The calls that a value given to `report()` describes. */
export function readReport(value: Json): Report[] | Promise<Report[]> {
  if (isPromise(value)) return Promise.resolve(value).then(readReport);
  const usage = usageWithin(value);
  // A streaming result of the AI SDK holds promises of its parts.
  if (isPromise(usage)) {
    return Promise.all([usage, value.steps, value.response]).then(([usage, steps, response]) =>
      readReport({ usage, steps, response }),
    );
  }
  // Each step of an AI SDK result is a call of its own, with its own model.
  return (Array.isArray(value?.steps) && toUsage(value.steps[0]) ? value.steps : [value]).map(
    reportOf,
  );
}

/** SDKs differ on whether the cache is part of the input, and reasoning part of the output. */
function hasNumbersOf(seen: Usage, usage: Usage, isTotalOnly = false): boolean {
  const { inputTokens, outputTokens, cachedInputTokens = 0, cacheWriteTokens = 0 } = seen;
  const uncached = inputTokens - cacheWriteTokens;
  const outputs = [outputTokens, outputTokens - (seen.reasoningTokens ?? 0)];
  return [inputTokens, uncached, uncached - cachedInputTokens].some(
    (input) =>
      (isTotalOnly || input === usage.inputTokens) && outputs.includes(usage.totalTokens - input),
  );
}

/** What a report adds to a scope's calls. Undefined if they account for all of it. */
export function notYetCharged({ usage, id, isTotalOnly }: Report, calls: ModelCall[]) {
  const seen = calls.flatMap(({ source, cost }) => (source === "seen" && cost) || []);
  if (id && seen.some(({ responseId }) => responseId === id)) return undefined;
  if (!usage) {
    const message = `report() found no usage in what it was given. Give it a number of tokens, or a provider's response or usage.`;
    throw new LymitError("bad_request", message, { status: 500 });
  }
  const usages = seen.map((cost) => cost.usage);
  const repeats = (each: Usage[]) =>
    each.length > 0 && hasNumbersOf(each.reduce(addUsage), usage, isTotalOnly);
  if (usages.some((each) => repeats([each])) || repeats(usages)) return undefined;

  // Reports stand for the calls that Lymit could not see, so those that it read anyway count once.
  const read = calls.filter(({ source, cost }) => source === "unseen" && cost?.reason === "usage");
  const isOfAll = repeats([...usages, ...read.map(({ cost }) => (cost as Cost).usage)]);
  let covered = 0;
  for (const call of read) {
    const unreported = (call.cost as Cost).usage.totalTokens - call.reportedTokens;
    const part = Math.min(unreported, usage.totalTokens - covered);
    call.reportedTokens += part;
    covered += part;
  }
  if (isOfAll) return undefined;
  if (covered === 0) return usage;
  const input = Math.max(usage.inputTokens - covered, 0);
  const left = usage.totalTokens - covered;
  return left > 0 ? usageOf(input, left - input, usage) : undefined;
}
