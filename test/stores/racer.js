// One of several processes that reserve and settle on shared budgets. It prints what it settled.

import { redisStore } from "@lymit/redis";
import { Lymit } from "@lymit/sdk";
import { Redis } from "ioredis";
import { createClient } from "redis";
import { seeded } from "../support/processes.js";

const [url, seed] = [process.argv[2], Number(process.argv[3])];
const random = seeded(seed);
const client =
  seed % 2
    ? new Redis(url).on("error", () => {})
    : await createClient({ url })
        .on("error", () => {})
        .connect();
const lymit = new Lymit({ store: redisStore(client), onError() {} });
const tokens = lymit.namespace("tokens", { algorithm: "slidingLog", limit: 1e9, window: "1d" });
const ten = lymit.namespace("ten", {
  algorithm: "slidingLog",
  limit: 10,
  window: "1d",
  failMode: "closed",
});

const admitted = (await Promise.all(Array.from({ length: 50 }, () => ten.limit("one")))).filter(
  ({ success }) => success,
).length;
let settled = 0;
async function work() {
  for (let turn = 0; turn < 40; turn++) {
    const reservation = await tokens.reserve("team", { cost: 500 });
    const actual = Math.floor(random() * 1000);
    settled += actual;
    await (turn % 2 ? reservation.settle(actual) : lymit.settle(reservation.id, actual));
  }
}
await Promise.all(Array.from({ length: 16 }, work));
await lymit.flush();
console.log(JSON.stringify({ admitted, settled }));
process.exit();
