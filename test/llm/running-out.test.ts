// A user who is out of budget gets a real 429 at once, though the handler answers before it calls.

import "@lymit/llm/register";
import { once } from "node:events";
import { connect } from "node:net";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { getRequestListener } from "@hono/node-server";
import { ChatOpenAI } from "@langchain/openai";
import { lymitMiddleware as forExpress } from "@lymit/middleware-express";
import { lymitMiddleware as forHono } from "@lymit/middleware-hono";
import { withLymit } from "@lymit/middleware-next";
import { Lymit, memoryStore } from "@lymit/sdk";
import { createUIMessageStream, createUIMessageStreamResponse, generateText, streamText } from "ai";
import { CohereClientV2 } from "cohere-ai";
import compression from "compression";
import express from "express";
import { Hono } from "hono";
import { describe, expect, onTestFinished, test } from "vitest";
import { listen } from "../support/http.js";
import { eventually } from "../support/processes.js";
import { makeClients } from "../support/provider/clients.js";
import { newAccount, useProvider, words } from "./setup.js";

const provider = useProvider();
const modelOf = (name = "chat", id = "gpt-4o") => makeClients(provider.url).models[name](id);
const HISTORY = words(20_000);
const answer = (more) => streamText({ model: modelOf(), prompt: HISTORY, onError() {}, ...more });
const later = (execute) =>
  createUIMessageStreamResponse({ stream: createUIMessageStream({ execute }) });

function pipeInto(res, response) {
  res.writeHead(response.status, Object.fromEntries(response.headers));
  Readable.fromWeb(response.body)
    .on("error", () => res.destroy())
    .pipe(res);
}

const FRAMEWORKS = {
  Hono: (limits, handler) =>
    getRequestListener(new Hono().post("/", forHono(limits), handler).fetch),
  "a Fetch handler": (limits, handler) =>
    getRequestListener((request) => withLymit(handler, limits)(request, {})),
  Express: (limits, handler) =>
    express().post("/", forExpress(limits), async (_req, res) => pipeInto(res, await handler())),
  "Express with compression": (limits, handler) =>
    express().post("/", forExpress(limits), compression({ threshold: 0 }), async (_req, res) =>
      pipeInto(res, await handler()),
    ),
};

const HANDLERS = {
  "a UI stream": () => answer().toUIMessageStreamResponse(),
  "a text stream": () => answer().toTextStreamResponse(),
  "the Gateway": () =>
    answer({ model: modelOf("gateway", "openai/gpt-4o") }).toUIMessageStreamResponse(),
  async "a stream that is returned after the refusal"() {
    const result = answer();
    await sleep(60);
    return result.toUIMessageStreamResponse();
  },
  "history that is loaded inside the stream": () =>
    later(async ({ writer }) => {
      writer.write({ type: "data-status", data: "Loading" });
      await sleep(100);
      writer.merge(answer().toUIMessageStream());
    }),
  "a title that is made beside it": () =>
    later(async ({ writer }) => {
      const title = generateText({ model: modelOf(), prompt: "Name it", maxOutputTokens: 20 });
      writer.merge(answer().toUIMessageStream());
      await title;
    }),
};

async function withLeft(left, limit = 100_000) {
  const account = newAccount(limit);
  await account.namespace.charge(account.user, { cost: limit - left });
  return account;
}

