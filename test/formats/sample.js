// What each stored sample holds. `node sample.js <folder>` writes one with today's formats.

import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { startDevServer } from "@lymit/devserver";
import { meteredFetch } from "@lymit/llm";
import { Lymit } from "@lymit/sdk";
import { serve } from "@lymit/server";
import { adminClient, newAdminToken } from "@lymit/server/admin";
import { bundleWorker } from "../support/bundle.js";
import { startPostgres } from "../support/postgres.js";
import { scratchDirectory } from "../support/processes.js";
import { startRedis } from "../support/redis.js";

/** The stores' clock stands here, so that nothing in a sample ever expires. */
export const NOW = Date.UTC(2100, 0, 1);
export const clock = { now: NOW };
const API_KEY = "lym_test_sample";
export const IDENTIFIERS = ["user_1", 'é "{x}" \ud800'];

export const CONFIG = {
  namespaces: {
    fixed: { algorithm: "fixedWindow", limit: 100, window: "1mo" },
    sliding: { algorithm: "slidingWindow", limit: 100, window: "1d" },
    log: { algorithm: "slidingLog", limit: 100, window: "1d" },
    bucket: { algorithm: "tokenBucket", capacity: 100, refillRate: 1, interval: "1d" },
    leaky: { algorithm: "leakyBucket", capacity: 100, leakRate: 1, interval: "1d" },
    slots: { algorithm: "concurrency", limit: 100 },
  },
};

export function clientOf({ url }) {
  const atFixedTime = (target, init) =>
    fetch(target, { ...init, headers: { ...init.headers, "x-test-time": clock.now } });
  return new Lymit({
    apiKey: API_KEY,
    baseUrl: url,
    fetch: atFixedTime,
    timeout: "20s",
    failMode: "closed",
  });
}

export async function onWorkerd(persist) {
  return startDevServer({
    persist,
    apiKey: API_KEY,
    workerPath: await bundleWorker(new URL("../support/clocked-worker.js", import.meta.url)),
  });
}

/** `store` has a `redisUrl` or a `postgresUrl`. */
export async function onNode(store) {
  const adminToken = newAdminToken();
  const server = await serve({ ...store, adminToken, port: 0, now: () => clock.now });
  return { ...server, admin: adminClient({ baseUrl: server.url, adminToken }) };
}

export const TOKENS = { algorithm: "fixedWindow", limit: 100_000, window: "1d", maxHold: "1m" };

export const MONEY = {
  algorithm: "fixedWindow",
  limit: 100,
  window: "3mo",
  timeZone: "Asia/Tokyo",
  thresholds: [0.5],
};

/** One identifier holds 20 of a grant, and the other is in debt. Returns the reservation's id. */
async function fillWallets(money) {
  await money.grant(IDENTIFIERS[0], { amount: 50, key: 'é "k"', expiresAt: NOW + 1000 });
  await money.charge(IDENTIFIERS[1], { cost: 130, key: "charge" });
  return (await money.reserve(IDENTIFIERS[0], { cost: 120 })).id;
}

export const CREDITS = { algorithm: "balance", maxHold: "1m" };

/** Of two grants, a reservation holds 30 and 20, and a model call 20,001. Returns the reservation's id. */
async function fillBalance(credits) {
  await credits.grant(IDENTIFIERS[0], { amount: 30, key: "soon", expiresAt: NOW + 1e9 });
  await credits.grant(IDENTIFIERS[0], { amount: 50_000, key: "lasting" });
  const { id } = await credits.reserve(IDENTIFIERS[0], { cost: 50 });
  await startCall(credits, IDENTIFIERS[0]);
  return id;
}

/** Starts a model call that holds 20,001 tokens, and gives the function that answers it. */
export async function startCall(namespace, identifier) {
  const answer = await new Promise((sent) => {
    const body = JSON.stringify({ model: "gpt-5", input: "Hi", max_output_tokens: 20_000 });
    const fetch = meteredFetch({ namespace, identifier, fetch: () => new Promise(sent) });
    void fetch("http://127.0.0.1/v1/responses", { method: "POST", body });
  });
  const usage = { input_tokens: 1, output_tokens: 99 };
  return () => answer(Response.json({ object: "response", usage }));
}

/**
 * In every namespace, each identifier has a reservation of 10. Returns their ids. After 0.1.0
 * there is an open model call too, and there are two reservations on grants, whose ids come last.
 */
async function fill(server) {
  await server.admin("keys/import", { apiKey: API_KEY });
  await server.admin("overrides/set", {
    namespace: "fixed",
    identifier: IDENTIFIERS[1],
    numbers: { limit: 500 },
  });
  await startCall(clientOf(server).namespace("tokens", TOKENS), IDENTIFIERS[0]);
  const onGrant = await fillWallets(clientOf(server).namespace("money", MONEY));
  const onBalance = await fillBalance(clientOf(server).namespace("credits", CREDITS));
  const ids = [];
  for (const [index, identifier] of IDENTIFIERS.entries()) {
    // On workerd this leaves the first in the table, and the second in the journal alone.
    if (index > 0) await sleep(1500);
    for (const namespace of Object.values(clientOf(server).namespaces(CONFIG)))
      ids.push((await namespace.reserve(identifier, { cost: 10 })).id);
  }
  return [...ids, onGrant, onBalance];
}

if (process.argv[1] === import.meta.filename) {
  const folder = process.argv[2];
  mkdirSync(folder, { recursive: true });
  const state = scratchDirectory();
  const dev = await onWorkerd(state);
  const workerd = await fill(dev);
  await dev.close();
  execFileSync("tar", [
    "-czf",
    join(folder, "workerd.tar.gz"),
    "--owner=0",
    "--group=0",
    "-C",
    state,
    "state",
  ]);

  const redis = await startRedis();
  const server = await onNode({ redisUrl: redis.url });
  const node = await fill(server);
  await server.close();
  const keys = (await redis.admin.keys("*")).filter((key) => !key.includes("}:!")).sort();
  const dumps = await Promise.all(
    keys.map(async (key) => [key, (await redis.admin.dumpBuffer(key)).toString("base64")]),
  );
  await redis.close();

  const database = await startPostgres();
  const onPostgres = await onNode({ postgresUrl: database.url });
  const postgres = await fill(onPostgres);
  await onPostgres.close();
  writeFileSync(join(folder, "postgres.sql.gz"), gzipSync(database.dump("--inserts")));
  await database.close();
  writeFileSync(
    join(folder, "sample.json"),
    JSON.stringify(
      { reservations: { workerd, node, postgres }, redis: Object.fromEntries(dumps) },
      null,
      2,
    ),
  );
  process.exit();
}
