import { Lymit } from "@lymit/sdk";
import { describe, expect, test } from "vitest";
import { mixedTraffic } from "../support/mixed-traffic.js";
import { eventually, seeded } from "../support/processes.js";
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
        "Settled at 60, 30 less charged. Now 40 of 100 left over the last 1h.",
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

    test("with mixed traffic and lost replies, every figure equals the app's own tally", async () => {
      const { project, admin, key } = await newTenant(host);
      const random = seeded(17);
      const lost = new Set();
      // The retry of a batch whose reply is lost goes to another process, where there is one.
      async function lossy(_url, init) {
        const { id } = JSON.parse(init.body);
        const response = await fetch(`${host.urls.at(lost.has(id) ? -1 : 0)}/v1/batch`, init);
        if (lost.has(id) || random() > 0.1) return response;
        lost.add(id);
        await response.text();
        throw new Error("Lost.");
      }
      const clients = [lossy, undefined].map(
        (own) =>
          new Lymit({ apiKey: key.apiKey, baseUrl: host.urls.at(-1), timeout: "10s", fetch: own }),
      );
      const tally = await mixedTraffic(clients, 7);
      expect([lost.size > 5, tally.api.refused > 200, tally.chats.refused > 3]).toEqual([
        true,
        true,
        true,
      ]);

      async function figuresOf(namespace) {
        const { activity, mostRefused } = await admin("namespaces/get", {
          namespace,
          reveal: true,
        });
        const sums = ["admitted", "refused", "shadowed", "cost"].map((name) => [
          name,
          sum(activity[name]),
        ]);
        const refusals = Object.fromEntries(
          mostRefused.map(({ identifier, amount }) => [identifier, amount]),
        );
        return [namespace, { ...Object.fromEntries(sums), refusals }];
      }
      await expect
        .poll(
          async () => Object.fromEntries(await Promise.all(Object.keys(tally).map(figuresOf))),
          { timeout: 10_000 },
        )
        .toEqual(tally);
      const metrics = await (await send(host, "/metrics", host.adminToken)).text();
      for (const [namespace, { refusals, ...expected }] of Object.entries(tally)) {
        const read = (name, label = "") =>
          Number(
            metrics
              .split(
                `lymit_${name}_total{project="${project}",mode="live",namespace="${namespace}"${label}} `,
              )[1]
              .split("\n")[0],
          );
        const verdicts = ["admitted", "refused", "shadowed"].map((each) => [
          each,
          read("decisions", `,verdict="${each}"`),
        ]);
        expect({
          ...Object.fromEntries(verdicts),
          cost: read("cost_charged") - read("cost_refunded"),
        }).toEqual(expected);
      }
    });

    test("a call that one of several limits refuses is one event, which names the rule", async () => {
      const { admin, lymit } = await newTenant(host);
      const limits = ["a", "b", "c"].map((name) => ({
        namespace: lymit.namespace(name, hourly(5)),
        identifier: "ivy",
      }));
      await admin("overrides/set", { namespace: "b", identifier: "ivy", numbers: { limit: 0 } });
      await eventually(async () => !(await limits[1].namespace.limit("ivy", { cost: 0 })).success);
      await lymit.limitAll(limits);
      await expect
        .poll(async () => (await admin("feed/read", {})).events, { timeout: 5000 })
        .toMatchObject([{ verdict: "refused", namespace: "b", rule: "identifier rule" }]);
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
