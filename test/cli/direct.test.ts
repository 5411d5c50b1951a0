// The admin commands on an app that has no server.

import { Lymit, memoryStore, usd } from "@lymit/sdk";
import { newAdminToken } from "@lymit/server/admin";
import { afterAll, beforeAll, expect, test } from "vitest";
import { lymit, project, startServer } from "../support/cli.js";
import { startDirect } from "../support/direct.js";
import { describeWith } from "../support/programs";

const config = {
  algorithm: "fixedWindow",
  limit: usd(20),
  window: "10y",
  unit: "usd",
  history: "30d",
  tiers: { pro: { limit: usd(50) } },
};

async function rulesHold(connect) {
  let now = Date.now();
  const ns = connect({ now: () => now }).namespace("ruled", config);
  const ceiling = async (options) => (await ns.limit("a", { cost: 0, ...options })).limit;
  await ns.grant("a", { amount: 5, key: "pack" });
  await ns.setRule("a", { limit: usd(30) }, { expiresAt: now + 1000 });
  expect([await ceiling(), await ceiling({ tier: "pro", override: { limit: 1 } })]).toEqual([
    usd(30),
    usd(30),
  ]);
  await ns.limit("a", { cost: usd(27) });
  now += 1000;
  expect(await ns.limit("a", { cost: 0 })).toMatchObject({ limit: usd(20), remaining: 5 });
  await ns.setRule("a", { limit: 0 });
  await ns.reset("a");
  expect([(await ns.limit("a")).success, (await ns.limit("b")).success]).toEqual([false, true]);
  await ns.setRule("a", null);
  expect(await ns.limit("a")).toMatchObject({ success: true, credits: 5 });
  await expect(ns.setRule("a", { window: "1h" })).rejects.toThrow("cannot change the window");
}

test("a rule holds in memory", () =>
  rulesHold((options) => new Lymit({ store: memoryStore(options), cacheRefusals: false })));

for (const [kind, program, variable] of [
  ["redis", "redis-server", "REDIS_URL"],
  ["postgres", "initdb", "APP_DATABASE_URL"],
]) {
  describeWith(program, `with --${kind}`, () => {
    let store;
    beforeAll(async () => {
      store = await startDirect(kind);
    });
    afterAll(() => store.close());
    const run = (line) => lymit([...line.split(" "), `--${kind}`, store.url]);

    test("a store that no app has used is left as it is", async () => {
      const before = await store.dump();
      const { code, text } = await run("peek monthly acme");
      expect([code, text]).toEqual([1, expect.stringMatching(/No app has counted|monthly/)]);
      expect(await store.dump()).toEqual(before);
    });

    test("a rule holds", () => rulesHold(store.connect));

    test("each command acts on the app's own counts, and a look changes nothing", async () => {
      const monthly = store.connect().namespace("monthly", config);
      const left = async () => (await monthly.limit("acme", { cost: 0, tier: "pro" })).remaining;
      await monthly.limit("acme", { cost: usd(8), tier: "pro" });
      const before = await store.dump();
      expect((await run("peek monthly acme")).stdout).toMatch(
        /^\$42.00 of \$50.00 left.*\(tier pro\)/,
      );
      expect((await run("usage monthly")).stdout).toMatch(/acme +\$8.00/);
      expect(await store.dump()).toEqual(before);

      expect((await run("grant monthly acme 5 --key k")).stdout).toContain(
        "$5.00 in grants in monthly.",
      );
      expect(await left()).toBe(usd(47));
      await run("revoke monthly acme k");
      await run(`refund monthly acme ${(await monthly.entries("acme")).entries.at(-1).id}`);
      expect(await left()).toBe(usd(50));
      await run("override set monthly acme --limit 0");
      expect((await monthly.limit("acme")).success).toBe(false);
      await run("override remove monthly acme");
      await monthly.limit("acme", { tier: "pro" });
      await run("reset monthly acme");
      expect(await left()).toBe(usd(50));
      expect((await run("reset monthly nobody")).stdout).toContain("Nothing was counted");
      expect((await run("override set monthly --limit 1")).text).toContain("needs a server");
      await run("forget acme");
      expect(JSON.stringify(await store.dump())).not.toContain("acme");
    });

    test("with no flag, they find the project's store and its prefix", async () => {
      const monthly = store.connect({ prefix: "shop" }).namespace("monthly", config);
      await monthly.limit("ann", { cost: usd(1) });
      const client = (prefix) =>
        `new Lymit({ store: ${kind}Store(connect(process.env.${variable}), { ${prefix} }) })`;
      const files = {
        "src/lymit.ts": client('prefix: "shop"'),
        ".env": `${variable}="${store.url}"\r\n`,
      };
      const peek = (more) =>
        lymit(["peek", "monthly", "ann"], { cwd: project({ ...files, ...more }) });
      expect((await peek()).stdout).toContain("$19.00 of $20.00 left");
      expect((await peek({ "src/lymit.ts": client("prefix") })).text).toContain(
        "Give it with --prefix",
      );
    });

    test("lymit serve says that it does not have those counts", async () => {
      const env = { LYMIT_ADMIN_TOKEN: newAdminToken() };
      const server = await startServer(["serve", `--${kind}`, store.url, "--port", "0"], { env });
      await expect
        .poll(() => server.output.text)
        .toContain("run: lymit move")
        .finally(() => server.stop());
    });
  });
}
