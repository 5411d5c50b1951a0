import { isObject, type Json, text } from "../../json";
import { count, withCache } from "../usage";
import { capOf, effortReasons, type Format } from "./format";

const CAP_FIELDS = ["max_completion_tokens", "max_tokens"] as const;
/** OpenAI's reasoning models refuse `max_tokens`, and many imitators ignore the newer name. */
const OPENAI_MODEL = /(^|[/:])(gpt-(?!oss)|chatgpt|o\d)/;

interface ChatStream {
  last: Json;
  /** The indexes of the choices that have not finished. */
  open: number[];
}

function capFieldFor({ model, messages, reasoning_effort }: Json): (typeof CAP_FIELDS)[number] {
  // Azure names the model in the path instead.
  const isOpenAi = OPENAI_MODEL.test(text(model) ?? "gpt-") || reasoning_effort !== undefined;
  return messages && isOpenAi ? "max_completion_tokens" : "max_tokens";
}

/** OpenAI's chat and completions APIs, and all that imitates them. */
export const openAiChat: Format = {
  provider: "openai",
  paths: /\/completions$/,

  readRequest: (body) => ({
    cap: capOf(body.max_completion_tokens, body.max_tokens),
    choices: body.n,
    reasons: effortReasons(body.reasoning_effort ?? body.reasoning?.effort),
    streams: body.stream === true,
    omitsUsage: !body.stream_options?.include_usage,
    hasStoredInput: Boolean(body.web_search_options ?? body.search_parameters ?? body.data_sources),
  }),

  withCap(body, cap, name) {
    const given = CAP_FIELDS.filter((field) => capOf(body[field]));
    const chosen = CAP_FIELDS.filter(
      (field) => (field === capFieldFor(body)) === (name === "usual"),
    );
    const capped = { ...body };
    for (const field of given.length > 0 ? given : chosen) capped[field] = cap;
    return capped;
  },

  readEvent({ choices, usage, x_groq, error, id, model }) {
    if (!Array.isArray(choices)) return undefined;
    return {
      output: choices.map((choice) => choice?.delta ?? choice?.message ?? choice?.text),
      usage: usage ?? x_groq?.usage,
      finished:
        choices.length === 0 ? isObject(usage) : choices.some((choice) => choice?.finish_reason),
      failed: isObject(error),
      tokenByToken: true,
      id,
      model,
    };
  },

  readCounts(usage) {
    const cacheRead = usage.prompt_tokens_details?.cached_tokens ?? usage.prompt_cache_hit_tokens;
    return {
      input: withCache(usage.prompt_tokens, cacheRead),
      output: count(usage.completion_tokens),
      total: usage.total_tokens,
      cacheRead,
      cacheWrite: usage.prompt_tokens_details?.cache_write_tokens,
      reasoning: usage.completion_tokens_details?.reasoning_tokens,
    };
  },

  track(state: ChatStream | undefined, event): ChatStream {
    let open = state?.open ?? [];
    for (const choice of event.choices) {
      const index = choice?.index ?? 0;
      if (choice?.finish_reason) open = open.filter((each) => each !== index);
      else if (!open.includes(index)) open = [...open, index];
    }
    return { last: event, open };
  },

  lengthFinish({ last, open }: ChatStream, { inputTokens, outputTokens, totalTokens }) {
    const { id, object, created, model } = last;
    const content = object === "text_completion" ? { text: "" } : { delta: {} };
    const choices = open.map((index) => ({ index, ...content, finish_reason: "length" }));
    // On the same chunk, since code that did not ask for usage expects every chunk to have a choice.
    const usage = {
      prompt_tokens: inputTokens,
      completion_tokens: outputTokens,
      total_tokens: totalTokens,
    };
    return [{ data: { id, object, created, model, choices, usage } }, { data: "[DONE]" }];
  },
};
