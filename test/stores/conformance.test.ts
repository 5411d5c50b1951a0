import { startDevServer } from "@lymit/devserver";
import { redisStore } from "@lymit/redis";
import { Lymit } from "@lymit/sdk";
import { storeConformance } from "@lymit/sdk/conformance";
import { serve } from "@lymit/server";
import { adminClient, newAdminToken } from "@lymit/server/admin";
import { Cluster, Redis } from "ioredis";
import { createClient, createCluster } from "redis";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { bundleWorker } from "../support/bundle.js";
import { eventually } from "../support/processes.js";
import { describeWith } from "../support/programs";
import { startCluster, startRedis } from "../support/redis.js";

describe("a server on workerd", () => {
  let server;
  beforeAll(async () => {
    const workerPath = await bundleWorker(new URL("../support/clocked-worker.js", import.meta.url));
    server = await startDevServer({ workerPath });
  });
  afterAll(() => server.close());

  storeConformance({
    test,
    connect: (now) => ({
      apiKey: server.apiKey,
      baseUrl: server.url,
      fetch: (url, init) =>
        fetch(url, { ...init, headers: { ...init.headers, "x-test-time": now() } }),
    }),
  });
});

const deployments = {
  Redis: {
    start: startRedis,
    ioredis: ({ url }) => new Redis(url),
    "node-redis": ({ url }) => createClient({ url }).connect(),
  },
  "Redis Cluster": {
    start: startCluster,
    ioredis: ({ port }) => new Cluster([{ host: "127.0.0.1", port }]),
    "node-redis": ({ url }) => createCluster({ rootNodes: [{ url }] }).connect(),
  },
};

for (const [name, { start, ...libraries }] of Object.entries(deployments)) {
  describeWith("redis-server", name, () => {
    let redis;
    beforeAll(async () => {
      redis = await start();
    });
    afterAll(() => redis.close());

    describe.each(Object.entries(libraries))("through %s", (_library, connect) => {
      let client;
      beforeAll(async () => {
        client = await connect(redis);
      });
      afterAll(() => (client.destroy ? client.destroy() : client.disconnect()));

      storeConformance({ test, connect: (now) => ({ store: redisStore(client, { now }) }) });

      test("every node gets the function", async () => {
        for (const { admin } of redis.nodes ?? [redis]) await admin.function("FLUSH");
        const lymit = new Lymit({ store: redisStore(client) });
        await lymit.namespace("load", { algorithm: "fixedWindow", limit: 1, window: 1 }).limit("a");
        for (const { admin } of redis.nodes ?? [redis])
          await eventually(async () => (await admin.function("LIST")).length === 1);
      });

      test("every key that all of the above wrote has a TTL, but for grants and drafts", async () => {
        for (const { admin } of redis.nodes ?? [redis]) {
          const all = await admin.keysBuffer("*");
          const lasting = /#grant|@due|:(ns|open|local|closed|read|unread)-[\w-]+:(a|b|pro|owing)$/;
          const keys = all.filter((key) => !lasting.test(key));
          expect(keys.length).toBeGreaterThan(10);
          const lives = await Promise.all(keys.map((key) => admin.pttl(key)));
          expect(keys.filter((_, place) => lives[place] === -1).join()).toBe("");
        }
      });
    });

    describe("behind a server on Node", () => {
      const adminToken = newAdminToken();
      let clock;
      let server;
      let apiKey;
      beforeAll(async () => {
        server = await serve({ redisUrl: redis.url, adminToken, port: 0, now: () => clock() });
        ({ apiKey } = await adminClient({ baseUrl: server.url, adminToken })("keys/create", {}));
      });
      afterAll(() => server.close());

      storeConformance({
        test,
        connect(now) {
          clock = now;
          return { apiKey, baseUrl: server.url };
        },
      });
    });
  });
}
