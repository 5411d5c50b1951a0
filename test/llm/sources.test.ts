// What a request is charged, without `register`, from its calls, its reports and its response.

import { lymitFetch, meteredFetch } from "@lymit/llm";
import { lymitMiddleware } from "@lymit/middleware-hono";
import { memoryStore } from "@lymit/sdk";
import { embed } from "ai";
import fc from "fast-check";
import { Hono } from "hono";
import { beforeAll, describe, expect, test } from "vitest";
import { eventually } from "../support/processes.js";
import { makeClients } from "../support/provider/clients.js";
import { scripted } from "../support/provider/index.js";
import { allOver, newAccount, useProvider, words, wordsIn } from "./setup.js";

const provider = useProvider();
let wired;
let unwired;
beforeAll(() => {
  wired = makeClients(provider.url, lymitFetch);
  unwired = makeClients(provider.url, fetch);
});

/** A route of its own. `send` resolves with the response. */
function routeFor(account, handler, more) {
  const app = new Hono().onError((_error, c) => c.text("Failed", 500));
  app.post("/", lymitMiddleware({ ...account.limits, ...more }), (c) => handler(c, c.var.lymit));
  const send = (body = { prompt: "Hello" }, init) =>
    app.request("/", { method: "POST", body: JSON.stringify(body), ...init });
  async function read(body) {
    const response = await send(body);
    return { status: response.status, text: await response.text() };
  }
  return { send, read };
}

/** A chat call that Lymit does not see, as the provider answered it. */
function passOn(script, body, init) {
  const request = {
    model: "gpt-4o",
    messages: [{ role: "user", content: "Hello" }],
    stream_options: { include_usage: true },
    ...body,
  };
  return fetch(`${provider.url}/chat/completions`, {
    method: "POST",
    body: JSON.stringify(request),
    headers: scripted(script),
    ...init,
  });
}

async function readUntil(response, events) {
  let text = "";
  for await (const chunk of response.body) {
    text += Buffer.from(chunk);
    if (text.split("data: ").length > events + 1) break;
  }
}

const embedWith = ({ openai }, user, size = 8) =>
  openai.embeddings.create({ model: "e", input: words(size) }, { headers: scripted({ user }) });

describe("sources add up", () => {
  test.each([
    [
      "a reported embedding, and a seen chat",
      async (user, { report }) => {
        report(await embedWith(unwired, user));
        return Response.json(
          (await wired.ask["openai chat"]({ script: { user, say: 5300 } })).result,
        );
      },
    ],
    [
      "a seen embedding, and the provider's chat returned",
      async (user) => {
        await embedWith(wired, user);
        return passOn({ user, say: 5300 });
      },
    ],
    [
      "a seen title, and a stream passed on with no usage",
      async (user) => {
        await wired.ask["openai chat"]({ script: { user, say: 3 } });
        return passOn(
          { user, say: 5300, rate: 20_000 },
          { stream: true, stream_options: undefined, messages: [{ role: "user", content: "Hi" }] },
        );
      },
    ],
  ])("%s, until the budget refuses", async (_name, handle) => {
    const account = newAccount();
    const { read } = routeFor(account, (_c, lymit) => handle(account.user, lymit));
    const statuses = [];
    while (statuses.length < 30 && statuses.at(-1) !== 429)
      statuses.push((await read({ messages: [{ role: "user", content: "Hi" }] })).status);
    // A stream that is cut between chunks may leave a little for one more request.
    expect(statuses.join(" ")).toMatch(/^(200 ){19,20}429$/);
    await allOver(provider, account.user);
    expect(Math.abs((await account.spent()) / provider.bill(account.user) - 1)).toBeLessThan(0.011);
  });

  test("a report of something else adds to seen calls, and one of all of them does not", async () => {
    const account = newAccount();
    await routeFor(account, async (c, { report }) => {
      const [first, second] = await Promise.all(
        [30, 50].map((say) => wired.ask["openai chat"]({ script: { say } })),
      );
      report(100);
      report(first.result.usage.total_tokens + second.result.usage.total_tokens);
      return c.json(second.result);
    }).read();
    expect([await account.spent(), account.settlements]).toMatchObject([
      190,
      [{ charged: 190, reason: "usage" }],
    ]);
  });

  test("the handle's fetch, meteredFetch and lymitFetch around one call count it once", async () => {
    const account = newAccount();
    await routeFor(account, async (c, lymit) => {
      const fetch = meteredFetch({
        namespace: account.namespace,
        identifier: account.user,
        fetch: lymit.fetch,
      });
      return c.text(
        (await makeClients(provider.url, fetch).ask["ai 6 middleware, openai"]({ stream: true }))
          .text,
      );
    }).read();
    expect([await account.spent(), account.events.length]).toEqual([25, 1]);
  });
});

