// Each API's shapes. `read` finds the request's settings, `whole` is a response that is not
// streamed, and `open`, `delta` and `close` are a stream's events, `step` tokens at a time.

const typed = (events) => events.map((data) => ({ name: data.type, data }));
const plain = (events) => events.map((data) => ({ data }));

const chatUsage = ({ input, output, thought }) => ({
  prompt_tokens: input,
  completion_tokens: output,
  total_tokens: input + output,
  completion_tokens_details: { reasoning_tokens: thought },
});
const chunk = ({ id, model, body }, fields) => ({
  id,
  object: "chat.completion.chunk",
  created: 1,
  model,
  ...fields,
  ...(body.stream_options?.include_usage && !fields.usage && { usage: null }),
});
const choice = (delta, finish_reason = null) => ({ choices: [{ index: 0, delta, finish_reason }] });
const toolCalls = ({ script }) =>
  Array.from({ length: script.tools ?? 0 }, (_, index) => ({
    index,
    id: `call_${index}`,
    type: "function",
    function: { name: "look", arguments: "{}" },
  }));
const chatFinish = (call) => (call.isCut ? "length" : call.script.tools ? "tool_calls" : "stop");

const chat = {
  path: /\/chat\/completions$/,
  step: 1,
  read: (body) => ({ cap: body.max_completion_tokens ?? body.max_tokens, prompt: body.messages }),
  whole: (call) => ({
    ...chunk(call, { object: "chat.completion" }),
    choices: [
      {
        index: 0,
        message: {
          role: "assistant",
          content: call.text,
          tool_calls: call.script.tools && toolCalls(call),
        },
        finish_reason: chatFinish(call),
      },
    ],
    usage: chatUsage(call),
  }),
  open: (call) => plain([chunk(call, choice({ role: "assistant", content: "" }))]),
  delta: (call, content) => plain([chunk(call, choice({ content }))]),
  close: (call) =>
    plain([
      ...toolCalls(call).map((each) => chunk(call, choice({ tool_calls: [each] }))),
      chunk(call, choice({}, chatFinish(call))),
      ...(call.body.stream_options?.include_usage
        ? [chunk(call, { choices: [], usage: chatUsage(call) })]
        : []),
      "[DONE]",
    ]),
  error: (message) => ({ error: { message, type: "invalid_request_error" } }),
};

const outputText = (text) => ({ type: "output_text", text, annotations: [] });
const item = (content) => ({ id: "msg_1", type: "message", role: "assistant", content });
const inItem = { item_id: "msg_1", output_index: 0, content_index: 0 };

const responses = {
  path: /\/responses(\/compact)?$/,
  step: 1,
  read: (body) => ({ cap: body.max_output_tokens, prompt: body.input }),
  queued: ({ id, model, body }) => ({
    id: `resp_${id}`,
    object: "response",
    created_at: 1,
    model,
    background: body.background ?? false,
    status: "queued",
    output: [],
    usage: null,
  }),
  whole: (call) => ({
    ...responses.queued(call),
    object: call.path.endsWith("compact") ? "response.compaction" : "response",
    status: call.isCut ? "incomplete" : "completed",
    incomplete_details: call.isCut ? { reason: "max_output_tokens" } : null,
    output: [item([outputText(call.text)])],
    usage: {
      input_tokens: call.input,
      output_tokens: call.output,
      output_tokens_details: { reasoning_tokens: call.thought },
      total_tokens: call.input + call.output,
    },
  }),
  open: (call) =>
    typed([
      { type: "response.created", response: responses.queued(call) },
      { type: "response.output_item.added", output_index: 0, item: item([]) },
      { type: "response.content_part.added", ...inItem, part: outputText("") },
    ]),
  delta: (_call, delta) => typed([{ type: "response.output_text.delta", ...inItem, delta }]),
  close: (call) =>
    typed([
      { type: "response.output_item.done", output_index: 0, item: item([outputText(call.text)]) },
      {
        type: call.isCut ? "response.incomplete" : "response.completed",
        response: responses.whole(call),
      },
    ]),
  error: chat.error,
};

const message = ({ id, model, input, script: { cacheWrite = 0 } }, content, output) => ({
  id: `msg_${id}`,
  type: "message",
  role: "assistant",
  model,
  content,
  stop_reason: null,
  stop_sequence: null,
  usage: {
    input_tokens: input - cacheWrite,
    cache_creation_input_tokens: cacheWrite,
    cache_read_input_tokens: 0,
    output_tokens: output,
  },
});
const stopReason = ({ isCut }) => ({ stop_reason: isCut ? "max_tokens" : "end_turn" });

