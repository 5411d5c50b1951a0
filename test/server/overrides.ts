import { describe, expect, test } from "vitest";
import { eventually } from "../support/processes.js";
import { EVERYWHERE, hourly, newTenant } from "./tenant";

export function overrideCases(host) {
  async function setUp(config, name = "api") {
    const tenant = await newTenant(host);
    const ns = tenant.lymit.namespace(name, config);
    await ns.limit("warm-up");
    await eventually(async () => (await tenant.admin("namespaces/list", {})).namespaces.length > 0);
    const admin = (action, input) => tenant.admin(action, { namespace: name, ...input });
    const reaches = (limit, identifier, options) =>
      eventually(
        async () => (await ns.limit(identifier, { cost: 0, ...options })).limit === limit,
        EVERYWHERE,
      );
    return { ...tenant, ns, admin, reaches, audit: () => tenant.admin("audit/list", {}) };
  }

  describe("overrides", () => {
    test("each layer wins over those before it, within 2 s", async () => {
      const { admin, reaches } = await setUp(hourly(1, { tiers: { pro: { limit: 3 } } }));
      const pro = { tier: "pro" };
      await admin("overrides/set", { numbers: { limit: 20 } });
      await reaches(20, "a");
      await reaches(3, "a", pro);
      await admin("overrides/set", { tier: "pro", numbers: { limit: 4 } });
      await reaches(4, "a", pro);
      await reaches(5, "a", { ...pro, override: { limit: 5 } });
      await admin("overrides/set", { identifier: "a", numbers: { limit: 6 } });
      await reaches(6, "a", { ...pro, override: { limit: 5 } });
      await reaches(4, "b", pro);
      expect((await admin("counters/peek", { identifier: "a", ...pro })).numbers).toEqual([
        { field: "limit", declared: 3, value: 6, layer: "identifier rule" },
        { field: "window", declared: 3_600_000, value: 3_600_000, layer: "config" },
      ]);
      await admin("overrides/remove", { identifier: "a" });
      await reaches(4, "a", pro);
    });

    test("a rule may be for any identifier, and ends when it expires", async () => {
      const { admin, reaches } = await setUp(hourly(1));
      const identifier = "a/b \ud800 {x}";
      await admin("overrides/set", {
        identifier,
        numbers: { limit: 0 },
        expiresAt: Date.now() + 2200,
      });
      await reaches(0, identifier);
      await eventually(() => reaches(1, identifier), 3000);
      expect((await admin("overrides/list", {})).total).toBe(0);
    });

    test.each([
      [{ numbers: { capacity: 5 } }, 'unknown field "capacity"'],
      [{ numbers: { window: "1M" } }, "ambiguous"],
      [{ numbers: {} }, "changes nothing"],
      [{ numbers: { limit: 1 }, expiresAt: 5 }, "a future time"],
      [{ numbers: { limit: 1 }, tier: "pro", identifier: "a" }, "not both"],
      [{ numbers: { limit: 1, capacity: 1 }, namespace: "unused" }, "one algorithm"],
    ])("%j is refused", async (input, message) => {
      const { admin } = await setUp(hourly(1));
      await expect(admin("overrides/set", input)).rejects.toMatchObject({
        code: "bad_request",
        message: expect.stringContaining(message),
      });
    });

    test("a raised capacity does not top up, and a reset does, at once", async () => {
      const { ns, admin, reaches, audit } = await setUp({
        algorithm: "tokenBucket",
        capacity: 10,
        refillRate: 1,
        interval: "1d",
      });
      await ns.limit("vip@example.com", { cost: 8 });
      await admin("overrides/set", { identifier: "vip@example.com", numbers: { capacity: 500 } });
      await reaches(500, "vip@example.com");
      expect((await ns.limit("vip@example.com")).remaining).toBe(1);
      await admin("counters/reset", { identifier: "vip@example.com" });
      expect((await ns.limit("vip@example.com")).remaining).toBe(499);

      const { entries } = await audit();
      expect(entries.filter(({ project }) => project).map(({ action }) => action)).toEqual([
        "reset",
        "override set",
        "key created",
        "project created",
      ]);
      expect(JSON.stringify(entries)).not.toContain("vip@");
    });

    test("resetting a namespace frees everyone in it, and nobody in another", async () => {
      const { ns, lymit, admin } = await setUp(hourly(5), "a.b");
      const others = ["a.b2", "a-b", "b"].map((name) => lymit.namespace(name, hourly(5)));
      const identifiers = Array.from({ length: 50 }, (_, index) => `x:a.b:${index}`);
      const spendAll = async (namespace) =>
        new Set(
          (await Promise.all(identifiers.map((id) => namespace.limit(id)))).map(
            ({ remaining }) => remaining,
          ),
        );
      for (const namespace of [ns, ...others]) await spendAll(namespace);
      const reservation = await ns.reserve("holder", { cost: 2 });
      await admin("counters/reset", { all: true });
      expect(await Promise.all([ns, ...others].map(spendAll))).toEqual([
        new Set([4]),
        new Set([3]),
        new Set([3]),
        new Set([3]),
      ]);
      expect((await reservation.settle(3)).remaining).toBe(4);
    });
  });
}
