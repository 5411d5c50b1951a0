import { join } from "node:path";
import { redisStore } from "@lymit/redis";
import { Lymit } from "@lymit/sdk";
import { Cluster, Redis } from "ioredis";
import { createClient } from "redis";
import { afterAll, afterEach, beforeAll, beforeEach, expect, test, vi } from "vitest";
import { run } from "../support/cli.js";
import { eventually, seeded } from "../support/processes.js";
import { describeWith } from "../support/programs";
import { lossyProxy } from "../support/proxy.js";
import { startCluster, startRedis } from "../support/redis.js";

const daily = (limit) => ({ algorithm: "slidingLog", limit, window: "1d" });

describeWith("redis-server", "the Redis store", () => {
  let redis;
  const declare = (name, config, options) =>
    new Lymit({ store: redisStore(redis.admin), ...options }).namespace(name, config);
  beforeAll(async () => {
    redis = await startRedis();
  });
  beforeEach(() => redis.admin.flushall());
  afterEach(() => vi.useRealTimers());
  afterAll(() => redis.close());

  test.each([
    ["ioredis", () => new Redis(redis.url, { enableOfflineQueue: false })],
    [
      "node-redis",
      () => {
        const client = createClient({ url: redis.url, disableOfflineQueue: true });
        void client.connect();
        return client;
      },
    ],
  ])("a call waits for %s to connect, where it has no offline queue", async (_name, connect) => {
    const client = connect();
    const result = await declare("cold", daily(3), { store: redisStore(client) }).limit("a");
    await (client.destroy ? client.destroy() : client.disconnect());
    expect([result.remaining, result.degraded]).toEqual([2, undefined]);
  });

  test("four processes racing through a proxy that drops replies leave an exact ledger", async () => {
    const random = seeded(3);
    // Only a script's replies, so that clients can still connect.
    const proxy = await lossyProxy(redis.port, (chunk) => chunk.includes(0) && random() < 0.08);
    const racers = await Promise.all(
      [1, 2, 3, 4].map((seed) =>
        run(process.execPath, [
          join(import.meta.dirname, "racer.js"),
          `redis://127.0.0.1:${proxy.port}`,
          String(seed),
        ]),
      ),
    );
    proxy.close();
    expect(racers.map(({ text }) => text)).toEqual(racers.map(({ stdout }) => stdout));
    const total = (field) => racers.reduce((sum, racer) => sum + racer.json()[field], 0);
    const ledger = await declare("tokens", daily(1e9)).limit("team", { cost: 0 });
    expect([1e9 - ledger.remaining, ledger.held, total("admitted")]).toEqual([
      total("settled"),
      undefined,
      10,
    ]);
    expect(proxy.dropped()).toBeGreaterThan(10);
  });

  test("a Redis that forgets its code charges once, and gets the function back", async () => {
    const onError = vi.fn();
    const ns = declare("api", daily(10), { onError });
    await ns.limit("a");
    await Promise.all([redis.admin.script("FLUSH"), redis.admin.function("FLUSH")]);
    expect((await ns.limit("a")).remaining).toBe(8);
    await redis.admin.config("RESETSTAT");
    expect([(await ns.limit("a")).remaining, onError.mock.calls]).toEqual([7, []]);
    expect(await redis.admin.info("commandstats")).not.toContain("eval");
  });

  test.each([
    ["has no functions", { "rename-command": ["FCALL", ""] }],
    ["forbids calling them", { user: "default on nopass ~* +@all -fcall".split(" ") }],
    ["forbids loading them", { user: "default on nopass ~* +@all -function".split(" ") }],
  ])("a Redis that %s runs the script, and is not asked on every call", async (_, settings) => {
    const strict = await startRedis(settings);
    try {
      await strict.admin.config("RESETSTAT");
      const ns = new Lymit({ store: redisStore(strict.admin) }).namespace("api", daily(10));
      for (let left = 9; left >= 0; left--) {
        expect(await ns.limit("a")).toMatchObject({ success: true, remaining: left });
      }
      expect((await ns.limit("a")).success).toBe(false);
      expect(await strict.admin.info("stats")).toMatch(/total_error_replies:[123]\r/);
    } finally {
      await strict.close();
    }
  });

  test.each([
    ["a write that is forbidden", { user: "default on nopass ~* +@all -setrange".split(" ") }],
    ["no scripting at all", { "rename-command": ["FCALL", "", "--rename-command", "EVALSHA", ""] }],
  ])("%s is an error that names no identifier", async (_, settings) => {
    const strict = await startRedis(settings);
    try {
      const onError = vi.fn();
      const lymit = new Lymit({ store: redisStore(strict.admin, { prefix: "p" }), onError });
      const ns = lymit.namespace("a", { algorithm: "fixedWindow", limit: 9, window: "366d" });
      await ns.limit("secret");
      expect((await ns.limit("secret")).degraded).toBe(true);
      expect(onError.mock.lastCall[0]).toMatchObject({ code: "internal" });
      expect(onError.mock.lastCall[0].message).not.toContain("secret");
    } finally {
      await strict.close();
    }
  });

  test("a late copy of an earlier batch is refused, though only the last reply is kept", async () => {
    const store = redisStore(redis.admin);
    const sent = [];
    const send = (batch) => {
      sent.push(batch);
      return store.send(batch);
    };
    const ns = declare("api", daily(10), { store: { ...store, send } });
    for (let call = 0; call < 3; call++) await ns.limit("a");
    const copies = await Promise.all(sent.map((batch) => store.send(batch)));
    expect(copies.map(({ calls }) => calls?.[0].verdicts[0].remaining)).toEqual([
      undefined,
      undefined,
      7,
    ]);
    expect((await ns.limit("a", { cost: 0 })).remaining).toBe(7);
    expect(await redis.admin.keys("*!*")).toHaveLength(1);
  });

  test("a long run of one call on one key gives each its own answer", async () => {
    const ns = declare("run", {
      algorithm: "leakyBucket",
      capacity: 50,
      leakRate: 1,
      interval: "1h",
    });
    const results = await Promise.all(Array.from({ length: 60 }, () => ns.limit("a")));
    expect(results.map(({ delay }) => delay)).toEqual(
      Array.from({ length: 60 }, (_, index) => (index < 50 ? index * 3_600_000 : undefined)),
    );
    expect((await ns.limit("a", { cost: 0 })).remaining).toBe(0);
  });

  test("a key outlives its debt", async () => {
    await declare("debt", {
      algorithm: "tokenBucket",
      capacity: 10,
      refillRate: 10,
      interval: "1h",
    }).charge("a", { cost: 50 });
    const [key] = await redis.admin.keys("lymit:*}:debt:a");
    expect(await redis.admin.pttl(key)).toBeGreaterThan(5 * 3_600_000 - 5000);
  });

  test.each([-3_600_000, 3_600_000])(
    "an app whose clock is %i ms off still decides on Redis's",
    async (skew) => {
      const now = Date.now();
      vi.useFakeTimers({ now: now + skew, toFake: ["Date"] });
      const { reset, remaining, degraded } = await declare("api", daily(10)).limit("a");
      expect([remaining, degraded]).toEqual([9, undefined]);
      expect(Number.isInteger(reset)).toBe(true);
      expect(Math.abs(reset - 86_400_000 - now)).toBeLessThan(5000);
    },
  );

  test("a value of an unknown format is an error, and is left as it is", async () => {
    const onError = vi.fn();
    const ns = declare("api", daily(10), { onError });
    await ns.limit("secret-user");
    const [key] = await redis.admin.keys("lymit:*}:api:secret-user");
    await redis.admin.setrange(key, 0, "\x02");
    const before = await redis.admin.getBuffer(key);
    expect((await ns.limit("secret-user")).degraded).toBe(true);
    expect(onError.mock.calls[0][0].message).toContain("not written by this version");
    expect(await redis.admin.getBuffer(key)).toEqual(before);
  });

  test.each([
    ["ioredis", (url) => new Redis(url).on("error", () => {})],
    [
      "node-redis",
      (url) =>
        createClient({ url })
          .on("error", () => {})
          .connect(),
    ],
  ])(
    "with Redis stopped, %s at its defaults gives prompt degraded answers",
    async (_name, connect) => {
      const client = await connect(redis.url);
      const onError = vi.fn();
      const ns = new Lymit({ store: redisStore(client), timeout: 200, onError }).namespace(
        "api",
        daily(10),
      );
      await ns.limit("a");
      await redis.kill();
      const startedAt = Date.now();
      for (let call = 0; call < 100; call++)
        expect(await ns.limit("b")).toMatchObject({ success: true, degraded: true });
      expect(Date.now() - startedAt).toBeLessThan(5000);
      expect(onError.mock.lastCall[0].code).toBe("network_error");
      await redis.start();
      await eventually(async () => !(await ns.limit("c", { cost: 0 })).degraded);
      client.destroy ? client.destroy() : client.disconnect();
    },
  );

  test.each([
    [() => redisStore("redis://127.0.0.1"), "a client of ioredis"],
    [() => redisStore(redis.admin, { prefix: "{a}" }), "no braces"],
  ])("%s is refused", (make, message) => expect(make).toThrow(message));
});

