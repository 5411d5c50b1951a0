// Where the time goes on the paths that are nearest their floor. Each step adds to the last.

import { Redis } from "ioredis";
import { seeded } from "../../test/support/processes.js";
import { startRedis } from "../../test/support/redis.js";
import { ANSWERS } from "../lib/chat.mjs";
import { throughput } from "../lib/load.mjs";
import { race } from "../lib/race.mjs";
import { figure, printHeader, printRow } from "../lib/report.mjs";
import { timeExpress } from "../rows/chat-apps.mjs";
import { kilobytes } from "../rows/footprint.mjs";
import { contenders as inMemory } from "../rows/memory.mjs";
import { added } from "../rows/middleware.mjs";
import { FOUR, contenders as onRedis } from "../rows/redis.mjs";
import { contenders as reserving } from "../rows/reservations.mjs";

/** What a call that can be retried must ask of Redis, with no limiter around it. */
const BARE_COMMANDS = `redis.call("MGET", unpack(KEYS))
redis.call("TIME")
redis.call("PSETEX", KEYS[1], "10000", ARGV[1])
for key = 2, #KEYS do redis.call("SETRANGE", KEYS[key], "0", ARGV[1]) end
return ARGV[1]`;

const BATCH = 64;
const READ = 'local stored = redis.call("MGET", unpack(KEYS))';
const eachKey = (step, commands) => `${READ}\nfor key = 1, #KEYS, ${step} do ${commands} end`;
const SAVE = 'redis.call("PSETEX", KEYS[key], "3600000", ARGV[1])';

/** Scripts that make a batch's commands and decide nothing. Each has its keys for one identifier. */
const BATCH_SCRIPTS = {
  read: [1, READ],
  readAndWrite: [1, eachKey(1, SAVE)],
  readTwice: [2, READ, READ],
  withReceipts: [2, eachKey(1, SAVE), eachKey(2, `${SAVE} redis.call("DEL", KEYS[key + 1])`)],
};

function bareBatches([keysEach, ...scripts]) {
  return async ({ url, keys }) => {
    const client = new Redis(url);
    const shas = await Promise.all(scripts.map((script) => client.script("LOAD", script)));
    const random = seeded(1);
    async function send() {
      const names = Array.from(
        { length: BATCH },
        () => `lymit:{0}:api:user_${Math.floor(keys * random())}`,
      ).flatMap((name) => (keysEach === 1 ? name : [name, `${name}#${random()}`]));
      for (const sha of shas) await client.evalsha(sha, names.length, ...names, "x".repeat(44));
      return true;
    }
    const round = throughput(send, Boolean, { keys: 1, inFlight: 3 });
    return async () => BATCH * (await round());
  };
}

export const contenders = {
  ...Object.fromEntries(
    Object.entries(BATCH_SCRIPTS).map(([name, each]) => [name, bareBatches(each)]),
  ),
  reserving: reserving.lymit,
  rewarding: reserving.flexible,
  ...Object.fromEntries(Object.entries(inMemory).map(([name, each]) => [`${name}InMemory`, each])),
  ...onRedis,
  ping(settings) {
    const client = new Redis(settings.url);
    return throughput(() => client.ping(), Boolean, settings);
  },
  async bareCommands(settings) {
    const client = new Redis(settings.url);
    const sha = await client.script("LOAD", BARE_COMMANDS);
    const names = settings.four ? FOUR : FOUR.slice(0, 1);
    const value = "x".repeat(44);
    const call = (id) =>
      client.evalsha(sha, names.length + 1, "reply", ...names.map((name) => name + id), value);
    return throughput(call, Boolean, settings);
  },
};

function ladder(path, unit, steps, lymit, allowed) {
  const cells = Object.entries(steps).map(([step, cost]) => `${figure(cost)} ${unit}: ${step}`);
  printRow([path, ...cells, `${figure(lymit)} ${unit}`, `${figure(allowed)} ${unit}`]);
}

async function memory(keys) {
  const names = ["clockOnly", "bareCounter", "lymit", "flexible"].map((name) => `${name}InMemory`);
  const rates = await race(import.meta.url, names, { algorithm: "fixedWindow", keys, inFlight: 1 });
  const [clock, counter, lymit, peer] = names.map((name) => 1e9 / rates[name]);
  const steps = { "the clock and a promise": clock, "and a `Map`": counter };
  ladder(`Memory, ${keys.toLocaleString("en")} keys`, "ns", steps, lymit, peer / 2.5);
}

async function loneRedis(path, settings, target) {
  const redis = await startRedis();
  const names = ["ping", "bareCommands", "lymit", "rateLimitRedis"];
  const load = { url: redis.url, keys: 10_000, inFlight: 1, ...settings };
  const rates = await race(import.meta.url, names, load).finally(redis.close);
  const [ping, commands, lymit, peer] = names.map((name) => 1e6 / rates[name]);
  const steps = { "a `PING`": ping, "the bare commands": commands };
  ladder(path, "µs", steps, lymit, peer / target);
}

async function busyRedis(path, keys, names, labels) {
  const redis = await startRedis();
  const load = { url: redis.url, keys, isRandom: true, inFlight: 200 };
  const rates = await race(import.meta.url, names, load).finally(redis.close);
  const [least, more, lymit, peer] = names.map((name) => 1e6 / rates[name]);
  ladder(path, "µs", { [labels[0]]: least, [labels[1]]: more }, lymit, peer / 2);
}

async function chatRoute(tokens) {
  const redis = await startRedis();
  const names = ["bare", "inContext", "relayed", "registered", "glue"];
  const times = await timeExpress(names, redis, tokens).finally(redis.close);
  const [, inContext, relayed, lymit, peer] = names.map((name) => times[name] - times.bare);
  const steps = { "an `AsyncLocalStorage`": inContext, "and a second stream": relayed };
  const allowed = tokens > 100 ? peer / 2 : peer;
  ladder(`Time added to the chat route, Express, ${tokens} tokens`, "µs", steps, lymit, allowed);
}

async function hono() {
  const [idle, counter, lymit, peer] = await added("Hono", ["idle", "counter", "lymit", "peer"]);
  const steps = {
    "an empty middleware": idle,
    "a `Map` and two headers": counter,
  };
  ladder("Time added to Hono", "µs", steps, lymit, peer / 2);
}

async function bundle() {
  const without = (...external) =>
    kilobytes('export { Lymit } from "../../packages/sdk/src/index.ts";', { external });
  const steps = {
    "the client": await without("./store/memory/store", "../../store/memory/store"),
    "and the algorithms": await without("./storage"),
  };
  ladder("SDK bundle, gzipped", "KB", steps, await without(), 10);
}

export async function run() {
  printHeader(["Path", "The least", "And then", "Lymit", "The target allows"]);
  for (const tokens of ANSWERS) await chatRoute(tokens);
  await busyRedis(
    "Redis, tokenBucket, 30,000 random keys",
    30_000,
    ["read", "readAndWrite", "tokenBucket", "rateLimitRedis"],
    ["reading", "and writing"],
  );
  await busyRedis(
    "Redis, reserve and settle",
    10_000,
    ["readTwice", "withReceipts", "reserving", "rewarding"],
    ["reading", "and writing"],
  );
  await memory(10_000);
  await memory(1_000_000);
  await loneRedis("Redis, one call at a time", {}, 0.7);
  await loneRedis("Redis, four limits, one at a time", { four: true }, 2);
  await hono();
  await bundle();
}