describe.each(Object.entries(FRAMEWORKS))("on %s", (name, listenerFor) => {
  async function ask({ limits }, handler) {
    const server = await listen(listenerFor(limits, handler));
    onTestFinished(server.close);
    return fetch(server.url, { method: "POST", body: "{}" });
  }

  test.each(Object.entries(HANDLERS))(
    "%s gives a 429, or with room its whole answer",
    async (_handler, handler) => {
      const [poor, enough] = [await withLeft(9000), await withLeft(30_000)];
      const refused = await ask(poor, handler);
      expect([
        refused.status,
        refused.headers.get("retry-after"),
        (await refused.json()).reason,
      ]).toEqual([429, "86400", "insufficient"]);
      expect(await poor.spent()).toBeLessThan(91_100);
      const admitted = await ask(enough, handler);
      expect([admitted.status, await admitted.text()]).toEqual([
        200,
        expect.stringContaining("short"),
      ]);
    },
  );

  test("a history that is larger than a whole budget gives a 429 too", async () => {
    const handler = () => answer({ prompt: words(300_000) }).toUIMessageStreamResponse();
    expect((await ask(newAccount(250_000), handler)).status).toBe(429);
  });

  test("a handler that turns to a shorter prompt keeps its answer", async () => {
    const handler = () =>
      later(async ({ writer }) => {
        await generateText({ model: modelOf(), prompt: HISTORY }).catch(() => {});
        writer.merge(answer({ prompt: "Hi" }).toUIMessageStream());
      });
    const response = await ask(await withLeft(9000), handler);
    expect([response.status, await response.text()]).toEqual([
      200,
      expect.stringContaining("short"),
    ]);
  });

  test.each([
    ["words of its own after a refusal", [HISTORY], "You are out of credit"],
    ["an answer that it had before a side call was refused", ["Hi", HISTORY], "Yes"],
  ])("a handler that streams %s keeps them", async (_case, prompts, text) => {
    async function handler() {
      for (const prompt of prompts)
        await generateText({ model: modelOf(), prompt }).catch(() => {});
      return new Response(`data: ${text}\n\n`, {
        headers: { "content-type": "text/event-stream" },
      });
    }
    expect(await (await ask(await withLeft(9000), handler)).text()).toBe(`data: ${text}\n\n`);
  });

  test.skipIf(name.includes("compression"))(
    "with room to spare, the response begins before the call",
    async () => {
      let begin;
      const begun = new Promise((resolve) => (begin = resolve));
      let hasWaited = false;
      const timer = setTimeout(() => (hasWaited = true), 1500);
      const handler = () =>
        later(async ({ writer }) => {
          writer.write({ type: "data-status", data: "Loading" });
          await begun;
          writer.merge(answer().toUIMessageStream());
        });
      const response = await ask(newAccount(), handler);
      clearTimeout(timer);
      begin();
      expect([hasWaited, await response.text()]).toEqual([false, expect.stringContaining("short")]);
    },
  );

  test("a client that leaves while the store answers frees its slot", async () => {
    const memory = memoryStore();
    let [answerNow, isAsked] = [undefined, false];
    const stalled = new Promise((resolve) => (answerNow = resolve));
    async function send({ calls }) {
      isAsked = true;
      await stalled;
      return {
        now: Date.now(),
        calls: calls.map((call) => ({ verdicts: memory.applyCall(call) })),
      };
    }
    const lymit = new Lymit({ store: { batchSize: 64, send }, timeout: "10s" });
    const slots = lymit.namespace("slots", { algorithm: "concurrency", limit: 1 });
    const limits = { namespace: slots, identify: () => ({ user: "ann" }) };
    const listener = listenerFor(limits, () => new Promise(() => {}));
    let closed;
    const server = await listen((request, response) => {
      closed = once(response, "close");
      listener(request, response);
    });
    onTestFinished(server.close);
    const socket = connect(Number(new URL(server.url).port), "127.0.0.1");
    socket.write("POST / HTTP/1.1\r\nHost: app\r\nContent-Length: 0\r\n\r\n");
    await eventually(() => isAsked);
    socket.destroy();
    await closed;
    answerNow();
    await expect.poll(async () => (await slots.limit("ann", { cost: 0 })).remaining).toBe(1);
  });
});

describe.each([
  ["alone", []],
  ["behind compression", [compression({ threshold: 0 })]],
])("on Express %s, a 429 comes of", (_name, middleware) => {
  const ask = () => makeClients(provider.url).ask["openai chat"]({ prompt: HISTORY, stream: true });
  async function* chunks() {
    yield "";
    yield (await ask()).text;
  }

  test.each(
    Object.entries({
      "the AI SDK's UI stream": (res) => answer().pipeUIMessageStreamToResponse(res),
      "its text stream": (res) => answer().pipeTextStreamToResponse(res),
      "an exception after the headers": (res) => ask(res.type("text/event-stream").flushHeaders()),
      "a pipeline that fails": (res) => pipeline(chunks, res),
      async "an end that follows a comment"(res) {
        res.type("text/event-stream").write(": open\n\n");
        await ask().catch(() => res.end("data: [DONE]\n\n"));
      },
    }),
  )("%s", async (_handler, handler) => {
    const limit = forExpress((await withLeft(9000)).limits);
    const server = await listen(
      express()
        .set("env", "test")
        .post("/", limit, ...middleware, (_req, res) => handler(res)),
    );
    onTestFinished(server.close);
    const response = await fetch(server.url, { method: "POST" });
    expect([response.status, (await response.json()).reason]).toEqual([429, "insufficient"]);
  });
});

test.each(
  Object.entries({
    "the AI SDK": () => generateText({ model: modelOf(), prompt: "Hi" }),
    "its Gateway": () => generateText({ model: modelOf("gateway", "openai/gpt-4o"), prompt: "Hi" }),
    OpenAI: () => makeClients(provider.url).ask["openai chat"]({}),
    Anthropic: () => makeClients(provider.url).ask.anthropic({}),
    Google: () => makeClients(provider.url).ask["@google/genai"]({}),
    LangChain: () =>
      new ChatOpenAI({
        model: "gpt-4o",
        apiKey: "mock",
        configuration: { baseURL: provider.url },
      }).invoke("Hi"),
    Cohere: () =>
      new CohereClientV2({ token: "mock", environment: provider.url }).chat({
        model: "command-a",
        messages: [{ role: "user", content: "Hi" }],
      }),
  }),
)("%s does not sleep on a refusal that waiting will not clear", async (_name, call) => {
  const delays = [];
  const { setTimeout: original } = globalThis;
  // A time-out of a minute or more is cleared when the answer comes. A retry's pause is not.
  globalThis.setTimeout = (run, delay, ...args) =>
    original(() => [delays.push(delay), run(...args)], delay);
  onTestFinished(() => {
    globalThis.setTimeout = original;
  });
  for (const account of [await withLeft(0), newAccount(0)])
    await expect(account.run(call)).rejects.toThrow("The limit on daily");
  expect(delays.filter((delay) => delay >= 400)).toEqual([]);
});
