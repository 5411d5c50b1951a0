// The chat route on Express, with one limiter: node chat-express.mjs <name> <port>

import { AsyncLocalStorage } from "node:async_hooks";
import { relay } from "@lymit/llm/internal";
import { lymitMiddleware } from "@lymit/middleware-express";
import { redisStore } from "@lymit/redis";
import express from "express";
import { Redis } from "ioredis";
import { askModel, chatLimits, glue, providerOf } from "../lib/chat.mjs";

const [name, port] = process.argv.slice(2);
const provider = providerOf(process.env.ANSWER_TOKENS);
const redis = new Redis(process.env.REDIS_URL);
const userOf = (req) => req.headers["x-user"];
const hold = name === "glue" && (await glue(process.env.REDIS_URL));
const storage = new AsyncLocalStorage();
const inContext = [(_req, _res, next) => storage.run({}, next)];
// Two contenders limit nothing, and do only what any limiter must to find a call and watch it.
const limits = { bare: [], glue: [], inContext, relayed: inContext }[name] ?? [
  lymitMiddleware(chatLimits(redisStore(redis), userOf)),
];
async function relayed() {
  const response = await provider();
  return new Response(relay(response.body, { chunk() {}, end() {} }, {}), response);
}
globalThis.fetch = name === "relayed" ? relayed : provider;
if (name === "registered" || name === "asked") await import("@lymit/llm/register");

express()
  .post("/", express.json(), ...limits, async (req, res) => {
    const held = hold && (await hold(userOf(req), Number(req.headers["content-length"])));
    const answer = await askModel(fetch, req.body, name === "asked");
    res.setHeader("content-type", "text/event-stream");
    for await (const chunk of answer.body) {
      if (held) held.see(chunk);
      res.write(chunk);
    }
    res.end();
    if (held) await held.settle();
  })
  .listen(Number(port), "127.0.0.1", () => console.log("Ready"));
