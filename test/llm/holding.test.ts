// A seen call cannot pass its budget, and Lymit's cap is never why it fails.

import { createHash } from "node:crypto";
import { lymitFetch, meteredFetch, withBudget } from "@lymit/llm";
import { Lymit, memoryStore } from "@lymit/sdk";
import { beforeAll, describe, expect, test, vi } from "vitest";
import { makeClients } from "../support/provider/clients.js";
import { scripted } from "../support/provider/index.js";
import { allOver, newAccount, useProvider, words, wordsIn } from "./setup.js";

const provider = useProvider();
let ask;
let chat;
beforeAll(() => {
  ({ ask } = makeClients(provider.url, lymitFetch));
  chat = ask["openai chat"];
});

/** Makes the calls at once, and gives the answers of those that were not refused. */
async function atOnce(count, call) {
  const outcomes = await Promise.allSettled(Array.from({ length: count }, call));
  for (const { reason } of outcomes)
    if (reason) expect(reason.message).toContain("The limit on daily");
  return outcomes.flatMap(({ value }) => value ?? []);
}

describe("many calls at once", () => {
  test.each([
    ["not streamed", 200, { say: 8000 }, {}],
    ["from a model that is not known", 50, { say: 8000 }, { model: "other" }],
    ["that think out of sight", 50, { think: 7000, say: 1000 }, { model: "gpt-5", stream: true }],
    ["streamed", 30, { say: 8000, rate: 1500 }, { stream: true }],
  ])(
    "%s, with no cap, stay within the budget and use most of it",
    async (_name, count, script, request) => {
      const { user, run, spent } = newAccount();
      await run(() => atOnce(count, () => chat({ script: { user, ...script }, ...request })));
      await allOver(provider, user);
      expect(provider.bill(user)).toBeLessThanOrEqual(102_000);
      expect(provider.bill(user)).toBeGreaterThan(95_000);
      expect(Math.abs((await spent()) / provider.bill(user) - 1)).toBeLessThan(0.02);
    },
  );

  test.each([false, true])(
    "that the budget can pay for wait their turn, and none is cut (stream: %s)",
    async (stream) => {
      const { user, run, spent } = newAccount();
      const answers = await run(() =>
        atOnce(50, () => chat({ script: { user, say: 1200, rate: 20_000 }, stream })),
      );
      expect(answers.map(({ text }) => wordsIn(text))).toEqual(new Array(50).fill(1200));
      expect(await spent()).toBe(provider.bill(user));
    },
  );

  test.each([20_000, 30_000])(
    "a side call with no cap leaves a stream room in %i",
    async (limit) => {
      const { user, run } = newAccount(limit);
      const [answer] = await run(async () => {
        const stream = chat({ script: { user, say: 6000, rate: 20_000 }, stream: true });
        const title = chat({ script: { user, say: 10, rate: 15 }, model: "other" });
        return Promise.all([stream, title]);
      });
      expect(wordsIn(answer.text)).toBe(6000);
    },
  );

  test.each([6, 12])("%i with no cap share a small budget, and run side by side", async (count) => {
    const price = ({ inputTokens, outputTokens }) => 2.5 * inputTokens + 10 * outputTokens;
    const { user, run } = newAccount((250_000 * count) / 6, { price });
    const controller = new AbortController();
    const script = { user, stallAfter: 0 };
    const calls = Array.from({ length: count }, () =>
      run(() => chat({ script, signal: controller.signal })).catch(() => {}),
    );
    await expect
      .poll(() => provider.callsOf(user).map(({ cap }) => cap))
      .toEqual(new Array(count).fill(4165));
    controller.abort();
    await Promise.all(calls);
  });

  test("that are ended still give the handler a usage to read", async () => {
    const { run } = newAccount(20_000);
    const answers = await run(() =>
      atOnce(4, () => chat({ script: { say: 8000, rate: 4000 }, stream: true })),
    );
    expect(answers.some(({ cut }) => cut)).toBe(true);
    for (const { result } of answers) expect(result.usage.total_tokens).toBeGreaterThan(1000);
  });

  test("that think at length wait for enough, and none is cut", async () => {
    const { user, run } = newAccount(200_000);
    const script = { user, think: 20_000, say: 500 };
    const answers = await run(() => atOnce(6, () => chat({ script, model: "gpt-5" })));
    expect(answers.map(({ text }) => wordsIn(text))).toEqual(new Array(6).fill(500));
  });

  test.each([
    ["an earlier response", { previous_response_id: "resp_0" }],
    ["a conversation", { conversation: "conv_0" }],
    ["a server's tool", { tools: [{ type: "web_search" }] }],
    ["a file", { input: [{ role: "user", content: [{ type: "input_file", file_id: "file_0" }] }] }],
  ])("with input from %s pass the budget by one call at most", async (_name, more) => {
    for (const limit of [100_000, 1_000_001]) {
      const { user, run, spent } = newAccount(limit);
      await run(() =>
        atOnce(50, () =>
          ask["openai responses"]({ script: { user, stored: 90_000, rate: 1000 }, more }),
        ),
      );
      expect(provider.callsOf(user)).toHaveLength(Math.ceil(limit / 90_025));
      expect(await spent()).toBe(provider.bill(user));
    }
  });
});

