import { adminClient } from "@lymit/server/admin";
import { describe, expect, test } from "vitest";
import { eventually } from "../support/processes.js";
import { EVERYWHERE, hourly, newTenant } from "./tenant";

const monthly = {
  algorithm: "fixedWindow",
  limit: 5,
  window: "1mo",
  tiers: { pro: { limit: 20 } },
};
const bucket = {
  algorithm: "tokenBucket",
  capacity: 5,
  refillRate: 1,
  interval: "1d",
  tiers: { pro: { capacity: 20 } },
};
const soon = { timeout: 5000 };

export function customerCases(host) {
  describe("one customer", () => {
    test("shows their last tier and anchor, what they hold and owe, and why they were refused", async () => {
      const { admin, lymit } = await newTenant(host);
      const { plan, tokens, pool } = lymit.namespaces({
        namespaces: { plan: monthly, tokens: hourly(100), pool: hourly(1) },
      });
      const anchor = Date.now() - 3 * 86_400_000;
      const { reset } = await plan.limit("ivy", { cost: 10, tier: "Pro", anchor });
      await tokens.reserve("ivy", { cost: 40 });
      await tokens.charge("ivy", { cost: 90 });
      await tokens.limit("ivy");
      await pool.limit("acme");
      await lymit.limitAll([
        { namespace: plan, identifier: "ivy", tier: "pro", anchor },
        { namespace: pool, identifier: "acme" },
      ]);
      const find = () => admin("customers/get", { identifier: "ivy" });
      await expect.poll(find, soon).toMatchObject({
        namespaces: [
          { name: "plan", tier: "pro", limit: 20, remaining: 10, reset },
          { name: "pool", remaining: 1 },
          { name: "tokens", remaining: 0, held: 40, owed: 30 },
        ],
        refusals: [
          { namespace: "pool", count: 1, sharedWith: "acme" },
          { namespace: "tokens", why: expect.stringContaining("30 owed") },
        ],
      });
      await plan.limit("ivy", { cost: 1 });
      await expect.poll(async () => (await find()).namespaces[0].limit, soon).toBe(5);
    });

    test.each(["ivy@example.com", 'é*"[x]:\\ \ud800'])(
      "forgetting %j leaves nothing of them, and all of others",
      async (identifier) => {
        const { admin, lymit, clientOf, project } = await newTenant(host);
        const tester = clientOf((await admin("keys/create", { mode: "test" })).apiKey);
        const neighbour = `team:${identifier}`;
        for (const client of [lymit, tester]) {
          const plan = client.namespace("plan", monthly);
          for (const who of [identifier, `user:${identifier}`, neighbour]) {
            await plan.grant(who, { amount: 7, key: "pack" });
            await plan.reserve(who, { cost: 4, tier: "pro" });
            await plan.limit(who, { cost: 99, tier: "pro" });
          }
        }
        await eventually(
          async () => (await admin("namespaces/list", { mode: "test" })).namespaces.length,
        );
        await admin("overrides/set", { namespace: "plan", identifier, numbers: { limit: 9 } });
        await admin("overrides/set", { namespace: "unused", identifier, numbers: { limit: 9 } });
        expect(await admin("customers/forget", { identifier })).toEqual({
          wasKnown: true,
          rules: 2,
          grants: 4,
        });

        // A busy process may report late, and then erases that itself. A look-up waits for both.
        const ask = adminClient({ baseUrl: host.urls.at(-1), adminToken: host.adminToken });
        await ask("customers/get", { project, identifier: neighbour });

        for (const mode of ["live", "test"]) {
          const [gone, kept] = await Promise.all(
            [identifier, neighbour].map((who) => admin("customers/get", { identifier: who, mode })),
          );
          expect(gone).toMatchObject({
            namespaces: [{ limit: 5, remaining: 5, grants: [], overrides: [] }],
            refusals: [],
            aliases: [],
          });
          expect(kept).toMatchObject({
            namespaces: [{ limit: 20, remaining: 23, held: 4 }],
            refusals: [{ count: 1 }],
          });
          const { heaviest, mostRefused } = await admin("namespaces/get", {
            namespace: "plan",
            mode,
            reveal: true,
          });
          expect([...heaviest, ...mostRefused].map((each) => each.identifier)).toEqual([
            neighbour,
            neighbour,
          ]);
        }
        const { events } = await admin("feed/read", { reveal: true });
        expect(events.filter((event) => event.identifier === identifier)).toEqual([]);
        if (identifier.includes("@"))
          expect((await host.dump?.()) ?? "").not.toMatch(/(?<!team:)ivy@example/);
        await eventually(
          async () =>
            (await lymit.namespace("plan", monthly).limit(identifier, { cost: 0 })).limit === 5,
          EVERYWHERE,
        );
      },
    );
  });

  describe("changes", () => {
    test("a merge keeps what is not given, and a move leaves no copy", async () => {
      const { admin } = await newTenant(host);
      const rule = { namespace: "api", identifier: "ivy" };
      const expiresAt = Date.now() + 86_400_000;
      await admin("overrides/set", { ...rule, numbers: { limit: 500 }, expiresAt });
      await admin("overrides/set", { ...rule, numbers: { window: "2h" }, merge: true });
      const numbers = { limit: 500, window: "2h" };
      expect((await admin("overrides/list", {})).overrides).toMatchObject([{ numbers, expiresAt }]);
      await admin("overrides/set", {
        namespace: "api",
        tier: "Pro",
        numbers: {},
        merge: true,
        expiresAt: null,
        replaces: { identifier: "ivy" },
      });
      const { overrides } = await admin("overrides/list", {});
      expect(
        overrides.map(({ tier, identifier, ...rest }) => [
          tier,
          identifier,
          rest.numbers,
          rest.expiresAt,
        ]),
      ).toEqual([["pro", undefined, numbers, undefined]]);
      await admin("overrides/set", { ...rule, numbers });
      await expect(
        admin("overrides/set", { ...rule, numbers, replaces: { tier: "pro" } }),
      ).rejects.toThrow("has an override already");
    });

    test("input that would silently miss is questioned", async () => {
      const { admin, lymit } = await newTenant(host);
      await lymit.namespace("api", bucket).limit("ivy", { cost: 5 });
      await eventually(async () => (await admin("namespaces/list", {})).namespaces.length);
      for (const [target, numbers, doubts] of [
        [{ identifier: "ivy" }, { capacity: 5 }, []],
        [{ identifier: "ivy" }, { capacity: 3 }, [{ text: "This lowers their ceiling, from 5." }]],
        [{ tier: "PRO" }, { capacity: 3 }, []],
        [{ identifier: "ivy " }, { capacity: 5 }, [{ trimmed: "ivy" }]],
        [
          { identifier: "Ivy" },
          { capacity: 5 },
          [{ text: expect.stringContaining("letter case") }],
        ],
        [{ tier: "por" }, { capacity: 3 }, [{ text: expect.stringContaining("it has pro") }]],
        [{ identifier: "ivy" }, { interval: 60 }, [{ text: expect.stringContaining("write 60s") }]],
        [{ identifier: "ivy" }, { capacity: 50 }, [{ needsReset: "one" }]],
        [{}, { capacity: 0 }, [{ tiersLeftOut: ["pro"] }]],
      ]) {
        expect(
          await admin("overrides/check", { namespace: "api", ...target, numbers }),
        ).toMatchObject({ doubts });
      }
      expect((await admin("overrides/list", {})).total).toBe(0);
    });

    test("of many creates of one project at once, one succeeds", async () => {
      const create = (url) =>
        fetch(`${url}/admin/v1/projects/create`, {
          method: "POST",
          headers: { authorization: `Bearer ${host.adminToken}` },
          body: '{"id":"contested"}',
        });
      const responses = await Promise.all(
        [0, -1, 0, -1, 0, -1].map((place) => create(host.urls.at(place))),
      );
      expect(responses.map(({ status }) => status).sort()).toEqual([200, 400, 400, 400, 400, 400]);
      expect(
        (await host.admin("audit/list", { project: "contested" })).entries.filter(
          ({ project }) => project,
        ),
      ).toHaveLength(1);
    });
  });
}
