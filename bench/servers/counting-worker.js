// The production Worker, with a count of what Cloudflare bills: object requests and rows written.
// Its clock can be put forward, so that a day of sparse traffic takes a minute or two.

import worker, * as objects from "@lymit/server/worker";

const counts = { requests: 0, rows: 0 };
const realNow = Date.now;
let ahead = 0;
Date.now = () => realNow() + ahead;
/** When each object's alarm is due, by its binding and its id. */
const alarms = new Map();

function counting(Base, binding, methods) {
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
        return ahead > 0 ? alarms.set(`${binding} ${ctx.id}`, time) : setAlarm(time);
      };
      super(ctx, env);
    }

    ring() {
      return this.alarm();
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

export const Shard = counting(objects.Shard, "SHARDS", [
  "applyBatches",
  "askLedger",
  "countKeys",
  "alarm",
]);
export const CatalogObject = counting(objects.CatalogObject, "CATALOG", ["changesSince", "commit"]);
export const AnalyticsObject = counting(objects.AnalyticsObject, "ANALYTICS", [
  "report",
  "read",
  "alarm",
]);

async function skip(ms, env) {
  ahead += ms;
  for (const [name, time] of [...alarms]) {
    if (time > Date.now()) continue;
    const [binding, id] = name.split(" ");
    alarms.delete(name);
    await env[binding].get(env[binding].idFromString(id)).ring();
  }
}

export default {
  async fetch(request, env, context) {
    const { pathname, searchParams } = new URL(request.url);
    if (pathname !== "/counts")
      return worker.fetch(
        request,
        { ...env, LYMIT_REPORT_EVERY_MS: undefined, LYMIT_SHARDS: undefined },
        context,
      );
    await skip(Number(searchParams.get("skip")), env);
    return Response.json(counts);
  },
};
