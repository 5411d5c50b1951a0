import { createOpenAI } from "@ai-sdk/openai";
import Anthropic from "@anthropic-ai/sdk";
import { getRequestListener } from "@hono/node-server";
import { meteredFetch } from "@lymit/llm";
import { lymitMiddleware } from "@lymit/middleware-hono";
import { Lymit, memoryStore } from "@lymit/sdk";
import { streamText } from "ai";
import { Hono } from "hono";
import { startMockModel } from "lymit-mock-model";
import OpenAI from "openai";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { listen } from "../support/http.js";
import { eventually } from "../support/processes.js";

const messages = [{ role: "user", content: "Hello there" }];
const declare = (config) => new Lymit({ store: memoryStore() }).namespace("chat", config);

describe.each([
  [
    "openai",
    (baseURL) =>
      new OpenAI({ baseURL, apiKey: "k" }).chat.completions.create({ model: "m", messages }),
  ],
  [
    "@anthropic-ai/sdk",
    (baseURL) =>
      new Anthropic({ baseURL, apiKey: "k" }).messages.create({
        model: "m",
        max_tokens: 9,
        messages,
      }),
  ],
])("the %s client", (_name, ask) => {
  async function askTwice(window) {
    const statuses = [];
    const app = new Hono()
      .use(async (c, next) => {
        await next();
        statuses.push(c.res.status);
      })
      .use(lymitMiddleware({ namespace: declare({ algorithm: "slidingLog", limit: 1, window }) }))
      .post("*", (c) => c.json({}));
    const server = await listen(getRequestListener(app.fetch));
    await ask(server.url);
    const error = await ask(server.url).then(
      () => undefined,
      (thrown) => thrown,
    );
    server.close();
    return { statuses, error };
  }

  test("waits out a short 429, and needs one retry", async () => {
    expect(await askTwice("1900ms")).toEqual({ statuses: [200, 429, 200], error: undefined });
  });

  test("gives up at once on a long one", async () => {
    expect(await askTwice("1h")).toMatchObject({ statuses: [200, 429], error: { status: 429 } });
  });
});

describe("with a model", () => {
  let model;
  let script;
  beforeAll(async () => {
    model = await startMockModel({ scriptFor: () => ({ tokens: 30, pause: 0, ...script }) });
  });
  afterAll(() => model.close());

  test("meteredFetch serves the openai client, and refuses in its terms", async () => {
    const fetch = meteredFetch({
      namespace: declare({ algorithm: "slidingLog", limit: 80, window: "1d" }),
      identifier: "job",
    });
    const ask = () =>
      new OpenAI({ baseURL: model.baseURL, apiKey: "k", fetch }).chat.completions.create({
        model: "m",
        messages,
        max_tokens: 30,
      });
    await ask();
    await ask();
    await expect(ask()).rejects.toMatchObject({
      status: 429,
      code: "rate_limit_exceeded",
      message: expect.stringContaining("The limit on chat has 8 left"),
    });
  });

  test.each([
    ["its result is reported", { reports: true }, 36, "usage"],
    ["its call is only noticed", {}, 36, "usage"],
    [
      "the client stops, and the report never comes",
      { reports: true, stallAfter: 10 },
      16,
      "counted",
    ],
    ["the model fails inside a 200", { status: 400 }, 0, "error"],
  ])("the AI SDK, when %s", async (_name, { reports, ...given }, charged, reason) => {
    script = given;
    const settlements = [];
    const namespace = declare({ algorithm: "slidingLog", limit: 5000, window: "1d" });
    const options = {
      namespace,
      cost: "tokens",
      identify: () => ({ user: "a" }),
      onSettle: (each) => settlements.push(each),
    };
    const app = new Hono().post("/", lymitMiddleware(options), (c) => {
      const chat = createOpenAI({ baseURL: model.baseURL, apiKey: "k" }).chat("gpt-4o");
      const result = streamText({
        model: chat,
        messages,
        abortSignal: c.var.lymit.signal,
        onError() {},
      });
      if (reports) c.var.lymit.report(result);
      return result.toUIMessageStreamResponse();
    });
    const { body } = await app.request("/", { method: "POST", body: JSON.stringify({ messages }) });
    let deltas = 0;
    for await (const chunk of body)
      if (Buffer.from(chunk).includes("text-delta") && ++deltas === given.stallAfter) break;
    expect(await eventually(() => settlements[0])).toMatchObject({ charged, reason });
    await eventually(() => model.calls.at(-1).over);
  });
});
