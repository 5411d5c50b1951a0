// Each provider's call is held, and charged its true price. No request leaves the process.

import "@lymit/llm/register";
import { BedrockRuntimeClient, ConverseCommand } from "@aws-sdk/client-bedrock-runtime";
import { addProvider, estimateRequest } from "@lymit/llm";
import { budgetMiddleware } from "@lymit/llm/ai-sdk";
import { modelPrices } from "@lymit/llm/prices";
import { lymitMiddleware } from "@lymit/middleware-hono";
import { usd } from "@lymit/sdk";
import { FetchHttpHandler } from "@smithy/fetch-http-handler";
import { createAnthropic } from "ai-sdk-anthropic4";
import * as ai7 from "ai7";
import axios from "axios";
import { Hono } from "hono";
import OpenAI from "openai";
import { afterEach, describe, expect, test, vi } from "vitest";
import { makeClients } from "../support/provider/clients.js";
import { newAccount, useWarnings } from "./setup.js";

useWarnings();
afterEach(() => vi.unstubAllGlobals());

/** Stands in for every provider. Gives the bodies that reach it. */
function stubProviders(answer = () => ({})) {
  const bodies = [];
  vi.stubGlobal("fetch", async (input, init) => {
    const request = new Request(input, init);
    const text = await request.text();
    bodies.push(text.startsWith("{") ? JSON.parse(text) : text);
    const given = answer(bodies.at(-1), request);
    return given instanceof Response ? given : Response.json(given);
  });
  return bodies;
}

async function send({ run }, url, body, headers) {
  const init = body && {
    method: "POST",
    body: body instanceof FormData ? body : JSON.stringify(body),
    headers,
  };
  return run(async () => {
    const response = await fetch(`https://${url}`, init);
    return { status: response.status, text: await response.text() };
  });
}

const messages = [{ role: "user", content: "Hi" }];
const inDollars = (limit = 20, options) => newAccount(usd(limit), { price: modelPrices(options) });
const completion = (model, prompt_tokens, completion_tokens, usage, more) => ({
  model,
  choices: [{ finish_reason: "stop" }],
  usage: { prompt_tokens, completion_tokens, ...usage },
  ...more,
});
const OPENAI = "api.openai.com/v1";
const CHAT = `${OPENAI}/chat/completions`;
const ROUTER = "openrouter.ai/api/v1/chat/completions";
const CLAUDE = "api.anthropic.com/v1/messages";
const GEMINI = "generativelanguage.googleapis.com/v1beta";
const VERTEX = "us-central1-aiplatform.googleapis.com/v1/projects/p/locations/l";
const BEDROCK = "bedrock-runtime.us-east-1.amazonaws.com/model";