describe("a report", () => {
  test.each([false, true])(
    "of an AI SDK result has an event for each step, with its model (stream: %s)",
    async (stream) => {
      const account = newAccount();
      await routeFor(account, async (c, { report }) => {
        for (const name of ["ai, anthropic", "ai, google"])
          report((await unwired.ask[name]({ stream })).result);
        report(
          await embed({
            model: {
              ...embeddingModel,
              doEmbed: async () => ({ embeddings: [[1]], usage: { tokens: 7000 }, warnings: [] }),
            },
            value: "a",
          }),
        );
        return c.text("Done");
      }).read();
      expect(await account.spent()).toBe(7050);
      expect(account.events.map(({ model, usage }) => [model, usage.totalTokens]).sort()).toEqual([
        [undefined, 7000],
        ["claude-sonnet-4-5", 25],
        ["gemini-2.0-flash", 25],
      ]);
    },
  );
  const embeddingModel = { specificationVersion: "v3", provider: "mock", modelId: "e" };

  test.each([310, 41])(
    "of %i tokens replaces the guess at an unseen call, even minutes later",
    async (output) => {
      for (const isNoticed of [true, false]) {
        const account = newAccount();
        let late;
        const { read } = routeFor(account, (_c, { report }) => {
          late = report;
          if (isNoticed) return passOn({ say: 100 }, { stream: true, stream_options: undefined });
          return Response.json({ choices: [{ message: { content: words(104) } }] });
        });
        await read();
        expect([await account.spent(), account.events]).toMatchObject([105, [{ exact: false }]]);
        account.clock.now += 121_000;
        late({ prompt_tokens: 7, completion_tokens: output });
        await eventually(() => account.events.at(-1).exact);
        const told = account.settlements.reduce((sum, { charged }) => sum + charged, 0);
        const [guess, { id, charges }] = account.events;
        expect([await account.spent(), told, charges[0].charged, id]).toEqual([
          7 + output,
          7 + output,
          7 + output,
          guess.id,
        ]);
      }
    },
  );

  test("that the store can no longer take is not told of either", async () => {
    const memory = memoryStore();
    let hasForgotten = false;
    const forgetful = (operation) => (hasForgotten ? { ...operation, receiptId: 1 } : operation);
    const send = async ({ calls }) => ({
      now: Date.now(),
      calls: calls.map((call) => ({ verdicts: memory.applyCall(call.map(forgetful)) })),
    });
    const account = newAccount(100_000, { store: { batchSize: 64, send } });
    let late;
    await routeFor(account, (_c, { report }) => {
      late = report;
      return Response.json({ choices: [{ message: { content: words(104) } }] });
    }).read();
    await eventually(() => account.events.length);
    hasForgotten = true;
    late(40);
    await account.lymit.flush();
    expect([await account.spent(), account.events.length, account.settlements.length]).toEqual([
      105, 1, 1,
    ]);
  });

  test("counts once under two middlewares on one count", async () => {
    const { limits, spent } = newAccount();
    const app = new Hono().use(lymitMiddleware(limits)).post("/", lymitMiddleware(limits), (c) => {
      c.var.lymit.report(900);
      return c.text("Done");
    });
    await (await app.request("/", { method: "POST" })).text();
    expect(await spent()).toBe(900);
  });
});

