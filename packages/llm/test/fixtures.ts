// Responses in each provider's format, written for these tests. `words` is the generated text.

const sse = (events, end = "\n\n") =>
  events
    .map(
      (event) =>
        `${event.type ? `event: ${event.type}\n` : ""}data: ${typeof event === "string" ? event : JSON.stringify(event)}${end}`,
    )
    .join("");
const lines = (events) => events.map((event) => `${JSON.stringify(event)}\n`).join("");

function frames(events) {
  return Buffer.concat(
    events.flatMap((event) => {
      const [headers, payload] = [
        Buffer.from("\x0b:event-type\x07\x00\x05chunk"),
        Buffer.from(JSON.stringify(event)),
      ];
      const prelude = Buffer.alloc(12);
      prelude.writeUInt32BE(16 + headers.length + payload.length);
      prelude.writeUInt32BE(headers.length, 4);
      return [prelude, headers, payload, Buffer.alloc(4)];
    }),
  );
}

const SSE = "text/event-stream";
const BEDROCK = "application/vnd.amazon.eventstream";
const chat = (delta, more) => ({
  object: "chat.completion.chunk",
  model: "gpt-4o",
  choices: [{ index: 0, delta, finish_reason: null }],
  usage: null,
  ...more,
});
const anthropic = (words) => [
  {
    type: "message_start",
    message: {
      model: "claude",
      usage: {
        input_tokens: 10,
        cache_read_input_tokens: 60,
        cache_creation_input_tokens: 30,
        output_tokens: 1,
      },
    },
  },
  ...words.map((text) => ({
    type: "content_block_delta",
    index: 0,
    delta: { type: "text_delta", text },
  })),
  {
    type: "message_delta",
    delta: { stop_reason: "end_turn" },
    usage: { input_tokens: null, output_tokens: words.length },
  },
  { type: "message_stop" },
];

/** Each gives a content type and a body that reports 100 tokens in and one for each word out. */
export const streams = {
  "OpenAI chat": (words) => [
    SSE,
    sse([
      ...words.map((content) => chat({ content })),
      chat({}, { choices: [], usage: { prompt_tokens: 100, completion_tokens: words.length } }),
      chat({}),
      "[DONE]",
    ]),
  ],
  Groq: (words) => [
    SSE,
    sse([
      ...words.map((reasoning) => chat({ reasoning })),
      chat(
        {},
        {
          choices: [{ delta: {}, finish_reason: "stop" }],
          x_groq: { usage: { prompt_tokens: 100, completion_tokens: words.length } },
        },
      ),
    ]),
  ],
  "OpenAI Responses": (words) => [
    SSE,
    sse([
      { type: "response.created", response: { model: "gpt-4o", usage: null } },
      ...words.map((delta) => ({ type: "response.output_text.delta", delta })),
      { type: "response.output_text.done", text: words.join("") },
      {
        type: "response.completed",
        response: {
          usage: {
            input_tokens: 100,
            output_tokens: words.length,
            total_tokens: 100 + words.length,
          },
        },
      },
    ]),
  ],
  Anthropic: (words) => [SSE, sse(anthropic(words))],
  Gemini: (words) => [
    SSE,
    sse(
      words.map((text, index) => ({
        candidates: [
          {
            content: { parts: [{ text }] },
            finishReason: index === words.length - 1 ? "STOP" : undefined,
          },
        ],
        usageMetadata: {
          promptTokenCount: index < words.length - 1 && index === 0 ? 170 : 100,
          candidatesTokenCount: index + 1,
        },
      })),
      "\r\n\r\n",
    ),
  ],
  "Bedrock Converse": (words) => [
    BEDROCK,
    frames([
      { role: "assistant" },
      ...words.map((text) => ({ contentBlockIndex: 0, delta: { text } })),
      { stopReason: "end_turn" },
      {
        metrics: {},
        usage: {
          inputTokens: 40,
          cacheReadInputTokens: 60,
          cacheReadInputTokenCount: 60,
          outputTokens: words.length,
        },
      },
    ]),
  ],
  "Bedrock InvokeModel": (words) => [
    BEDROCK,
    frames(
      anthropic(words).map((event) => ({
        bytes: Buffer.from(JSON.stringify(event)).toString("base64"),
      })),
    ),
  ],
  "Cohere v2": (words) => [
    SSE,
    sse([
      ...words.map((text) => ({
        type: "content-delta",
        delta: { message: { content: { text } } },
      })),
      {
        type: "message-end",
        delta: {
          usage: {
            billed_units: { input_tokens: 3 },
            tokens: { input_tokens: 100, output_tokens: words.length },
          },
        },
      },
    ]),
  ],
  "Cohere v1": (words) => [
    "application/stream+json",
    lines([
      ...words.map((text) => ({ event_type: "text-generation", text })),
      {
        event_type: "stream-end",
        response: { meta: { tokens: { input_tokens: 100, output_tokens: words.length } } },
      },
    ]),
  ],
  Ollama: (words) => [
    "application/x-ndjson",
    lines([
      ...words.map((content) => ({ model: "llama", message: { content }, done: false })),
      { model: "llama", done: true, prompt_eval_count: 100, eval_count: words.length },
    ]),
  ],
  "AI SDK UI": (words) => [
    SSE,
    sse([
      { type: "start" },
      { type: "start-step" },
      ...words.map((delta) => ({ type: "text-delta", id: "0", delta })),
      {
        type: "finish",
        messageMetadata: { totalUsage: { inputTokens: 100, outputTokens: words.length } },
      },
      "[DONE]",
    ]),
  ],
  "AI SDK 4": (words) => [
    "text/plain",
    `f:{}\n${words.map((word) => `0:${JSON.stringify(word)}\n`).join("")}d:${JSON.stringify({ usage: { promptTokens: 100, completionTokens: words.length } })}\n`,
  ],
};

