import { isObject, type Json, text } from "../json";
import { count } from "../usage/usage";
import { thinks } from "./anthropic";
import { capOf, EMBEDDINGS, type Format, named, type Reading } from "./format";
import type { Provider } from "./provider";

const VERSION_1_EVENTS = /^(stream-(start|end)|(text|citation|search|tool-calls)-[\w-]+)$/;

function readVersion1({ event_type: type, text: output, response }: Json): Reading {
  return {
    output: type === "text-generation" ? output : undefined,
    usage: response?.meta,
    finished: isObject(response?.meta),
  };
}

/** Cohere's chat API, versions 1 and 2. */
export const cohere: Format = {
  provider: "cohere",
  endpoints: [
    [/\/v[12]\/chat$/, { kind: "text" }],
    [/\/v[12]\/embed$/, EMBEDDINGS],
    [/\/rerank$/, { kind: "fixed", operation: "retrieval" }],
  ],

  readRequest: (body) => ({
    cap: capOf(body.max_tokens),
    reasons: thinks(body.thinking),
    streams: body.stream === true,
    hasStoredInput: Boolean(body.conversation_id ?? body.connectors),
  }),

  withCap: (body, cap) => ({ ...body, max_tokens: cap }),

  readEvent(event) {
    const { delta, usage, meta } = event;
    const type = text(event.type) ?? "";
    if (/^(content|tool-plan|tool-call)-delta$/.test(type)) return { output: delta };
    if (type === "message-end") return { usage: delta?.usage, finished: true };
    if (/^(message|content|citation|tool-call)-(start|end)$/.test(type)) return {};
    if (VERSION_1_EVENTS.test(text(event.event_type) ?? "")) return readVersion1(event);
    if (text(event.finish_reason) && (usage?.billed_units || usage?.tokens || meta))
      return { output: event.message ?? event.text, usage: usage ?? meta, finished: true };
    return undefined;
  },

  readCounts(usage) {
    // Cohere's SDK gives them in camel case.
    const tokens = usage.tokens ?? usage.billed_units ?? usage.billedUnits;
    return {
      input: count(tokens?.input_tokens ?? tokens?.inputTokens),
      output: count(tokens?.output_tokens ?? tokens?.outputTokens),
      cacheRead: usage.cached_tokens,
    };
  },

  track: (_before, event) => event,

  lengthFinish(last, { inputTokens: input_tokens, outputTokens: output_tokens }) {
    const tokens = { input_tokens, output_tokens };
    const finish = { finish_reason: "MAX_TOKENS" };
    const usage = { tokens, billed_units: tokens };
    if (last.event_type) {
      const response = { text: "", meta: usage, ...finish };
      return [{ data: { event_type: "stream-end", is_finished: true, response, ...finish } }];
    }
    const closing =
      last.type === "content-delta" ? [{ type: "content-end", index: last.index }] : [];
    return [...closing, { type: "message-end", delta: { ...finish, usage } }].map(named);
  },

  refusal: (message) => ({ message }),
};

export const cohereApi: Provider = {
  name: "cohere",
  hosts: /api\.cohere\.(com|ai)/,
  sdk: /cohere-ai\//,
  format: cohere,
  free: /\/(datasets|connectors|check-api-key)(\/|$)/,
};