describe("a response in a provider's format", () => {
  const answer = { choices: [], usage: { prompt_tokens: 900, completion_tokens: 1 } };

  test("is charged though another request has reported the same numbers", async () => {
    const account = newAccount();
    const { read } = routeFor(account, async (c, { report }) => {
      if (!(await c.req.json()).reports) return c.json(answer);
      report(answer.usage);
      return c.text("Done");
    });
    for (const body of [{ reports: true }, {}]) await read(body);
    expect(await account.spent()).toBe(1802);
  });

  test("is free if it is reported as a cache hit", async () => {
    const account = newAccount();
    await routeFor(account, (c, { report }) => report(0) ?? c.json(answer)).read();
    expect([await account.spent(), account.events]).toEqual([0, []]);
  });

  test("is charged once under two middlewares on one count", async () => {
    const { limits, spent } = newAccount();
    const app = new Hono()
      .use(lymitMiddleware(limits))
      .post("/", lymitMiddleware(limits), (c) => c.json(answer));
    await (await app.request("/", { method: "POST" })).text();
    expect(await spent()).toBe(901);
  });
});

describe("a handler that adds 20,000 tokens of context", () => {
  const prompt = words(20_000);

  test.each(["seen", "reported", "reported as a number"])(
    "stays within the budget under 50 at once, when %s",
    async (how) => {
      const account = newAccount();
      const { user } = account;
      async function handler(c, { report, maxOutputTokens: cap }) {
        const { result, text } = await (how === "seen" ? wired : unwired).ask["openai chat"]({
          prompt,
          cap,
          script: { user, say: 700, rate: 20_000 },
        });
        if (how !== "seen") report(how === "reported" ? result : result.usage.total_tokens);
        return c.text(text);
      }
      const estimate = how === "seen" ? undefined : () => ({ inputTokens: 20_004 });
      const { read } = routeFor(account, handler, { estimate });
      const statuses = await Promise.all(
        Array.from({ length: 50 }, async () => (await read()).status),
      );
      expect([new Set(statuses), provider.callsOf(user).length]).toEqual([new Set([200, 429]), 4]);
      expect(await account.spent()).toBe(provider.bill(user));
    },
  );

  test("is charged for it on a stop, from the first request on", async () => {
    const account = newAccount(1e6);
    const { user } = account;
    const { send } = routeFor(account, () =>
      passOn(
        { user, stallAfter: 3 },
        { messages: [{ role: "user", content: prompt }], stream: true },
      ),
    );
    await readUntil(await send(), 3);
    expect((await account.spent()) / provider.bill(user)).toBeCloseTo(1, 1);
  });

  test("does not lock out a short question because of other callers' long histories", async () => {
    const account = newAccount(40_000);
    const identify = (c) => ({ user: c.req.header("x-user") });
    const { send } = routeFor(
      account,
      (c, { report }) => report({ input_tokens: 39_000, output_tokens: 9 }) ?? c.text("Done"),
      { identify },
    );
    const statuses = [];
    for (const user of "abcd")
      statuses.push((await send({}, { headers: { "x-user": user } })).status);
    expect(statuses).toEqual([200, 200, 200, 200]);
  });
});

describe("the handle's maxOutputTokens", () => {
  test.each([
    [{}, undefined, 4096, 4096],
    [{ model: "gpt-5-mini" }, undefined, 4096, 32_000],
    [{ reasoning_effort: "high" }, undefined, 4096, 32_000],
    [{ model: "gpt-5.1", reasoning: { effort: "none" } }, undefined, 4096, 4096],
    [{ n: 3 }, undefined, 4096, 3 * 4096],
    [{ max_tokens: 9000 }, undefined, 9000, 9000],
    [{ max_tokens: 4_990_000 }, undefined, 16_384, 128_000],
    [{ max_tokens: 9000 }, 500, 500, 9000],
    [{ model: "gpt-5" }, 500, 500, 500],
  ])(
    "for %j with an outputAllowance of %j is %i, and %i is reserved",
    async (body, outputAllowance, cap, reserved) => {
      const account = newAccount(5_000_000);
      const { text } = await routeFor(
        account,
        (c, lymit) => c.json([lymit.maxOutputTokens, lymit.results[0].held]),
        { outputAllowance },
      ).read(body);
      expect(JSON.parse(text)).toEqual([cap, reserved]);
    },
  );

  test.each([
    ["a long answer", "gpt-4o", "gpt-4o", { say: 3000 }],
    ["a model that thinks first", "gpt-5-mini", "gpt-5-mini", { think: 2500, say: 3 }],
    [
      "a model with a lower maximum than the one that the body names",
      "gpt-5",
      "gpt-4o",
      { say: 3000 },
    ],
  ])("leaves room for %s", async (_name, asked, model, script) => {
    const { text } = await routeFor(newAccount(5_000_000), async (c, { maxOutputTokens: cap }) =>
      c.text((await unwired.ask["openai chat"]({ model, cap, script })).text),
    ).read({ model: asked });
    expect(wordsIn(text)).toBe(script.say);
  });
});

