import { lymitFetch, meteredFetch } from "@lymit/llm";
import { modelPrices } from "@lymit/llm/prices";
import { lymitMiddleware, tokensLeft } from "@lymit/middleware-hono";
import { parseRefusal } from "@lymit/react";
import { Lymit, memoryStore, usd } from "@lymit/sdk";
import { Hono } from "hono";
import { expect, test } from "vitest";
import { makeClients } from "../support/provider/clients.js";
import { allOver, useProvider, words, wordsIn } from "./setup.js";

const provider = useProvider();
const chatThrough = (fetch) => makeClients(provider.url, fetch).ask["openai chat"];
const declare = (namespaces, now) =>
  new Lymit({ store: memoryStore({ now }) }).namespaces({ namespaces });
const daily = (limit, more) => ({ algorithm: "fixedWindow", limit, window: "1d", ...more });

function appWith(limits, handler = (c) => c.text("Done"), user = crypto.randomUUID()) {
  const options = { limits, identify: () => ({ user }) };
  const app = new Hono()
    .get("/budget", tokensLeft(options))
    .post("/", lymitMiddleware(options), handler);
  return {
    user,
    post: (prompt = "Hi") =>
      app.request("/", { method: "POST", body: JSON.stringify({ model: "gpt-4o", prompt }) }),
    budget: async () => (await (await app.request("/budget")).json()).limits,
  };
}

test.each([
  ["a balance", { algorithm: "balance", unit: "usd" }, 0],
  ["an allowance and grants", daily(usd(0.1), { unit: "usd" }), usd(0.1)],
])(
  "on %s, 30 calls at once spend nearly all of it, and no more",
  async (_name, config, allowance) => {
    const { money } = declare({ money: config });
    const chat = chatThrough(lymitFetch);
    const { user, post, budget } = appWith(
      [{ namespace: money, cost: "tokens", price: modelPrices() }],
      async (c) => c.text((await chat({ model: "gpt-4o", script: { user, say: 3000 } })).text),
    );
    expect(await parseRefusal(await post(words(100_000)))).toMatchObject({
      reason: allowance ? "too_large" : "no_credits",
    });
    await money.grant(user, { amount: usd(0.2), key: "pack" });
    await money.grant(user, { amount: usd(0.1), key: "gift", expiresAt: Date.now() + 3_600_000 });
    await Promise.all(Array.from({ length: 30 }, async () => (await post()).text()));
    await allOver(provider, user);
    const bill = provider
      .callsOf(user)
      .reduce((sum, { input, output }) => sum + Math.ceil(2.5 * input + 10 * output), 0);
    const total = allowance + usd(0.3);
    expect([bill <= total, bill > 0.98 * total]).toEqual([true, true]);
    await expect.poll(budget).toMatchObject([{ unit: "usd", remaining: total - bill }]);
  },
);

test("a budget in dollars needs a price", () => {
  const { money } = declare({ money: daily(1, { unit: "usd" }) });
  expect(() => lymitMiddleware({ namespace: money, cost: "tokens" })).toThrow("needs a price");
  expect(() => meteredFetch({ namespace: money, identifier: "a" })).toThrow("needs a price");
});

test("a hidden pool is in no header, meter or refusal, and never shortens an answer", async () => {
  const { own, pool } = declare(
    { own: daily(1e6), pool: { algorithm: "fixedWindow", limit: 5000, window: "1m" } },
    () => 0,
  );
  const chat = chatThrough(lymitFetch);
  const limits = [
    { namespace: own, cost: "tokens" },
    { namespace: pool, cost: "tokens", by: () => "openai", hidden: true },
  ];
  const { user, post, budget } = appWith(limits, async (c) =>
    c.text((await chat({ script: { user, say: 7000 }, stream: true })).text),
  );
  const response = await post();
  expect([wordsIn(await response.text()), response.headers.get("ratelimit-policy")]).toEqual([
    7000,
    '"own";q=1000000;w=86400;lymit-unit="tokens"',
  ]);
  expect((await budget()).map(({ namespace }) => namespace)).toEqual(["own"]);
  const refused = await post();
  expect(await parseRefusal(refused)).toEqual({
    reason: "busy",
    message: "A shared limit is reached. Try again in 1m.",
    retryAfter: 60,
    namespaces: [],
  });
  expect(JSON.stringify([...refused.headers]) + (await refused.text())).not.toContain("pool");
});