describe("no provider's call is free by accident", () => {
  const usage = { input_tokens: 40, output_tokens: 2 };

  test.each([
    [`${OPENAI}/responses`, { prompt: { id: "pmpt_1" } }, { object: "response", usage }],
    [
      `${OPENAI}/responses`,
      { model: "gpt-4o", conversation: "conv_1" },
      { object: "response", usage },
    ],
    [`${OPENAI}/holograms`, {}, { usage }],
    ["api.perplexity.ai/v1/agent", { preset: "pro", input: "Hi" }, { usage }],
    [
      "api.mistral.ai/v1/conversations",
      { agent_id: "ag_1", inputs: "Hi" },
      { usage: { prompt_tokens: 40, completion_tokens: 2 } },
    ],
    [
      `${GEMINI}/interactions`,
      { agent: "research", input: "Hi" },
      { usage: { total_input_tokens: 40, total_output_tokens: 2 } },
    ],
    [
      `${VERTEX}/endpoints/123:generateContent`,
      { contents: [] },
      { candidates: [], usageMetadata: { promptTokenCount: 42 } },
    ],
    [
      `${BEDROCK}/amazon.titan-text-express-v1/invoke`,
      { inputText: "Hi" },
      { inputTextTokenCount: 40, results: [{ tokenCount: 2 }] },
    ],
    [
      `${BEDROCK}/amazon.nova-pro-v1:0/invoke`,
      { messages },
      { stopReason: "end_turn", usage: { inputTokens: 40, outputTokens: 2 } },
    ],
    [
      "api.cloudflare.com/client/v4/accounts/a/ai/run/@cf/meta/llama",
      { prompt: "Hi" },
      { result: { usage: { prompt_tokens: 42 } } },
    ],
    [`${OPENAI}/videos`, { model: "sora-2", prompt: "word ".repeat(42) }, { object: "video" }],
    [
      "api.moonshot.ai/v1/chat/completions",
      { model: "kimi", messages },
      { choices: [{ finish_reason: "stop", usage: { prompt_tokens: 42 } }] },
    ],
  ])("%s with %j is refused, or else charged", async (url, body, answer) => {
    const sent = stubProviders(() => answer);
    expect([(await send(newAccount(0), url, body)).status, sent]).toEqual([429, []]);
    const account = newAccount();
    expect([(await send(account, url, body)).status, await account.spent()]).toEqual([200, 42]);
  });

  test.each([
    `${VERTEX}/publishers/anthropic/models/count-tokens:rawPredict`,
    `${CLAUDE}/count_tokens`,
    `${OPENAI}/conversations`,
    "api.assemblyai.com/v2/upload",
    "gmail.googleapis.com/gmail/v1/users/me/messages",
    "api.cloudflare.com/client/v4/accounts/a/queues/q/messages",
    "api.openai.com.example.test/v1/responses",
  ])("%s is free, and unchanged", async (url) => {
    const [sent, body] = [stubProviders(), { model: "claude-sonnet-4-5", messages }];
    expect([(await send(newAccount(0), url, body)).status, sent]).toEqual([200, [body]]);
  });

  test("a batch from a file is refused, or charged once at the batch rate when its results are read", async () => {
    const line = JSON.stringify({
      custom_id: "a",
      response: { status_code: 200, body: completion("gpt-4o", 1000, 100) },
    });
    stubProviders((body) => (body ? { id: "batch_1" } : new Response(`${line}\n`.repeat(500))));
    const [account, batch] = [
      inDollars(),
      { input_file_id: "file-1", endpoint: "/v1/chat/completions" },
    ];
    expect((await send(inDollars(0), `${OPENAI}/batches`, batch)).status).toBe(429);
    expect([
      (await send(account, `${OPENAI}/batches`, batch)).status,
      await account.spent(),
    ]).toEqual([200, 0]);
    for (let reads = 0; reads < 2; reads++) await send(account, `${OPENAI}/files/file-2/content`);
    expect([await account.spent(), account.events.length, account.errors]).toEqual([
      500 * 1750,
      1,
      [],
    ]);
  });

  test.each([
    [
      "interactions",
      { model: "gemini-2.5-pro", input: "Hi", background: true },
      { object: "interaction", id: "v1_a", status: "in_progress" },
      "interactions/v1_a",
      { status: "completed", usage: { total_input_tokens: 1000, total_output_tokens: 40_000 } },
    ],
    [
      "models/gemini-2.5-pro:batchGenerateContent",
      { batch: { inputConfig: { requests: { requests: [{ request: { contents: [] } }] } } } },
      { name: "batches/a" },
      "batches/a",
      {
        response: {
          inlinedResponses: {
            inlinedResponses: [{ response: { usageMetadata: { promptTokenCount: 41_000 } } }],
          },
        },
      },
    ],
  ])(
    "Gemini's %s in the background costs its reservation, and then its result",
    async (path, body, queued, resultPath, result) => {
      const answers = [queued, queued, { ...queued, ...result }];
      stubProviders(() => answers.shift());
      const [account, spent] = [newAccount(1e6), []];
      for (const args of [[path, body], [resultPath], [resultPath]]) {
        await send(account, `${GEMINI}/${args[0]}`, args[1]);
        spent.push(await account.spent());
      }
      expect([spent[0] >= 4096, spent[1], spent[2]]).toEqual([true, spent[0], 41_000]);
    },
  );

  test("an app can add its own host, and say that its model reasons", async () => {
    const sent = stubProviders();
    const body = { model: "house-thinker", input: "Hi", stream: true };
    await send(newAccount(0), "llm.example.test/v1/responses", body);
    addProvider({
      name: "house",
      hosts: ["llm.example.test"],
      models: { "house-thinker": { reasons: true, maxOutput: 32_000 } },
    });
    await send(newAccount(20_001), "llm.example.test/v1/responses", body);
    expect(sent).toEqual([body, { ...body, max_output_tokens: 20_000 }]);
    expect(() => addProvider({ name: "house", hosts: ["https://llm"] })).toThrow('no "https://"');
  });

  test.each(
    Object.entries({
      axios: () =>
        axios.create({ adapter: "fetch" }).post(`https://${CHAT}`, { model: "gpt-4o", messages }),
      "the AWS SDK": () =>
        new BedrockRuntimeClient({
          requestHandler: new FetchHttpHandler(),
          region: "us-east-1",
          credentials: { accessKeyId: "mock", secretAccessKey: "mock" },
        }).send(new ConverseCommand({ modelId: "amazon.nova-pro-v1:0", messages: [] })),
    }),
  )("%s is held with the manual's one option", async (_name, call) => {
    const sent = stubProviders(() => ({
      stopReason: "end_turn",
      usage: { inputTokens: 40, outputTokens: 2 },
    }));
    await expect(newAccount(0).run(call)).rejects.toThrow(/429|The limit on daily/);
    const { run, spent } = newAccount();
    await run(call);
    expect([sent.length, await spent()]).toEqual([1, 42]);
  });

  test("the manual's reports of a Realtime response and of a Worker's binding are priced", async () => {
    const { run, spent } = inDollars();
    const realtime = {
      object: "realtime.response",
      usage: { input_tokens: 1000, output_tokens: 0, input_token_details: { audio_tokens: 1000 } },
    };
    await run(({ report }) => {
      report(realtime, { model: "gpt-realtime" });
      report(
        { response: "Hi", usage: { prompt_tokens: 1000, completion_tokens: 1000 } },
        { model: "@cf/meta/llama-3.1-8b-instruct" },
      );
    });
    expect(await spent()).toBe(32_000 + 282 + 827);
  });
});

