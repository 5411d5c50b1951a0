import { afterAll, beforeAll, expect, test } from "vitest";
import { budgetWorkload, RESERVATION, startScriptedModel } from "../support/budget-workload.js";
import { describeWith } from "../support/programs";
import { startRedis } from "../support/redis.js";
import { startBudgetApps } from "./budget-apps.js";

describeWith("redis-server", "a token budget under waves of streams", () => {
  let redis;
  let model;
  beforeAll(async () => {
    [redis, model] = await Promise.all([startRedis(), startScriptedModel()]);
  });
  afterAll(() => Promise.all([redis.close(), model.close()]));

  test.each(["hono", "express", "next"])(
    "holds on %s, and leaks no slot",
    { timeout: 180_000 },
    async (framework) => {
      const apps = await startBudgetApps(framework, redis, model);
      try {
        let stopped = 0;
        for (const seed of [1, 2, 3, 4, 5]) {
          const report = await budgetWorkload({ ...apps, model, seed });
          expect(report.overspend).toBe(0);
          expect(report.ledgerError).toBeLessThan(0.02);
          expect(report.unusable).toBeLessThan(RESERVATION);
          stopped += report.stopped;
        }
        expect(stopped).toBeGreaterThan(0);
      } finally {
        await apps.close();
      }
    },
  );
});
