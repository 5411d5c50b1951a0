import { lymitMiddleware } from "@lymit/middleware-hono";
import { defineConfig } from "@lymit/sdk";
import { Hono } from "hono";

const config = defineConfig({
  namespaces: {
    api: { algorithm: "fixedWindow", limit: 1, window: "1 H", tiers: { pro: { limit: 2 } } },
    // @ts-expect-error: a misspelt field
    typo: { algorithm: "fixedWindow", limit: 1, window: "1m", failmode: "open" },
    // @ts-expect-error: another algorithm's field
    mixed: { algorithm: "tokenBucket", limit: 1, capacity: 1, refillRate: 1, interval: "1m" },
    // @ts-expect-error: another algorithm's field, in a tier
    tiered: { algorithm: "slidingLog", limit: 1, window: "1m", tiers: { pro: { capacity: 2 } } },
    // @ts-expect-error: not a duration
    wordy: { algorithm: "fixedWindow", limit: 1, window: "1 minute" },
    // @ts-expect-error: minutes or months
    ambiguous: { algorithm: "fixedWindow", limit: 1, window: "1M" },
    // @ts-expect-error: only fixedWindow follows the calendar
    monthly: { algorithm: "slidingWindow", limit: 1, window: "1mo" },
  },
});

// @ts-expect-error: no such namespace
lymit.namespaces(config).apis;

const app = new Hono<{ Variables: { userId: string } }>();
// @ts-expect-error: no such way to count
app.use(lymitMiddleware({ namespace: api, by: "team" }));
// @ts-expect-error: the short form beside a list
app.use(lymitMiddleware({ namespace: api, limits: [{ namespace: api }] }));
// @ts-expect-error: the handle is typed
app.get("/", (c) => c.text(c.var.lymit.maxOutputTokens));