describe("a cap holds", () => {
  const refusal = (message) =>
    Response.json(
      { type: "error", error: { type: "invalid_request_error", message } },
      { status: 400 },
    );

  test("with OpenRouter's budget for reasoning, which comes down with it", async () => {
    const sent = stubProviders();
    await send(newAccount(10_005), ROUTER, {
      model: "other",
      messages,
      reasoning: { max_tokens: 30_000 },
    });
    expect(sent).toMatchObject([{ max_tokens: 10_000, reasoning: { max_tokens: 7500 } }]);
  });

  test.each([
    ["is refused if it is not reserved", 10_005, 429, [10_000, 10_000]],
    ["goes uncapped where it is", 16_389, 200, [undefined]],
  ])(
    "where the provider takes none, so that the worst case %s",
    async (_name, limit, status, caps) => {
      const capOf = (body) => body.max_tokens ?? body.max_completion_tokens;
      const sent = stubProviders((body) =>
        capOf(body) ? refusal("Unsupported parameter: max_tokens") : completion("gpt-4o", 5, 9),
      );
      const account = newAccount(limit);
      expect([
        (await send(account, CHAT, { model: "gpt-4o", messages })).status,
        sent.map(capOf),
      ]).toEqual([status, caps]);
      expect(await account.spent()).toBe(status === 200 ? 14 : 0);
    },
  );

  test("where the provider finds it too large, and does not say by how much", async () => {
    const sent = stubProviders(({ max_tokens }) =>
      max_tokens > 8000 ? refusal("That is past the context length.") : {},
    );
    await send(newAccount(20_005), ROUTER, { model: "other", messages });
    expect(sent.map(({ max_tokens }) => max_tokens)).toEqual([20_000, 4096]);
  });

  test("on one host, whatever another has said of a model of that name", async () => {
    const sent = stubProviders(({ max_tokens }, { url }) =>
      url.includes("groq") && max_tokens > 2048 ? refusal("max_tokens must be at most 2048") : {},
    );
    for (const url of ["api.groq.com/openai/v1/chat/completions", ROUTER])
      await send(newAccount(20_005), url, { model: "other", messages });
    expect(sent.map(({ max_tokens }) => max_tokens)).toEqual([20_000, 2048, 20_000]);
  });

  test("in Anthropic's fallbacks, and a call that only warms the cache is left at 0", async () => {
    const sent = stubProviders();
    const body = {
      model: "claude-haiku-4-5",
      messages,
      max_tokens: 100,
      fallbacks: [{ model: "claude-opus-4-5", max_tokens: 64_000 }],
    };
    await send(newAccount(10_000), CLAUDE, body);
    await send(newAccount(10_000), CLAUDE, { model: "claude-haiku-4-5", messages, max_tokens: 0 });
    expect(sent).toMatchObject([
      { max_tokens: 100, fallbacks: [{ max_tokens: 9995 }] },
      { max_tokens: 0 },
    ]);
  });

  test.each([
    ["an effort", { reasoning: "high" }],
    [
      "a budget",
      { providerOptions: { anthropic: { thinking: { type: "enabled", budgetTokens: 30_000 } } } },
    ],
  ])("under budgetMiddleware, where Claude's provider adds %s to it", async (_name, options) => {
    const sent = stubProviders(() => refusal("The stub answers."));
    const model = ai7.wrapLanguageModel({
      model: createAnthropic({ apiKey: "mock" })("claude-sonnet-4-5"),
      middleware: budgetMiddleware(),
    });
    await expect(
      newAccount(10_005).run(() => ai7.generateText({ model, prompt: "Hi", ...options })),
    ).rejects.toThrow("stub");
    expect(sent).toMatchObject([{ max_tokens: 10_000, thinking: { budget_tokens: 7500 } }]);
  });

  test.each(["amazonBedrock", "bedrock"])("and where Bedrock's does, under %s", async (key) => {
    const doGenerate = vi.fn(async () => ({}));
    const params = {
      prompt: [],
      providerOptions: { [key]: { reasoningConfig: { type: "enabled", budgetTokens: 30_000 } } },
    };
    await newAccount(10_000).run(() =>
      budgetMiddleware().wrapGenerate({
        params,
        model: { provider: "amazon-bedrock", modelId: "claude", doGenerate },
      }),
    );
    expect(doGenerate.mock.lastCall).toMatchObject([
      {
        maxOutputTokens: 2500,
        providerOptions: { [key]: { reasoningConfig: { budgetTokens: 7500 } } },
      },
    ]);
  });

  test("at the price of the dearest model that a gateway may fall back on", async () => {
    const sent = stubProviders();
    await send(inDollars(0.25), ROUTER, {
      model: "openai/gpt-4o-mini",
      models: ["anthropic/claude-opus-4.5"],
      messages,
    });
    expect(Math.round((sent[0].max_completion_tokens * 25) / 1000)).toBe(250);
  });

  test.each([
    ["gpt-5.1", 200],
    ["gpt-5.4-mini-2026-03-17", 200],
    ["gpt-5.1-codex", 429],
    ["gpt-5.5", 429],
  ])("with 3,000 left, %s gets %i, by whether it reasons unasked", async (model, status) => {
    stubProviders();
    const account = newAccount();
    await account.namespace.charge(account.user, { cost: 97_000 });
    expect((await send(account, CHAT, { model, messages })).status).toBe(status);
  });
});

