import { once } from "node:events";
import { Lymit } from "@lymit/sdk";
import { adminClient } from "@lymit/server/admin";
import { afterAll, beforeAll, expect, test } from "vitest";
import { lymit } from "../support/cli.js";
import { startNodeHost } from "../support/hosts.js";
import { eventually, freePort } from "../support/processes.js";
import { describeWith } from "../support/programs";
import { hourly, newTenant, send } from "./tenant";

test.each([undefined, "secret", "a".repeat(64)])(
  "lymit serve does not start with the admin token %j",
  async (token) => {
    const { code, text } = await lymit(["serve", "--redis", "redis://127.0.0.1:1"], {
      env: { LYMIT_ADMIN_TOKEN: token },
    });
    expect([code, text]).toEqual([
      1,
      expect.stringMatching(/^Error: LYMIT_ADMIN_TOKEN is .*openssl rand -hex 32\n$/),
    ]);
  },
);

test("lymit serve names a Redis that it cannot reach, without its password", async () => {
  const port = await freePort();
  const { code, text } = await lymit(["serve", "--redis", `redis://:hunter2@127.0.0.1:${port}`], {
    env: { LYMIT_ADMIN_TOKEN: "0123456789abcdef".repeat(2) },
  });
  expect([code, text]).toEqual([
    1,
    expect.stringContaining(`Could not connect to Redis at 127.0.0.1:${port}`),
  ]);
  expect(text).not.toContain("hunter2");
});

