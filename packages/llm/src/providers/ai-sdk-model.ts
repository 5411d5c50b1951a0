import { isObject, type Json, text } from "../json";
import { count, type Details, withCache } from "../usage/usage";
import { thinks } from "./anthropic";
import {
  capOf,
  EMBEDDINGS,
  effortReasons,
  type Format,
  IMAGES,
  listOf,
  SMALLEST_THINKING_CAP,
  someItem,
  thinkingWithin,
} from "./format";
import { gemini } from "./gemini";
import type { Provider } from "./provider";

/** Providers define these tools, but the app runs them. */
const CLIENT_TOOLS = /bash|computer|text_editor|memory|local_shell|apply_patch|custom/;
const SILENT_PARTS =
  /^(stream-start|raw|file|source|(text|reasoning|tool-input)-(start|end)|tool-(call|result))$/;

/** Where each provider's options keep a thinking budget, which it adds to `maxOutputTokens`. */
const THINKING_OPTIONS = [
  ["anthropic", "thinking"],
  ["amazonBedrock", "reasoningConfig"],
  ["bedrock", "reasoningConfig"],
] as const;

/** For Claude before adaptive thinking, they turn an effort into a budget: this share of its maximum. */
const THINKING_SHARES: Record<string, number> = {
  minimal: 0.02,
  low: 0.1,
  medium: 0.3,
  high: 0.6,
  xhigh: 0.9,
  max: 0.95,
};
const THINKS_BY_BUDGET = /claude-(3[-.]7|\w+-4([-.][015])?($|[-@]\d{8}))/;
const CLAUDE_MAXIMUM = 64_000;

function thinkingOf({ providerOptions, reasoning }: Json, model = "") {
  const given = THINKING_OPTIONS.filter(([name, field]) => providerOptions?.[name]?.[field]);
  const setting = given[0] && providerOptions[given[0][0]][given[0][1]];
  const share = !setting && THINKS_BY_BUDGET.test(model) && THINKING_SHARES[reasoning];
  const implied = share ? Math.round(share * CLAUDE_MAXIMUM) : 0;
  const budget = setting?.type === "enabled" ? (capOf(setting.budgetTokens) ?? 1024) : implied;
  return { places: setting ? given : THINKING_OPTIONS, setting, budget };
}

function detailsOf(metadata: Json): Details {
  const { gateway, openrouter, openai, azure = openai } = metadata ?? {};
  const cost = gateway?.cost ?? openrouter?.usage?.cost;
  return {
    cost: cost === undefined || !(Number(cost) > 0) ? undefined : Number(cost),
    serviceTier: text(azure?.serviceTier),
  };
}

/** The state is the ends that are owed to the text and reasoning parts that are open. */
export function trackOpenParts(open: Json[] = [], { type, id }: Json): Json[] {
  const [, kind, step] = /^(text|reasoning)-(start|delta|end)$/.exec(type) ?? [];
  if (!kind) return open;
  const isItsEnd = (end: Json) => end.id === id && end.type.startsWith(kind);
  if (step === "end") return open.filter((end) => !isItsEnd(end));
  return open.some(isItsEnd) ? open : [...open, { type: `${kind}-end`, id }];
}

