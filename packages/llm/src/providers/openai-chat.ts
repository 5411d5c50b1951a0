import { isObject, type Json, text } from "../json";
import { count, type Details, withCache } from "../usage/usage";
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

/** The older API takes a list of prompts, and answers each. A list of numbers is one prompt's tokens. */
const promptsOf = ({ prompt }: Json) =>
  listOf(prompt).filter((each) => typeof each !== "number").length;

const MEDIA = { kind: "fixed", operation: "generate_content" } as const;
/** An MP3 of ordinary quality, and how OpenAI's audio models count. */
const [BYTES_A_SECOND, TOKENS_A_SECOND] = [16_000, 10];
const [CHARACTERS_A_SECOND, WAV_TO_MP3] = [15, 12];
/** What a page that is read counts for in a budget of tokens. */
const PAGE_TOKENS = 1000;

function lengthOfRecording(form: Json) {
  const bytes = listOf(form?.fields).reduce((sum, { size = 0 }) => sum + size, 0);
  return { seconds: Math.max(Math.ceil(bytes / BYTES_A_SECOND), 1) };
}

/** Subtitles say when they end. Plain text is timed as speech, which is no shorter than its file would be as a WAV. */
function lengthOfTranscript(answer: string, { seconds = 0 }: Details) {
  const end = answer.match(/(?<=--> )[\d:]+/g)?.at(-1);
  if (end) return { seconds: end.split(":").reduce((sum, part) => 60 * sum + Number(part), 0) + 1 };
  return {
    seconds: Math.ceil(Math.max(answer.length / CHARACTERS_A_SECOND, seconds / WAV_TO_MP3)),
  };
}

/** OpenAI's chat and completions APIs, and all that imitates them. */
export const openAiChat: Format = {
  provider: "openai",
  endpoints: [
    [/\/completions$/, { kind: "text" }],
    [/\/embeddings$/, EMBEDDINGS],
    [
      /\/images\/(generations|edits|variations)$/,
      { ...IMAGES, unitsOf: (body) => ({ images: count(Number(body?.n)) }) },
    ],
    [
      /\/audio\/speech$/,
      { ...MEDIA, unitsOf: (body) => ({ characters: text(body?.input)?.length }) },
    ],
    [
      /\/audio\/(transcriptions|translations)$/,
      { ...MEDIA, output: 4096, unitsOf: lengthOfRecording, unitsOfText: lengthOfTranscript },
    ],
    [/\/ocr$/, { ...MEDIA, unitsOf: () => ({ pages: 1 }) }],
    [/\/v1\/batches$|\/openai\/batches$|\/batch\/jobs$/, { kind: "batch" }],
    [
      /(?<!\/(?:containers|vector_stores)\/[^/]+)\/files\/([^/]+)\/content$/,
      { kind: "result", isFile: true },
    ],
  ],
  uniquePaths: /\/chat\/completions$/,

  readRequest: (body) => ({
    cap: capOf(body.max_completion_tokens, body.max_tokens),
    choices: promptsOf(body) > 1 ? promptsOf(body) * (count(body.n) ?? 1) : body.n,
    // OpenRouter takes a budget for reasoning, and models to fall back on.
    smallestCap: capOf(body.reasoning?.max_tokens) && SMALLEST_THINKING_CAP,
    reasons: capOf(body.reasoning?.max_tokens)
      ? true
      : (effortReasons(body.reasoning_effort ?? body.reasoning?.effort) ?? body.reasoning?.enabled),
    otherModels: body.models ?? body.providerOptions?.gateway?.models,
    serviceTier: body.service_tier,
    searches: someItem(body.plugins, (each) => each?.id === "web"),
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
    const budget = capOf(body.reasoning?.max_tokens);
    if (budget) capped.reasoning = { ...body.reasoning, max_tokens: thinkingWithin(budget, cap) };
    return capped;
  },

  readEvent({
    choices,
    usage,
    x_groq,
    error,
    id,
    model,
    service_tier,
    custom_id,
    response,
    text: said,
    duration,
  }) {
    if (custom_id && response?.status_code) return { batchResults: [response.body] };
    // A transcription that is billed by its length may give only that.
    if (text(said) && count(duration))
      return { usage: usage ?? { seconds: duration }, finished: true };
    if (!Array.isArray(choices)) return undefined;
    return {
      output: choices.map((choice) => choice?.delta ?? choice?.message ?? choice?.text),
      // Moonshot puts it in the last choice.
      usage: usage ?? x_groq?.usage ?? choices[0]?.usage,
      details: service_tier && { serviceTier: text(service_tier) },
      finished:
        choices.length === 0 ? isObject(usage) : choices.some((choice) => choice?.finish_reason),
      failed: isObject(error),
      tokenByToken: true,
      id,
      model,
    };
  },

  readCounts(usage) {
    const [seconds, pages] = [
      count(usage.seconds ?? usage.prompt_audio_seconds),
      count(usage.pages_processed),
    ];
    const byLength =
      usage.type === "duration" || Object.keys(usage).length === 1
        ? seconds && seconds * TOKENS_A_SECOND
        : undefined;
    const cacheRead =
      usage.prompt_tokens_details?.cached_tokens ??
      usage.prompt_cache_hit_tokens ??
      // Moonshot has it here, and so does Cohere, whose other counts are its own.
      (usage.prompt_tokens && usage.cached_tokens);
    return {
      input:
        withCache(usage.prompt_tokens, cacheRead) ?? byLength ?? (pages && pages * PAGE_TOKENS),
      details: { seconds, pages },
      output: count(usage.completion_tokens),
      total: usage.total_tokens,
      cacheRead,
      cacheWrite: usage.prompt_tokens_details?.cache_write_tokens,
      reasoning: usage.completion_tokens_details?.reasoning_tokens,
    };
  },

  track(state: ChatStream | undefined, event): ChatStream {
    let open = state?.open ?? [];
    for (const choice of listOf(event.choices)) {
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