describeWith("redis-server", "the Node host", () => {
  let host;
  beforeAll(async () => {
    host = await startNodeHost();
  });
  afterAll(() => host.close());
  const api = (options) =>
    new Lymit({ apiKey: host.apiKey, baseUrl: host.urls[0], onError() {}, ...options }).namespace(
      "api",
      hourly(3),
    );

  async function health() {
    const response = await fetch(`${host.urls[0]}/healthz`);
    return [response.status, (await response.json()).store];
  }

  test("Redis holds no key in the clear, and only the catalog lacks a TTL", async () => {
    await api().limit("a");
    const { admin } = host.redis;
    expect(JSON.stringify(await admin.hgetall("lymit:{catalog}:documents"))).not.toContain(
      host.apiKey.slice(9, 30),
    );
    for (const key of await admin.keys("*"))
      expect((await admin.pttl(key)) === -1, key).toBe(key.includes("{catalog}"));
  });

  test("a process that reports late brings back nothing of a person who was forgotten meanwhile", async () => {
    const { admin, lymit: client, project } = await newTenant(host);
    const [, late] = host.servers;
    const plan = client.namespace("plan", hourly(3));
    await plan.limit("first");
    await eventually(async () => (await admin("namespaces/list", {})).namespaces.length);
    for (const who of ["ivy@example.com", "joe@example.com"])
      await Promise.all([plan.limit(who), plan.limit(who, { cost: 9 })]);
    late.child.kill("SIGSTOP");
    await admin("customers/forget", { identifier: "ivy@example.com" }).finally(() =>
      late.child.kill("SIGCONT"),
    );
    const ask = adminClient({ baseUrl: late.url, adminToken: host.adminToken });
    const { refusals } = await ask("customers/get", { project, identifier: "joe@example.com" });
    expect(refusals).toHaveLength(1);
    expect(await host.dump()).not.toContain("ivy@example");
  });

  test("a flood of wrong keys hardly reaches Redis", async () => {
    const commands = async () =>
      Number(/cmdstat_eval:calls=(\d+)/.exec(await host.redis.admin.info("commandstats"))[1]);
    const [before, startedAt] = [await commands(), Date.now()];
    for (let wave = 0; wave < 20; wave++) {
      await Promise.all(
        Array.from({ length: 50 }, async (_, index) =>
          (await send(host, "/v1/limit", `lym_live_${wave}x${index}`, {})).text(),
        ),
      );
    }
    // There may be 32 looks at once, then 10 a second, beside the usual refreshes.
    expect((await commands()) - before).toBeLessThan(50 + (15 * (Date.now() - startedAt)) / 1000);
  });

  test("a Redis that hangs is an overload, which clients count locally", async () => {
    const ns = api({ timeout: 300 });
    host.redis.signal("SIGSTOP");
    const results = await Promise.all([1, 2, 3, 4, 5].map(() => ns.limit("hung")));
    host.redis.signal("SIGCONT");
    expect(results.map(({ success, degraded }) => degraded && success)).toEqual([
      true,
      true,
      true,
      false,
      false,
    ]);
  });

  test("when Redis loses its last writes, every process drops them and still sees what follows", async () => {
    const { id, apiKey } = await host.admin("keys/create", { mode: "test" });
    const other = api({ apiKey, baseUrl: host.urls[1] });
    const keys = await host.redis.admin.keys("lymit:{catalog}:*");
    const dumps = await Promise.all(keys.map((key) => host.redis.admin.dumpBuffer(key)));
    await host.admin("overrides/set", { namespace: "api", numbers: { limit: 99 } });
    await eventually(async () => (await other.limit("c", { cost: 0 })).limit === 99);
    await host.redis.admin
      .multi(keys.map((key, index) => ["restore", key, 0, dumps[index], "REPLACE"]))
      .exec();
    await host.admin("keys/revoke", { id });
    await eventually(
      () =>
        other.limit("c", { cost: 0 }).then(
          () => false,
          ({ code }) => code === "invalid_api_key",
        ),
      2000,
    );
    expect((await api({ baseUrl: host.urls[1] }).limit("c")).limit).toBe(3);
  });

  test("with Redis away the fail mode decides, and the failures are counted", async () => {
    await host.redis.kill();
    expect(await api({ failMode: "closed" }).limit("b")).toMatchObject({
      success: false,
      degraded: true,
    });
    expect(await health()).toEqual([503, "failing"]);
    await host.redis.start();
    await eventually(async () => !(await api().limit("b", { cost: 0 })).degraded, 2000);
    await expect.poll(health).toEqual([200, "ok"]);
    await eventually(async () =>
      (await host.admin("namespaces/get", { namespace: "api" })).activity.failures.some(Boolean),
    );
  });

  test("a Redis that has turned replica fails the health check", async () => {
    await host.redis.admin.replicaof("127.0.0.1", host.redis.port);
    await expect.poll(health, { timeout: 5000 }).toEqual([503, "failing"]);
    await host.redis.admin.replicaof("NO", "ONE");
    await expect.poll(health, { timeout: 5000 }).toEqual([200, "ok"]);
  });

  test("when Redis comes back empty, keys and overrides are put back, and the log says so", async () => {
    await host.admin("overrides/set", {
      namespace: "api",
      identifier: "vip",
      numbers: { limit: 50 },
    });
    await eventually(async () => (await api({ baseUrl: host.urls[1] }).limit("vip")).limit === 50);
    await host.redis.admin.flushall();
    await eventually(async () => {
      for (const baseUrl of host.urls)
        expect((await api({ baseUrl }).limit("vip", { cost: 0 })).limit).toBe(50);
      return host.log().includes("The store came back empty");
    });
    await host.faults["kill -9 of a server"]();
    expect(await api().limit("vip")).toMatchObject({ limit: 50, remaining: 49 });
  });

  test("SIGTERM finishes the requests under way, then exits with 0", async () => {
    await host.redis.admin.call("CLIENT", "PAUSE", 600, "WRITE");
    const pending = api({ timeout: "5s" }).limit("draining");
    await eventually(
      async () =>
        /blocked_clients:[1-9]/.test(await host.redis.admin.info("clients")) &&
        fetch(`${host.urls[0]}/openapi.json`),
    );
    const { child } = host.servers[0];
    child.kill("SIGTERM");
    const [result, [code]] = await Promise.all([pending, once(child, "exit")]);
    expect([result.remaining, result.degraded, code]).toEqual([2, undefined, 0]);
  });
});
