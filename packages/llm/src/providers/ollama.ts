import { count } from "../usage/usage";
import { capOf, EMBEDDINGS, type Format } from "./format";
import type { Provider } from "./provider";

/** Ollama's own API. */
export const ollama: Format = {
  provider: "ollama",
  endpoints: [
    [/\/api\/(chat|generate)$/, { kind: "text" }],
    [/\/api\/embed$/, EMBEDDINGS],
  ],

  // It shows all of a model's thinking, so none of the output is hidden.
  readRequest: (body) => ({
    cap: capOf(body.options?.num_predict),
    streams: body.stream !== false,
  }),

  withCap: (body, cap) => ({ ...body, options: { ...body.options, num_predict: cap } }),

  readEvent(event) {
    const { model, done, message, response, thinking } = event;
    if (typeof model !== "string" || !(typeof done === "boolean" || event.embeddings))
      return undefined;
    const { prompt_eval_count, eval_count } = event;
    const finished = done !== false;
    return {
      output: [message, response, thinking],
      usage: finished ? { prompt_eval_count, eval_count } : undefined,
      finished,
      tokenByToken: true,
      model,
    };
  },

  readCounts: (usage) => ({
    input: count(usage.prompt_eval_count),
    output: count(usage.eval_count),
  }),

  track: (_before, event) => event,

  lengthFinish({ model, created_at, message }, { inputTokens, outputTokens }) {
    const content = message ? { message: { role: "assistant", content: "" } } : { response: "" };
    const counts = { prompt_eval_count: inputTokens, eval_count: outputTokens };
    return [
      { data: { model, created_at, ...content, done: true, done_reason: "length", ...counts } },
    ];
  },

  refusal: (message) => ({ error: message }),
};

export const ollamaServer: Provider = {
  name: "ollama",
  hosts: /[\w.-]+:11434|ollama\.com/,
  sdk: /ollama-js\//,
  format: ollama,
  free: /\/api\/(show|pull|push|create|copy|blobs)(\/|$)/,
};