test("a generated image that is sent back counts as an image", () => {
  const result = Buffer.alloc(300_000, "lymit").toString("base64");
  expect(estimateRequest({ input: [{ type: "image_generation_call", result }] }).inputTokens).toBe(
    1600,
  );
});

describe("the price is the provider's", () => {
  const recording = new FormData();
  recording.set("model", "whisper-1");
  recording.set("file", new File([new Uint8Array(160_000)], "memo.mp3", { type: "audio/mpeg" }));
  const asking = (model, more) => ({ model, messages, ...more });
  const pass = (input_tokens, output_tokens, more) => ({
    type: "message",
    input_tokens,
    output_tokens,
    ...more,
  });

  test.each([
    [
      "a cost that a gateway states",
      ROUTER,
      asking("meta-llama/llama-3.3-70b-instruct"),
      completion("x", 9, 9, { cost: 0.0097 }),
      9700,
    ],
    [
      "its fee beside the app's own key",
      ROUTER,
      asking("openai/gpt-4o"),
      completion("x", 9, 9, {
        cost: 0.001,
        is_byok: true,
        cost_details: { upstream_inference_cost: 0.02 },
      }),
      21_000,
    ],
    [
      "xAI's ticks",
      "api.x.ai/v1/chat/completions",
      asking("grok-4"),
      completion("grok-4", 9, 9, { cost_in_usd_ticks: 5e7 }),
      5000,
    ],
    [
      "the model that a router picked",
      ROUTER,
      asking("openrouter/auto"),
      completion("openai/gpt-4o", 10_000, 1000),
      35_000,
    ],
    [
      "a cost below 0, which is not believed",
      ROUTER,
      asking("openai/gpt-4o"),
      completion("openai/gpt-4o", 10_000, 1000, { cost: -1 }),
      35_000,
    ],
    [
      "a gateway's cache hit",
      CHAT,
      asking("gpt-4o"),
      Response.json(completion("gpt-4o", 9, 9), { headers: { "cf-aig-cache-status": "HIT" } }),
      0,
    ],
    [
      "priority",
      CHAT,
      asking("gpt-5", { service_tier: "priority" }),
      completion("gpt-5", 8000, 2000, {}, { service_tier: "priority" }),
      60_000,
    ],
    [
      "priority that was not given",
      CHAT,
      asking("gpt-5", { service_tier: "priority" }),
      completion("gpt-5", 8000, 2000, {}, { service_tier: "default" }),
      30_000,
    ],
    [
      "flex",
      `${OPENAI}/responses`,
      { model: "gpt-5", input: "Hi" },
      {
        object: "response",
        service_tier: "flex",
        usage: { input_tokens: 8000, output_tokens: 2000 },
      },
      15_000,
    ],
    [
      "a fine-tuned model",
      CHAT,
      asking("ft:gpt-4o-mini-2024-07-18:acme::Ab12"),
      completion(undefined, 10_000, 1000),
      4200,
    ],
    [
      "minutes",
      `${OPENAI}/audio/transcriptions`,
      recording,
      { text: "Hi", usage: { type: "duration", seconds: 600 } },
      60_000,
    ],
    ...[
      ["plain text", "word ".repeat(1800), 60_000],
      [
        "SRT",
        "1\n00:00:01,000 --> 00:00:02,000\nHi\n\n2\n01:39:00,000 --> 01:39:59,500\nBye\n",
        600_000,
      ],
      ["WebVTT", "WEBVTT\n\n09:00.000 --> 09:59.500\nBye\n", 60_000],
    ].map(([form, answer, price]) => [
      `minutes, from a transcript in ${form}`,
      `${OPENAI}/audio/transcriptions`,
      recording,
      new Response(answer),
      price,
    ]),
    [
      "characters",
      "api.groq.com/openai/v1/audio/speech",
      { model: "canopylabs/orpheus-v1-english", input: "a".repeat(1000) },
      new Response("RIFF", { headers: { "content-type": "audio/wav" } }),
      22_000,
    ],
    [
      "pages",
      "api.mistral.ai/v1/ocr",
      { model: "mistral-ocr-latest" },
      { pages: [], usage_info: { pages_processed: 10 } },
      40_000,
    ],
    [
      "a Gemini image by Interactions",
      `${GEMINI}/interactions`,
      { model: "gemini-3-pro-image-preview", input: "Hi" },
      {
        object: "interaction",
        usage: {
          total_input_tokens: 0,
          total_output_tokens: 1120,
          output_tokens_by_modality: [{ modality: "image", tokens: 1120 }],
        },
      },
      134_400,
    ],
    [
      "an image with no details",
      `${OPENAI}/images/generations`,
      { model: "gpt-image-1.5", prompt: "Hi" },
      { created: 1, data: [], usage: { input_tokens: 0, output_tokens: 4160 } },
      133_120,
    ],
    [
      "an advisor",
      CLAUDE,
      asking("claude-haiku-4-5", { max_tokens: 9 }),
      {
        type: "message",
        content: [],
        usage: {
          input_tokens: 1,
          output_tokens: 1,
          iterations: [
            pass(1000, 100),
            pass(50_000, 2000, { type: "advisor_message", model: "claude-opus-4-5" }),
          ],
        },
      },
      301_500,
    ],
  ])("%s", async (_name, url, body, answer, cost) => {
    stubProviders(() => answer);
    const account = inDollars();
    expect([
      (await send(account, url, body)).status,
      await account.spent(),
      account.errors,
    ]).toEqual([200, cost, []]);
  });

  test("a video has the rate that the app gives each call", async () => {
    stubProviders();
    const account = inDollars(20, { models: { "sora-2": { input: 0, output: 0, call: 0.4 } } });
    await send(account, `${OPENAI}/videos`, { model: "sora-2", prompt: "Hi" });
    expect(await account.spent()).toBe(usd(0.4));
  });

  test.each(["openai chat", "anthropic", "@google/genai", "ai, openai", "ai, gateway"])(
    "%s shows at once that a model has no price",
    async (name) => {
      const [sent, account] = [stubProviders(), inDollars()];
      const call = () =>
        makeClients("http://127.0.0.1:9").ask[name]({
          model: "unheard-of",
          more: name.startsWith("ai") ? { maxRetries: 2 } : {},
        });
      await expect(account.run(call)).rejects.toThrow("No price");
      expect([sent, account.errors.length]).toEqual([[], 1]);
    },
  );
});

