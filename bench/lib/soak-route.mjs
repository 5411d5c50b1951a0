// The parts of the soak's route that every framework shares.

import "@lymit/llm/register";
import { setTimeout as sleep } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { redisStore } from "@lymit/redis";
import { Redis } from "ioredis";
import { chatLimits } from "./chat.mjs";

const { MODEL_URL, REDIS_URL } = process.env;

export const limitsFor = (userOf) =>
  chatLimits(redisStore(new Redis(REDIS_URL, { lazyConnect: true })), userOf);

export const askModel = (question, kind, signal) =>
  fetch(`${MODEL_URL}/v1/chat/completions?kind=${kind}`, {
    method: "POST",
    body: JSON.stringify(question),
    signal,
  });

/** The heap and the buffers that are in use, after a collection. */
export async function memoryInUse() {
  setFlagsFromString("--expose-gc");
  const collect = runInNewContext("gc");
  for (let pass = 0; pass < 3; pass++) await sleep(50).then(() => collect());
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}
