// What the admin routes say of a customer is true, and forgetting one leaves nothing of theirs.

import { Lymit } from "@lymit/sdk";
import { afterAll, beforeAll, expect, test } from "vitest";
import { startNodeHost, startWorkersHost } from "../support/hosts.js";
import { describeWith } from "../support/programs";
import { newTenant } from "./tenant";

const plan = { algorithm: "fixedWindow", limit: 10, window: "10y", tiers: { pro: { limit: 100 } } };
const SOON = { timeout: 8000 };

for (const [program, name, start] of [
  [undefined, "on workerd", startWorkersHost],
  ["redis-server", "on Node", startNodeHost],
]) {
  describeWith(program, `a customer ${name}`, () => {
    let host;
    beforeAll(async () => {
      host = await start();
    });
    afterAll(() => host.close());

    async function setUp() {
      const tenant = await newTenant(host);
      const get = (identifier) => tenant.admin("customers/get", { identifier });
      const standing = async (identifier) => (await get(identifier)).namespaces[0];
      return { ...tenant, get, standing, ns: tenant.lymit.namespace("plan", plan) };
    }

    test("owes nothing after a downgrade", async () => {
      const { ns, standing } = await setUp();
      await ns.limit("ann", { cost: 70, tier: "pro" });
      await ns.limit("ann", { tier: "free" });
      await expect.poll(() => standing("ann"), SOON).toMatchObject({ limit: 10, remaining: 0 });
      expect((await standing("ann")).owed).toBeUndefined();
    });

    test("has their tier again when they come back as soon as they are forgotten", async () => {
      const { ns, admin, standing } = await setUp();
      await ns.limit("ann", { cost: 70, tier: "pro" });
      await admin("customers/forget", { identifier: "ann" });
      await expect
        .poll(
          async () =>
            (await ns.limit("ann", { cost: 1, tier: "pro" })) && (await standing("ann")).tier,
          { ...SOON, interval: 500 },
        )
        .toBe("pro");
    });

    test("is gone from the refusals of others, and all of their credit is counted first", async () => {
      const { lymit, ns, admin, get } = await setUp();
      const team = lymit.namespace("team", plan);
      await ns.grant("user:ann@example.com", { amount: 5, key: "k" });
      await team.limit("ann@example.com", { cost: 10 });
      await lymit.limitAll([
        { namespace: ns, identifier: "bob" },
        { namespace: team, identifier: "ann@example.com" },
      ]);
      await expect
        .poll(async () => (await get("bob")).refusals, SOON)
        .toMatchObject([{ sharedWith: "ann@example.com" }]);
      expect((await get("ann@example.com")).credits).toEqual([{ namespace: "plan", amount: 5 }]);
      await admin("customers/forget", { identifier: "ann@example.com" });
      expect((await get("bob")).refusals).toMatchObject([{ sharedWith: "" }]);
      expect(
        JSON.stringify((await host.dump?.()) ?? (await admin("feed/read", { reveal: true }))),
      ).not.toContain("ann@example");
    });

    test("has the real reason for a refusal that the app repeated from its cache", async () => {
      const { key, get } = await setUp();
      const lymit = new Lymit({ apiKey: key.apiKey, baseUrl: host.urls[0], timeout: "10s" });
      const ns = lymit.namespace("plan", plan);
      await ns.limit("ann", { cost: 10 });
      for (let call = 0; call < 4; call++) await ns.limit("ann");
      await lymit.flush();
      const refusals = async () => (await get("ann")).refusals;
      await expect
        .poll(async () => (await refusals()).reduce((sum, { count }) => sum + count, 0), SOON)
        .toBe(4);
      for (const { why } of await refusals()) expect(why).toContain("Needs 1, with 0 of 10");
    });

    test("another project's spent quota is named, until its plan is raised a little", async () => {
      const setQuota = (monthlyDecisions) =>
        host.admin("plans/set", { id: "tiny", features: [], monthlyDecisions });
      await setQuota(1);
      const { lymit, project, admin } = await newTenant(host, { plan: "tiny" });
      const ns = lymit.namespace("plan", plan);
      for (let call = 0; call < 8; call++) await ns.limit("ann").catch(() => {});
      await expect
        .poll(async () => (await host.admin("status/get", {})).othersOverQuota, SOON)
        .toEqual([project]);
      const { projects } = await host.admin("projects/list", {});
      await setQuota(projects.find(({ id }) => id === project).decisionsThisMonth + 1);
      expect((await admin("status/get", {})).spentQuota).toBeUndefined();
    });
  });
}
