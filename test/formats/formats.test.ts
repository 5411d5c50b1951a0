import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { startDevServer } from "@lymit/devserver";
import { describe, expect, test } from "vitest";
import { project } from "../support/cli.js";
import { startPostgres } from "../support/postgres.js";
import { describeWith } from "../support/programs";
import { startRedis } from "../support/redis.js";
import {
  CONFIG,
  CREDITS,
  clientOf,
  clock,
  IDENTIFIERS,
  MONEY,
  NOW,
  onNode,
  onWorkerd,
  TOKENS,
} from "./sample.js";

async function expectWhole(server, reservations, version) {
  const lymit = clientOf(server);
  const namespaces = Object.values(lymit.namespaces(CONFIG));
  const peeks = await Promise.all(
    IDENTIFIERS.flatMap((identifier) => namespaces.map((ns) => ns.limit(identifier, { cost: 0 }))),
  );
  expect(peeks.map(({ remaining }) => remaining)).toEqual([
    90, 90, 90, 90, 90, 90, 490, 90, 90, 90, 90, 90,
  ]);
  const settled = await Promise.all(reservations.slice(0, 12).map((id) => lymit.settle(id, 3)));
  expect(settled.map(({ remaining }) => remaining)).toEqual([
    97, 97, 97, 97, 90, 100, 497, 97, 97, 97, 90, 100,
  ]);
  expect((await server.admin("audit/list", {})).entries.map(({ action }) => action)).toEqual([
    "override set",
    "key created",
  ]);
  if (version === "5d8ece4") return;

  const peek = () => lymit.namespace("tokens", TOKENS).limit(IDENTIFIERS[0], { cost: 0 });
  expect((await peek()).held).toBe(20_001);
  clock.now = NOW + 60_000;
  const lapsed = await peek();
  clock.now = NOW;
  expect(lapsed.remaining).toBe(100_000 - 1025);

  const money = lymit.namespace("money", MONEY);
  await lymit.settle(reservations[12], 105);
  expect(await money.grants(IDENTIFIERS[0])).toEqual([
    { key: 'é "k"', amount: 50, remaining: 45, expiresAt: NOW + 1000 },
  ]);
  await money.charge(IDENTIFIERS[1], { cost: 130, key: "charge" });
  expect((await money.grant(IDENTIFIERS[1], { amount: 50, key: "new" })).credits).toBe(20);

  const credits = lymit.namespace("credits", CREDITS);
  expect(await credits.grant(IDENTIFIERS[0], { amount: 30, key: "soon" })).toEqual({
    credits: 29_979,
    repeated: true,
  });
  expect(await lymit.settle(reservations[13], 35)).toMatchObject({ credits: 29_994, held: 20_001 });
  clock.now = NOW + 60_000;
  const left = await credits.grants(IDENTIFIERS[0]);
  clock.now = NOW;
  expect(left).toEqual([{ key: "lasting", amount: 50_000, remaining: 50_000 - 5 - 1025 }]);
}

describe.each(["5d8ece4", "cca06bf"])("what %s stored opens whole", (version) => {
  const folder = join(import.meta.dirname, version);
  const sample = JSON.parse(readFileSync(join(folder, "sample.json"), "utf8"));

  test("in Durable Objects and .lymit/", async ({ onTestFinished }) => {
    const saved = {
      format: 1,
      url: "http://127.0.0.1:1",
      apiKey: "lym_test_sample",
      adminToken: "0123456789abcdef".repeat(2),
    };
    const persist = project({ "server.json": saved });
    execFileSync("tar", ["-xzf", join(folder, "workerd.tar.gz"), "-C", persist]);
    const server = await onWorkerd(persist);
    onTestFinished(() => server.close());
    expect(server.adminToken).toBe(saved.adminToken);
    await expectWhole(server, sample.reservations.workerd, version);
  });

  describeWith("redis-server", "in Redis", () => {
    test("counts, receipts, keys and overrides", async ({ onTestFinished }) => {
      const redis = await startRedis();
      for (const [key, dump] of Object.entries(sample.redis))
        await redis.admin.restore(key, 0, Buffer.from(dump, "base64"));
      const server = await onNode({ redisUrl: redis.url });
      onTestFinished(() => server.close().then(redis.close));
      await expectWhole(server, sample.reservations.node, version);
    });
  });

  if (!sample.reservations.postgres) return;
  describeWith("initdb", "in Postgres", () => {
    test("counts, receipts, keys and overrides", async ({ onTestFinished }) => {
      const postgres = await startPostgres({ fsync: "off" });
      const dump = String(gunzipSync(readFileSync(join(folder, "postgres.sql.gz"))));
      // Lines that begin with a backslash are for psql.
      await postgres.admin.query(dump.replace(/^\\.*/gm, ""));
      const server = await onNode({ postgresUrl: postgres.url });
      onTestFinished(() => server.close().then(postgres.close));
      await expectWhole(server, sample.reservations.postgres, version);
    });
  });
});

test("state from a newer version is refused", async () => {
  await expect(
    startDevServer({ persist: project({ "server.json": { format: 2 } }) }),
  ).rejects.toThrow("a newer Lymit");
});
