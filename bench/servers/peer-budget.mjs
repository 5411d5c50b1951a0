// The token budget on rate-limiter-flexible, in the two ways that it is usually written:
// node peer-budget.mjs <afterwards | upfront> <port>

import { serve } from "@hono/node-server";
import { Hono } from "hono";
import { Redis } from "ioredis";
import { RateLimiterRedis } from "rate-limiter-flexible";

const [method, port] = [process.argv[2], Number(process.argv[3])];
const limiter = new RateLimiterRedis({
  storeClient: new Redis(process.env.REDIS_URL),
  points: 10_000,
  duration: 86_400,
});
const PROMPT = 200;

/** Returns what was charged in advance, or undefined if refused. */
async function admit(user, cap) {
  if (method === "afterwards")
    return (await limiter.get(user))?.remainingPoints === 0 ? undefined : 0;
  const worstCase = PROMPT + cap;
  // A refusal is charged too, so it must be given back.
  return limiter.consume(user, worstCase).then(
    () => worstCase,
    () => limiter.reward(user, worstCase).then(() => undefined),
  );
}

const app = new Hono().post("/chat/completions", async (c) => {
  const body = await c.req.json();
  const held = await admit(body.user, body.max_tokens);
  if (held === undefined) return c.json({}, 429);
  const upstream = await fetch(`${process.env.MODEL_URL}/chat/completions`, {
    method: "POST",
    body: JSON.stringify(body),
  });
  if (!upstream.ok) return limiter.reward(body.user, held).then(() => c.json({}, 500));
  let tail = "";
  const watcher = new TransformStream({
    transform(chunk, controller) {
      tail = (tail + Buffer.from(chunk)).slice(-300);
      controller.enqueue(chunk);
    },
    // A stopped stream never gets here, and reports no usage.
    flush: () => limiter.penalty(body.user, Number(/"total_tokens":(\d+)/.exec(tail)[1]) - held),
  });
  return c.body(upstream.body.pipeThrough(watcher));
});
serve({ fetch: app.fetch, hostname: "127.0.0.1", port }, () => console.log("Ready"));