/** Each reports 100 tokens in and 20 out. */
export const documents = {
  "OpenAI chat": {
    choices: [{ message: { content: "Grüße" } }],
    usage: {
      prompt_tokens: 100,
      completion_tokens: 20,
      prompt_tokens_details: { cached_tokens: 64 },
    },
  },
  "xAI, with reasoning beside the output": {
    choices: [],
    usage: { prompt_tokens: 100, completion_tokens: 2, total_tokens: 120 },
  },
  "OpenAI Responses": {
    object: "response",
    output: [],
    usage: { input_tokens: 100, output_tokens: 20 },
  },
  "Anthropic, with a compaction pass": {
    type: "message",
    content: [],
    usage: {
      input_tokens: 10,
      output_tokens: 5,
      iterations: [
        { type: "compaction", input_tokens: 90, output_tokens: 15 },
        { type: "message", input_tokens: 10, output_tokens: 5 },
      ],
    },
  },
  "Anthropic, after a fallback": {
    type: "message",
    content: [],
    usage: {
      input_tokens: 100,
      output_tokens: 20,
      iterations: [
        { type: "message", input_tokens: 7 },
        { type: "fallback_message", input_tokens: 100 },
      ],
    },
  },
  Gemini: {
    candidates: [],
    usageMetadata: { promptTokenCount: 30, toolUsePromptTokenCount: 70, thoughtsTokenCount: 20 },
  },
  "Gemini, as an array": [
    { candidates: [], usageMetadata: { promptTokenCount: 100 } },
    { candidates: [], usageMetadata: { promptTokenCount: 100, candidatesTokenCount: 20 } },
  ],
  "Gemini Interactions": {
    object: "interaction",
    usage: { total_input_tokens: 100, total_output_tokens: 5, total_thought_tokens: 15 },
  },
  Bedrock: {
    output: {},
    stopReason: "end_turn",
    usage: { inputTokens: 1, cacheWriteInputTokens: 99, outputTokens: 20 },
  },
  Cohere: {
    message: {},
    finish_reason: "COMPLETE",
    usage: { tokens: { input_tokens: 100, output_tokens: 20 } },
  },
  Ollama: { model: "llama", done: true, prompt_eval_count: 100, eval_count: 20 },
};

export const wordsOf = (count) =>
  Array.from({ length: count }, (_, index) => [" the", " café", " is", " open"][index % 4]);

/** A response whose body arrives in pieces of the given sizes, over and over. */
export function chunked([type, body], sizes, fails = false) {
  const bytes = Buffer.from(body);
  let at = 0;
  let piece = 0;
  const stream = new ReadableStream(
    {
      pull(controller) {
        if (at >= bytes.length)
          return fails ? controller.error(new Error("Cut off")) : controller.close();
        const end = at + sizes[piece++ % sizes.length];
        controller.enqueue(bytes.subarray(at, end));
        at = end;
      },
    },
    { highWaterMark: 0 },
  );
  return new Response(stream, { headers: { "content-type": type } });
}
