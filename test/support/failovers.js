// Ways for a store to lose its primary. Each `fail` resolves once a healthy one can be reached.

import { setTimeout as sleep } from "node:timers/promises";
import { startAddress } from "./address.js";
import { startPostgres } from "./postgres.js";
import { eventually } from "./processes.js";
import {
  clusterIsUp,
  startCluster,
  startClusterNode,
  startRedis,
  startReplica,
  startSentinel,
} from "./redis.js";
import { PRIMARY_NAME } from "./redis-clients.js";

const isPrimary = async ({ admin }) => (await admin.call("ROLE"))[0] === "master";

/** The replica catches up first, so that any charge which goes missing is Lymit's doing. */
async function freeze(primary, replica) {
  await primary.admin.call("CLIENT", "PAUSE", 600_000, "WRITE");
  const [, offset] = await primary.admin.call("ROLE");
  await eventually(async () => (await replica.admin.call("ROLE"))[4] >= offset);
  primary.signal("SIGSTOP");
}

/** One address for a primary and its replica, as a managed service gives. */
async function behindAddress(failOver) {
  const primary = await startRedis();
  const replica = await startReplica(primary);
  const address = await startAddress(primary.port);
  async function fail(outage) {
    await failOver(primary, replica);
    await sleep(outage);
    address.pointAt(replica.port);
  }
  return { port: address.port, kinds: ["plain"], parts: [address, primary, replica], fail };
}

async function behindSentinel(failOver) {
  const primary = await startRedis();
  const replica = await startReplica(primary);
  const sentinel = await startSentinel(primary, PRIMARY_NAME);
  async function fail(outage) {
    await sentinel.admin.call("SENTINEL", "SET", PRIMARY_NAME, "down-after-milliseconds", outage);
    await failOver(primary, replica, sentinel);
    await eventually(() => sentinel.output.text.includes("+switch-master"), outage + 20_000);
  }
  return { port: sentinel.port, kinds: ["sentinel"], parts: [sentinel, primary, replica], fail };
}

export const FAILOVERS = {
  async "A lone node, killed"() {
    const redis = await startRedis({ appendonly: "yes", appendfsync: "always" });
    async function fail(outage) {
      await redis.kill();
      await sleep(outage);
      await redis.start();
    }
    return { port: redis.port, kinds: ["plain"], parts: [redis], fail };
  },

  "A primary, demoted": () =>
    behindAddress(async (primary, replica) => {
      await primary.admin.call("FAILOVER");
      await eventually(() => isPrimary(replica));
    }),

  "A primary, frozen and replaced": () =>
    behindAddress(async (primary, replica) => {
      await freeze(primary, replica);
      await replica.admin.replicaof("NO", "ONE");
    }),

  "Sentinel, a frozen primary": () => behindSentinel(freeze),

  async "Sentinel, a planned failover"() {
    const deployment = await behindSentinel((_primary, _replica, { admin }) =>
      eventually(() => admin.call("SENTINEL", "FAILOVER", PRIMARY_NAME)),
    );
    // Both take writes until Sentinel announces the change, and Redis drops the old one's.
    return { ...deployment, losesWrites: true };
  },

  async "A Cluster, a frozen primary"() {
    const settings = { "cluster-node-timeout": 1500, "cluster-replica-validity-factor": 0 };
    const cluster = await startCluster(settings);
    const [first, primary, third] = cluster.nodes;
    const replica = await startClusterNode(settings);
    for (const { admin } of cluster.nodes)
      await admin.call("CLUSTER", "MEET", "127.0.0.1", replica.port, replica.busPort);
    const id = await primary.admin.call("CLUSTER", "MYID");
    await eventually(() => replica.admin.call("CLUSTER", "REPLICATE", id));
    await eventually(async () => (await replica.admin.info()).includes("master_link_status:up"));
    for (const { admin } of [first, third])
      await eventually(async () => (await admin.call("CLUSTER", "REPLICAS", id)).length > 0);
    async function fail(outage) {
      await replica.admin.config("SET", "cluster-replica-no-failover", "yes");
      await freeze(primary, replica);
      await sleep(outage);
      await replica.admin.config("SET", "cluster-replica-no-failover", "no");
      await eventually(() => isPrimary(replica));
      for (const node of [first, third, replica]) await clusterIsUp(node);
    }
    return { port: cluster.port, kinds: ["plain", "cluster"], parts: [cluster, replica], fail };
  },

  async "Postgres, killed"() {
    const postgres = await startPostgres();
    async function fail(outage) {
      await postgres.kill();
      await sleep(outage);
      await postgres.start();
    }
    return { postgresUrl: postgres.url, drivers: ["pg", "postgres"], parts: [postgres], fail };
  },

  async "Postgres, frozen and replaced"() {
    const primary = await startPostgres();
    const replica = await startPostgres({}, primary);
    // So that any charge which goes missing is Lymit's doing.
    await primary.admin.query("ALTER SYSTEM SET synchronous_standby_names = '*'");
    await primary.admin.query("SELECT pg_reload_conf()");
    const address = await startAddress(primary.port);
    async function fail(outage) {
      primary.freeze();
      await sleep(outage);
      await replica.admin.query("SELECT pg_promote()");
      address.pointAt(replica.port);
    }
    const frozen = { close: () => primary.kill().then(primary.close) };
    // The other driver has no way to close a connection that has gone quiet.
    return {
      postgresUrl: primary.urlAt(address.port),
      drivers: ["pg"],
      parts: [address, frozen, replica],
      fail,
    };
  },
};
