import { modelPrices } from "@lymit/llm/prices";
import type { LymitMiddlewareOptions } from "@lymit/middleware-next";
import { Lymit, memoryStore } from "@lymit/sdk";
import { account } from "./account";
import { PLANS, SAVE_FROM } from "./plans";

// Next may load this module once for each route, and they must all share one store.
const shared = globalThis as { lymit?: Lymit };
shared.lymit ??= new Lymit({
  store: memoryStore(),
  onThreshold: ({ threshold }) =>
    console.log(`Email: you have used ${100 * threshold}% of this month.`),
});

export const { streams, monthly } = shared.lymit.namespaces({
  namespaces: {
    streams: { algorithm: "concurrency", limit: 1 },
    monthly: {
      algorithm: "fixedWindow",
      limit: PLANS.free,
      window: "1mo",
      unit: "usd",
      history: "90d",
      tiers: { pro: { limit: PLANS.pro }, team: { limit: PLANS.team } },
      thresholds: [SAVE_FROM],
    },
  },
});

export const chatLimits: LymitMiddlewareOptions = {
  identify: () => ({ user: account.id, tier: account.plan, anchor: account.billingStart }),
  limits: [
    // A message that follows Stop waits for the stopped answer's slot.
    { namespace: streams, wait: "2s", hidden: true },
    { namespace: monthly, cost: "tokens", price: modelPrices() },
  ],
};