/** The AI SDK's interface to a model, which its middleware sees and its Gateway speaks. */
export const aiSdkModel: Format = {
  endpoints: [
    [/\/language-model$/, { kind: "text" }],
    [/\/embedding-model$/, EMBEDDINGS],
    [/\/image-model$/, IMAGES],
  ],

  readRequest(params, _path, model) {
    const { maxOutputTokens, maxTokens, providerOptions, reasoning, tools } = params;
    const {
      gateway,
      openrouter,
      anthropic,
      openai,
      azure = openai,
      google,
      vertex = google,
    } = providerOptions ?? {};
    const { setting, budget } = thinkingOf(params, model);
    const cap = capOf(maxOutputTokens, maxTokens);
    return {
      cap: cap && cap + budget,
      otherModels:
        gateway?.models ??
        openrouter?.models ??
        listOf(anthropic?.fallbacks).map((each) => each?.model),
      serviceTier: azure?.serviceTier,
      smallestCap: budget ? SMALLEST_THINKING_CAP : undefined,
      reasons:
        thinks(setting) ??
        effortReasons(azure?.reasoningEffort ?? reasoning) ??
        gemini.readRequest?.({ config: vertex }, "").reasons,
      hasStoredInput:
        Boolean(azure?.previousResponseId ?? azure?.conversation ?? vertex?.cachedContent) ||
        someItem(tools, ({ type, id }) => /^provider/.test(type) && !CLIENT_TOOLS.test(id)),
    };
  },

  promptOf: ({ prompt, tools, responseFormat }) => ({
    prompt,
    tools,
    response_format: responseFormat?.schema,
  }),

  withCap(params, cap, _name, model) {
    const { places, setting, budget } = thinkingOf(params, model);
    if (!budget) return { ...params, maxOutputTokens: cap };
    const budgetTokens = thinkingWithin(budget, cap);
    const providerOptions = { ...params.providerOptions };
    for (const [name, field] of places)
      providerOptions[name] = {
        ...providerOptions[name],
        [field]: { ...setting, type: "enabled", budgetTokens },
      };
    const maxOutputTokens = Math.min(cap - budgetTokens, params.maxOutputTokens ?? Infinity);
    return { ...params, reasoning: undefined, maxOutputTokens, providerOptions };
  },

  readEvent(part) {
    const { type, usage, response } = part;
    if (Array.isArray(part.content) && part.finishReason && isObject(usage)) {
      return {
        output: part.content,
        usage,
        finished: true,
        details: detailsOf(part.providerMetadata),
        id: response?.id,
        model: response?.modelId,
      };
    }
    if (/^(text|reasoning|tool-input)-delta$/.test(text(type) ?? ""))
      return { output: part.delta ?? part.inputTextDelta ?? part.text ?? part.textDelta };
    if (type === "response-metadata") return { id: part.id, model: part.modelId };
    if (type === "finish" && usage)
      return { usage, finished: true, details: detailsOf(part.providerMetadata) };
    return SILENT_PARTS.test(text(type) ?? "") ? { hidden: type === "reasoning-start" } : undefined;
  },

  // Models nest the details in the counts. Results keep them apart, and version 4 has other names.
  readCounts(usage) {
    const { inputTokens = usage.promptTokens, outputTokens = usage.completionTokens } = usage;
    const details = isObject(inputTokens) ? inputTokens : usage.inputTokenDetails;
    return {
      input: withCache(inputTokens?.total ?? inputTokens, usage.cachedInputTokens),
      output: count(outputTokens?.total ?? outputTokens),
      total: usage.totalTokens,
      cacheRead: details?.cacheRead ?? details?.cacheReadTokens ?? usage.cachedInputTokens,
      cacheWrite: details?.cacheWrite ?? details?.cacheWriteTokens ?? usage.cacheWriteTokens,
      reasoning:
        outputTokens?.reasoning ??
        usage.outputTokenDetails?.reasoningTokens ??
        usage.reasoningTokens,
    };
  },

  track: trackOpenParts,

  lengthFinish: (open = [], { inputTokens, outputTokens }) =>
    [
      ...open,
      {
        type: "finish",
        finishReason: { unified: "length", raw: "length" },
        usage: { inputTokens: { total: inputTokens }, outputTokens: { total: outputTokens } },
      },
    ].map((data) => ({ data })),

  refusal: (message) => ({ error: { message, type: "rate_limit_exceeded" } }),
};

/** Any of the AI SDK's providers, which all send through this one helper. */
export const aiSdk: Provider = { name: "ai-sdk", sdk: /ai-sdk[/-]provider-utils\// };
