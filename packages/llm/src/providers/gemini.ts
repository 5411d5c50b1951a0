import { isObject, type Json, text } from "../json";
import { sum } from "../usage/usage";
import {
  capOf,
  EMBEDDINGS,
  type Format,
  listOf,
  type Reading,
  someItem,
  thinkingWithin,
} from "./format";
import type { Provider } from "./provider";

/** Google's API takes every field in camel case and in snake case. */
function configOf(body: Json): Json {
  return body.generationConfig ?? body.generation_config ?? body.config ?? {};
}

const THINKING_FIELDS = [
  ["thinkingConfig", "thinkingBudget"],
  ["thinking_config", "thinking_budget"],
] as const;

function reasonsBy(thinking: Json): boolean | undefined {
  return isObject(thinking)
    ? (thinking.thinkingBudget ?? thinking.thinking_budget) !== 0
    : undefined;
}

function isServerTool(tool: Json): boolean {
  return !(tool.functionDeclarations ?? tool.function_declarations ?? tool.type === "function");
}

/** Before Gemini 3, a grounded prompt is billed once, however many queries it makes. */
function searchesOf(queries: Json, model: Json): number {
  const made = Array.isArray(queries) ? queries.length : 0;
  return made > 1 && /gemini-[12]/.test(model) ? 1 : made;
}

function readInteraction(event: Json): Reading | undefined {
  const interaction =
    event.object === "interaction" || event.usage?.total_output_tokens !== undefined
      ? event
      : event.interaction;
  if (!interaction && !/^(content|step|interaction)\./.test(text(event.event_type) ?? ""))
    return undefined;
  return {
    output: event.delta ?? event.outputs ?? event.steps,
    usage: interaction?.usage,
    finished: isObject(interaction?.usage) && interaction.status !== "in_progress",
    failed: interaction?.status === "failed",
    details: { serviceTier: text(interaction?.service_tier) },
    id: interaction?.id,
    model: interaction?.model,
  };
}

/** A batch as it is made or fetched, or a line of the file that has its results. */
function readBatch({ name, key, response }: Json): Reading | undefined {
  if (key && response?.usageMetadata) return { batchResults: [response] };
  if (!text(name)?.startsWith("batches/")) return undefined;
  const results = response?.inlinedResponses?.inlinedResponses;
  return { id: name, batchResults: results && listOf(results).map((each) => each?.response) };
}

/** Gemini's API, on AI Studio and on Vertex, and its Interactions API. */
export const gemini: Format = {
  provider: "google",
  endpoints: [
    [/:(streamG|g)enerateContent$|\/v1\w*\/(projects\/.*\/)?interactions$/, { kind: "text" }],
    [/:(embedContent|batchEmbedContents)$|embedding[^/]*:predict$/, EMBEDDINGS],
    [/:batchGenerateContent$/, { kind: "batch" }],
    [
      /\/v1\w*\/(?:projects\/.*\/)?interactions\/([^/]+)(?:\/cancel)?$|\/v1(?:alpha|beta)\/(batches\/[^/:]+)$/,
      { kind: "result" },
    ],
    [/\/files\/(batch-[^/]+):download$/, { kind: "result", isFile: true }],
  ],
  uniquePaths: /:((streamG|g|batchG)enerateContent|embedContent|batchEmbedContents)$/,
  freePaths: /:(countTokens|computeTokens|fetchPredictOperation|cancel)$/,

  readRequest(body, path) {
    const config = configOf(body);
    return {
      cap: capOf(config.maxOutputTokens, config.max_output_tokens),
      choices: config.candidateCount ?? config.candidate_count,
      reasons: reasonsBy(config.thinkingConfig ?? config.thinking_config),
      streams:
        path.endsWith(":streamGenerateContent") || (body.stream === true && !body.background),
      isBackground: body.background === true,
      isUncappable: body.agent !== undefined,
      hasStoredInput:
        Boolean(
          body.cachedContent ?? body.cached_content ?? body.previous_interaction_id ?? body.agent,
        ) || someItem(body.tools, isServerTool),
    };
  },

  withCap(body, cap) {
    const { maxOutputTokens: _camel, max_output_tokens: _snake, ...config } = configOf(body);
    for (const [field, name] of THINKING_FIELDS) {
      const budget = capOf(config[field]?.[name]);
      if (budget) config[field] = { ...config[field], [name]: thinkingWithin(budget, cap) };
    }
    return body.generation_config || !body.contents
      ? { ...body, generation_config: { ...config, max_output_tokens: cap } }
      : { ...body, generationConfig: { ...config, maxOutputTokens: cap } };
  },

  readEvent(event) {
    const { usageMetadata: usage, modelVersion: model, responseId: id } = event;
    if (!Array.isArray(event.candidates) && !(usage && (model || event.promptFeedback)))
      return readInteraction(event) ?? readBatch(event);
    const candidates: Json[] = Array.isArray(event.candidates) ? event.candidates : [];
    const output = candidates.map((candidate) => candidate?.content);
    const webSearches = searchesOf(candidates[0]?.groundingMetadata?.webSearchQueries, model);
    return {
      output,
      usage,
      details: { webSearches },
      finished: candidates.some((each) => each?.finishReason),
      id,
      model,
    };
  },

  readCounts(usage) {
    const reasoning = usage.thoughtsTokenCount ?? usage.total_thought_tokens;
    return {
      input: sum(
        usage.promptTokenCount ?? usage.total_input_tokens,
        usage.toolUsePromptTokenCount ?? usage.total_tool_use_tokens,
      ),
      output: sum(usage.candidatesTokenCount ?? usage.total_output_tokens, reasoning),
      total: usage.totalTokenCount ?? usage.total_tokens,
      cacheRead: usage.cachedContentTokenCount ?? usage.total_cached_tokens,
      reasoning,
    };
  },

  track: (_before, event) => event,

  lengthFinish({ candidates, modelVersion, responseId }, usage) {
    if (!Array.isArray(candidates)) return [];
    const content = { role: "model", parts: [{ text: "" }] };
    const data = {
      candidates: candidates.map((each) => ({
        content,
        finishReason: "MAX_TOKENS",
        index: each?.index,
      })),
      usageMetadata: {
        promptTokenCount: usage.inputTokens,
        candidatesTokenCount: usage.outputTokens,
        totalTokenCount: usage.totalTokens,
      },
      modelVersion,
      responseId,
    };
    return [{ data }];
  },

  refusal: (message) => ({ error: { code: 429, message, status: "RESOURCE_EXHAUSTED" } }),
};

export const google: Provider = {
  name: "google",
  hosts: /(generativelanguage|([\w-]+-)?aiplatform)\.googleapis\.com/,
  sdk: /google-genai-sdk\/|genai-js\//,
  format: gemini,
  free: /^\/upload\/|\/(agents|credentials|environments|webhooks|fileSearchStores|ragCorpora|indexes|indexEndpoints|files:register)\b|:(validate\w+|retrieveContexts)$/,
  models: [
    [/gemini-(1\.5|2\.0)/, { reasons: false, maxOutput: 8192 }],
    [/gemini-1/, { reasons: false }],
    [/gemini-(2\.5|3)/, { reasons: true, maxOutput: 65_536 }],
    [/gemini-([4-9]|(flash|pro)-latest)/, { reasons: true }],
  ],
};
