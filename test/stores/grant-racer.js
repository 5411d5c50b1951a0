// One of several processes that race on grants across a window's end. It prints its own tally.

import { setTimeout as sleep } from "node:timers/promises";
import { redisStore } from "@lymit/redis";
import { Lymit } from "@lymit/sdk";
import { Redis } from "ioredis";
import { seeded } from "../support/processes.js";

const { lossyUrl, url, seed, anchor, config, users, amount } = JSON.parse(process.argv[2]);
const random = seeded(seed);
const tally = { reservations: [], keys: [], revoked: 0 };

function declare(address) {
  const store = redisStore(new Redis(address).on("error", () => {}));
  const lymit = new Lymit({
    store,
    timeout: "5s",
    failMode: "closed",
    cacheRefusals: false,
    onError() {},
  });
  return { lymit, ns: lymit.namespace("ledger", config) };
}
const { lymit, ns } = declare(lossyUrl);
// The tally needs a revoke's answer, which would be gone if both of its replies were dropped.
const reliable = declare(url).ns;

async function turn() {
  const user = users[Math.floor(random() * users.length)];
  // Every process draws on the same few keys at a time.
  const key = `evt${Math.floor(Date.now() / 150 - 2 * random())}`;
  if (random() < 0.3) {
    tally.keys.push([user, key]);
    while (!(await ns.grant(user, { amount, key }).catch(() => sleep(20))));
  } else if (user === "revoked" && random() < 0.25 && Date.now() < anchor - 1600) {
    // A revoke cancels a grant that has not come yet, and the next window would spare what it leaves held.
    tally.keys.push([user, key]);
    await reliable.grant(user, { amount, key });
    const { revoked } = await reliable.revoke(user, { key });
    tally.revoked += revoked;
  } else {
    const { id, success, granted, settle } = await ns.reserve(user, {
      cost: 60,
      minCost: 10,
      anchor,
    });
    await sleep(60 * random());
    // A refund to a revoked grant goes with it, where no tally could see it.
    const actual = success ? (user === "revoked" ? granted : 0) + Math.floor(random() * 90) : 0;
    tally.reservations.push({ id, user, granted, actual });
    await settle(actual);
  }
}

async function work() {
  while (Date.now() < anchor + 1000) await turn();
}
await Promise.all(Array.from({ length: 4 }, work));
await lymit.flush();
process.stdout.write(JSON.stringify(tally), () => process.exit());
