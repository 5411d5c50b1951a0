import { postgresStore } from "@lymit/postgres";
import { redisStore } from "@lymit/redis";
import { memoryStore } from "@lymit/sdk";
import { Redis } from "ioredis";
import pg from "pg";
import { RateLimiterMemory, RateLimiterPostgres, RateLimiterRedis } from "rate-limiter-flexible";

const isRedis = (url) => url.startsWith("redis");
const clientOf = (url) => (isRedis(url) ? new Redis(url) : new pg.Pool({ connectionString: url }));

/** Lymit's store at a URL, or in memory with none. */
export function storeAt(url) {
  return url ? (isRedis(url) ? redisStore : postgresStore)(clientOf(url)) : memoryStore();
}

/** Makes limiters of rate-limiter-flexible there, which share a client. */
export function flexibleOn(url, storeClient = url && clientOf(url)) {
  return async (settings) => {
    if (!url) return new RateLimiterMemory(settings);
    if (isRedis(url)) return new RateLimiterRedis({ storeClient, ...settings });
    return new Promise((resolve, reject) => {
      const made = new RateLimiterPostgres({ storeClient, ...settings }, (error) =>
        error ? reject(error) : resolve(made),
      );
    });
  };
}
