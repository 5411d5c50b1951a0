// The production Worker, with its shards' clock taken from a request header.

import worker, { Shard as RealShard } from "@lymit/server/worker";

import { onClock } from "./shard-clock.js";

export { AnalyticsObject, CatalogObject } from "@lymit/server/worker";

let testTime;

export const Shard = onClock(RealShard, () => testTime);

export default {
  fetch(request, env, context) {
    testTime = Number(request.headers.get("x-test-time") ?? testTime);
    return worker.fetch(request, env, context);
  },
};
