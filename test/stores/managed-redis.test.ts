import { setTimeout as sleep } from "node:timers/promises";
import { lymitMiddleware } from "@lymit/middleware-hono";
import { redisStore } from "@lymit/redis";
import { Lymit } from "@lymit/sdk";
import { Hono } from "hono";
import { expect, onTestFinished, test, vi } from "vitest";
import { eventually } from "../support/processes.js";
import { describeWith } from "../support/programs";
import { lossyProxy } from "../support/proxy.js";
import {
  clusterIsUp,
  startClusterNode,
  startRedis,
  startReplica,
  startSentinel,
} from "../support/redis.js";
import { DRIVERS, PRIMARY_NAME } from "../support/redis-clients.js";

async function started(starting) {
  const part = await starting;
  onTestFinished(() => part.close());
  return part;
}

function declare(client, limit = 3) {
  const onError = vi.fn();
  const lymit = new Lymit({ store: redisStore(client), cacheRefusals: false, onError });
  return {
    lymit,
    onError,
    ns: lymit.namespace("api", { algorithm: "slidingLog", limit, window: "1d" }),
  };
}

/** 100 users ask five times each, all at once, against a limit of three. */
async function expectExact(client) {
  const { ns, onError } = declare(client);
  const results = await Promise.all(
    Array.from({ length: 500 }, (_, index) => ns.limit(`user${index % 100}`)),
  );
  expect([results.filter(({ success }) => success).length, onError.mock.calls]).toEqual([300, []]);
}

describeWith("redis-server", "Redis as it is deployed", () => {
  test.each(Object.keys(DRIVERS))(
    "a plain client of %s is exact on a sharded service",
    async (driver) => {
      const redis = await started(startClusterNode());
      await redis.admin.call("CLUSTER", "ADDSLOTSRANGE", 0, 16_383);
      await clusterIsUp(redis);
      await expectExact((await started(DRIVERS[driver].plain(redis.port))).client);
      expect(await redis.admin.info("commandstats")).toContain("cmdstat_eval:calls=1,");
    },
  );

  const OPTIONS = [
    { enableAutoPipelining: true },
    { lazyConnect: true },
    { keyPrefix: "app:" },
    { stringNumbers: true },
    { maxRetriesPerRequest: null },
    { db: 3 },
  ];
  test.each(
    ["ioredis 5", "ioredis 6"].flatMap((driver) => OPTIONS.map((options) => [driver, options])),
  )("%s works with %j", async (driver, options) => {
    const redis = await started(startRedis());
    await expectExact((await started(DRIVERS[driver].plain(redis.port, options))).client);
  });

  test.each(Object.keys(DRIVERS))(
    "a Sentinel client of %s still gives the app strings",
    async (driver) => {
      const primary = await started(startRedis());
      await started(startReplica(primary));
      const sentinel = await started(startSentinel(primary, PRIMARY_NAME));
      const { client } = await started(DRIVERS[driver].sentinel(sentinel.port));
      await expectExact(client);
      await client.set("mine", "text");
      expect(await client.get("mine")).toBe("text");
    },
  );

  test("a full Redis still refuses, counts the rest locally, and takes its charges later", async () => {
    const redis = await started(startRedis());
    const { lymit, ns, onError } = declare(redis.admin);
    await ns.limit("spent", { cost: 3 });
    await redis.admin.config("SET", "maxmemory", 1);
    const ask = (user) => Promise.all([1, 2, 3, 4].map(() => ns.limit(user)));
    const [spent, fresh] = await Promise.all([ask("spent"), ask("fresh")]);
    expect(spent.map(({ success, degraded }) => success || degraded)).toEqual(
      new Array(4).fill(undefined),
    );
    expect(fresh.map(({ success }) => success)).toEqual([true, true, true, false]);
    expect(onError.mock.calls[0][0].message).toContain("Give Redis more memory.");
    await ns.charge("owing", { cost: 2 });
    await redis.admin.config("SET", "maxmemory", 0);
    await lymit.flush();
    expect((await ns.limit("owing", { cost: 0 })).remaining).toBe(1);
  });

  test("when Redis answers 900 ms late, waits stay bounded and the limit still binds", async () => {
    const redis = await started(startRedis());
    const proxy = await started(lossyProxy(redis.port, undefined, 900));
    const { client } = await started(DRIVERS["ioredis 6"].plain(proxy.port));
    await Promise.all([client.ping(), declare(redis.admin).ns.limit("loads the function")]);
    const { ns, onError } = declare(client);
    const calls = [];
    for (
      const endsAt = Date.now() + 5000;
      Date.now() < endsAt;
      await (calls.length % 5 || sleep(1))
    ) {
      const startedAt = Date.now();
      calls.push(
        ns.limit("a").then(({ success }) => ({ success, waited: Date.now() - startedAt })),
      );
    }
    const answers = await Promise.all(calls);
    expect(Math.max(...answers.map(({ waited }) => waited))).toBeLessThan(6000);
    expect(answers.filter(({ success }) => success).length).toBeLessThanOrEqual(6);
    expect(onError).toHaveBeenCalledWith(expect.objectContaining({ code: "overloaded" }));
  });

  test("a reservation that Redis has lost is charged, and only once", async () => {
    const redis = await started(startRedis());
    const { ns, onError } = declare(redis.admin, 100_000);
    const reservation = await ns.reserve("a", { cost: 1000 });
    const app = new Hono().use(
      lymitMiddleware({ namespace: ns, cost: "tokens", identify: () => ({ user: "b" }) }),
    );
    app.post("/", async (c) => {
      await redis.admin.flushall();
      c.var.lymit.report({ inputTokens: 39_000, outputTokens: 1000 });
      return c.text("Done");
    });
    await (await app.request("/", { method: "POST", body: "{}" })).text();
    await expect.poll(async () => (await ns.limit("b", { cost: 0 })).remaining).toBe(60_000);
    await reservation.settle(30_000);
    const { remaining } = await new Lymit({ store: redisStore(redis.admin) }).settle(
      reservation.id,
      30_000,
    );
    expect([remaining, onError.mock.calls]).toEqual([70_000, []]);
  });

  test.each(Object.keys(DRIVERS))(
    "the connection that Lymit opens closes with the app's %s",
    async (driver) => {
      const redis = await started(startRedis());
      const { client, close } = await DRIVERS[driver].plain(redis.port);
      const connections = async () =>
        Number(/connected_clients:(\d+)/.exec(await redis.admin.info("clients"))[1]);
      await redis.admin.replicaof("127.0.0.1", redis.port);
      expect((await declare(client).ns.limit("a")).degraded).toBe(true);
      expect(await connections()).toBe(3);
      await close();
      await eventually(async () => (await connections()) === 1);
    },
  );
});
