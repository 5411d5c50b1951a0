// The chat route on real Express and Next servers, under wrk. A request's time is one over the rate.

import { join } from "node:path";
import { startProcess } from "../../test/frameworks/budget-apps.js";
import { buildNext } from "../../test/support/next.js";
import { startRedis } from "../../test/support/redis.js";
import { ANSWERS, BODY } from "../lib/chat.mjs";
import { alternate, ROUNDS } from "../lib/race.mjs";
import { wrk } from "../lib/wrk.mjs";
import { CONTENDERS, compareAdded } from "./chat-route.mjs";

const servers = join(import.meta.dirname, "../servers");

async function duel(names, start) {
  const apps = new Map();
  try {
    for (const name of names) apps.set(name, await start(name));
    const measures = [...apps].map(([name, { url }]) => [
      name,
      async () => 1e6 / (await wrk(url, BODY)).rate,
    ]);
    return await alternate(Object.fromEntries(measures), ROUNDS, 2);
  } finally {
    await Promise.all([...apps.values()].map((app) => app.close()));
  }
}

const envOf = (redis, tokens) => ({
  REDIS_URL: redis.url,
  ANSWER_TOKENS: String(tokens),
  NODE_ENV: "production",
});

export const timeExpress = (names, redis, tokens) =>
  duel(names, (name) =>
    startProcess(join(servers, "chat-express.mjs"), name, envOf(redis, tokens)),
  );

export async function run() {
  const redis = await startRedis();
  try {
    const startNext = await buildNext(join(servers, "next"), { REDIS_URL: redis.url });
    for (const tokens of ANSWERS) {
      compareAdded({ framework: "Express", tokens }, await timeExpress(CONTENDERS, redis, tokens));
      const onNext = await duel(CONTENDERS, async (CONTENDER) => {
        const app = await startNext({ ...envOf(redis, tokens), CONTENDER });
        return { ...app, url: `${app.url}/chat` };
      });
      compareAdded({ framework: "Next", tokens }, onNext);
    }
  } finally {
    await redis.close();
  }
}