const anthropic = {
  path: /\/messages$/,
  step: 5,
  read: (body) => ({ cap: body.max_tokens, prompt: [body.system, body.messages] }),
  whole: (call) => ({
    ...message(call, [{ type: "text", text: call.text }], call.output),
    ...stopReason(call),
  }),
  open: (call) =>
    typed([
      { type: "message_start", message: message(call, [], 1) },
      { type: "content_block_start", index: 0, content_block: { type: "text", text: "" } },
    ]),
  delta: (_call, text) =>
    typed([{ type: "content_block_delta", index: 0, delta: { type: "text_delta", text } }]),
  close: (call) =>
    typed([
      { type: "content_block_stop", index: 0 },
      { type: "message_delta", delta: stopReason(call), usage: { output_tokens: call.output } },
      { type: "message_stop" },
    ]),
  error: (message) => ({ type: "error", error: { type: "invalid_request_error", message } }),
};

const candidate = ({ model, input, output, thought }, text, finishReason) => ({
  candidates: [{ content: { role: "model", parts: [{ text }] }, finishReason }],
  usageMetadata: {
    promptTokenCount: input,
    candidatesTokenCount: output - thought,
    thoughtsTokenCount: thought,
    totalTokenCount: input + output,
  },
  modelVersion: model,
});
const geminiFinish = ({ isCut }) => (isCut ? "MAX_TOKENS" : "STOP");

const gemini = {
  path: /:(streamG|g)enerateContent$/,
  step: 20,
  read: (body, { path }) => ({
    cap: body.generationConfig?.maxOutputTokens,
    prompt: [body.systemInstruction, body.contents],
    model: /models\/(.+):/.exec(path)[1],
    streams: path.includes(":stream"),
  }),
  whole: (call) => candidate(call, call.text, geminiFinish(call)),
  open: () => [],
  delta: (call, text) => plain([candidate(call, text)]),
  close: (call) => plain([candidate(call, "", geminiFinish(call))]),
  error: (message, code) => ({ error: { code, message, status: "INVALID_ARGUMENT" } }),
};

const gatewayEnd = ({ input, output, thought, isCut }) => ({
  finishReason: { unified: isCut ? "length" : "stop" },
  usage: { inputTokens: { total: input }, outputTokens: { total: output, reasoning: thought } },
});

const gateway = {
  path: /\/language-model$/,
  step: 2,
  read: (body, { headers }) => ({
    cap: body.maxOutputTokens,
    prompt: body.prompt,
    model: headers["ai-language-model-id"],
    streams: headers["ai-language-model-streaming"] === "true",
  }),
  whole: (call) => ({
    content: [{ type: "text", text: call.text }],
    ...gatewayEnd(call),
    warnings: [],
  }),
  open: () =>
    plain([
      { type: "stream-start", warnings: [] },
      { type: "text-start", id: "0" },
    ]),
  delta: (_call, delta) => plain([{ type: "text-delta", id: "0", delta }]),
  close: (call) =>
    plain([
      { type: "text-end", id: "0" },
      { type: "finish", ...gatewayEnd(call) },
    ]),
  error: chat.error,
};

const embeddings = {
  path: /\/embeddings$/,
  generates: false,
  read: (body) => ({ prompt: body.input }),
  whole: ({ model, input, body }) => ({
    object: "list",
    model,
    data: [
      {
        object: "embedding",
        index: 0,
        embedding: body.encoding_format === "base64" ? "AACAPw==" : [1],
      },
    ],
    usage: { prompt_tokens: input, total_tokens: input },
  }),
  error: chat.error,
};

const geminiEmbeddings = {
  path: /:(batchEmbedContents|embedContent)$/,
  generates: false,
  read: (body) => ({ prompt: (body.requests ?? [body]).map(({ content }) => content.parts) }),
  whole: () => ({ embeddings: [{ values: [1] }] }),
  error: gemini.error,
};

const images = {
  path: /\/images\/generations$/,
  read: (body) => ({ prompt: body.prompt }),
  whole: ({ input, output }) => ({
    created: 1,
    data: [{ b64_json: "iVBORw0KGgo" }],
    usage: { input_tokens: input, output_tokens: output, total_tokens: input + output },
  }),
  error: chat.error,
};

export const APIS = {
  chat,
  responses,
  anthropic,
  gemini,
  gateway,
  embeddings,
  geminiEmbeddings,
  images,
};
