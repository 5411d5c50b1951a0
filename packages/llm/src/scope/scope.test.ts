import { Lymit, memoryStore } from "@lymit/sdk";
import { expect, test, vi } from "vitest";
import { lymitFetch, withBudget } from "../index";

function setUp() {
  const lymit = new Lymit({ store: memoryStore({ now: () => 0 }) });
  const config = { algorithm: "fixedWindow", limit: 1e6, window: "1d" };
  const { daily, team } = lymit.namespaces({ namespaces: { daily: config, team: config } });
  const fetch = async () =>
    Response.json({ id: "call", choices: [], usage: { prompt_tokens: 90, completion_tokens: 10 } });
  const under = (namespace, identifier, job, more) =>
    withBudget({ namespace, identifier, fetch, ...more }, job);
  const spent = async (namespace, identifier) =>
    1e6 - (await namespace.limit(identifier, { cost: 0 })).remaining;
  return { daily, team, under, spent };
}

const call = async () =>
  (
    await lymitFetch("http://127.0.0.1/chat/completions", {
      method: "POST",
      body: '{"model":"gpt-4o"}',
    })
  ).json();

test("a job inside another charges both, and each count once", async () => {
  const { daily, team, under, spent } = setUp();
  await under(daily, "ann", () => under(team, "acme", () => under(daily, "ann", call)));
  expect([await spent(daily, "ann"), await spent(team, "acme")]).toEqual([100, 100]);
});

test("a job for somebody else leaves every scope around it", async () => {
  const { daily, team, under, spent } = setUp();
  await under(team, "acme", () => under(daily, "ann", () => under(daily, "bo", call)));
  expect([await spent(team, "acme"), await spent(daily, "ann"), await spent(daily, "bo")]).toEqual([
    0, 0, 100,
  ]);
});

test("a report that is made while its call is open waits for it, and adds nothing", async () => {
  const { daily, under, spent } = setUp();
  await under(daily, "ann", ({ report }) => Promise.all([call(), report(call())]));
  expect(await spent(daily, "ann")).toBe(200);
});

test("onSettle is told of each call, report and fee of a job", async () => {
  const { daily, under } = setUp();
  const onSettle = vi.fn();
  await under(
    daily,
    "ann",
    async ({ report, charge }) => [report(await call()), report(7), charge(100)],
    { onSettle },
  );
  expect(onSettle.mock.calls.map(([{ charged }]) => charged)).toEqual([100, 7, 100]);
});

test.each([-1, 1.5, "7"])("a fee of %j is an error", async (amount) => {
  const { daily, under } = setUp();
  await expect(under(daily, "ann", ({ charge }) => charge(amount))).rejects.toThrow("amount is");
});
