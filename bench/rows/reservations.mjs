import { estimateRequest } from "@lymit/llm";
import { Lymit } from "@lymit/sdk";
import { startPostgres } from "../../test/support/postgres.js";
import { startRedis } from "../../test/support/redis.js";
import { BODY } from "../lib/chat.mjs";
import { admitted, throughput } from "../lib/load.mjs";
import { FLEXIBLE_SETTINGS, ROOMY } from "../lib/policies.mjs";
import { race } from "../lib/race.mjs";
import { compare } from "../lib/report.mjs";
import { flexibleOn, storeAt } from "../lib/stores.mjs";

export const contenders = {
  lymit({ url, ...settings }) {
    const ns = new Lymit({ store: storeAt(url), timeout: "10s" }).namespace(
      "tokens",
      ROOMY.fixedWindow,
    );
    return throughput(
      async (id) => (await ns.reserve(id, { cost: 10 })).settle(3),
      admitted,
      settings,
    );
  },
  async flexible({ url, ...settings }) {
    const limiter = await flexibleOn(url)(FLEXIBLE_SETTINGS);
    async function cycle(id) {
      await limiter.consume(id, 10);
      return limiter.reward(id, 7);
    }
    return throughput(cycle, (result) => result.remainingPoints > 0, settings);
  },
  estimate: (settings) =>
    throughput(
      () => estimateRequest(BODY),
      ({ inputTokens }) => inputTokens > 400,
      settings,
    ),
  parse: (settings) => throughput(() => JSON.parse(BODY), Boolean, settings),
};

export async function run() {
  const [redis, postgres] = [await startRedis(), await startPostgres({ fsync: "on" })];
  for (const [path, settings, atLeast] of [
    ["Redis, 200 in flight", { url: redis.url, inFlight: 200 }, 1.5],
    ["Postgres, 200 in flight", { url: postgres.url, inFlight: 200, warmUps: 2 }, 6],
    ["memory", { inFlight: 1 }, 0.7],
  ]) {
    const { lymit, flexible } = await race(import.meta.url, ["lymit", "flexible"], {
      keys: 10_000,
      ...settings,
    });
    compare(`Reserve and settle, ${path}`, "/s", lymit, ["flexible", flexible], { atLeast });
  }
  await Promise.all([redis.close(), postgres.close()]);
  const { estimate, parse } = await race(import.meta.url, ["estimate", "parse"], {
    keys: 1,
    inFlight: 1,
    ms: 300,
  });
  compare("`estimateRequest`, 2 KB", " µs", 1e6 / estimate, ["parsing it", 1e6 / parse], {
    under: 15,
  });
}
