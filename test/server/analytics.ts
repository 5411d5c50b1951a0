import { describe, expect, test } from "vitest";
import { eventually } from "../support/processes.js";
import { hourly, newTenant, send } from "./tenant";

const sum = (values) => values.reduce((a, b) => a + b, 0);

export function analyticsCases(host) {
  describe("analytics", () => {
    test("verdicts, cost, keys and top identifiers are recorded, and masked until revealed", async () => {
      const { project, admin, lymit } = await newTenant(host);
      const ns = lymit.namespace("api", hourly(100));
      const trial = lymit.namespace("trial", hourly(0, { shadow: true }));
      await trial.limit("light@example.com");
      await (await ns.reserve("heavy@example.com", { cost: 90 })).settle(60);
      for (const cost of [5, 500, 500]) await ns.limit("light@example.com", { cost });

      const detail = await eventually(async () => {
        const found = await admin("namespaces/get", { namespace: "api" });
        return sum(found.activity.refused) === 2 && found.activity.keys.includes(2) && found;
      });
      const { admitted, cost, latencyMs } = detail.activity;
      expect([sum(admitted), sum(cost), latencyMs.some((ms) => ms !== null)]).toEqual([
        2,
        65,
        true,
      ]);
      expect(detail.heaviest.map(({ amount }) => amount)).toEqual([60, 5]);
      const revealed = await admin("namespaces/get", {
        namespace: "api",
        range: "24h",
        reveal: true,
      });
      expect([revealed.heaviest[0].identifier, revealed.mostRefused]).toEqual([
        "heavy@example.com",
        [{ identifier: "light@example.com", amount: 2 }],
      ]);
      expect(
        (await admin("namespaces/list", {})).namespaces.map(({ name, activity }) => [
          name,
          sum(activity.shadowed),
        ]),
      ).toEqual([
        ["api", 0],
        ["trial", 1],
      ]);

      const feed = await admin("feed/read", {});
      expect(feed.events.map(({ verdict }) => verdict)).toEqual([
        "shadowed",
        "admitted",
        "recorded",
        "admitted",
        "refused",
        "refused",
      ]);
      expect(feed.events[2].why).toBe(
        "Settled at 60, 30 returned. Now 40 of 100 left over the last 1h.",
      );
      expect((await admin("feed/read", { after: feed.cursor })).events).toEqual([]);

      const metrics = await (await send(host, "/metrics", host.adminToken)).text();
      expect(metrics).toContain(
        `lymit_decisions_total{project="${project}",mode="live",namespace="api",verdict="refused"} 2\n`,
      );
      for (const line of metrics.trim().split("\n"))
        expect(line).toMatch(/^(# (HELP|TYPE) .+|lymit_\w+\{.+\} [\d.e-]+)$/);
      expect(JSON.stringify([detail, feed, metrics, host.log()])).not.toContain("@example.com");
    });

    test("under load the feed is a sample, and the counts stay whole", async () => {
      const { admin, lymit } = await newTenant(host);
      const ns = lymit.namespace("api", hourly(1));
      await Promise.all(Array.from({ length: 5000 }, (_, index) => ns.limit(`user${index}`)));
      const { events } = await eventually(async () => {
        const feed = await admin("feed/read", {});
        return feed.events.length + feed.unlisted.admitted === 5000 && feed;
      });
      expect(events.length).toBeLessThan(500);
      const { activity, heaviest } = await admin("namespaces/get", { namespace: "api" });
      expect([sum(activity.admitted), heaviest.length]).toEqual([5000, 10]);
    });
  });
}
