// Each operation on each store, in one round, with 10,000 identifiers and then 100,000. Networked
// stores have 256 calls in flight.

import { monitorEventLoopDelay } from "node:perf_hooks";
import { setImmediate as nextTurn } from "node:timers/promises";
import { redisStore } from "@lymit/redis";
import { Lymit, memoryStore } from "@lymit/sdk";
import { Cluster, Redis } from "ioredis";
import { seeded } from "../../test/support/processes.js";
import { startCluster, startRedis } from "../../test/support/redis.js";
import { admitted, identifiers, throughput } from "../lib/load.mjs";
import { HOUR, ROOMY } from "../lib/policies.mjs";
import { contender } from "../lib/race.mjs";
import { figure, printHeader, printRow } from "../lib/report.mjs";
import { HOSTS } from "../rows/server.mjs";

const decided = (result) => !result?.degraded;
const limit = (config) => ({ config, call: (ns, id) => ns.limit(id) });
const cycle = async (ns, id) => (await ns.reserve(id, { cost: 10 })).settle(3);

function skewed(keys) {
  const random = seeded(1);
  return identifiers(50_000, () => `user_${Math.floor(keys * random() ** 6)}`);
}

/** Spreads `count` calls on one identifier over many milliseconds. */
async function fill(count, call) {
  for (let made = 0; made < count; made += 50) await Promise.all(Array.from({ length: 50 }, call));
}

/** `size` is 1 at the usual size, and 10 at ten times that. Most cases scale the keys. */
const CASES = {
  ...Object.fromEntries(
    Object.entries(ROOMY).map(([algorithm, config]) => [`limit, ${algorithm}`, limit(config)]),
  ),
  ...Object.fromEntries(
    Object.entries(ROOMY).map(([algorithm, config]) => [
      `reserve and settle, ${algorithm}`,
      { config, call: cycle },
    ]),
  ),
  "reserve and settle, concurrency": {
    config: { algorithm: "concurrency", limit: 1e6 },
    call: cycle,
  },
  charge: { call: (ns, id) => ns.charge(id, { cost: 3 }) },
  wait: { call: (ns, id) => ns.wait(id, { timeout: "1s" }) },
  peek: { call: (ns, id) => ns.limit(id, { cost: 0 }) },
  reset: { call: (ns, id) => ns.reset(id) },
  "limitAll, a user and a team": {
    call: (namespace, identifier, lymit) =>
      lymit
        .limitAll([
          { namespace, identifier },
          { namespace, identifier: `team${identifier.at(-1)}` },
        ])
        .then(({ results }) => results[0]),
  },
  "reserveAll and cancel, a user and a team": {
    async call(namespace, identifier, lymit) {
      const reservation = await lymit.reserveAll([
        { namespace, identifier },
        { namespace, identifier: `team${identifier.at(-1)}` },
      ]);
      return (await reservation.cancel())[0];
    },
  },
  "200-character non-ASCII identifiers": {
    ...limit(),
    ids: (size) =>
      identifiers(10_000 * size, (index) => `${"ユーザー".repeat(49)}${index.toString(36)}`),
  },
  "skewed keys": { ...limit(), ids: (size) => skewed(10_000 * size) },
  "all refused, with no cache": limit({ ...ROOMY.fixedWindow, limit: 0 }),
  "reserve and settle, 10,000 open on one pool": {
    config: ROOMY.tokenBucket,
    call: cycle,
    ids: () => ["pool"],
    prepare: (ns, size) => fill(10_000 * size, () => ns.reserve("pool")),
  },
};

async function ratesOn(options, inFlight) {
  const lymit = new Lymit({ ...options, timeout: "10s", cacheRefusals: false });
  const rates = [];
  for (const [
    index,
    { config = ROOMY.fixedWindow, call, ids = (size) => identifiers(10_000 * size), prepare },
  ] of Object.values(CASES).entries()) {
    const pair = [];
    for (const size of [1, 10]) {
      const ns = lymit.namespace(`case${index}x${size}`, config);
      await prepare?.(ns, size);
      const round = throughput((id) => call(ns, id, lymit), decided, {
        ids: ids(size),
        inFlight,
        ms: 300,
      });
      await round();
      pair.push(await round());
    }
    rates.push(pair.map(figure).join(" → "));
  }
  return rates;
}

/** The longest that one call holds the event loop while a million keys come, expire and are replaced. */
async function longestPause() {
  let now = 0;
  const ns = new Lymit({ store: memoryStore({ now: () => now }) }).namespace(
    "api",
    ROOMY.fixedWindow,
  );
  const delay = monitorEventLoopDelay({ resolution: 1 });
  delay.enable();
  for (let index = 0; index < 3e6; index++) {
    now = HOUR * Math.floor(index / 1e6);
    if (!admitted(await ns.limit(`user_${index}`))) throw new Error("Refused.");
    if (index % 200 === 0) await nextTurn();
  }
  return delay.max / 1e6;
}

export const contenders = {
  memory: () => () => ratesOn({ store: memoryStore({ maxKeys: 4e6 }) }, 1),
  redis:
    ({ url }) =>
    () =>
      ratesOn({ store: redisStore(new Redis(url)) }, 256),
  cluster:
    ({ port }) =>
    () =>
      ratesOn({ store: redisStore(new Cluster([{ host: "127.0.0.1", port }])) }, 256),
  server:
    ({ url, apiKey }) =>
    () =>
      ratesOn({ apiKey, baseUrl: url }, 256),
  pause: () => longestPause,
};

async function once(name, settings = {}) {
  const each = contender(import.meta.url, name, settings);
  return each.call().finally(() => each.stop());
}

async function throughServer(name, settings) {
  const host = contender(HOSTS, name, settings);
  return once("server", await host.call()).finally(() => host.stop());
}

export async function run() {
  const [redis, cluster] = [await startRedis(), await startCluster()];
  const columns = {
    Memory: await once("memory"),
    Redis: await once("redis", { url: redis.url }),
    Cluster: await once("cluster", { port: cluster.port }),
    workerd: await throughServer("lymitWorker", {}),
    "Node server": await throughServer("lymitNode", { redisUrl: redis.url }),
  };
  await Promise.all([redis.close(), cluster.close()]);
  printHeader(["Calls a second, usual → tenfold", ...Object.keys(columns)]);
  for (const [index, name] of Object.keys(CASES).entries())
    printRow([name, ...Object.values(columns).map((rates) => rates[index])]);
  console.log(
    `\nLongest pause in the memory store, as a million keys expire: ${figure(await once("pause"))} ms`,
  );
}
