import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { memoryStore, usd } from "@lymit/sdk";
import { Hono } from "hono";
import { expect, test, vi } from "vitest";
import { startProvider } from "../support/provider/index.js";

const page = readFileSync(join(import.meta.dirname, "../../docs/plans.md"), "utf8");
const [, code] = /```ts\n(.*?)```/s.exec(page);
const HOUR = 3_600_000;

test("the manual's plans are under 40 lines, and do what it says", async ({ onTestFinished }) => {
  expect(code.trimEnd().split("\n").length).toBeLessThan(40);
  const provider = await startProvider({ scriptFor: () => ({ say: 10_000 }) });
  onTestFinished(provider.close);
  let now = Date.UTC(2100, 0, 10);
  const billingStart = new Date(Date.UTC(2099, 5, 9));
  const ann = { id: "ann", plan: "free", seats: 1, billingStart };
  const acme = { id: "acme", plan: "team", seats: 3, billingStart };
  const [app, sendEmail, store] = [new Hono(), vi.fn(), memoryStore({ now: () => now })];
  app.use((c, next) => {
    c.set("userId", c.req.header("x-user"));
    c.set("customer", c.var.userId === "ann" ? ann : acme);
    return next();
  });
  Object.assign(globalThis, { app, sendEmail, store });
  const folder = join(import.meta.dirname, "run");
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "plans.ts"), `${code}export { monthly };`);
  const { onPayment, monthly } = await import(join(folder, "plans.ts"));
  const body = JSON.stringify({ model: "gpt-4o", messages: [{ role: "user", content: "Hi" }] });
  app.post("/chat", () => fetch(`${provider.url}/v1/chat/completions`, { method: "POST", body }));

  const budget = async (user) =>
    (await (await app.request("/budget", { headers: { "x-user": user } })).json()).limits;
  async function chat(user) {
    const response = await app.request("/chat", {
      method: "POST",
      body,
      headers: { "x-user": user },
    });
    const { "violated-policies": refusedBy } = await response.json();
    await expect.poll(async () => (await budget(user)).some(({ held }) => held)).toBe(false);
    return refusedBy;
  }
  async function chatUntilRefused() {
    for (let turn = 0; turn < 10; turn++) {
      const refusedBy = await chat("ann");
      if (refusedBy) return refusedBy;
    }
  }

  for (let session = 0; session < 3; session++, now += 5 * HOUR) {
    expect([await chatUntilRefused(), sendEmail.mock.calls]).toEqual([["session"], []]);
    expect((await budget("ann"))[0].reset).toBe(now + 5 * HOUR);
  }
  await chatUntilRefused();
  now += 5 * HOUR;
  expect([await chatUntilRefused(), sendEmail.mock.calls]).toEqual([
    ["monthly"],
    [["ann", "80% used"]],
  ]);
  const billed = provider.calls.map(({ input, output }) => 3 * input + 12 * output);
  const { entries } = await monthly.entries("ann");
  expect(
    entries.flatMap(({ kind, amount }) => (kind === "charge" ? amount : [])).reverse(),
  ).toEqual(billed);
  const left = usd(1) - billed.reduce((a, b) => a + b);
  expect((await budget("ann"))[1]).toMatchObject({ remaining: left, reset: Date.UTC(2100, 1, 9) });

  const payments = [
    { id: "evt_1", customerId: "ann", product: "credit pack" },
    { id: "evt_2", customerId: "ann", product: "upgrade" },
  ];
  await Promise.all([onPayment(payments[0]), onPayment(payments[0])]);
  expect([(await budget("ann"))[1].credits, await chat("ann")]).toEqual([usd(10), undefined]);
  const { credits } = (await budget("ann"))[1];
  ann.plan = "pro";
  await onPayment(payments[1]);
  await chat("ann");
  await onPayment(payments[1]);
  expect((await budget("ann"))[1]).toMatchObject({
    credits,
    remaining: credits + usd(20) - billed[0],
  });

  await Promise.all([chat("bob"), chat("cy")]);
  expect(await budget("bob")).toMatchObject([
    { remaining: usd(5) - billed[0] },
    { limit: usd(90), remaining: usd(90) - 2 * billed[0] },
  ]);
});
