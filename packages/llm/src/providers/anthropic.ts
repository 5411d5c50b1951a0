import { isObject, type Json, text } from "../json";
import { sum, type Usage } from "../usage/usage";
import {
  capOf,
  type Format,
  listOf,
  named,
  SMALLEST_THINKING_CAP,
  someItem,
  thinkingWithin,
} from "./format";
import type { Provider } from "./provider";

const SERVER_TOOLS = /^(web_search|web_fetch|code_execution|advisor|tool_search|mcp_toolset)/;

/** Whether a `thinking` setting turns it on. Undefined if none is set. */
export function thinks(thinking: Json): boolean | undefined {
  return text(thinking?.type) === undefined ? undefined : thinking.type !== "disabled";
}

/** The top level leaves out compaction and advisor passes, except after a fallback. */
export function passesOf(usage: Json): Json[] {
  const passes: Json[] = Array.isArray(usage.iterations)
    ? usage.iterations.slice(0, 1000).filter(isObject)
    : [];
  return passes.length === 0 || passes.some(({ type }) => type === "fallback_message")
    ? [usage]
    : passes;
}

/** What Claude's token rates are multiplied by in fast mode, and for inference in the US alone. */
export function premiumOf({ model = "", serviceTier, raw }: Usage): number {
  if (!model.includes("claude")) return 1;
  const { speed = serviceTier, inference_geo } = Object(raw);
  const fast = /opus-4[-.][67]/.test(model) ? 6 : 2;
  return (
    (speed === "fast" && !model.includes("-fast") ? fast : 1) * (inference_geo === "us" ? 1.1 : 1)
  );
}

/** A request, or one of its fallbacks, with no more than this cap. */
function attemptWithin(attempt: Json, most: number, request: Json): Json {
  const cap = Math.min(capOf(attempt?.max_tokens ?? request.max_tokens) ?? most, most);
  const budget = capOf(attempt?.thinking?.budget_tokens);
  const thinking = budget && { ...attempt.thinking, budget_tokens: thinkingWithin(budget, cap) };
  return { ...attempt, max_tokens: cap, ...(thinking && { thinking }) };
}

/** Anthropic's Messages API, on its own servers, on Vertex and on Bedrock. */
export const anthropic: Format = {
  provider: "anthropic",
  endpoints: [
    [
      /(?<!\/threads\/[^/]+)\/messages$|\/publishers\/anthropic\/.*:(streamR|r)awPredict$/,
      { kind: "text" },
    ],
    [/\/model\/[^/]*(anthropic|claude)[^/]*\/invoke[\w-]*$/, { kind: "text" }],
    [/\/messages\/batches$/, { kind: "batch" }],
    [/\/messages\/batches\/([^/]+)\/results$/, { kind: "result", isLines: true }],
  ],
  uniquePaths: /\/publishers\/anthropic\/.*:(streamR|r)awPredict$/,
  freePaths: /\/count[_-]tokens(:rawPredict)?$/,

  readRequest: (body, path) => ({
    cap: capOf(body.max_tokens, ...listOf(body.fallbacks).map((each) => each?.max_tokens)),
    isWarmUp: body.max_tokens === 0,
    smallestCap: body.thinking?.budget_tokens ? SMALLEST_THINKING_CAP : undefined,
    reasons: thinks(body.thinking),
    serviceTier: body.speed === "fast" ? "fast" : undefined,
    streams: body.stream === true || path.endsWith("-stream"),
    // An advisor is a tool with a model of its own.
    otherModels: [...listOf(body.fallbacks), ...listOf(body.tools)].map((each) => each?.model),
    hasStoredInput:
      Boolean(body.mcp_servers ?? body.container) ||
      someItem(body.tools, ({ type }) => SERVER_TOOLS.test(type)),
  }),

  withCap(body, cap) {
    const capped = attemptWithin(body, cap, body);
    if (!Array.isArray(body.fallbacks)) return capped;
    return {
      ...capped,
      fallbacks: body.fallbacks.map((each: Json) => attemptWithin(each, cap, body)),
    };
  },

  readEvent(event) {
    const { message, usage, id, model } = event;
    switch (event.type) {
      case "message":
        return Array.isArray(event.content)
          ? { output: event.content, usage, finished: true, id, model }
          : undefined;
      case "message_start":
        return { usage: message?.usage, opening: true, id: message?.id, model: message?.model };
      case "content_block_start":
        return { hidden: /thinking/.test(text(event.content_block?.type) ?? "") };
      case "content_block_delta":
        return { output: event.delta };
      case "message_delta":
        return { usage, finished: true };
      case "message_batch":
        return { id };
      case "ping":
      case "content_block_stop":
      case "message_stop":
        return {};
      default:
        return event.custom_id && event.result
          ? { batchResults: [event.result.message] }
          : undefined;
    }
  },

  // Without these fields the counts are OpenAI's too, which reads them.
  readCounts(usage) {
    const { cache_read_input_tokens, cache_creation_input_tokens, iterations } = usage;
    if (!(cache_read_input_tokens || cache_creation_input_tokens || iterations)) return {};
    const total = (field: string) => sum(...passesOf(usage).map((pass) => pass[field]));
    const cacheRead = total("cache_read_input_tokens");
    const cacheWrite = total("cache_creation_input_tokens");
    return {
      input: sum(total("input_tokens"), cacheRead, cacheWrite),
      output: total("output_tokens"),
      cacheRead,
      cacheWrite,
      reasoning: usage.output_tokens_details?.thinking_tokens,
    };
  },

  /** The state is the index of the block that is open. */
  track: (open, { type, index }) => (type === "content_block_stop" ? undefined : (index ?? open)),

  lengthFinish: (open, { outputTokens }) =>
    [
      ...(open === undefined ? [] : [{ type: "content_block_stop", index: open }]),
      {
        type: "message_delta",
        delta: { stop_reason: "max_tokens", stop_sequence: null },
        usage: { output_tokens: outputTokens },
      },
      { type: "message_stop" },
    ].map(named),

  refusal: (message) => ({ type: "error", error: { type: "rate_limit_error", message } }),
};

export const anthropicApi: Provider = {
  name: "anthropic",
  hosts: /api\.anthropic\.com/,
  sdk: /Anthropic\w*\/JS/,
  format: anthropic,
  // What runs a model is under `sessions`, `deployments` or `dreams`.
  free: /\/v1\/(agents|environments|memory_stores|organizations|tunnels|user_profiles|vaults|oauth)(\/|$)|\/(archive|pause|resources)(\/|$)/,
  onlyStops: (body) =>
    Array.isArray(body?.events) &&
    body.events.every((each: Json) => each?.type === "user.interrupt"),
  models: [
    [/claude-3-(haiku|opus|sonnet)/, { reasons: false, maxOutput: 4096 }],
    [/claude-3[-.]5/, { reasons: false, maxOutput: 8192 }],
    [/claude-opus-4([-.][01])?($|[-@]\d{8})/, { reasons: false, maxOutput: 32_000 }],
    [/claude-(sonnet-4|\w+-4[-.]5)($|[-@]\d{8})/, { reasons: false, maxOutput: 64_000 }],
    [/claude-(3|\w+-4)/, { reasons: false }],
    [/claude-(fable|mythos|[a-z]+-[5-9](?!\d))/, { reasons: true }],
  ],
};
