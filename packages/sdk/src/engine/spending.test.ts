import fc from "fast-check";
import { expect, test } from "vitest";
import { admit, record } from "../client/admission";
import { Lymit, memoryStore } from "../index";

const ALLOWANCE = 100;
const amount = fc.nat(80);
const step = fc.record({
  action: fc.constantFrom(
    "reserve",
    "reserve",
    "settle",
    "settle",
    "limit",
    "charge",
    "guess",
    "grant",
    "wait",
  ),
  cost: amount,
  lapseCost: amount,
  pick: fc.nat(),
});

test("whatever the order of holds and settles, grants pay only what the window's allowance could not", async () => {
  const property = fc.asyncProperty(
    fc.array(step, { maxLength: 30, size: "max" }),
    async (steps) => {
      let now = 0;
      const lymit = new Lymit({ store: memoryStore({ now: () => now }) });
      const namespace = lymit.namespace("daily", {
        algorithm: "fixedWindow",
        limit: ALLOWANCE,
        window: "1d",
        maxHold: "1m",
      });
      const claim = (kind, cost) => ({ kind, namespace, identifier: "a", options: { cost } });
      const unsettled = [];
      let [spent, granted] = [0, 0];
      async function settle(place, cost) {
        for (const close of unsettled.splice(place, 1)) {
          await close(cost);
          spent += cost;
        }
      }

      for (const [index, { action, cost, lapseCost, pick }] of steps.entries()) {
        if (action === "wait") now += 40_000;
        else if (action === "settle") await settle(pick % unsettled.length, cost);
        else if (action === "limit")
          spent += (await namespace.limit("a", { cost })).success ? cost : 0;
        else if (action === "charge") spent += (await namespace.charge("a", { cost })) && cost;
        else if (action === "grant") {
          await namespace.grant("a", { amount: 3 * cost + 1, key: `pack${index}` });
          granted += 3 * cost + 1;
        } else if (action === "guess") {
          const receiptId = index + 1;
          await record(claim("charge", cost), { receiptId, isProvisional: true }).done;
          unsettled.push((actual) => record(claim("settle", actual), { receiptId }).done);
        } else {
          const { success, reservations } = await admit([{ ...claim("reserve", cost), lapseCost }]);
          if (success) unsettled.push((actual) => reservations[0].close(actual));
        }
      }
      while (unsettled.length > 0) await settle(0, steps[unsettled.length - 1].lapseCost >> 2);

      const { remaining, credits = 0 } = await namespace.limit("a", { cost: 0 });
      expect({ allowance: remaining - credits, credits }).toEqual({
        allowance: Math.max(ALLOWANCE - spent, 0),
        credits: Math.max(granted - Math.max(spent - ALLOWANCE, 0), 0),
      });
    },
  );
  await fc.assert(property, { seed: 23, numRuns: 2000 });
});
