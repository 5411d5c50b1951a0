// Hands batches to `durableObjectStore`, so that tests in Node can drive it on their own clock.

import { durableObjectStore, LymitShard as RealShard } from "@lymit/server/durable-object";

import { onClock } from "../support/shard-clock.js";

let testTime;

export class LymitShard extends onClock(RealShard, () => testTime) {
  // Alarms ring on the real clock, by which everything that a test wrote may have expired.
  alarm() {}
}

export default {
  async fetch(request, env) {
    const { batch, query, now, shards } = await request.json();
    testTime = now;
    const store = durableObjectStore(env.LYMIT, { shards });
    return Response.json(await (query ? store.ledger.ask(...query) : store.send(batch)));
  },
};
