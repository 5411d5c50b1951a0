// A long stream is counted and held as a short one is, however its events change along the way.

import { lymitFetch } from "@lymit/llm";
import { Meter } from "@lymit/llm/internal";
import { lymitMiddleware } from "@lymit/middleware-hono";
import { Hono } from "hono";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { newAccount } from "./setup.js";

const KEEP_ALIVE = -1;
const data = (event) => `data: ${JSON.stringify(event)}\n\n`;

const FORMATS = {
  OpenAI: (content, model = "gpt-4o-mini") =>
    data({
      id: "chatcmpl-0123456789abcdefghijklmnopqrs",
      object: "chat.completion.chunk",
      model,
      choices: [{ index: 0, delta: { content }, finish_reason: null }],
    }),
  Anthropic: (text) =>
    `event: content_block_delta\n${data({ type: "content_block_delta", index: 0, delta: { type: "text_delta", text } })}`,
};

/** Each is runs of events, as how many there are and how many tokens each has. */
const SHAPES = {
  "even events": "12000x1",
  "empty events first": "8000x0 9000x1",
  "comments first": `40000x${KEEP_ALIVE} 7000x1`,
  "large events first": "100x40 9000x1",
  "large events later": "4000x1 4000x40",
  "one huge event": "20x1 1x2000 9000x1",
  "more than is ever kept": "35000x1 1000x40",
};

/** A stream with no usage, and how many tokens have been read from it. */
function streamOf(write, shape) {
  const sizes = shape.split(" ").flatMap((run) => {
    const [count, size] = run.split("x").map(Number);
    return Array(count).fill(size);
  });
  const bill = { tokens: 0 };
  let sent = 0;
  function pull(controller) {
    if (sent === sizes.length) return controller.close();
    const size = sizes[sent++];
    bill.tokens += Math.max(size, 0);
    const event = size === KEEP_ALIVE ? ": still thinking\n\n" : write(" hello".repeat(size));
    controller.enqueue(Buffer.from(event));
  }
  const headers = { "content-type": "text/event-stream" };
  const body = new ReadableStream({ pull }, { highWaterMark: 0 });
  return { bill, response: new Response(body, { headers }) };
}

async function passOn(account, response) {
  const app = new Hono().post("/", lymitMiddleware(account.limits), () => response);
  return app.request("/", { method: "POST", body: "Hi" });
}

describe.each(Object.entries(FORMATS))("in the format of %s", (_format, write) => {
  test.each(Object.entries(SHAPES))("%s are charged for what they hold", async (_name, shape) => {
    const { bill, response } = streamOf(write, shape);
    const { run, spent } = newAccount(1_000_000, { fetch: async () => response });
    const body = JSON.stringify({ model: "gpt-4o-mini", stream: true, messages: [] });
    await run(async () =>
      (await lymitFetch("http://127.0.0.1/v1/chat/completions", { method: "POST", body })).text(),
    );
    expect(Math.abs((await spent()) / bill.tokens - 1)).toBeLessThan(0.01);
  });

  test.each(Object.entries(SHAPES))("%s end where the budget does", async (_name, shape) => {
    const { bill, response } = streamOf(write, shape);
    const account = newAccount(6000);
    await (await passOn(account, response)).text();
    for (const tokens of [bill.tokens, await account.spent()])
      expect(Math.abs(tokens / 6000 - 1)).toBeLessThan(0.02);
  });
});

test("a long stream is kept unparsed only in part, and all of it is counted", () => {
  const event = Buffer.from(FORMATS.OpenAI(" hello".repeat(500)));
  const meter = new Meter("text/event-stream");
  for (let sent = 0; sent < 3000; sent++) meter.push(event);
  expect((3000 - meter.transcript.outputTokens / 500) * event.length).toBeLessThanOrEqual(2e6);
  expect(meter.finish(true).transcript.outputTokens).toBe(1_500_000);
});

test("a stream that nobody reads is read ahead by a megabyte, and then charged by time", async () => {
  vi.useFakeTimers({ toFake: ["Date"] });
  onTestFinished(() => vi.useRealTimers());
  const { bill, response } = streamOf(FORMATS.OpenAI, "16000x1");
  const { run, spent } = newAccount(1_000_000, { fetch: async () => response });
  const body = JSON.stringify({ model: "gpt-4o-mini", stream: true, messages: [] });
  const answer = await run(() =>
    lymitFetch("http://127.0.0.1/v1/chat/completions", { method: "POST", body }),
  );
  await new Promise((resolve) => setImmediate(resolve));
  expect(bill.tokens).toBe(Math.ceil(2 ** 20 / FORMATS.OpenAI(" hello").length));
  vi.setSystemTime(Date.now() + 60_000);
  await answer.body.cancel();
  expect(await spent()).toBe(12_000);
});

test.each([
  ["claude-3-5-haiku-20241022", 10],
  ["anthropic/claude-3-7-sonnet", 10],
  ["claude-sonnet-4-5", 10],
  ["o3", 1010],
])("5 s of %s, with 10 tokens shown, is charged %i of output", async (model, outputTokens) => {
  vi.useFakeTimers({ toFake: ["Date"] });
  onTestFinished(() => vi.useRealTimers());
  const account = newAccount();
  const answer = await passOn(
    account,
    streamOf((text) => FORMATS.OpenAI(text, model), "10x1").response,
  );
  vi.setSystemTime(Date.now() + 5000);
  await answer.text();
  await account.spent();
  expect(account.events).toMatchObject([{ usage: { outputTokens } }]);
});

test("events of uneven sizes are counted well enough to say when a budget is spent", () => {
  const event = (count) =>
    `data: ${JSON.stringify({ candidates: [{ content: { parts: [{ text: " word".repeat(count) }] } }], padding: "x".repeat(200) })}\n\n`;
  const meter = new Meter("text/event-stream", { isDirect: true });
  let written = 0;
  for (; meter.outputTokens(4000) < 4000; written += 41)
    meter.push(Buffer.from(event(20) + event(20) + event(1)));
  expect(written).toBeLessThan(4100);
});
