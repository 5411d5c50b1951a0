// An OpenAI-compatible route with a token budget on Redis, for the budget workload.

import { redisStore } from "@lymit/redis";
import { Lymit } from "@lymit/sdk";
import { Redis } from "ioredis";
import OpenAI from "openai";

export function declareBudget(redis) {
  return new Lymit({ store: redisStore(redis), timeout: "10s" }).namespaces({
    namespaces: {
      tokens: { algorithm: "slidingLog", limit: 10_000, window: "1d" },
      streams: { algorithm: "concurrency", limit: 50 },
    },
  });
}

export function budgetOptions(header) {
  const { tokens, streams } = declareBudget(
    new Redis(process.env.REDIS_URL, { lazyConnect: true }),
  );
  const identify = (...args) => ({ user: header(args, "authorization").replace("Bearer ", "") });
  return { identify, limits: [{ namespace: streams }, { namespace: tokens, cost: "tokens" }] };
}

export async function complete(body, fetch) {
  const openai = new OpenAI({
    apiKey: "mock",
    baseURL: process.env.MODEL_URL,
    maxRetries: 0,
    fetch,
  });
  try {
    const upstream = await openai.chat.completions.create(body).asResponse();
    return new Response(upstream.body, { headers: { "content-type": "text/event-stream" } });
  } catch (error) {
    return Response.json({ error: { message: error.message } }, { status: error.status ?? 502 });
  }
}
