// Under `register`, a request costs its model calls, its reports and its fees, and nothing else.

import "@lymit/llm/register";
import { createServer as createHttp2Server } from "node:http2";
import { gzipSync } from "node:zlib";
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { BedrockRuntimeClient, ConverseCommand } from "@aws-sdk/client-bedrock-runtime";
import { budgetMiddleware } from "@lymit/llm/ai-sdk";
import { modelPrices } from "@lymit/llm/prices";
import { lymitMiddleware } from "@lymit/middleware-hono";
import { memoryStore } from "@lymit/sdk";
import { streamText, wrapLanguageModel } from "ai";
import axios from "axios";
import fc from "fast-check";
import { Hono } from "hono";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { listen } from "../support/http.js";
import { eventually } from "../support/processes.js";
import { makeClients } from "../support/provider/clients.js";
import { scripted } from "../support/provider/index.js";
import { newAccount, useProvider, useWarnings, words } from "./setup.js";

const { unwrapped } = vi.hoisted(() => ({ unwrapped: globalThis.fetch }));
const provider = useProvider();
const warnings = useWarnings();
const chat = (request) => makeClients(provider.url).ask["openai chat"](request);
const question = (content, more) => ({
  model: "gpt-4o",
  messages: [{ role: "user", content }],
  ...more,
});
const post = (body, more) => ({ method: "POST", body: JSON.stringify(body), ...more });

function appFor(limits, handler) {
  const app = new Hono().onError((error, c) => c.text(error.message, 500));
  return app.use(lymitMiddleware(limits)).all("*", (c) => handler(c, c.var.lymit));
}

/** Serves one request with this handler, and gives what it cost. */
async function billOf(handler, account = newAccount(), init = post({ prompt: words(700) })) {
  const response = await appFor(account.limits, handler).request("/", init);
  return { status: response.status, text: await response.text(), spent: await account.spent() };
}

describe("costs nothing", () => {
  const completion = {
    choices: [{ message: { content: words(50) } }],
    usage: { prompt_tokens: 5000, completion_tokens: 101 },
  };
  const events = (data) =>
    new Response(`data: ${JSON.stringify(data)}\n\n`.repeat(30), {
      headers: { "content-type": "text/event-stream" },
    });

  test.each([
    ["a canned answer", (c) => c.text(words(300))],
    ["a completion from a cache", (c) => c.json(completion)],
    ["a stream from a cache", () => events({ choices: [{ delta: { content: "word" } }] })],
    ["a resumed stream", () => events({ type: "text-delta", id: "0", delta: "word" })],
    ["a queued job", (c) => c.json({ queued: true }, 202)],
  ])("%s", async (_name, handler) => {
    for (const init of [undefined, {}])
      expect((await billOf(handler, undefined, init)).spent).toBe(0);
  });

  test("but a limit that never finds a call says so, once", async () => {
    const app = appFor(newAccount().limits, (c) => c.text("Canned"));
    for (let request = 0; request < 50; request++) await (await app.request("/", post({}))).text();
    expect(warnings("found nothing to charge")).toHaveLength(1);
  });
});

test("the body is left for the handler, unread", async () => {
  const request = new Request("http://127.0.0.1/", post({}));
  const app = appFor(newAccount().limits, (c, { maxOutputTokens }) =>
    c.json([c.req.raw === request, request.bodyUsed, maxOutputTokens]),
  );
  expect(await (await app.fetch(request)).json()).toEqual([true, false, 4096]);
});

test.each([
  [{ outputAllowance: 500 }, 500, 500],
  [
    {
      estimate: async (c) => ({ inputTokens: (await c.req.raw.json()).size, maxOutputTokens: 70 }),
    },
    70,
    970,
  ],
])("the options %o still size the first reservation", async (options, cap, held) => {
  const handler = async (c, { maxOutputTokens, results }) =>
    c.json([maxOutputTokens, results[0].held, await c.req.raw.json()]);
  const { text } = await billOf(handler, newAccount(1e6, options), post({ size: 900 }));
  expect(JSON.parse(text)).toEqual([cap, held, { size: 900 }]);
});

test("with little left, a call with a short cap is still admitted", async () => {
  const account = newAccount();
  await account.namespace.charge(account.user, { cost: 99_800 });
  expect((await billOf(async (c) => c.text((await chat({ cap: 20 })).text), account)).status).toBe(
    200,
  );
});

