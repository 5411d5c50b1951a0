// The production Worker, with its shards' clock taken from a request header.

import worker, { Shard as RealShard } from "@lymit/server/worker";

export { AnalyticsObject, CatalogObject } from "@lymit/server/worker";

let testTime;

export class Shard extends RealShard {
  applyBatches(parcel) {
    const realNow = Date.now;
    Date.now = () => testTime;
    try {
      return super.applyBatches(parcel);
    } finally {
      Date.now = realNow;
    }
  }
}

export default {
  fetch(request, env, context) {
    testTime = Number(request.headers.get("x-test-time") ?? testTime);
    return worker.fetch(request, env, context);
  },
};
