import { describe, expect, test } from "vitest";
import { newTenant, send } from "./tenant";

const config = { algorithm: "fixedWindow", limit: 100, overage: 50, window: "10y", history: "30d" };

export function ledgerCases(host) {
  async function setUp() {
    const tenant = await newTenant(host);
    await tenant.admin("namespaces/declare", { mode: "live", namespace: "money", config });
    const admin = (action, input) => tenant.admin(action, { namespace: "money", ...input });
    return { tenant, admin, ns: tenant.lymit.namespace("money", config) };
  }

  describe("the ledger", () => {
    test("a caller with no SDK can read it and refund, and sees no other project's", async () => {
      const [{ tenant }, other] = [await setUp(), await setUp()];
      const post = async (route, body, key = tenant.key) =>
        (
          await send(host, `/v1/${route}`, key.apiKey, { namespace: "money", config, ...body })
        ).json();
      await post("limit", { identifier: "a", cost: 120, user: "ann", tags: { feature: "search" } });
      const { entries } = await post("entries", { identifier: "a" });
      expect(entries).toMatchObject([{ amount: 120, overage: 20, user: "ann" }]);
      expect(await post("usage", { identifier: "a", by: ["tag:feature"] })).toEqual({
        usage: [{ "tag:feature": "search", amount: 120, calls: 1 }],
      });
      expect(await post("top", {})).toEqual({ top: [{ identifier: "a", amount: 120 }] });
      expect(await post("top", {}, other.tenant.key)).toEqual({ top: [] });
      expect(await post("refund", { identifier: "a", entry: entries[0].id })).toEqual({
        refunded: 120,
        repeated: false,
      });
      expect((await post("usage", { identifier: "a", by: "day" })).error.code).toBe("bad_request");
    });

    test("a block stops overage too, and a reset of everyone is on each one's record", async () => {
      const { admin, ns } = await setUp();
      for (const identifier of ["a", "b"]) await ns.limit(identifier, { cost: 120 });
      await admin("overrides/set", { identifier: "b", numbers: { limit: 0 } });
      expect(await admin("counters/peek", { identifier: "b" })).toMatchObject({ remaining: 0 });
      await admin("counters/reset", { all: true });
      const [{ kind, remaining }] = (await admin("ledger/entries", { identifier: "a" })).entries;
      expect([kind, remaining]).toEqual(["reset", 150]);
    });

    test("forgetting removes a person's entries and their name, and nothing of anyone else's", async () => {
      const { tenant, admin, ns } = await setUp();
      const person = "ann@example.com";
      await ns.limit(person, { cost: 1 });
      await ns.reserve(person, { cost: 1 });
      for (const [user, cost] of [
        [person, 10],
        ["bob", 20],
        [undefined, 30],
      ])
        await ns.limit("team", { cost, user });
      await ns.reserve("team", { cost: 5, user: person });
      await tenant.admin("customers/forget", { identifier: person });

      expect([(await ns.entries(person)).entries, await ns.usage(person)]).toEqual([[], []]);
      expect(await ns.top()).toEqual([{ identifier: "team", amount: 60 }]);
      expect(await ns.usage("team", { by: ["user"] })).toEqual([
        { user: null, amount: 40, calls: 2 },
        { user: "bob", amount: 20, calls: 1 },
      ]);
      const all = [];
      await ns.consume("audit", (entries) => all.push(...entries));
      expect(all.map(({ user }) => user)).toEqual([undefined, "bob", undefined]);
      expect((await admin("ledger/days", {})).days).toMatchObject([{ amount: 60 }]);
      if (host.postgres) expect(host.dump()).not.toContain(person);
    });
  });
}
