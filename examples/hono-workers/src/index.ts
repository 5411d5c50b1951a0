import { env } from "cloudflare:workers";
import { lymitFetch } from "@lymit/llm";
import { type LymitMiddlewareOptions, lymitMiddleware, tokensLeft } from "@lymit/middleware-hono";
import { Lymit } from "@lymit/sdk";
import { Hono } from "hono";
import { streamText } from "hono/streaming";
import OpenAI from "openai";

const secrets = env as Record<
  "LYMIT_API_KEY" | "LYMIT_BASE_URL" | "OPENAI_API_KEY" | "OPENAI_BASE_URL",
  string
>;

const lymit = new Lymit({ apiKey: secrets.LYMIT_API_KEY, baseUrl: secrets.LYMIT_BASE_URL });
const { requests, streams, daily, pool } = lymit.namespaces({
  namespaces: {
    requests: { algorithm: "slidingLog", limit: 5, window: "1m", tiers: { pro: { limit: 60 } } },
    streams: { algorithm: "concurrency", limit: 2 },
    daily: {
      algorithm: "fixedWindow",
      limit: 20_000,
      window: "1d",
      tiers: { pro: { limit: 500_000 } },
    },
    pool: { algorithm: "fixedWindow", limit: 5_000_000, window: "1mo" },
  },
});

const chatLimits: LymitMiddlewareOptions = {
  // Headers stand in for your auth. A real app must never take these from the client.
  identify: (c) => ({
    user: c.req.header("x-user"),
    tier: c.req.header("x-tier"),
    workspace: c.req.header("x-team"),
  }),
  limits: [
    { namespace: requests },
    { namespace: streams },
    { namespace: daily, cost: "tokens" },
    { namespace: pool, by: "workspace", cost: "tokens" },
  ],
};

const openai = new OpenAI({
  apiKey: secrets.OPENAI_API_KEY,
  baseURL: secrets.OPENAI_BASE_URL,
  fetch: lymitFetch,
});

export default new Hono()
  .get("/budget", tokensLeft(chatLimits))
  .post("/chat", lymitMiddleware(chatLimits), async (c) => {
    const answer = await openai.chat.completions.create({
      model: "gpt-4o-mini",
      messages: [{ role: "user", content: await c.req.text() }],
      stream: true,
    });
    return streamText(c, async (stream) => {
      stream.onAbort(() => answer.controller.abort());
      for await (const { choices } of answer) await stream.write(choices[0]?.delta.content ?? "");
    });
  });
