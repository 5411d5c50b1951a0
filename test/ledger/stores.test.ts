import { postgresStore } from "@lymit/postgres";
import { redisStore } from "@lymit/redis";
import { Lymit, memoryStore } from "@lymit/sdk";
import * as internal from "@lymit/sdk/internal";
import { afterAll, beforeAll, expect, test } from "vitest";
import { entriesEqualCounts } from "../../packages/sdk/test/ledger-property";
import { startPostgres } from "../support/postgres.js";
import { eventually } from "../support/processes.js";
import { describeWith } from "../support/programs";
import { startRedis } from "../support/redis.js";

const DAY = 86_400_000;
const config = { algorithm: "fixedWindow", limit: 1e9, window: "1d", history: "2d" };
const clientOn = (store) =>
  new Lymit({ store, timeout: "20s", cacheRefusals: false, failMode: "closed" });

async function taken(ns, name) {
  const all = [];
  await ns.consume(name, (entries) => all.push(...entries));
  return all;
}

describeWith("redis-server", "entries on Redis", () =>
  describeWith("initdb", "and on Postgres", () => {
    let redis;
    let postgres;
    beforeAll(async () => {
      [redis, postgres] = await Promise.all([startRedis(), startPostgres({ fsync: "off" })]);
    });
    afterAll(() => Promise.all([redis.close(), postgres.close()]));
    const stores = {
      memory: (now) => memoryStore({ now }),
      Redis: (now) => redisStore(redis.admin, { now }),
      Postgres: (now) => postgresStore(postgres.admin, { now }),
    };

    test("are those of the memory store, whatever happens", () =>
      entriesEqualCounts(
        Object.values(stores).map((storeOn) => (now) => clientOn(storeOn(now))),
        internal,
        120,
      ));

    test.each(["Redis", "Postgres"])(
      "%s drops old ones as it writes, but keeps them 35 days more for a consumer",
      async (name) => {
        let now = Date.UTC(2101, 0);
        const ns = clientOn(stores[name](() => now)).namespace("trimmed", config);
        async function passDays(days) {
          for (let day = 0; day < days; day++, now += DAY)
            await Promise.all(Array.from({ length: 200 }, () => ns.limit("a")));
        }
        const oldest = async (consumer) => (now - (await taken(ns, consumer))[0].at) / DAY;
        await passDays(12);
        expect(await oldest("first")).toBeLessThanOrEqual(5);
        await passDays(50);
        const age = await oldest("first");
        expect([age >= 37, age <= 40]).toEqual([true, true]);
        expect(await ns.usage("a")).toEqual([{ amount: 12_400, calls: 12_400 }]);
      },
    );

    test("Postgres gives a consumer an entry whose commit came after a later one's", async () => {
      const ns = clientOn(postgresStore(postgres.admin, { schema: "overtaken" })).namespace(
        "slow",
        config,
      );
      await ns.limit("a", { cost: 1 });
      const slow = await postgres.admin.connect();
      await slow.query(`BEGIN; INSERT INTO overtaken.lymit_entries (at, expires_at, log, identifier, body)
        SELECT at, expires_at, log, 'b', body FROM overtaken.lymit_entries`);
      await ns.limit("c", { cost: 1 });
      const consuming = taken(ns, "billing");
      await eventually(
        async () =>
          (
            await postgres.admin.query(
              "SELECT FROM pg_stat_activity WHERE query LIKE 'SELECT virtualtransaction%'",
            )
          ).rowCount,
      );
      await slow.query("COMMIT");
      slow.release();
      expect((await consuming).map(({ identifier }) => identifier)).toEqual(["a", "b", "c"]);
    });
  }),
);