test("30 jobs wait for a provider's pool, and all get their whole answer", async () => {
  const { pool } = declare({
    pool: { algorithm: "tokenBucket", capacity: 6000, refillRate: 6000, interval: 200 },
  });
  const chat = chatThrough(meteredFetch({ namespace: pool, identifier: "openai", wait: "20s" }));
  const answers = await Promise.all(
    Array.from({ length: 30 }, () => chat({ script: { say: 900 } })),
  );
  expect(answers.map(({ text }) => wordsIn(text))).toEqual(new Array(30).fill(900));
});

test("a request waits for room, unless none will come in time", async () => {
  const { quick, slow } = declare({
    quick: { algorithm: "slidingLog", limit: 1, window: 50 },
    slow: daily(3, { start: "firstUse" }),
  });
  const { post } = appWith([quick, slow].map((namespace) => ({ namespace, wait: "10s" })));
  const responses = await Promise.all([post(), post(), post(), post()]);
  expect(responses.map(({ status }) => status).sort()).toEqual([200, 200, 200, 429]);
});

test("an override serves the request, its model calls and the meter alike", async () => {
  const { team } = declare({ team: daily(100) });
  const chat = chatThrough(lymitFetch);
  const limits = [{ namespace: team, cost: "tokens", override: async () => ({ limit: 50_000 }) }];
  const { user, post, budget } = appWith(limits, async (c) =>
    c.text((await chat({ script: { user, say: 900 } })).text),
  );
  expect(wordsIn(await (await post()).text())).toBe(900);
  await expect
    .poll(budget)
    .toMatchObject([{ limit: 50_000, remaining: 50_000 - provider.bill(user) }]);
});

test("a refusal says what will help, in the limit's unit", async () => {
  const { money } = declare({ money: daily(usd(5), { unit: "usd" }) }, () => 36_000_000);
  const costs = [usd(6), usd(4.5), usd(1), usd(0.5), 1];
  const { post } = appWith([{ namespace: money, cost: () => costs.shift() }]);
  const messages = [];
  while (costs.length > 0) messages.push((await parseRefusal(await post()))?.message);
  expect(messages).toEqual([
    "The limit on money is $5.00, and this request needs more. Send a smaller one, since waiting will not help.",
    undefined,
    "The limit on money has $0.50 left, which is too little for this request. Try again in 14h.",
    undefined,
    "The limit on money is reached. Try again in 14h.",
  ]);
});

test("parseRefusal reads errors and an action's result, and nothing else", async () => {
  const { api } = declare({ api: daily(0) });
  const body = await (await appWith([{ namespace: api }]).post()).json();
  const sources = [
    new Error(JSON.stringify(body)),
    new Error("Failed", { cause: { responseBody: JSON.stringify(body) } }),
    { success: false, ...body },
  ];
  expect(sources.map((source) => parseRefusal(source).reason)).toEqual([
    "blocked",
    "blocked",
    "blocked",
  ]);
  const others = [
    undefined,
    new Error("Offline"),
    "null",
    new Response("Slow down", { status: 429 }),
  ];
  expect(await Promise.all(others.map(parseRefusal))).toEqual([
    undefined,
    undefined,
    undefined,
    undefined,
  ]);
});

test("the meter of someone who is blocked shows nothing left, and their credit once that is lifted", async () => {
  const { money } = declare({ money: daily(5) });
  const { user, budget } = appWith([{ namespace: money }]);
  await money.grant(user, { amount: 20, key: "pack" });
  await money.setRule(user, { limit: 0 });
  expect(await budget()).toMatchObject([{ limit: 0, remaining: 0 }]);
  await money.setRule(user, null);
  expect(await budget()).toMatchObject([{ limit: 5, remaining: 25, credits: 20 }]);
});
