// Users pay for what was generated, whatever the call and however it ends.

import { gzipSync } from "node:zlib";
import { lymitFetch, meteredFetch } from "@lymit/llm";
import { toFile } from "openai";
import { beforeAll, describe, expect, test, vi } from "vitest";
import { eventually } from "../support/processes.js";
import { makeClients } from "../support/provider/clients.js";
import { scripted } from "../support/provider/index.js";
import { newAccount, useProvider, words } from "./setup.js";

const provider = useProvider();
let clients;
let chat;
beforeAll(() => {
  clients = makeClients(provider.url, lymitFetch);
  chat = clients.ask["openai chat"];
});

const post = (body, more) => ({ method: "POST", body: JSON.stringify(body), ...more });

/** Sends one call through a `fetch` that gives `answer`, and reads it. */
async function callWith(account, path, init, answer) {
  const fetch = meteredFetch({ ...account.options, fetch: async () => Response.json(answer) });
  return (await fetch(`http://127.0.0.1${path}`, init)).text();
}

describe("a call that is stopped", () => {
  /** Stops a call once the provider has stalled, `seconds` after it was sent. */
  async function stopped({ client = "openai chat", ...request }, stallAfter, seconds) {
    vi.useFakeTimers({ toFake: ["Date"] });
    try {
      const { user, run, spent } = newAccount(5_000_000);
      const controller = new AbortController();
      let seen = 0;
      const script = { user, say: 500, stallAfter, rate: 1e9 };
      const onText = () => seen++;
      const pending = run(() =>
        clients.ask[client]({
          script,
          prompt: words(10),
          signal: controller.signal,
          onText,
          ...request,
        }),
      );
      await vi.waitUntil(() => provider.callsOf(user).length === 1 && seen >= stallAfter, {
        interval: 5,
      });
      // Polling moves the clock, so it is set from when the call was sent.
      vi.setSystemTime(provider.callsOf(user)[0].at + 1000 * seconds);
      controller.abort();
      await pending.catch(() => {});
      return await spent();
    } finally {
      vi.useRealTimers();
    }
  }

  test.each([
    [
      "on a model that reasons",
      { model: "gpt-5", cap: 32_000, stream: true },
      55,
      2,
      14 + 55 + 400,
    ],
    ["on one that does not", { cap: 16_384, stream: true }, 55, 2, 14 + 55],
    ["before the first word of one that does not", { stream: true }, 0, 3, 14],
    [
      "the same, under budgetMiddleware",
      { stream: true, client: "ai 6 middleware, openai" },
      0,
      3,
      14,
    ],
    ["before an answer that is not streamed", { cap: 16_384 }, 0, 3, 14 + 600],
    ["long after its cap would have been reached", { cap: 1000 }, 0, 600, 14 + 1000],
  ])(
    "%s costs what was seen, and hidden output by time",
    async (_name, request, seen, seconds, expected) => {
      expect(Math.abs((await stopped(request, seen, seconds)) - expected)).toBeLessThan(20);
    },
  );

  test("by its SDK's timeout, and tried twice more, costs by the time that passed", async () => {
    const { user, run, spent, events } = newAccount();
    const options = { headers: scripted({ user, stallAfter: 0 }), timeout: 100 };
    const body = { model: "gpt-5", messages: [], max_completion_tokens: 32_000 };
    await expect(run(() => clients.openai.chat.completions.create(body, options))).rejects.toThrow(
      "timed out",
    );
    expect(events.map(({ exact }) => exact)).toEqual([false, false, false]);
    expect(await spent()).toBeGreaterThanOrEqual(45);
    expect(await spent()).toBeLessThan(600);
  });
});

test("a call whose process dies keeps its prompt and 1,024 of output, once the hold lapses", async () => {
  const { options, clock, standing } = newAccount();
  const fetch = meteredFetch({ ...options, fetch: () => new Promise(() => {}) });
  for (const prompt of [100, 200])
    void fetch(
      "http://127.0.0.1/v1/responses",
      post({ model: "gpt-5", input: words(prompt), max_output_tokens: 32_000 }),
    );
  await expect.poll(standing).toEqual({ spent: 64_300, held: 64_300 });
  clock.now += 15 * 60_000;
  expect(await standing()).toEqual({ spent: 300 + 2 * 1024, held: 0 });
});