test("however calls are made, ended and reported in one request, each counts once", async () => {
  const call = fc.record({
    client: fc.constantFrom(...Object.keys(wired.ask), "embedding"),
    stream: fc.boolean(),
    ending: fc.constantFrom("completed", "completed", "completed", "stopped", "failed"),
    isSeen: fc.boolean(),
    report: fc.constantFrom("none", "result", "promise", "number"),
    size: fc.integer({ min: 1, max: 9 }),
  });
  const request = fc.record({
    calls: fc.array(call, { minLength: 1, maxLength: 6 }),
    isParallel: fc.boolean(),
    fee: fc.constantFrom(0, 0, 7),
    response: fc.constantFrom("text", "throws", "last result", "passed on", "stream passed on"),
  });

  const property = fc.asyncProperty(request, async ({ calls, isParallel, fee, response }) => {
    const account = newAccount(5_000_000);
    const { user } = account;
    let last;
    async function make({ client, stream, ending, isSeen, report: how, size }, index, report) {
      // Each call has a size of its own, as real calls do.
      const [prompt, say] = [words(300 * 3 ** index + size), 40 + 40 * index + size];
      const isStopped = ending === "stopped" && client !== "embedding";
      const clients = isSeen || isStopped ? wired : unwired;
      const controller = new AbortController();
      let seen = "";
      const onText = (text) => {
        seen += text;
        if (isStopped && wordsIn(seen) === 20) controller.abort();
      };
      const script = {
        user,
        say,
        stallAfter: isStopped ? 20 : undefined,
        status: ending === "failed" ? 400 : undefined,
      };
      const pending =
        client === "embedding"
          ? embedWith(clients, user, 11 + index)
          : clients.ask[client]({
              prompt,
              script,
              stream: stream || isStopped,
              signal: controller.signal,
              onText,
            }).then(({ result }) => result);
      if (how === "promise") report(pending);
      const result = await pending.catch(() => undefined);
      if (!result || isStopped) return;
      if (/^(openai|anthropic)/.test(client)) last = result;
      if (how === "number" && result.usage?.total_tokens) report(result.usage.total_tokens);
      else if (how !== "promise" && (how !== "none" || !isSeen)) report(result);
    }

    await routeFor(account, async (c, { report, charge }) => {
      if (fee) charge(fee);
      if (isParallel) await Promise.all(calls.map((each, index) => make(each, index, report)));
      else for (const [index, each] of calls.entries()) await make(each, index, report);
      if (response === "throws") throw new Error("Failed");
      if (response.endsWith("passed on"))
        return passOn({ user, say: 333 }, { stream: response.startsWith("stream") });
      return response === "last result" && last ? c.json(last) : c.body(null, 204);
    }).read({});

    await eventually(() => account.settlements.length > 0);
    await allOver(provider, user);
    const spent = await account.spent();
    const billed = provider.callsOf(user).filter(({ input }) => input > 0);
    const events = account.events.filter(({ charges }) => charges[0].charged > 0);
    expect(events).toHaveLength(billed.length + (fee ? 1 : 0));
    expect(events.reduce((sum, { charges }) => sum + charges[0].charged, 0)).toBe(spent);
    // A guess at a stopped call has the error of its prompt's estimate.
    const guesses = events.filter(({ exact }) => !exact);
    const error = guesses.reduce((sum, { usage }) => sum + 2 + usage.inputTokens / 200, 0);
    expect(Math.abs(spent - provider.bill(user) - fee)).toBeLessThanOrEqual(error);
  });
  await fc.assert(property, { seed: 2027, numRuns: 120 });
});