describe("budgets know the model", () => {
  async function statusesOf(price, models, { debt = 2000, isInBody = false } = {}) {
    stubProviders(({ model }) => completion(model, 50, 100));
    const { limits, namespace, user, spent } = newAccount(usd(1), { price });
    await namespace.charge(user, { cost: usd(1) + debt });
    const app = new Hono().onError((_error, c) => c.text("Failed", 500));
    app.post("/:model", lymitMiddleware(limits), async (c) => {
      const openai = new OpenAI({ apiKey: "mock" });
      return c.json(
        await openai.chat.completions.create({
          ...(await c.req.json()),
          model: c.req.param("model"),
        }),
      );
    });
    const statuses = [];
    for (const model of models) {
      const body = JSON.stringify({ messages, model: isInBody ? model : undefined });
      statuses.push(
        (await app.request(`/${encodeURIComponent(model)}`, { method: "POST", body })).status,
      );
    }
    expect(await spent()).toBe(usd(1) + debt);
    return statuses;
  }
  const withFreeModel = () => modelPrices({ models: { house: { input: 0, output: 0 } } });

  test.each([0, 2000])(
    "a free model works %i past the end, and a paid one does not",
    async (debt) => {
      expect(await statusesOf(withFreeModel(), ["house", "gpt-4o"], { debt })).toEqual([200, 429]);
    },
  );

  test("so does one that the body names", async () => {
    expect(
      await statusesOf(modelPrices(), ["meta-llama/llama-3.3-70b-instruct:free", "gpt-4o"], {
        isInBody: true,
      }),
    ).toEqual([200, 429]);
  });

  test("a budget for one model refuses only that", async () => {
    const price = ({ model, totalTokens }) => (model?.includes("opus") ? totalTokens : 0);
    expect(await statusesOf(price, ["gpt-4o", "claude-opus-4-5"])).toEqual([200, 429]);
  });

  test("a debt of more than a whole ceiling stops the requests themselves", async () => {
    expect(await statusesOf(withFreeModel(), ["house"], { debt: usd(1.1) })).toEqual([429]);
  });
});