describe("reports and fees", () => {
  test.each([149, 150, 151])("a fee of %i adds to a call of 150", async (fee) => {
    const handler = async (c, { charge }) =>
      charge(fee) ?? c.text((await chat({ script: { say: 145 } })).text);
    expect((await billOf(handler)).spent).toBe(150 + fee);
  });

  test.each([
    ["its id", ({ id }) => ({ id }), 0],
    ["its numbers", ({ usage }) => usage, 0],
    ["its total", () => 150, 0],
    ["the total of both", () => 175, 0],
    ["a number that is only near", () => 149, 149],
  ])("a report of a seen call by %s adds %i", async (_name, reportOf, extra) => {
    const { spent } = await billOf(async (c, { report }) => {
      await chat({});
      report(reportOf((await chat({ script: { say: 145 } })).result));
      return c.text("Done");
    });
    expect(spent).toBe(175 + extra);
  });

  const message = {
    type: "message",
    content: [],
    usage: { input_tokens: 2100, output_tokens: 300 },
  };
  const converse = { stopReason: "end_turn", usage: { inputTokens: 1000, outputTokens: 100 } };
  const reporting =
    (...args) =>
    (c, { report }) =>
      report(...args) ?? c.text("Done");

  test("Bedrock's InvokeModel is read from its bytes", async () => {
    expect((await billOf(reporting({ body: Buffer.from(JSON.stringify(message)) }))).spent).toBe(
      2400,
    );
  });

  test.each([undefined, "Hello", {}, -1, new Response("{}")])(
    "%o cannot be read, and throws",
    async (value) => {
      expect(await billOf(reporting(value))).toMatchObject({
        status: 500,
        text: expect.stringContaining("no usage"),
        spent: 0,
      });
    },
  );

  test.each(["gpt-4o-mini", "o1-pro"])(
    "one with no model is never priced as the body's %s",
    async (model) => {
      const priced = () => newAccount(1e9, { price: modelPrices() });
      expect(await billOf(reporting(converse), priced(), post({ model }))).toMatchObject({
        status: 500,
        text: expect.stringContaining("no model"),
        spent: 0,
      });
      expect(
        (await billOf(reporting(converse, { model: "gpt-4o" }), priced(), post({ model }))).spent,
      ).toBe(3500);
    },
  );

  test("a promised one that cannot be read goes to onError", async () => {
    const account = newAccount();
    await billOf(reporting(Promise.resolve({})), account);
    expect(account.errors).toMatchObject([{ message: expect.stringContaining("no usage") }]);
  });

  test("a job is given both", async () => {
    const { run, spent, events } = newAccount();
    await run(({ report, charge }) => [report(converse), charge(7)]);
    expect([await spent(), events.length]).toEqual([1107, 2]);
  });
});

describe("a call that does not go through Lymit", () => {
  const url = () => `${provider.url}/chat/completions`;
  const WAYS = {
    axios: async (body, script) =>
      (await axios.post(url(), body, { headers: scripted(script), proxy: false })).data,
    "an unwrapped fetch": async (body, script) => {
      const response = await unwrapped(url(), post(body, { headers: scripted(script) }));
      return body.stream ? response.text() : response.json();
    },
  };

  describe.each(Object.entries(WAYS))("by %s", (_name, ask) => {
    test.each([
      ["alone", () => {}],
      ["reported in a total with the seen call", (report) => report(20_142)],
      ["reported", (report, [first]) => report(first)],
      [
        "reported with another, as one sum",
        (report, both) => report(both[0].usage.total_tokens + both[1].usage.total_tokens),
      ],
    ])("is charged its usage once, %s", async (_how, tell) => {
      const account = newAccount();
      const { user } = account;
      const { spent } = await billOf(async (c, { report }) => {
        await makeClients(provider.url).openai.embeddings.create(
          { model: "e", input: words(8) },
          { headers: scripted({ user }) },
        );
        tell(report, [
          await ask(question(words(20_000)), { user, say: 105 }),
          await ask(question("Hi"), { user }),
        ]);
        return c.text("Done");
      }, account);
      expect([spent, provider.bill(user)]).toEqual([20_142, 20_142]);
    });

    test("is guessed at if it gives no usage, and is free if it fails", async () => {
      const { spent } = await billOf(async (c) => {
        await ask(question(words(900)), { status: 500 }).catch(() => {});
        return c.text(await ask(question("tide ".repeat(8000), { stream: true }), { say: 2000 }));
      });
      expect(Math.abs(spent / 10_000 - 1)).toBeLessThan(0.25);
    });
  });

  test("gets one warning, with the line that would make it seen", async () => {
    await eventually(() => warnings("did not go through Lymit").length > 0);
    expect(warnings("did not go through Lymit")).toEqual([
      expect.stringContaining("@lymit/llm/register"),
    ]);
  });

  test("is read through its compression, and another service's answer is not charged", async () => {
    const usage = { prompt_tokens: 40, completion_tokens: 2 };
    const server = await listen((request, response) => {
      const answer = request.url.includes("chat")
        ? { choices: [], usage }
        : [{ role: "assistant", usage }];
      response.writeHead(200, { "content-encoding": "gzip" }).end(gzipSync(JSON.stringify(answer)));
    });
    onTestFinished(server.close);
    const { spent } = await billOf(async (c) => {
      for (const path of ["/v1/chat/completions", "/rest/v1/messages"])
        await axios.post(server.url + path, question("Hi"), { proxy: false });
      return c.text("Done");
    });
    expect(spent).toBe(42);
  });

  test("that cannot connect is free", async () => {
    const closed = await listen(() => {});
    closed.close();
    const { spent } = await billOf(async (c) => {
      await axios
        .post(`${closed.url}/chat/completions`, question(words(99)), { proxy: false })
        .catch(() => {});
      await unwrapped(`${closed.url}/chat/completions`, post(question(words(99)))).catch(() => {});
      return c.text("Done");
    });
    expect(spent).toBe(0);
  });

  test("by the AWS SDK is charged once, whether or not it is reported", async () => {
    const answer = {
      output: { message: { role: "assistant", content: [{ text: "Hi" }] } },
      stopReason: "end_turn",
      usage: { inputTokens: 900, outputTokens: 77 },
    };
    const server = createHttp2Server((request, response) =>
      request.resume().on("end", () => response.end(JSON.stringify(answer))),
    );
    await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
    const endpoint = `http://127.0.0.1:${server.address().port}`;
    const client = new BedrockRuntimeClient({
      endpoint,
      region: "us-east-1",
      credentials: { accessKeyId: "mock", secretAccessKey: "mock" },
    });
    onTestFinished(() => [client.destroy(), server.close()]);
    const ask = () =>
      client.send(new ConverseCommand({ modelId: "amazon.nova-pro-v1:0", messages: [] }));
    const reported = await billOf(async (c, { report }) => report(await ask()) ?? c.text("Done"));
    const unreported = await billOf(async (c) => c.json(await ask()));
    expect([reported.spent, unreported.spent]).toEqual([977, 977]);
  });
});