test("a stream with stored input is not cut short while the budget lasts", async () => {
  const { user, run } = newAccount();
  const more = { previous_response_id: "resp_0" };
  const script = { user, stored: 500, say: 9000 };
  const { text } = await run(() => ask["openai responses"]({ script, stream: true, more }));
  expect(wordsIn(text)).toBe(9000);
});

describe("a call that only open reservations keep out", () => {
  test("is refused after 30 s, and holds nothing meanwhile", async ({ onTestFinished }) => {
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "Date"] });
    onTestFinished(() => vi.useRealTimers());
    const { namespace, user, options, standing } = newAccount();
    await namespace.reserve(user, { cost: 99_900 });
    let response;
    const body = JSON.stringify({ model: "gpt-4o", messages: [] });
    meteredFetch(options)(`${provider.url}/chat/completions`, { method: "POST", body }).then(
      (each) => {
        response = each;
      },
    );
    await vi.advanceTimersByTimeAsync(29_900);
    expect([response, (await standing()).held]).toEqual([undefined, 99_900]);
    await vi.advanceTimersByTimeAsync(200);
    expect([response.status, response.headers.get("retry-after")]).toEqual([429, "1"]);
  });

  test("stops waiting when its signal aborts", async () => {
    const { namespace, user, run, standing } = newAccount();
    await namespace.reserve(user, { cost: 95_000 });
    await expect(
      run(() => chat({ script: { user }, signal: AbortSignal.timeout(60) })),
    ).rejects.toThrow("aborted");
    expect([await standing(), provider.callsOf(user)]).toEqual([
      { spent: 95_000, held: 95_000 },
      [],
    ]);
  });
});

describe("near the end of a budget", () => {
  async function withLeft(left, request, limit = 100_000) {
    const { user, run, namespace } = newAccount(limit);
    await namespace.charge(user, { cost: limit - left });
    const answered = await run(() => chat({ script: { user, say: 5000 }, ...request })).catch(
      (error) => error,
    );
    return answered.status ?? wordsIn(answered.text);
  }

  test.each([
    [260, {}, 429],
    [261, {}, 256],
    [4100, { model: "gpt-5" }, 429],
    [4101, { model: "gpt-5" }, 4096],
    [55, { cap: 50 }, 50],
    [54, { cap: 50 }, 429],
  ])("with %i left, a call with %j gets %i", async (left, request, expected) => {
    for (const stream of [false, true])
      expect(await withLeft(left, { ...request, stream })).toBe(expected);
  });

  test("a small ceiling still buys an answer", async () => {
    expect([await withLeft(100, {}, 100), await withLeft(40, {}, 100)]).toEqual([95, 429]);
  });
});

