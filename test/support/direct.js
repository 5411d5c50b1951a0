import { postgresStore } from "@lymit/postgres";
import { redisStore } from "@lymit/redis";
import { Lymit } from "@lymit/sdk";
import { Redis } from "ioredis";
import pg from "pg";
import { startPostgres } from "./postgres.js";
import { startRedis } from "./redis.js";

const ignore = () => {};

/** Starts a store, and gives clients that count straight in it. */
export async function startDirect(kind) {
  const store = await (kind === "redis" ? startRedis() : startPostgres());
  const driver = (
    kind === "redis" ? new Redis(store.url) : new pg.Pool({ connectionString: store.url })
  ).on("error", ignore);
  const toStore = kind === "redis" ? redisStore : postgresStore;
  return {
    ...store,
    driver,
    async dump() {
      // Each run of pg_dump has a random key of its own.
      if (kind === "postgres") return (await store.dump()).replace(/^\\(un)?restrict .*/gm, "");
      // A reply is kept for some seconds, for a retry.
      const keys = (await driver.keys("*")).filter((key) => !key.includes("}:!")).sort();
      await driver.config("SET", "rdbcompression", "no");
      return Promise.all(keys.map(async (key) => `${key} ${await driver.dumpBuffer(key)}`));
    },
    connect: (options) =>
      new Lymit({ store: toStore(driver, options), timeout: "10s", cacheRefusals: false }),
    async close() {
      await (kind === "redis" ? driver.disconnect() : driver.end());
      await store.close();
    },
  };
}
