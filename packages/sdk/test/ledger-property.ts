import fc from "fast-check";
import { expect } from "vitest";

const HOUR = 3_600_000;
const START = Date.UTC(2100, 1, 1);
const SPENDS = ["charge", "lapse", "correction", "refund"];

const amount = fc.nat(90);
const ACTIONS =
  "reserve reserve reserve settle settle limit limit charge guess grant revoke refund read wait wait".split(
    " ",
  );
const step = fc.record({
  action: fc.noBias(fc.constantFrom(...ACTIONS)),
  cost: amount,
  other: amount,
  pick: fc.nat(),
});
const scenario = fc.record({
  isBalance: fc.noBias(fc.nat(3)).map((each) => each === 0),
  overage: fc.constantFrom(0, 60),
  steps: fc.array(step, { minLength: 10, maxLength: 40, size: "max" }),
});

const sum = (entries, field) => entries.reduce((total, entry) => total + entry[field], 0);

/** Plays a scenario, checks its entries against what was done, and gives them without their ids. */
async function play(connect, { admit, record }, { isBalance, overage, steps }) {
  const clock = { now: START };
  const numbers = isBalance
    ? { algorithm: "balance" }
    : { algorithm: "fixedWindow", limit: 100, window: "1h", overage };
  const namespace = connect(() => clock.now).namespace(`n${crypto.randomUUID()}`, {
    ...numbers,
    history: "30d",
    maxHold: "10m",
  });
  const claim = (kind, cost) => ({ kind, namespace, identifier: "a", options: { cost } });
  const read = async (range) => (await namespace.entries("a", { limit: 1000, ...range })).entries;
  /** What each call should have cost in the end, by its tag. */
  const costs = new Map();
  const [open, refunded] = [[], new Set()];

  for (const [index, { action, cost, other, pick }] of steps.entries()) {
    const call = String(index);
    const note = { tags: { call } };
    // No two things are due at the same moment, so that every store has them in one order.
    clock.now += action === "wait" ? cost * 20_000 + 1 : 1;
    if (action === "read") await read();
    else if (action === "limit")
      costs.set(call, (await namespace.limit("a", { cost, ...note })).success ? cost : 0);
    else if (action === "charge")
      costs.set(call, (await namespace.charge("a", { cost, ...note })) && cost);
    else if (action === "revoke") await namespace.revoke("a", { key: String(pick % steps.length) });
    else if (action === "grant") {
      const expiresAt = pick % 2 ? clock.now + other * 30_000 + 1 : undefined;
      await namespace.grant("a", { amount: 2 * cost + 1, key: call, expiresAt });
    } else if (action === "guess") {
      const receiptId = 1 + Math.floor(Math.random() * 2 ** 50);
      await record({ ...claim("charge", cost), note }, { receiptId, isProvisional: true }).done;
      costs.set(call, cost);
      open.push([
        call,
        (actual) => record({ ...claim("settle", actual), note }, { receiptId }).done,
      ]);
    } else if (action === "reserve") {
      const { success, reservations } = await admit([
        { ...claim("reserve", cost), lapseCost: other, note },
      ]);
      if (!success) continue;
      costs.set(call, Math.min(cost, other));
      open.push([call, (actual) => reservations[0].close(actual)]);
    } else if (action === "settle") {
      for (const [settled, close] of open.splice(pick % open.length, 1)) {
        await close(cost);
        if (!refunded.has(settled)) costs.set(settled, cost);
      }
    } else if (action === "refund") {
      const charges = (await read()).filter(({ kind }) => kind === "charge" || kind === "lapse");
      const entry = charges[pick % charges.length];
      if (!entry) continue;
      await namespace.refund("a", { entry: entry.id });
      refunded.add(entry.tags.call);
    }
  }

  clock.now += 600_000;
  const entries = await read();
  const spending = entries.filter(({ kind }) => SPENDS.includes(kind));
  for (const [call, cost] of costs)
    expect(
      sum(
        spending.filter(({ tags, kind }) => tags?.call === call && kind !== "refund"),
        "amount",
      ),
      `call ${call}`,
    ).toBe(cost);
  expect(sum(await namespace.usage("a"), "amount")).toBe(sum(spending, "amount"));

  // A write puts on record any debt that a look would only show as repaid.
  await namespace.charge("a", { cost: 0 });
  const [left, all] = [await admit([claim("probe", 1e12)]), await read()];
  const { remaining, details = {} } = left.verdicts[0];
  const { credits = 0, overage: overageLeft = 0, owed = 0 } = details;
  const of = (...kinds) => all.filter(({ kind }) => kinds.includes(kind));
  expect(
    sum(of("grant"), "amount") -
      sum(of("revoke", "expire"), "amount") -
      sum(of(...SPENDS), "credits"),
  ).toBe(credits);
  for (const payer of ["allowance", "credits", "overage"])
    expect(sum(of(...SPENDS), payer), payer).toBeGreaterThanOrEqual(0);
  if (isBalance) expect(remaining).toBe(credits);
  const since = isBalance ? 0 : clock.now - (clock.now % HOUR);
  const present = of(...SPENDS).filter(({ at }) => at >= since);
  expect(sum(present, "allowance")).toBe(
    (isBalance ? 0 : 100) - (remaining - credits - overageLeft) + owed,
  );
  if (!isBalance && refunded.size === 0)
    expect(sum(present, "overage")).toBe(overage - overageLeft);
  return entries.map(({ id: _, ...entry }) => entry);
}

/** Checks that entries equal the counts, and that every store's are the same. `parts` is the SDK's internal entry. */
export function entriesEqualCounts(connects, parts, numRuns) {
  const property = fc.asyncProperty(scenario, async (each) => {
    const [first, ...others] = await Promise.all(
      connects.map((connect) => play(connect, parts, each)),
    );
    for (const entries of others) expect(entries).toEqual(first);
  });
  return fc.assert(property, { seed: 24, numRuns });
}