describe("the cap that Lymit writes", () => {
  const capsSent = (user) => provider.callsOf(user).map(({ cap, refusal }) => [cap, refusal?.[0]]);

  test("has the name that a reasoning model takes, or the one that an imitator does", async () => {
    for (const [model, field] of [
      ["gpt-5", "max_completion_tokens"],
      ["other", "max_tokens"],
    ]) {
      const { user, run } = newAccount(9005);
      await run(() => chat({ script: { user }, model }));
      expect(provider.callsOf(user).map(({ body }) => body[field])).toEqual([9000]);
    }
  });

  test("changes its name for a model that refuses the usual one", async () => {
    const { user, run } = newAccount(9005);
    expect((await run(() => chat({ script: { user, think: 20_000 }, model: "thinker" }))).cut).toBe(
      true,
    );
    expect(capsSent(user)).toEqual([
      [9000, 400],
      [9000, undefined],
    ]);
  });

  test.each(["openai chat", "ai 6 middleware, openai"])(
    "comes down to a model's own maximum, each time (%s)",
    async (name) => {
      const { user, run } = newAccount(9005);
      for (let call = 0; call < 2; call++)
        await run(() => ask[name]({ script: { user }, model: `small ${name}` }));
      expect(capsSent(user)).toEqual([
        [9000, 400],
        [2048, undefined],
        [8975, 400],
        [2048, undefined],
      ]);
    },
  );

  test("comes down to the account's tokens a minute", async () => {
    const { user, run } = newAccount();
    await run(() => chat({ script: { user, tpm: 30_000 }, model: "gpt-5" }));
    expect(capsSent(user)).toEqual([
      [49_995, 429],
      [29_995, undefined],
    ]);
  });

  test.each([
    ["anthropic", { thinking: { type: "enabled", budget_tokens: 20_000 } }],
    [
      "ai, anthropic",
      { providerOptions: { anthropic: { thinking: { type: "enabled", budgetTokens: 20_000 } } } },
    ],
    [
      "ai 6 middleware, anthropic",
      { providerOptions: { anthropic: { thinking: { type: "enabled", budgetTokens: 20_000 } } } },
    ],
  ])("takes the thinking budget down with it (%s)", async (name, more) => {
    const { user, run } = newAccount(8005);
    await run(() => ask[name]({ script: { user }, cap: 30_000, stream: true, more }));
    expect(provider.callsOf(user)).toMatchObject([
      { cap: 8000, body: { thinking: { budget_tokens: 6000 } } },
    ]);
  });

  test("is never written into a signed body", async () => {
    const { user, options } = newAccount(3000);
    async function send(fields, say) {
      const body = JSON.stringify({ model: "gpt-4o", messages: [], ...fields });
      const digest = createHash("sha256").update(body).digest("hex");
      const headers = { ...scripted({ user, say, rate: 4000 }), "x-amz-content-sha256": digest };
      const response = await meteredFetch(options)(`${provider.url}/chat/completions`, {
        method: "POST",
        body,
        headers,
      });
      return [response.status, (await response.text()).includes('"length"')];
    }
    expect(await send({ max_tokens: 5000 }, 10)).toEqual([429, false]);
    expect(await send({}, 10)).toEqual([200, false]);
    expect(await send({ stream: true }, 9000)).toEqual([200, true]);
    await allOver(provider, user);
    expect(provider.bill(user)).toBeLessThan(3300);
  });
});

test("a leaky bucket paces calls, and does not shorten them", async () => {
  const config = { algorithm: "leakyBucket", capacity: 1000, leakRate: 1000, interval: "1s" };
  const namespace = new Lymit({ store: memoryStore() }).namespace("pace", config);
  const sentAt = [];
  const fetch = (...args) => {
    sentAt.push(Date.now());
    return globalThis.fetch(...args);
  };
  const answers = await withBudget({ namespace, identifier: "a", fetch }, () =>
    atOnce(3, () => chat({ prompt: words(46), cap: 100, script: { say: 100 } })),
  );
  expect(answers.map(({ cut }) => cut)).toEqual([false, false, false]);
  expect(sentAt[2] - sentAt[0]).toBeGreaterThan(280);
});

test("a limit in shadow mode is charged, and changes nothing", async () => {
  const config = { algorithm: "fixedWindow", limit: 100, window: "1d", shadow: true };
  const { user, run } = newAccount(0, { config });
  for (const stream of [false, true])
    expect((await run(() => chat({ script: { user, say: 6000 }, stream }))).cut).toBe(false);
});

test("nested budgets are both charged, though on two clients, and the tighter one holds", async () => {
  const [outer, inner] = [newAccount(2000), newAccount(50_000)];
  const { user } = inner;
  const { cut } = await outer.run(() =>
    inner.run(() => inner.run(() => chat({ script: { user, say: 5000 } }))),
  );
  expect([cut, await outer.spent(), await inner.spent()]).toEqual([true, 2000, 2000]);
  await expect(outer.run(() => inner.run(() => chat({ script: { user } })))).rejects.toThrow("429");
  expect([await inner.spent(), outer.events.length]).toEqual([2000, 1]);
});
