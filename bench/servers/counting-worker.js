// The production Worker, with a count of what Cloudflare bills: object requests and rows written.

import worker, * as objects from "@lymit/server/worker";

const counts = { requests: 0, rows: 0 };

function counting(Base, methods) {
  class Counted extends Base {
    constructor(ctx, env) {
      const { storage } = ctx;
      const [exec, setAlarm] = [storage.sql.exec.bind(storage.sql), storage.setAlarm.bind(storage)];
      storage.sql.exec = (...args) => {
        const cursor = exec(...args);
        queueMicrotask(() => {
          counts.rows += cursor.rowsWritten;
        });
        return cursor;
      };
      storage.setAlarm = (time) => {
        counts.rows++;
        return setAlarm(time);
      };
      super(ctx, env);
    }
  }
  for (const method of methods) {
    Counted.prototype[method] = function (...args) {
      counts.requests++;
      return Base.prototype[method].apply(this, args);
    };
  }
  return Counted;
}

export const Shard = counting(objects.Shard, ["apply", "census", "alarm"]);
export const CatalogObject = counting(objects.CatalogObject, ["changesSince", "commit"]);
export const AnalyticsObject = counting(objects.AnalyticsObject, ["add", "read", "alarm"]);

export default {
  fetch: (request, env, context) =>
    request.url.endsWith("/counts")
      ? Response.json(counts)
      : worker.fetch(request, { ...env, LYMIT_REPORT_EVERY_MS: undefined }, context),
};
