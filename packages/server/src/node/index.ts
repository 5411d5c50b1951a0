import { once } from "node:events";
import type { Server } from "node:http";
import type { AddressInfo } from "node:net";
import { createAdaptorServer } from "@hono/node-server";
import { createApp } from "../app";
import { REFRESH_EVERY } from "../catalog/replica";
import { adminTokenProblem } from "../secrets";
import { connect } from "./connect";
import { redisCounters } from "./counters";
import { redisDocuments } from "./documents";
import { redisTallies } from "./tallies";

export { connect as connectToRedis, primaries } from "./connect";

export interface ServeOptions {
  /** Any one node, of a Cluster or on its own. */
  redisUrl: string;
  adminToken: string | undefined;
  /** Default 5964. 0 picks a free one. */
  port?: number;
  /** Default 127.0.0.1. */
  host?: string;
  /** Begins every Redis key. Default `"lymit"`. */
  prefix?: string;
  /** For tests: the counters' clock in Unix ms, in place of Redis's own. */
  now?: () => number;
}

export interface RunningServer {
  url: string;
  /** Finishes the requests under way, reports the last analytics and disconnects. */
  close(): Promise<void>;
}

const DRAIN_FOR = 10_000;
/** Longer than the idle timeout of common load balancers, so that they hang up first. */
const KEEP_ALIVE = 75_000;

/** Starts the production server on Node. Any number can share one Redis. */
export async function serve(options: ServeOptions): Promise<RunningServer> {
  const { redisUrl, adminToken, port = 5964, host = "127.0.0.1", prefix = "lymit", now } = options;
  const problem = adminTokenProblem(adminToken);
  if (problem) throw new Error(problem);
  if (!/^[\w-]+$/.test(prefix))
    throw new Error("The prefix may hold only letters, digits, _ and -.");

  const redis = await connect(redisUrl);
  const { app, replica, recorder } = createApp(
    {
      name: "node",
      counters: redisCounters(redis, prefix, now),
      documents: redisDocuments(redis, prefix),
      tallies: redisTallies(redis, prefix),
    },
    { adminToken },
  );
  const server = createAdaptorServer({
    fetch: app.fetch,
    serverOptions: { keepAliveTimeout: KEEP_ALIVE },
  }) as Server;
  try {
    await replica.sync();
    await once(server.listen(port, host), "listening");
  } catch (error) {
    redis.disconnect();
    throw error;
  }
  const refreshing = setInterval(() => void replica.refresh().catch(() => {}), REFRESH_EVERY - 50);
  const address = server.address() as AddressInfo;

  return {
    url: `http://${host.includes(":") ? `[${host}]` : host}:${address.port}`,
    async close() {
      // A busy keep-alive connection would never fall idle by itself.
      server.prependListener("request", (_request, response) =>
        response.setHeader("connection", "close"),
      );
      const closed = once(server.close(), "close");
      const hangUpIdle = setInterval(() => server.closeIdleConnections(), 50);
      const giveUp = setTimeout(() => server.closeAllConnections(), DRAIN_FOR);
      await closed;
      for (const timer of [refreshing, hangUpIdle, giveUp]) clearTimeout(timer);
      await recorder.report();
      redis.disconnect();
    },
  };
}
