// Hands batches to `durableObjectStore`, so that tests in Node can drive it on their own clock.

import { durableObjectStore, LymitShard as RealShard } from "@lymit/server/durable-object";

let testTime;

export class LymitShard extends RealShard {
  applyBatches(packed) {
    const realNow = Date.now;
    Date.now = () => testTime;
    try {
      return super.applyBatches(packed);
    } finally {
      Date.now = realNow;
    }
  }

  // Alarms ring on the real clock, by which everything that a test wrote may have expired.
  alarm() {}
}

export default {
  async fetch(request, env) {
    const { batch, now, shards } = await request.json();
    testTime = now;
    return Response.json(await durableObjectStore(env.LYMIT, { shards }).send(batch));
  },
};
