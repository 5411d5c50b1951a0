// The time that a limiter adds to the chat route, through Hono's `app.fetch`.

import { setTimeout as sleep } from "node:timers/promises";
import { lymitMiddleware } from "@lymit/middleware-hono";
import { redisStore } from "@lymit/redis";
import { Hono } from "hono";
import { startPostgres } from "../../test/support/postgres.js";
import { lossyProxy } from "../../test/support/proxy.js";
import { startRedis } from "../../test/support/redis.js";
import { ANSWERS, askModel, BODY, chatLimits, glue, providerOf, watchedBy } from "../lib/chat.mjs";
import { median, race } from "../lib/race.mjs";
import { compare } from "../lib/report.mjs";
import { storeAt } from "../lib/stores.mjs";

const IN_FLIGHT = 100;
const USERS = 1000;
const FLOOD_SECONDS = 5;

const userOf = (c) => c.req.header("x-user");

function chatRoute(middleware, omitsUsage) {
  const app = new Hono().post("/chat", ...middleware, async (c) =>
    askModel(fetch, await c.req.json(), omitsUsage),
  );
  return async (user) => {
    const headers = { "x-user": user, "content-length": BODY.length };
    const response = await app.fetch(
      new Request("http://127.0.0.1/chat", { method: "POST", headers, body: BODY }),
    );
    await response.arrayBuffer();
    return response.status;
  };
}

/** Microseconds from the start of a lone request until it calls the model. */
function untilModel(ask) {
  const provider = providerOf();
  let calledAt;
  globalThis.fetch = () => {
    calledAt = performance.now();
    return provider();
  };
  return async () => {
    const waits = [];
    for (let turn = 0; turn < 200; turn++) {
      const startedAt = performance.now();
      if ((await ask(`user${turn}`)) !== 200) throw new Error("It was refused.");
      waits.push(1000 * (calledAt - startedAt));
      // Lymit settles after the response, and the next request is not to wait for that.
      await sleep(3);
    }
    return median(waits);
  };
}

/** Microseconds for each request. */
function timed({ tokens = 20, isLone }, middleware, omitsUsage) {
  const ask = chatRoute(middleware, omitsUsage);
  if (isLone) return untilModel(ask);
  globalThis.fetch = providerOf(tokens);
  const requests = tokens > 100 ? 1000 : 4000;
  let next = 0;
  async function caller() {
    for (let turn = 0; turn < requests / IN_FLIGHT; turn++) {
      const status = await ask(`user${next++ % USERS}`);
      if (status !== 200) throw new Error(`Answered ${status}.`);
    }
  }
  return async () => {
    const startedAt = performance.now();
    await Promise.all(Array.from({ length: IN_FLIGHT }, caller));
    return (1000 * (performance.now() - startedAt)) / requests;
  };
}

const limited = (settings) => lymitMiddleware(chatLimits(storeAt(settings.url), userOf));

const register = () => import("@lymit/llm/register");

export const CONTENDERS = process.env.BENCH_ONLY?.split(",") ?? [
  "bare",
  "glue",
  "registered",
  "asked",
  "passedOn",
];

export const contenders = {
  bare: (settings) => timed(settings, []),
  async glue(settings) {
    const hold = await glue(settings.url);
    async function middleware(c, next) {
      const held = await hold(userOf(c), (await c.req.text()).length);
      await next();
      c.res = watchedBy(held, c.res);
    }
    return timed(settings, [middleware]);
  },
  passedOn: (settings) => timed(settings, [limited(settings)]),
  registered: (settings) => register().then(() => timed(settings, [limited(settings)])),
  asked: (settings) => register().then(() => timed(settings, [limited(settings)], true)),
};

/** Prints a framework's rows, given each contender's time for a request. */
export function compareAdded({ framework, tokens }, { bare, glue: peer, ...ours }) {
  const ways = {
    registered: "under register",
    asked: "and Lymit asks for usage",
    passedOn: "passed on, without register",
  };
  for (const [name, time] of Object.entries(ours)) {
    compare(
      `Time added to the chat route, ${framework}, ${tokens} tokens, ${ways[name]}`,
      " µs",
      time - bare,
      ["rate-limiter-flexible with glue", peer - bare],
      name === "registered" ? { atMost: tokens > 100 ? 0.25 : 1 } : {},
    );
  }
}

async function countTrips(redis) {
  const store = redisStore(redis);
  let trips = 0;
  function send(batch) {
    trips++;
    return store.send(batch);
  }
  const middleware = lymitMiddleware(chatLimits({ ...store, send }, userOf, 1));
  let beforeModel;
  await register();
  const { fetch: original } = globalThis;
  globalThis.fetch = () => {
    beforeModel = trips;
    return providerOf()();
  };
  const ask = chatRoute([middleware]);
  await ask("flooder");
  globalThis.fetch = original;
  compare(
    "Store trips before the model is called",
    "",
    beforeModel,
    ["rate-limiter-flexible with glue", 4],
    { under: 2 },
  );

  await ask("flooder");
  trips = 0;
  let refused = 0;
  for (const end = Date.now() + 1000 * FLOOD_SECONDS; Date.now() < end; )
    refused += Number((await ask("flooder")) === 429);
  compare(
    "Store trips a second, in one refused user's flood",
    "",
    trips / FLOOD_SECONDS,
    ["refusals", refused / FLOOD_SECONDS],
    { under: 1 },
  );
}

async function acrossNetwork(name, store) {
  const url = new URL(store.url);
  const proxy = await lossyProxy(Number(url.port), undefined, 1);
  url.port = proxy.port;
  const {
    bare,
    glue: peer,
    registered,
  } = await race(import.meta.url, ["bare", "glue", "registered"], { url, isLone: true });
  proxy.close();
  compare(
    `Time added until the model is called, 1 ms to ${name}`,
    " µs",
    registered - bare,
    ["rate-limiter-flexible with glue", peer - bare],
    { atMost: 0.5 },
  );
}

export async function run() {
  const redis = await startRedis();
  for (const tokens of ANSWERS) {
    const times = await race(import.meta.url, CONTENDERS, { url: redis.url, tokens });
    compareAdded({ framework: "Hono", tokens }, times);
  }
  await countTrips(redis.admin);
  await acrossNetwork("Redis", redis).finally(redis.close);
  const postgres = await startPostgres({ fsync: "on" });
  await acrossNetwork("Postgres", postgres).finally(postgres.close);
}