test("a call is metered to its end though nobody reads its body", async () => {
  const { user, options, spent } = newAccount();
  const body = {
    model: "gpt-4o",
    messages: [],
    stream: true,
    stream_options: { include_usage: true },
  };
  await meteredFetch(options)(
    `${provider.url}/chat/completions`,
    post(body, { headers: scripted({ user, say: 900, rate: 9000 }) }),
  );
  expect(await spent()).toBe(900);
});

test("failed tries cost nothing, and the one that works costs its usage", async () => {
  const { user, run, spent, events } = newAccount();
  await run(() => chat({ script: { user, fail: 2 } }));
  expect([provider.callsOf(user).length, events.length, await spent()]).toEqual([3, 1, 25]);
});

describe("calls that are not for chat", () => {
  test.each([
    [
      "an embedding",
      ({ openai }, headers) =>
        openai.embeddings.create({ model: "e", input: words(7) }, { headers }),
      7,
    ],
    [
      "Gemini's, which has no usage",
      ({ google }) => google.models.embedContent({ model: "e", contents: "Hello there" }),
      2,
    ],
    [
      "an image",
      ({ openai }, headers) =>
        openai.images.generate({ model: "gpt-image-1", prompt: words(9) }, { headers }),
      1009,
    ],
    [
      "a compaction",
      ({ openai }, headers) =>
        openai.responses.compact({ model: "gpt-5", input: words(50) }, { headers }),
      1050,
    ],
    ["a new conversation", ({ openai }) => openai.conversations.create({}), 0],
    [
      "a new assistant",
      ({ openai }) => openai.beta.assistants.create({ model: "gpt-4o", instructions: words(99) }),
      0,
    ],
    [
      "an upload's part",
      async ({ openai }) =>
        openai.uploads.parts.create("up_1", { data: await toFile(Buffer.from("abc")) }),
      0,
    ],
    [
      "a count of tokens",
      ({ anthropic }) => anthropic.messages.countTokens({ model: "claude", messages: [] }),
      0,
    ],
    ["a listing", ({ openai }) => openai.models.list(), 0],
  ])("%s", async (_name, call, expected) => {
    const { user, run, spent, events } = newAccount();
    await run(() => call(clients, scripted({ user, say: 1000 })));
    expect([await spent(), events.length]).toEqual([expected, expected > 0 ? 1 : 0]);
  });

  test.each([
    [
      "/v1/audio/transcriptions",
      { text: "Hi", usage: { type: "tokens", input_tokens: 30, output_tokens: 12 } },
    ],
    ["/v2/rerank", { results: [], meta: { billed_units: { input_tokens: 42 } } }],
    [
      "/ai/run/llama",
      { result: { response: "Hi", usage: { prompt_tokens: 40, completion_tokens: 2 } } },
    ],
    [
      "/model/meta.llama3/invoke",
      { generation: "Hi", prompt_token_count: 40, generation_token_count: 2 },
    ],
    ["/v3/ai/embedding-model", { embeddings: [[1]], usage: { tokens: 42 } }],
    ["/v9/something/new", { type: "new", usage: { input_tokens: 40, output_tokens: 2 } }],
  ])("a provider is believed wherever it puts its usage: %s", async (path, answer) => {
    const account = newAccount();
    await callWith(account, path, post({ input: "Hi" }), answer);
    expect(await account.spent()).toBe(42);
  });
});

