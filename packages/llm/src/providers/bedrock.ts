import { isObject } from "../json";
import { count, sum } from "../usage/usage";
import { anthropic, thinks } from "./anthropic";
import { capOf, type Format, listOf } from "./format";
import type { Provider } from "./provider";

/** Amazon Bedrock's Converse API, and the counts of the models behind its InvokeModel. */
export const bedrock: Format = {
  provider: "bedrock",
  endpoints: [[/\/model\/[^/]+\/converse(-stream)?$/, { kind: "text" }]],
  uniquePaths: /\/model\/[^/]+\.[^/]+\/(converse(-stream)?|invoke(-with-response-stream)?)$/,

  readRequest({ inferenceConfig, additionalModelRequestFields: extra }, path) {
    return {
      cap: capOf(inferenceConfig?.maxTokens),
      smallestCap: anthropic.readRequest?.(extra ?? {}, path).smallestCap,
      reasons: thinks(extra?.thinking ?? extra?.reasoning_config),
      streams: path.endsWith("-stream"),
    };
  },

  withCap(body, cap, name) {
    const capped = { ...body, inferenceConfig: { ...body.inferenceConfig, maxTokens: cap } };
    const extra = body.additionalModelRequestFields;
    const { thinking } = anthropic.withCap?.(extra ?? {}, cap, name) ?? {};
    return thinking ? { ...capped, additionalModelRequestFields: { ...extra, thinking } } : capped;
  },

  readEvent({
    serviceTier,
    usage,
    metrics,
    stopReason,
    output,
    contentBlockIndex,
    delta,
    role,
    content,
  }) {
    if (isObject(usage) && (metrics || stopReason))
      return { output, usage, finished: true, details: { serviceTier: serviceTier?.type } };
    if (typeof contentBlockIndex === "number")
      return { output: delta, hidden: isObject(delta?.reasoningContent) };
    return stopReason || (role === "assistant" && !content) ? {} : undefined;
  },

  // Without the cache's fields, Converse's counts are the AI SDK's too, which reads them.
  readCounts(usage) {
    const { cacheReadInputTokens: cacheRead, cacheWriteInputTokens: cacheWrite } = usage;
    if (cacheRead || cacheWrite) {
      const input = sum(usage.inputTokens, cacheRead, cacheWrite);
      return { input, output: count(usage.outputTokens), cacheRead, cacheWrite };
    }
    // Titan counts its output for each result.
    const ofResults = sum(...listOf(usage.results).map((each) => each?.tokenCount));
    return {
      input: count(usage.inputTokenCount ?? usage.inputTextTokenCount ?? usage.prompt_token_count),
      output: count(usage.outputTokenCount ?? usage.generation_token_count ?? ofResults),
    };
  },

  /** The state is the index of the block that is open. */
  track: (_open, { contentBlockIndex, start, delta }) => (start ?? delta) && contentBlockIndex,

  lengthFinish: (open, { inputTokens, outputTokens, totalTokens }) => [
    ...(open === undefined
      ? []
      : [{ name: "contentBlockStop", data: { contentBlockIndex: open } }]),
    { name: "messageStop", data: { stopReason: "max_tokens" } },
    {
      name: "metadata",
      data: { usage: { inputTokens, outputTokens, totalTokens }, metrics: { latencyMs: 0 } },
    },
  ],

  refusal: (message) => ({ type: "ThrottlingException", message }),
};

export const amazon: Provider = {
  name: "bedrock",
  hosts:
    /bedrock(-agent)?-runtime(-fips)?\.[\w-]+\.amazonaws\.com|bedrock-mantle\.[\w-]+\.api\.aws/,
  sdk: /api\/bedrock(-agent)?-runtime#/,
  format: bedrock,
  free: /\/(retrieve|sessions)(\/|$)/,
};