describe("a call is priced whole", () => {
  const claude = (usage) => ({
    type: "message",
    model: "claude-opus-4-8",
    content: [],
    stop_reason: "end_turn",
    usage: { input_tokens: 1000, output_tokens: 1000, ...usage },
  });
  const audio = () => new Response("sound", { headers: { "content-type": "audio/mpeg" } });
  const ask = { model: "claude-opus-4-8", max_tokens: 1000, messages };
  const call = { call: 0.02 };
  const models = {
    "sora-2": call,
    "fal-ai/flux/dev": call,
    "nova-3": call,
    eleven_v3: call,
    hume: call,
    "dall-e-2": call,
  };

  test.each([
    [
      "in Claude's fast mode",
      CLAUDE,
      { ...ask, speed: "fast" },
      () => claude({ speed: "fast" }),
      60_000,
    ],
    [
      "where that was not granted",
      CLAUDE,
      { ...ask, speed: "fast" },
      () => claude({ speed: "standard" }),
      30_000,
    ],
    ["in the US alone", CLAUDE, ask, () => claude({ inference_geo: "us" }), 33_000],
    [
      "with OpenAI's default for videos",
      `${OPENAI}/videos`,
      { prompt: "Hi" },
      () => ({ id: "a" }),
      20_000,
    ],
    ["with its model in the path", "fal.run/fal-ai/flux/dev", { prompt: "Hi" }, () => ({}), 20_000],
    ["or the query", "api.deepgram.com/v1/listen?model=nova-3", { url: "a" }, () => ({}), 20_000],
    [
      "or in model_id",
      "api.elevenlabs.io/v1/text-to-speech/a",
      { model_id: "eleven_v3" },
      audio,
      20_000,
    ],
    ["or nowhere", "api.hume.ai/v0/tts", { text: "Hi" }, audio, 20_000],
    [
      "for each image",
      `${OPENAI}/images/generations`,
      { model: "dall-e-2", prompt: "Hi", n: 10 },
      () => ({}),
      200_000,
    ],
    [
      "by a recording's length",
      `${OPENAI}/audio/transcriptions`,
      { model: "whisper-1" },
      () => ({ text: "Hi", duration: 600 }),
      60_000,
    ],
    [
      "under any deployment's name",
      "a.openai.azure.com/openai/deployments/files/chat/completions",
      { model: "gpt-4o", messages },
      () => completion("gpt-4o", 1000, 100),
      3500,
    ],
  ])("%s", async (_name, url, body, answer, cost) => {
    stubProviders(answer);
    const account = inDollars(20, { models });
    await send(account, url, body);
    expect([await account.spent(), account.errors]).toEqual([cost, []]);
    expect((await send(inDollars(0, { models }), url, body)).status).toBe(429);
  });

  test("when it is speech that gives no usage", async () => {
    stubProviders(audio);
    const account = inDollars();
    await send(account, `${OPENAI}/audio/speech`, {
      model: "gpt-4o-mini-tts",
      input: "word ".repeat(800),
    });
    expect((await account.spent()) / 67_500).toBeCloseTo(1, 1);
  });

  test("when a batch's results have long lines and no type", async () => {
    const body = completion("gpt-4o", 1000, 100, {}, { note: "word ".repeat(2000) });
    const line = JSON.stringify({ custom_id: "a", response: { status_code: 200, body } });
    stubProviders(() => new Response(`${line}\n${line}\n`));
    const account = inDollars();
    await send(account, `${OPENAI}/files/file-3/content`);
    expect(await account.spent()).toBe(2 * 1750);
  });

  test.each([{ models: ["newco/new-1"] }, { plugins: [{ id: "web" }] }])(
    "so a free model does not let in %j",
    async (more) => {
      const sent = stubProviders();
      await send(inDollars(0), ROUTER, { model: "newco/small:free", messages, ...more });
      expect(sent).toEqual([]);
    },
  );
});