describe("work that goes on at the provider", () => {
  test.each([80_000, 3000])(
    "a background response costs its reservation, and then its %i once fetched",
    async (total) => {
      const { user, run, spent, events } = newAccount();
      const { responses } = clients.openai;
      const body = { model: "gpt-5", input: "Hello", background: true, max_output_tokens: 20_000 };
      const { id } = await run(() =>
        responses.create(body, { headers: scripted({ user, stored: total - 21 }) }),
      );
      expect([await spent(), events]).toEqual([20_001, []]);
      for (let fetches = 0; fetches < 2; fetches++) await run(() => responses.retrieve(id));
      expect([await spent(), events]).toMatchObject([
        total,
        [{ id, exact: true, charges: [{ charged: total }] }],
      ]);
    },
  );

  test("a response that Lymit did not see queued costs nothing to fetch", async () => {
    const { run, spent } = newAccount();
    const { responses } = clients.openai;
    const { id } = await responses.create({ model: "gpt-5", input: "Hello", background: true });
    await run(() => responses.retrieve(id));
    expect(await spent()).toBe(0);
  });

  test("a batch costs the sum of its caps, and then of its results", async () => {
    const params = {
      model: "claude",
      max_tokens: 4096,
      messages: [{ role: "user", content: "Hi" }],
    };
    const requests = Array.from({ length: 100 }, (_, index) => ({
      custom_id: `r${index}`,
      params,
    }));
    const queue = (account) =>
      callWith(account, "/v1/messages/batches", post({ requests }), {
        type: "message_batch",
        id: "batch_1",
      });
    expect(await queue(newAccount())).toContain("rate_limit_error");

    const account = newAccount(1e6);
    await queue(account);
    expect(await account.spent()).toBe(100 * (5 + 4096));
    const message = { type: "message", content: [], usage: { input_tokens: 5, output_tokens: 10 } };
    const results = requests.map(({ custom_id }, index) =>
      JSON.stringify({
        custom_id,
        result: index < 90 ? { type: "succeeded", message } : { type: "expired" },
      }),
    );
    const fetch = meteredFetch({
      ...account.options,
      fetch: async () => new Response(results.join("\n")),
    });
    await (await fetch("http://127.0.0.1/v1/messages/batches/batch_1/results")).text();
    expect(await account.spent()).toBe(90 * 15);
  });
});

describe("prices", () => {
  const RATES = { "gpt-4o": 2, "gpt-4o-mini": 1 };
  const byModel = ({ model, totalTokens }) => {
    if (!RATES[model]) throw new Error("No such rate");
    return RATES[model] * totalTokens;
  };

  test("each call is priced on its own, with its own model", async () => {
    const { run, spent, events } = newAccount(1e6, { price: byModel });
    await run(async () => {
      for (const model of Object.keys(RATES)) await chat({ model });
    });
    expect(events.map(({ model, charges }) => [model, charges[0].charged])).toEqual([
      ["gpt-4o", 50],
      ["gpt-4o-mini", 25],
    ]);
    expect([await spent(), new Set(events.map(({ id }) => id)).size]).toEqual([75, 2]);
  });

  test.each(["anthropic", "ai, anthropic", "ai 6 middleware, anthropic"])(
    "price sees a write to the cache (%s)",
    async (name) => {
      const price = ({ inputTokens, cacheWriteTokens = 0, outputTokens }) =>
        3 * inputTokens + 0.75 * cacheWriteTokens + 15 * outputTokens;
      const { run, spent } = newAccount(1e9, { price });
      await run(() =>
        clients.ask[name]({ prompt: words(12_000), script: { cacheWrite: 12_000, say: 500 } }),
      );
      expect(await spent()).toBe(52_512);
    },
  );

  test("one that throws before a call is sent fails that call, and is reported", async () => {
    const { user, run, spent, errors } = newAccount(1e6, { price: byModel });
    const failure = run(() => clients.ask["ai, openai"]({ model: "gpt-4.1", script: { user } }));
    await expect(failure).rejects.toThrow(
      'The price of daily failed for the model "gpt-4.1": "No such rate"',
    );
    expect([provider.callsOf(user), errors.length, await spent()]).toEqual([[], 1, 0]);
  });

  test("one that throws on the dated name in a response is reported, and the name asked for is used", async () => {
    const account = newAccount(1e6, { price: byModel });
    const answer = {
      model: "gpt-4o-2024-08-06",
      choices: [],
      usage: { prompt_tokens: 5, completion_tokens: 30 },
    };
    await callWith(account, "/chat/completions", post({ model: "gpt-4o", messages: [] }), answer);
    expect(await account.spent()).toBe(70);
    expect(account.errors).toMatchObject([
      { message: expect.stringContaining("gpt-4o-2024-08-06") },
    ]);
  });
});

test("a compressed body is reserved for at its real size, and sent as it is", async () => {
  const { options, standing } = newAccount();
  const body = gzipSync(
    JSON.stringify({ model: "gpt-4o", input: words(3000), max_output_tokens: 100 }),
  );
  const send = vi.fn(() => new Promise(() => {}));
  void meteredFetch({ ...options, fetch: send })("http://127.0.0.1/v1/responses", {
    method: "POST",
    body,
    headers: { "content-encoding": "gzip" },
  });
  await eventually(() => send.mock.calls.length);
  expect([(await standing()).held, send.mock.calls[0][1].body]).toEqual([3100, body]);
});
