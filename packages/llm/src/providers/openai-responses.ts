import { isObject, type Json, text } from "../json";
import { count, type Details } from "../usage/usage";
import { capOf, effortReasons, type Format, listOf, named, type Reading, someItem } from "./format";

/** The app runs these tools itself, and sends their results in a later call. */
const CLIENT_TOOLS = /^(function|custom|namespace|local_shell|apply_patch|computer.*)$/;
const RESULT_OBJECTS = /^(response|response\.compaction|list)$/;

interface ResponseStream {
  response?: Json;
  sequence?: number;
  /** The output items that are complete. */
  done: Json[];
  /** The item that is being written, and its text so far. */
  item?: Json;
  written: string;
}

function detailsOf({ output, service_tier }: Json): Details {
  const made = (test: (item: Json) => boolean) =>
    listOf(output).filter((item) => item && test(item)).length;
  return {
    // Opening a page, or finding in one, is free.
    webSearches: made(
      ({ type, action }) => type === "web_search_call" && (action?.type ?? "search") === "search",
    ),
    fileSearches: made(({ type }) => type === "file_search_call"),
    serviceTier: text(service_tier),
  };
}

function readStreamEvent({ type, response, item, delta }: Json): Reading {
  return {
    output: type.endsWith(".delta") && !/audio\.|image/.test(type) ? delta : undefined,
    usage: response?.usage,
    details: response && detailsOf(response),
    finished: /^response\.(completed|incomplete|failed)$/.test(type),
    failed: type === "response.failed",
    hidden: item?.type === "reasoning",
    tokenByToken: true,
    background: response?.background === true,
    id: response?.id,
    model: response?.model,
  };
}

function cutItem(item: Json, written: string): Json {
  const content = [{ type: "output_text", text: written, annotations: [] }];
  if (item.type === "message") return { ...item, status: "incomplete", content };
  return item.type === "function_call"
    ? { ...item, status: "incomplete", arguments: written }
    : item;
}

/** OpenAI's Responses API, and its other results that count tokens alike: embeddings and images. */
export const openAiResponses: Format = {
  provider: "openai",
  endpoints: [
    [/\/responses$/, { kind: "text" }],
    [/\/responses\/compact$/, { kind: "fixed", output: 4096 }],
    [/\/responses\/(resp_[^/]+)(?:\/cancel)?$/, { kind: "result" }],
  ],

  readRequest: (body) => ({
    cap: capOf(body.max_output_tokens),
    reasons: effortReasons(body.reasoning?.effort),
    serviceTier: body.service_tier,
    // A background response goes on when its stream is closed, so only a cap can stop it.
    streams: body.stream === true && body.background !== true,
    hasStoredInput:
      Boolean(body.previous_response_id ?? body.conversation ?? body.prompt?.id) ||
      someItem(body.tools, ({ type }) => !CLIENT_TOOLS.test(type)) ||
      someItem(body.input, ({ type }) => type === "compaction"),
    storedAnswers: Array.isArray(body.input)
      ? body.input.filter((item: Json) => item?.type === "item_reference").length
      : 0,
  }),

  withCap: (body, cap) => ({ ...body, max_output_tokens: cap }),

  readEvent(event) {
    if (text(event.type)?.startsWith("response.")) return readStreamEvent(event);
    const isImages = typeof event.created === "number" && Array.isArray(event.data);
    if (!isImages && !RESULT_OBJECTS.test(text(event.object) ?? "")) return undefined;
    return {
      output: event.output,
      usage: event.usage,
      details: detailsOf(event),
      finished: isObject(event.usage),
      failed: event.status === "failed",
      background: event.background === true,
      id: event.id,
      model: event.model,
    };
  },

  // LangChain's usage has the same names, but for its details.
  readCounts(usage) {
    const input = usage.input_tokens_details ?? usage.input_token_details;
    const output = usage.output_tokens_details ?? usage.output_token_details;
    return {
      input: count(usage.input_tokens),
      output: count(usage.output_tokens),
      total: usage.total_tokens,
      cacheRead: input?.cached_tokens ?? input?.cache_read,
      cacheWrite: input?.cache_write_tokens ?? input?.cache_creation,
      reasoning: output?.reasoning_tokens ?? output?.reasoning ?? output?.thinking_tokens,
    };
  },

  // The last event repeats the whole answer, and clients take their final text from it.
  track(before: ResponseStream = { done: [], written: "" }, event): ResponseStream {
    const { type, response = before.response, item, delta, sequence_number: sequence } = event;
    const state = { ...before, response, sequence };
    if (type === "response.output_item.added") return { ...state, item, written: "" };
    if (type === "response.output_item.done")
      return { ...state, done: [...state.done, item], item: undefined, written: "" };
    if (/^response\.(output_text|function_call_arguments)\.delta$/.test(type))
      state.written += delta;
    return state;
  },

  lengthFinish({ response, sequence = 0, done, item, written }: ResponseStream, usage) {
    const last = item && cutItem(item, written);
    // Clients would run a tool call that is reported done, though its arguments are cut off.
    const closing = last?.type === "message" ? [last] : [];
    const events = [
      ...closing.map((each) => ({
        type: "response.output_item.done",
        output_index: done.length,
        item: each,
      })),
      {
        type: "response.incomplete",
        response: {
          ...response,
          status: "incomplete",
          incomplete_details: { reason: "max_output_tokens" },
          output: last ? [...done, last] : done,
          usage: {
            input_tokens: usage.inputTokens,
            input_tokens_details: { cached_tokens: 0 },
            output_tokens: usage.outputTokens,
            output_tokens_details: { reasoning_tokens: 0 },
            total_tokens: usage.totalTokens,
          },
        },
      },
    ];
    return events.map((event, index) => named({ ...event, sequence_number: sequence + index + 1 }));
  },
};