test("a cap is shared by a list of prompts, and lowers Gemini's thinking budget", async () => {
  const sent = stubProviders();
  await send(newAccount(10_000), `${OPENAI}/completions`, {
    model: "gpt-3.5-turbo-instruct",
    prompt: Array(10).fill("Hi"),
    max_tokens: 4000,
  });
  await send(newAccount(10_000), `${GEMINI}/models/gemini-2.5-pro:generateContent`, {
    contents: [],
    generationConfig: { thinkingConfig: { thinkingBudget: 30_000 } },
  });
  const [{ max_tokens }, { generationConfig: config }] = sent;
  expect(max_tokens).toBeLessThanOrEqual(1000);
  expect(config.thinkingConfig.thinkingBudget).toBeLessThan(config.maxOutputTokens);
});

test.each([
  `qstash.upstash.io/v2/publish/https://${CHAT}`,
  "api.x.ai/v1/tokenize-text",
  `${OPENAI}/threads/a/messages`,
])("%s runs no model, and passes a spent budget", async (url) => {
  const sent = stubProviders();
  await send(newAccount(0), url, { model: "gpt-4o", messages });
  expect(sent).toEqual([{ model: "gpt-4o", messages }]);
});

test("a host that was added with the usual port is known without it", async () => {
  stubProviders();
  addProvider({ name: "ported", hosts: ["ported.test:443"] });
  expect((await send(newAccount(0), "ported.test/ask", { prompt: "Hi" })).status).toBe(429);
});

