import { postgresHost } from "./hosts/postgres/host";
import { redisHost } from "./hosts/redis/host";
import { type ListenOptions, listen, type RunningServer } from "./node-server";
import { checkAdminToken } from "./secrets";

export { type DirectOptions, openDirect, serveDirect } from "./direct";
export {
  checkSettings as checkPostgresSettings,
  connect as connectToPostgres,
} from "./hosts/postgres/connect";
export { serverSql } from "./hosts/postgres/schema";
export {
  connect as connectToRedis,
  discover as discoverRedis,
  type Topology,
} from "./hosts/redis/connect";
export { checkSettings as checkRedisSettings } from "./hosts/redis/settings";
export type { RunningServer };

export interface ServeOptions extends ListenOptions {
  /** A lone Redis, any node of a Cluster, or a Sentinel. Give this or `postgresUrl`. */
  redisUrl?: string;
  /** Begins every Redis key. Default `"lymit"`. */
  prefix?: string;
  postgresUrl?: string;
  /** Where its tables are in Postgres. Default `"lymit"`. */
  schema?: string;
  /** For tests: the counters' clock in Unix ms, in place of the store's own. */
  now?: () => number;
}

/** Starts the production server on Node. Any number can share one Redis, or one Postgres. */
export async function serve(options: ServeOptions): Promise<RunningServer> {
  const { adminToken, redisUrl, prefix, postgresUrl, schema, now } = options;
  checkAdminToken(adminToken);
  if (redisUrl && !postgresUrl) return listen(await redisHost(redisUrl, prefix, now), options);
  if (postgresUrl && !redisUrl)
    return listen(await postgresHost(postgresUrl, schema, now), options);
  throw new Error("Give the server one store: Redis or Postgres.");
}
