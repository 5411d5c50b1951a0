import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { Lymit } from "@lymit/sdk";
import { afterAll, beforeAll, expect, test } from "vitest";
import { faultRun } from "../support/fault-run.js";
import { startNodeHost, startWorkersHost } from "../support/hosts.js";
import { ledgerRun } from "../support/ledger-run.js";
import { startPostgres } from "../support/postgres.js";
import { eventually } from "../support/processes.js";
import { describeWith } from "../support/programs";
import { lossyProxy } from "../support/proxy.js";

const budget = (capacity) => ({
  algorithm: "tokenBucket",
  capacity,
  refillRate: 1,
  interval: "366d",
});

for (const [program, name, start] of [
  [undefined, "on workerd", startWorkersHost],
  ["redis-server", "on Node and Redis", startNodeHost],
  ["initdb", "on Node and Postgres", () => startNodeHost(startPostgres)],
]) {
  describeWith(program, `under faults ${name}`, () => {
    let host;
    beforeAll(async () => {
      host = await start();
    });
    afterAll(() => host.close());
    const client = (options, index = 0) =>
      new Lymit({
        apiKey: host.apiKey,
        baseUrl: host.urls[index % host.urls.length],
        onError() {},
        ...options,
      });

    test("2,000 calls at once from several clients, on a budget of 137, admit 137", async () => {
      const clients = [0, 1, 2, 3].map((index) =>
        client({ timeout: "10s" }, index).namespace("race", budget(137)),
      );
      const results = await Promise.all(
        Array.from({ length: 2000 }, (_, index) => clients[index % 4].limit("one")),
      );
      expect(results.filter(({ success }) => success)).toHaveLength(137);
      expect(results.filter(({ degraded }) => degraded)).toEqual([]);
    });

    test("a reply lost on the wire charges once, even if the retry reaches another process", async () => {
      const ports = host.urls.map((url) => Number(new URL(url).port));
      const proxy = await lossyProxy(
        () => ports[proxy.dropped() % ports.length],
        () => proxy.dropped() === 0,
      );
      const result = await client({ baseUrl: proxy.url })
        .namespace("lost", budget(10))
        .limit("a", { cost: 3 });
      proxy.close();
      expect([result.remaining, result.degraded, proxy.dropped()]).toEqual([7, undefined, 1]);
    });

    test("a redirect is never followed, and is named even once the server has answered", async () => {
      let moved = false;
      const front = createServer(async (request, response) => {
        const target = host.urls[0] + request.url;
        if (moved) return response.writeHead(308, { location: target }).end();
        const { authorization } = request.headers;
        const init = { method: "POST", headers: { authorization }, body: await text(request) };
        response.end(await (await fetch(target, init)).text());
      }).listen(0, "127.0.0.1");
      await once(front, "listening");
      const errors = [];
      const ns = client({
        baseUrl: `http://127.0.0.1:${front.address().port}`,
        onError: (error) => errors.push(error.status),
      }).namespace("moved", budget(10));
      expect((await ns.limit("a")).remaining).toBe(9);
      moved = true;
      expect([(await ns.limit("a")).degraded, errors]).toEqual([true, [308]]);
      front.close();
      expect((await client().namespace("moved", budget(10)).limit("a")).remaining).toBe(8);
    });

    test("acknowledged charges and open reservations outlive kill -9", async () => {
      const ns = client().namespace("durable", budget(100));
      const reservation = await ns.reserve("a", { cost: 50 });
      let remaining = 50;
      for (const fault of Object.values(host.faults)) {
        remaining -= 5;
        expect(await ns.limit("a", { cost: 5 })).toMatchObject({ remaining });
        await fault();
        await eventually(async () => !(await ns.limit("a", { cost: 0 })).degraded);
      }
      expect((await reservation.settle(20)).remaining).toBe(remaining + 30);
    });

    test("one identifier's flood opens the limiter neither for itself nor for others", async () => {
      const flooding = client({ cacheRefusals: false }).namespace("flood", budget(10));
      const bystander = client({}, 1).namespace("flood", budget(10));
      const flood = Promise.all(Array.from({ length: 60_000 }, () => flooding.limit("flooder")));
      const others = [];
      for (let call = 0; call < 30; call++) others.push(await bystander.limit("bystander"));
      // An overloaded shard's calls are counted in the client, which is one more allowance at most.
      for (const results of [others, await flood]) {
        expect(
          results.filter(({ success, degraded }) => success && !degraded).length,
        ).toBeLessThanOrEqual(10);
        const admitted = results.filter(({ success }) => success).length;
        expect(admitted).toBeGreaterThanOrEqual(10);
        expect(admitted).toBeLessThanOrEqual(20);
      }
    });

    test("under load, dropped replies and kills, nothing is charged twice, lost or over-admitted", {
      timeout: 120_000,
    }, async () => {
      const report = await ledgerRun(host, 5, () => faultRun(host, { seed: 5, rounds: 2 }));
      expect(report).toMatchObject({
        chargedTwice: 0,
        chargesLost: 0,
        ledgerError: 0,
        settlesGivenUp: 0,
        admittedPastLimit: 0,
        countError: 0,
        totalsError: 0,
        stripeError: 0,
      });
      expect(host.postgres?.log() ?? "").not.toContain("deadlock detected");
      for (const figure of [
        "acknowledged",
        "degraded",
        "droppedReplies",
        "limitsReached",
        "lapses",
        "billed",
      ])
        expect(report[figure], figure).toBeGreaterThan(0);
    });
  });
}
