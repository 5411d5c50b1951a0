// One process of the chat route on Postgres, beside slow queries of the app's own.

import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import "@lymit/llm/register";
import { lymitMiddleware } from "@lymit/middleware-hono";
import { postgresStore } from "@lymit/postgres";
import { Lymit } from "@lymit/sdk";
import { Hono } from "hono";
import pg from "pg";
import { seeded } from "../../test/support/processes.js";
import { askModel, BODY, chatLimits, providerOf } from "../lib/chat.mjs";

const { url, rate, seconds, seed } = JSON.parse(process.argv[2]);
const random = seeded(seed);
const pool = new pg.Pool({ connectionString: url });
const tally = { requests: 0, failed: 0, degraded: 0, batches: 0, statements: 0, waits: [] };

pool.on("connect", (client) => {
  const { query } = client;
  client.query = (config, ...rest) => {
    if (config.text?.includes("lymit_commit")) tally.statements++;
    return query.call(client, config, ...rest);
  };
});
const store = postgresStore(pool);
function send(batch) {
  tally.batches++;
  return store.send(batch);
}

const lymit = new Lymit({ store: { ...store, send }, onError: () => tally.degraded++ });
const limits = chatLimits(store, (c) => c.req.header("x-user"), undefined, lymit);
globalThis.fetch = providerOf();
const app = new Hono().post("/", lymitMiddleware(limits), async (c) => {
  const answer = await askModel(fetch, await c.req.json());
  tally.waits.push(performance.now() - c.env.sentAt);
  return answer;
});

async function ask() {
  // The last character names the workspace.
  const headers = {
    "x-user": `user${Math.floor(200 * random())}-0`,
    "content-length": BODY.length,
  };
  const init = { method: "POST", body: BODY, headers };
  const response = await app.request("/", init, { sentAt: performance.now() });
  await response.text();
  tally[response.ok ? "requests" : "failed"]++;
}

await ask();
await lymit.flush();
process.send("ready");
await once(process, "message");
Object.assign(tally, { batches: 0, statements: 0, waits: [] });
const end = Date.now() + 1000 * seconds;
const work = [1, 2].map(async () => {
  while (Date.now() < end) await pool.query("SELECT pg_sleep($1)", [0.8 * random()]);
});
for (let next = Date.now(); next < end; next += (-1000 * Math.log(1 - random())) / rate) {
  await sleep(next - Date.now());
  work.push(ask());
}
await Promise.all(work);
await lymit.flush();
process.send(tally, () => process.exit());
