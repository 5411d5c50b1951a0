// The chat route on real servers under a small heap, with clients that stop and stall.

import { Agent, request } from "node:http";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { redisStore } from "@lymit/redis";
import { startProcess } from "../../test/frameworks/budget-apps.js";
import { listen } from "../../test/support/http.js";
import { buildNext } from "../../test/support/next.js";
import { startRedis } from "../../test/support/redis.js";
import { BODY, chatLimits, chunksOf } from "../lib/chat.mjs";
import { printHeader, printRow } from "../lib/report.mjs";

const REQUESTS = Number(process.env.BENCH_REQUESTS ?? 200_000);
const SAMPLES = 4;
const IN_FLIGHT = 64;
const USERS = 1000;
const STALL = 500;
const servers = join(import.meta.dirname, "../servers");

/** One request in 20 is stopped in mid-answer, and one in 1,000 never reads its long answer. */
const kindOf = (index) => (index % 1000 === 7 ? "stalls" : index % 20 === 3 ? "stops" : "reads");

function startModel() {
  const [short, long] = [20, 20_000].map((tokens) => Buffer.concat(chunksOf(tokens)));
  return listen((incoming, response) => {
    const kind = new URL(incoming.url, "http://model").searchParams.get("kind");
    incoming.resume().on("end", () => {
      response.writeHead(200, { "content-type": "text/event-stream" });
      if (kind === "stops") response.write(short.subarray(0, short.length / 2));
      else response.end(kind === "stalls" ? long : short);
    });
  });
}

function ask(url, agent, index) {
  const kind = kindOf(index);
  const headers = {
    "x-user": `user${index % USERS}`,
    "x-kind": kind,
    "content-type": "application/json",
  };
  return new Promise((resolve, reject) => {
    const sent = request(url, { method: "POST", agent, headers }, (response) => {
      if (response.statusCode !== 200) reject(new Error(`Answered ${response.statusCode}.`));
      response.on("close", resolve).on("error", () => {});
      if (kind === "reads") response.resume();
      else setTimeout(() => sent.destroy(), kind === "stalls" ? STALL : 0);
    });
    sent.on("error", reject).end(BODY);
  });
}

async function soak(url, redis) {
  const agent = new Agent({ keepAlive: true, timeout: 2000 });
  const memory = [];
  let next = 0;
  for (let sample = 1; sample <= SAMPLES; sample++) {
    async function client() {
      while (next < (REQUESTS * sample) / SAMPLES) await ask(url, agent, next++);
    }
    await Promise.all(Array.from({ length: IN_FLIGHT }, client));
    await sleep(1500);
    memory.push(`${((await (await fetch(url)).json()) / 1e6).toFixed(1)} MB`);
  }
  agent.destroy();
  let held = 0;
  const { limits, identify } = chatLimits(redisStore(redis.admin), (user) => user);
  for (let user = 0; user < USERS; user++) {
    for (const { namespace, by = "user" } of limits)
      held += (await namespace.limit(identify(`user${user}`)[by], { cost: 0 })).held ?? 0;
  }
  return [...memory, held];
}

export async function run() {
  const [redis, model] = await Promise.all([startRedis(), startModel()]);
  const given = { REDIS_URL: redis.url, MODEL_URL: model.url, NODE_ENV: "production" };
  const env = { ...given, NODE_OPTIONS: "--max-old-space-size=256" };
  const starts = {
    Hono: () => startProcess(join(servers, "chat-soak.mjs"), "hono", env),
    Express: () => startProcess(join(servers, "chat-soak.mjs"), "express", env),
    Next: async () => (await buildNext(join(servers, "next"), given))(env),
  };
  const counts = Array.from({ length: SAMPLES }, (_, at) =>
    (((at + 1) * REQUESTS) / SAMPLES).toLocaleString("en"),
  );
  printHeader(["Memory after this many requests", ...counts, "Left held"]);
  try {
    for (const name of process.env.BENCH_ONLY?.split(",") ?? Object.keys(starts)) {
      const app = await starts[name]();
      printRow([name, ...(await soak(`${app.url}/soak`, redis).finally(app.close))]);
    }
  } finally {
    await Promise.all([redis.close(), model.close()]);
  }
}