describe("a stream that gives its usage only if asked", () => {
  test.each([
    ["by its fetch", (model) => model],
    [
      "under budgetMiddleware",
      (model) => wrapLanguageModel({ model, middleware: budgetMiddleware() }),
    ],
  ])("is charged exactly through the AI SDK's provider for imitators, %s", async (_name, wrap) => {
    const { user, run, spent, events } = newAccount();
    const model = wrap(createOpenAICompatible({ name: "mock", baseURL: provider.url })("other"));
    await run(
      () => streamText({ model, prompt: "Hi", headers: scripted({ user, stored: 777 }) }).text,
    );
    expect([await spent(), events]).toMatchObject([provider.bill(user), [{ exact: true }]]);
  });

  test("reaches the app as it would have", async () => {
    const { run, events } = newAccount();
    const read = async () =>
      (
        await (
          await fetch(`${provider.url}/chat/completions`, post(question("Hi", { stream: true })))
        ).text()
      ).replaceAll(/mock\d+/g, "");
    expect([await run(read), events]).toMatchObject([await read(), [{ exact: true }]]);
  });

  test("is sent again as it was, if the provider will not be asked", async () => {
    const { user, run, spent } = newAccount();
    const init = post(question("Hi", { stream: true, model: "plain" }), {
      headers: scripted({ user }),
    });
    await run(async () => (await fetch(`${provider.url}/chat/completions`, init)).text());
    expect([provider.callsOf(user).at(-1).body.stream_options, await spent()]).toEqual([
      undefined,
      25,
    ]);
  });
});

test("a stream that calls the model only as it is read is charged for every call", async () => {
  const { getRequestListener } = await import("@hono/node-server");
  const { limits, spent } = newAccount(1e7);
  async function* steps() {
    for (let step = 0; step < 3; step++) yield Buffer.from((await chat({})).text);
  }
  const server = await listen(
    getRequestListener(appFor(limits, () => new Response(ReadableStream.from(steps()))).fetch),
  );
  onTestFinished(server.close);
  await (await unwrapped(server.url, post({}))).text();
  expect(await spent()).toBe(75);
});

