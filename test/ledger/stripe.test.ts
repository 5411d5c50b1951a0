import { Lymit, memoryStore } from "@lymit/sdk";
import { stripeMeter } from "@lymit/sdk/stripe";
import { afterEach, beforeEach, expect, test } from "vitest";
import { startFakeStripe } from "../support/fake-stripe.js";

const DAY = 86_400_000;
let fake;
let clock;
let monthly;
beforeEach(async () => {
  fake = await startFakeStripe();
  clock = { now: Date.now() };
  const lymit = new Lymit({ store: memoryStore({ now: () => clock.now }) });
  monthly = lymit.namespace("monthly", {
    algorithm: "fixedWindow",
    limit: 100,
    window: "1y",
    overage: 1000,
    history: "90d",
  });
});
afterEach(() => fake.close());

const bill = (options) =>
  monthly.consume(
    "stripe",
    stripeMeter(fake.stripe, { eventName: "overage", customer: (id) => `cus_${id}`, ...options }),
  );

test("only what neither the allowance nor a pack paid is billed, and a refund takes it off", async () => {
  await monthly.grant("a", { amount: 50, key: "pack" });
  for (const cost of [90, 70, 30]) await monthly.limit("a", { cost });
  await bill();
  expect(fake.events).toMatchObject([
    { name: "overage", customer: "cus_a", value: "10", timestamp: Math.floor(clock.now / 1000) },
    { value: "30" },
  ]);
  await monthly.refund("a", { entry: (await monthly.entries("a")).entries[0].id });
  await Promise.all([bill(), bill()]);
  expect([fake.totalOf("cus_a"), fake.duplicates]).toEqual([10, 0]);
});

test("a value is sent for what spends, and never for a grant", async () => {
  await monthly.grant("a", { amount: 50, key: "pack" });
  await monthly.limit("a", { cost: 3 });
  await bill({ value: ({ amount }) => amount / 1e7 });
  expect(fake.events.map(({ value }) => value)).toEqual(["0.0000003"]);
});

test("identifiers that share a customer are sent one at a time, and a lost reply bills once", async () => {
  for (let turn = 0; turn < 60; turn++) await monthly.limit(`team${turn % 6}`, { cost: 101 });
  let calls = 0;
  fake.fault = () => (++calls % 7 === 0 ? "lost" : undefined);
  await bill({ customer: (id) => `cus_${id.at(-1) % 2}` });
  expect([fake.totalOf("cus_0"), fake.totalOf("cus_1"), fake.collisions]).toEqual([2730, 2730, 0]);
  expect(fake.duplicates).toBeGreaterThan(0);
});

test("a batch that is refused for longer than Stripe remembers bills nothing twice", async () => {
  for (const id of ["a", "b", "a"]) await monthly.limit(id, { cost: 110 });
  fake.fault = ({ customer }) => (customer === "cus_b" ? "refused" : undefined);
  await expect(bill()).rejects.toThrow("Not allowed");
  clock.now += 2 * DAY;
  Object.assign(fake, { skew: 2 * DAY, fault() {} });
  await bill();
  expect([fake.totalOf("cus_a"), fake.totalOf("cus_b")]).toEqual([120, 10]);
});

test.for(["lost", "error"])(
  "an event whose outcome is unknown (%s) is not sent again after Stripe has forgotten it",
  async (fault) => {
    for (const id of ["a", "b", "a"]) await monthly.limit(id, { cost: 110 });
    fake.fault = ({ customer }) => (customer === "cus_a" ? fault : undefined);
    await expect(bill()).rejects.toThrow();
    clock.now += 2 * DAY;
    Object.assign(fake, { skew: 2 * DAY, fault() {} });
    await expect(bill()).rejects.toThrow(/lymit-\S+, of .* could bill it twice/);
    await expect(bill({ hasArrived() {} })).rejects.toThrow("true or false");
    await bill({ hasArrived: (id) => fake.events.some(({ identifier }) => identifier === id) });
    expect([fake.totalOf("cus_a"), fake.totalOf("cus_b")]).toEqual([120, 10]);
  },
);

test("a consumer that dies as it sends has saved that it was sending", async () => {
  await monthly.limit("a", { cost: 110 });
  const create = async (event) => {
    await fake.stripe.billing.meterEvents.create(event);
    await new Promise(() => {});
  };
  const options = { eventName: "overage", customer: (id) => `cus_${id}` };
  monthly.consume("stripe", stripeMeter({ billing: { meterEvents: { create } } }, options));
  await expect.poll(() => fake.events).toHaveLength(1);
  clock.now += 2 * DAY;
  fake.skew = 2 * DAY;
  await expect(bill()).rejects.toThrow("could bill it twice");
  expect(fake.totalOf("cus_a")).toBe(10);
});

test("an identifier with no customer stops the bill and is not dropped, unless it is given as null", async () => {
  for (const id of ["a", "b"]) await monthly.limit(id, { cost: 110 });
  await expect(bill({ customer: (id) => ({ b: "cus_b" })[id] })).rejects.toThrow(
    "customer() gave no id",
  );
  expect(fake.events).toHaveLength(1);
  await bill({ customer: () => null });
  await bill();
  expect(fake.events).toHaveLength(1);
});

test("an entry whose invoice may have closed is billed as of now", async () => {
  clock.now -= 3_600_000;
  await monthly.limit("a", { cost: 110 });
  clock.now += 3_600_000;
  await bill();
  expect(fake.events).toMatchObject([
    { value: "10", timestamp: expect.closeTo(clock.now / 1000, -2) },
  ]);
});
