import "@lymit/llm/register";
import { withBudget } from "@lymit/llm";
import { modelPrices } from "@lymit/llm/prices";
import { lymitMiddleware } from "@lymit/middleware-hono";
import { usd } from "@lymit/sdk";
import { Hono } from "hono";
import { startMockModel } from "lymit-mock-model";
import OpenAI from "openai";
import { afterAll, beforeAll, expect, test } from "vitest";
import { newAccount, words } from "../llm/setup.js";
import { eventually } from "../support/processes.js";

let model;
beforeAll(async () => {
  model = await startMockModel({ scriptFor: ({ metadata }) => ({ pause: 0, ...metadata }) });
});
afterAll(() => model.close());

const tokens = { algorithm: "fixedWindow", limit: 100_000, window: "1d", history: "30d" };
const dollars = { ...tokens, limit: usd(1), unit: "usd" };

function chat(script, more) {
  const openai = new OpenAI({ baseURL: model.baseURL, apiKey: "test", maxRetries: 0 });
  const messages = [{ role: "user", content: words(96) }];
  return openai.chat.completions.create({ model: "gpt-4o", messages, metadata: script, ...more });
}

async function entriesOf({ namespace, user, lymit }) {
  await lymit.flush();
  return (await namespace.entries(user)).entries.reverse();
}

function appOn(account, handler, more) {
  const identify = () => ({
    user: 42,
    workspace: account.user,
    tags: { plan: "team", empty: undefined },
  });
  const app = new Hono().use(
    lymitMiddleware({ ...account.limits, by: "workspace", identify, ...more }),
  );
  app.post("/", async (c) => c.json((await handler(c)) ?? {}));
  return () => app.request("/", { method: "POST", body: "{}" });
}

test("a model call's entry has its user, tags, model, usage and price before markup", async () => {
  const account = newAccount(0, { config: dollars, price: modelPrices({ markup: 1.2 }) });
  const answer = await (await appOn(account, () => chat({ tokens: 33 }))()).json();
  expect(await entriesOf(account)).toEqual([
    {
      id: expect.any(String),
      at: 0,
      kind: "charge",
      identifier: account.user,
      ...{
        amount: 696,
        allowance: 696,
        credits: 0,
        overage: 0,
        remaining: usd(1) - 696,
        cost: 580,
      },
      ...{
        user: "42",
        tags: { plan: "team" },
        model: answer.model,
        exact: true,
        responseId: answer.id,
      },
      usage: expect.objectContaining({ inputTokens: 100, outputTokens: 33, totalTokens: 133 }),
    },
  ]);
});

test("a stream is one entry, however often its reservation grew", async () => {
  const account = newAccount(0, { config: tokens, outputAllowance: 100 });
  await account.run(async () => {
    for await (const _ of await chat({ tokens: 3000 }, { stream: true }));
  });
  expect(await entriesOf(account)).toMatchObject([{ kind: "charge", amount: 3100, exact: true }]);
});

test("a call that is never settled is one lapse, which names it", async () => {
  const account = newAccount(0, { config: tokens });
  let stream;
  await appOn(
    account,
    async () => {
      stream = await chat({ tokens: 900, stallAfter: 800 }, { stream: true });
    },
    { outputAllowance: 100 },
  )();
  await eventually(async () => (await account.standing()).held > 800);
  account.clock.now = 900_000;
  const { entries } = await account.namespace.entries(account.user);
  expect(entries).toMatchObject([
    {
      kind: "lapse",
      user: "42",
      model: "gpt-4o",
      exact: false,
      amount: (await account.standing()).spent,
    },
  ]);
  stream.controller.abort();
});

test("each call, fee and report is its own entry, with the tags of every scope, and a failure is none", async () => {
  const account = newAccount(0, { config: tokens });
  await appOn(account, async (c) => {
    await chat({ status: 500 }).catch(() => {});
    await withBudget(
      { namespace: account.namespace, identifier: account.user, tags: { step: "plan" } },
      () => chat({ tokens: 10 }),
    );
    c.var.lymit.charge(7);
    c.var.lymit.report({ prompt_tokens: 5, completion_tokens: 6 }, { model: "local" });
  })();
  const entries = await entriesOf(account);
  expect(
    entries.map(({ amount, model, user, tags }) => [amount, model?.slice(0, 6), user, tags]),
  ).toEqual([
    [110, "gpt-4o", "42", { plan: "team", step: "plan" }],
    [7, undefined, "42", { plan: "team" }],
    [11, "local", "42", { plan: "team" }],
  ]);
});

test("a free model's call is on record, and a request limit has its user", async () => {
  const account = newAccount(0, { config: tokens, price: () => 0 });
  await account.run(() => chat({ tokens: 10 }));
  await appOn(account, () => {}, { cost: 3, price: undefined })();
  expect(await entriesOf(account)).toMatchObject([
    { amount: 0, usage: { totalTokens: 110 } },
    { amount: 3, user: "42" },
  ]);
});

test("a call runs on into overage, and is cut at its end", async () => {
  const account = newAccount(0, { config: { ...tokens, limit: 500, overage: 2000 } });
  await account.run(() => chat({ tokens: 1000 }));
  await account.run(() => chat({ tokens: 5000 }));
  const [first, second] = await entriesOf(account);
  expect(first).toMatchObject({ allowance: 500, overage: 600 });
  expect([second.allowance, second.overage > 500, second.overage <= 1400]).toEqual([0, true, true]);
});