test("any request gets the same status and charge from a new middleware as from a used one", async () => {
  const step = fc.record({
    kind: fc.constantFrom("seen", "seen", "streamed", "noticed", "report", "fee", "repeat"),
    model: fc.constantFrom("gpt-4o", "gpt-5", "small", "thinker"),
    prompt: fc.constantFrom(1, 900, 9000),
    script: fc.record({ say: fc.constantFrom(1, 150, 3000), think: fc.constantFrom(0, 0, 900) }),
  });
  const request = fc.record({
    method: fc.constantFrom("POST", "POST", "GET"),
    left: fc.constantFrom(0, 200, 5000, 12_000, 100_000),
    body: fc.record({
      model: fc.constantFrom("gpt-4o", "gpt-5", "thinker"),
      max_tokens: fc.constantFrom(1, 9000),
    }),
    steps: fc.array(step, { maxLength: 3 }),
    answer: fc.constantFrom("text", "completion", "throws"),
  });

  async function handle(c, { report, charge }) {
    const { steps, answer } = JSON.parse(c.req.header("x-plan"));
    let last = { choices: [], usage: { prompt_tokens: 5, completion_tokens: 150 } };
    for (const { kind, model, prompt, script } of steps) {
      const call = { model, prompt: words(prompt), script, stream: kind === "streamed" };
      if (kind === "fee") charge(script.say);
      else if (kind === "report") report({ input_tokens: prompt, output_tokens: script.say });
      else if (kind === "repeat") report(last);
      else
        last = (
          await makeClients(provider.url, kind === "noticed" ? unwrapped : undefined).ask[
            "openai chat"
          ](call)
        ).result;
    }
    if (answer === "throws") throw new Error("Failed");
    return answer === "text" ? c.text("Done") : c.json(last);
  }

  function newApp() {
    const { limits, namespace, lymit } = newAccount();
    const app = appFor({ ...limits, identify: (c) => ({ user: c.req.header("x-user") }) }, handle);
    return async ({ method, left, body, ...plan }) => {
      const user = crypto.randomUUID();
      await namespace.charge(user, { cost: 100_000 - left });
      const headers = { "x-user": user, "x-plan": JSON.stringify(plan) };
      const response = await app.request(
        "/",
        method === "GET" ? { headers } : post(body, { headers }),
      );
      await response.text();
      await lymit.flush();
      const { remaining, held } = await namespace.limit(user, {
        cost: 0,
        override: { limit: 1e9 },
      });
      return { status: response.status, remaining, held };
    };
  }

  // All of them are first served by new middlewares, so that what the process had learned would show too.
  const requests = fc.sample(request, { seed: 2027, numRuns: 120 });
  const first = [];
  for (const each of requests) first.push(await newApp()(each));
  const [used, again] = [newApp(), []];
  for (const each of requests.toReversed()) again.unshift(await used(each));
  expect(again).toEqual(first);
  expect(new Set(first.map(({ status }) => status))).toEqual(new Set([200, 429, 500]));
});

test("in an outage, a token limit goes on from its last figure, and all that it admitted is charged", async () => {
  const memory = memoryStore({ now: () => 0 });
  let isDown = false;
  async function send({ calls }) {
    if (isDown) throw new Error("It is down.");
    return { now: 0, calls: calls.map((call) => ({ verdicts: memory.applyCall(call) })) };
  }
  const account = newAccount(10_000, { store: { batchSize: 64, send } });
  const app = new Hono().post("/", lymitMiddleware(account.limits), () =>
    fetch(`${provider.url}/chat/completions`, {
      ...post(question("Hi")),
      headers: { "x-script": JSON.stringify({ user: account.user, say: 1000 }) },
    }),
  );
  const statuses = [];
  for (let request = 0; request < 14; request++) {
    isDown = request >= 4;
    const response = await app.request("/", { method: "POST" });
    await response.text();
    if (!isDown) await account.lymit.flush();
    statuses.push(response.status);
  }
  isDown = false;
  await account.lymit.flush();
  expect(statuses.join(" ")).toBe(`${"200 ".repeat(10)}429 429 429 429`);
  expect([await account.spent(), provider.bill(account.user) <= 10_000]).toEqual([
    provider.bill(account.user),
    true,
  ]);
});

test.each([
  ["gives no tier at all", {}, 100],
  ["finds that they have none now", { tier: undefined }, 99],
])(
  "after a pro user's spending, a route that %s leaves the right credit",
  async (_name, identity, credits) => {
    const config = {
      algorithm: "fixedWindow",
      limit: 10,
      window: "1d",
      tiers: { pro: { limit: 1000 } },
    };
    const { namespace, user } = newAccount(0, { config });
    await namespace.grant(user, { amount: 100, key: "pack" });
    await namespace.limit(user, { cost: 500, tier: "pro" });
    const limited = lymitMiddleware({ namespace, identify: () => ({ user, ...identity }) });
    await new Hono().get("/", limited, (c) => c.text("Done")).request("/");
    expect((await namespace.limit(user, { cost: 0 })).credits).toBe(credits);
  },
);