test("writing a cap keeps every digit of a long seed", async () => {
  const stub = vi.fn(async () => Response.json({}));
  vi.stubGlobal("fetch", stub);
  const body = '{"model": "gpt-4o", "messages": [], "seed": 9007199254740993}';
  await newAccount(1000).run(async () =>
    (await fetch(`https://${CHAT}`, { method: "POST", body })).text(),
  );
  expect(stub.mock.lastCall[1].body).toMatch(/"seed":9007199254740993,"max_completion_tokens"/);
});

test("an agent's session can be interrupted on a spent budget, but not continued", async () => {
  stubProviders();
  const account = newAccount(10);
  await account.namespace.charge(account.user, { cost: 10 });
  const post = async (...types) =>
    (
      await send(account, "api.anthropic.com/v1/sessions/s1/events", {
        events: types.map((type) => ({ type })),
      })
    ).status;
  expect([await post("user.interrupt"), await post("user.interrupt", "user.message")]).toEqual([
    200, 429,
  ]);
});

test.each([
  [`${OPENAI}/videos`, { model: "unlisted", prompt: "A wave" }],
  [`${OPENAI}/images/generations`, { model: "unlisted", prompt: "A wave" }],
  [`${GEMINI}/models/unlisted:predictLongRunning`, { instances: [{ prompt: "A wave" }] }],
  ["fal.run/unlisted", { prompt: "A wave" }],
])("a fallback prices %s only if it has a call rate", async (url, body) => {
  const sent = stubProviders();
  const { status, text } = await send(inDollars(20, { fallback: "gpt-4o" }), url, body);
  expect([status, sent, text]).toEqual([400, [], expect.stringContaining("call rate")]);
  const account = inDollars(20, { fallback: { call: 0.4 } });
  await send(account, url, body);
  expect(await account.spent()).toBe(400_000);
});
