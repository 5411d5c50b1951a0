// A stand-in for OpenAI's chat API, on loopback, so that the examples need no provider key.

import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";

const WORDS =
  "This answer comes from a small mock model on your own machine and each word of it counts as one token".split(
    " ",
  );

/** A word is a token, and each message takes four more. */
function promptTokens(messages) {
  const textOf = ({ content }) =>
    Array.isArray(content) ? content.map((part) => part.text ?? "").join(" ") : String(content);
  return messages.reduce(
    (sum, message) => sum + 4 + textOf(message).split(/\s+/).filter(Boolean).length,
    0,
  );
}

/** Sends only comments, as some providers do while a model thinks, until the caller leaves. */
async function stall(response) {
  const pings = setInterval(() => response.write(": thinking\n\n"), 25);
  await once(response, "close");
  clearInterval(pings);
}

async function answer(body, script, response, call) {
  const { tokens = 42, pause = 15, status = 200, usage: reportsUsage = true, stallAfter } = script;
  if (status !== 200) {
    response.writeHead(status, { "content-type": "application/json" });
    return response.end(
      JSON.stringify({ error: { message: "The mock model failed.", type: "server_error" } }),
    );
  }
  const length = Math.min(tokens, body.max_completion_tokens ?? body.max_tokens ?? Infinity);
  const finish_reason = length < tokens ? "length" : "stop";
  const wordAt = (index) => `${index > 0 ? " " : ""}${WORDS[index % WORDS.length]}`;
  const envelope = {
    id: "chatcmpl-mock",
    created: Math.floor(Date.now() / 1000),
    model: body.model,
  };
  const usage = () => ({
    prompt_tokens: call.input,
    completion_tokens: call.output,
    total_tokens: call.input + call.output,
  });
  call.input = promptTokens(body.messages);

  if (!body.stream) {
    call.output = length;
    if (stallAfter !== undefined) return once(response, "close");
    const message = {
      role: "assistant",
      content: Array.from({ length }, (_, index) => wordAt(index)).join(""),
    };
    response.writeHead(200, { "content-type": "application/json" });
    return response.end(
      JSON.stringify({
        ...envelope,
        object: "chat.completion",
        choices: [{ index: 0, message, finish_reason }],
        usage: usage(),
      }),
    );
  }

  const send = (fields) =>
    response.write(
      `data: ${JSON.stringify({ ...envelope, object: "chat.completion.chunk", ...fields })}\n\n`,
    );
  response.writeHead(200, { "content-type": "text/event-stream" });
  send({ choices: [{ index: 0, delta: { role: "assistant", content: "" }, finish_reason: null }] });
  while (call.output < length) {
    if (call.output === stallAfter) await stall(response);
    else if (pause > 0) await sleep(pause);
    if (response.destroyed) return;
    send({
      choices: [{ index: 0, delta: { content: wordAt(call.output++) }, finish_reason: null }],
    });
  }
  send({ choices: [{ index: 0, delta: {}, finish_reason }] });
  if (reportsUsage && body.stream_options?.include_usage) send({ choices: [], usage: usage() });
  response.end("data: [DONE]\n\n");
}

/**
 * `scriptFor(body)` may give `{ tokens, pause, status, usage, stallAfter }`. `calls` records what
 * each call really generated, and whether it is `over`.
 */
export async function startMockModel({ port = 0, scriptFor = () => ({}) } = {}) {
  const calls = [];
  const server = createServer(async (request, response) => {
    const body = await json(request).catch(() => undefined);
    const call = { body, input: 0, output: 0, over: false };
    calls.push(call);
    await answer(
      body,
      Array.isArray(body?.messages) ? (scriptFor(body) ?? {}) : { status: 400 },
      response,
      call,
    );
    call.over = true;
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  return {
    baseURL: `http://127.0.0.1:${server.address().port}/v1`,
    calls,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}