describeWith("redis-server", "the Redis store on a Cluster", () => {
  test("a node that hangs fails only its own calls", async () => {
    const cluster = await startCluster();
    const client = new Cluster([{ host: "127.0.0.1", port: cluster.port }]);
    try {
      const ns = new Lymit({ store: redisStore(client), onError() {} }).namespace("api", daily(10));
      const spend = () =>
        Promise.all(Array.from({ length: 60 }, (_, index) => ns.limit(`user${index}`)));
      await spend();
      const stranded = (await cluster.nodes[1].admin.keys("*:api:*")).length;
      cluster.nodes[1].signal("SIGSTOP");
      const results = await spend();
      expect(stranded).toBeGreaterThan(5);
      expect(results.filter(({ degraded }) => degraded)).toHaveLength(stranded);
      expect(results.filter(({ remaining }) => remaining === 8)).toHaveLength(60 - stranded);

      // Nor do its slow calls, on their own, pass for an outage of the rest.
      const [slow, well] = [true, undefined].map(
        (degraded) => `user${results.findIndex((result) => result.degraded === degraded)}`,
      );
      for (let round = 0; round < 2; round++) await ns.limit(slow);
      expect((await ns.limit(well)).remaining).toBe(7);
    } finally {
      client.disconnect();
      await cluster.close();
    }
  });
});
