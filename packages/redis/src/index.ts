export type { RedisClient } from "./clients";
export { type RedisStore, type RedisStoreOptions, redisStore } from "./store";
