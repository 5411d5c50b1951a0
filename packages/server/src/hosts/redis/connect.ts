import { isIP } from "node:net";
import { type ConnectionOptions, checkServerIdentity } from "node:tls";
import { withTimeout } from "@lymit/sdk/internal";
import { Cluster, Redis, type RedisOptions } from "ioredis";
import { logFailure } from "../../errors";

export type Connection = Redis | Cluster;

const RECONNECT_AFTER = 200;
/** Long enough for Redis to load its data. */
const START_TIMEOUT = 60_000;

/** Commands fail at once while Redis is away, so that clients get to their fail mode promptly. */
const FAIL_FAST = { lazyConnect: true, enableOfflineQueue: false } as const;

const PER_NODE: RedisOptions = {
  commandTimeout: 30_000,
  connectTimeout: 5000,
  // After a failover the old primary may hang or turn replica, and keep its connections either way.
  socketTimeout: 3000,
  reconnectOnError: ({ message }) => message.includes("READONLY"),
};

const ONE_NODE: RedisOptions = {
  ...FAIL_FAST,
  ...PER_NODE,
  maxRetriesPerRequest: 1,
  retryStrategy: () => RECONNECT_AFTER,
};

/** What kind of Redis a URL leads to. */
export type Topology =
  | { mode: "standalone" }
  | { mode: "cluster"; nodes: { host: string; port: number }[] }
  | { mode: "sentinel"; sentinels: { host: string; port: number }[]; name: string };

/** Asks the node at `url`, and gives the settings that the URL holds. */
export async function discover(url: string) {
  if (!/^rediss?:\/\//.test(url) || !URL.canParse(url)) {
    throw new Error("The Redis URL is not valid. Use redis://host:6379, or rediss:// for TLS.");
  }
  const node = await open(new Redis(url, { ...ONE_NODE, enableReadyCheck: false }), url);
  try {
    const { host = "", port = 6379, username, password, tls, db } = node.options;
    const info = await node.info().catch((error: Error) => {
      if (!error.message.includes("NOPERM")) throw error;
      // An ACL often forbids INFO. Only a Cluster answers this.
      return node.cluster("INFO").then(
        () => "cluster_enabled:1",
        () => "",
      );
    });
    let topology: Topology = { mode: "standalone" };
    if (info.includes("cluster_enabled:1")) topology = { mode: "cluster", nodes: [{ host, port }] };
    if (/_mode:sentinel/.test(info))
      topology = { mode: "sentinel", sentinels: [{ host, port }], name: primaryName(url, info) };
    return {
      topology,
      settings: { username, password, db, tls: tls ? trusting(host) : undefined },
    };
  } finally {
    node.disconnect();
  }
}

function primaryName(url: string, info: string): string {
  const names = [...info.matchAll(/^master\d+:name=([^,]+)/gm)].map(([, name]) => name as string);
  const name = new URL(url).searchParams.get("name") ?? (names.length === 1 ? names[0] : undefined);
  if (name && names.includes(name)) return name;
  throw new Error(
    `This Sentinel watches ${names.join(", ") || "nothing"}. Add ?name=<one of them> to the URL.`,
  );
}

/** Nodes often give their addresses as numbers, while their certificate has only the service's name. */
function trusting(host: string): ConnectionOptions {
  return {
    checkServerIdentity: (node, certificate) => {
      const mismatch = checkServerIdentity(node, certificate);
      return mismatch && isIP(node) ? checkServerIdentity(host, certificate) : mismatch;
    },
  };
}

/** Connects to one node, to its whole Cluster, or to the primary that a Sentinel names. */
export async function connect(url: string): Promise<Connection> {
  const { topology, settings } = await discover(url);
  if (topology.mode === "standalone") return open(new Redis(url, ONE_NODE), url);
  if (topology.mode === "sentinel") {
    const { sentinels, name } = topology;
    const { username, password, tls } = settings;
    const toSentinels = {
      sentinelUsername: username,
      sentinelPassword: password,
      sentinelTLS: tls,
    };
    const options = {
      sentinels,
      name,
      failoverDetector: true,
      enableTLSForSentinelMode: Boolean(tls),
      sentinelCommandTimeout: 1000,
    };
    const sentinelRetryStrategy = () => RECONNECT_AFTER;
    return open(
      new Redis({ ...ONE_NODE, ...settings, ...toSentinels, ...options, sentinelRetryStrategy }),
      url,
    );
  }
  const cluster = new Cluster(topology.nodes, {
    ...FAIL_FAST,
    clusterRetryStrategy: () => RECONNECT_AFTER,
    // A name must stay a name, or no certificate would match it.
    dnsLookup: (address, callback) => callback(null, address),
    redisOptions: { ...PER_NODE, ...settings },
  });
  return open(cluster, url);
}

async function open<Client extends Connection>(connection: Client, url: string): Promise<Client> {
  let cause: Error | undefined;
  const noteCause = (error: Error) => {
    cause = error;
  };
  connection.on("error", noteCause);
  try {
    await withTimeout(connection.connect(), START_TIMEOUT, () => new Error("It does not answer."));
    // ioredis only reports a failed SELECT, and goes on in database 0.
    if (cause && "command" in cause && /DB index|SELECT/.test(cause.message)) throw cause;
  } catch (error) {
    connection.disconnect();
    // The host alone, since the URL may hold a password.
    throw new Error(
      `Could not connect to Redis at ${new URL(url).host}: ${(cause ?? (error as Error)).message}`,
    );
  }
  connection.off("error", noteCause).on("error", (error) => logFailure("Redis", error));
  return connection;
}

export function primaries(connection: Connection): Redis[] {
  return connection instanceof Cluster ? connection.nodes("master") : [connection];
}

/** A pattern for SCAN that matches only this text. */
export const asGlob = (text: string) => text.replace(/[\\*?[\]]/g, "\\$&");
