import { expect, test } from "vitest";
import { failoverRun } from "../support/failover-run.js";
import { FAILOVERS } from "../support/failovers.js";
import { describeWith } from "../support/programs";

for (const name of Object.keys(FAILOVERS))
  describeWith(name.startsWith("Postgres") ? "initdb" : "redis-server", name, () => {
    test("every client, and a server, resume in a busy app", async () => {
      const { rows, losesWrites } = await failoverRun(FAILOVERS[name], {
        seed: 1,
        outage: 2500,
        isBusy: true,
      });
      for (const {
        client,
        degradedWhileHealthy,
        degraded,
        resumedAfter,
        used,
        ledgerError,
      } of rows) {
        expect(degradedWhileHealthy, client).toBe(0);
        expect(resumedAfter, client).toBeLessThan(5000);
        if (losesWrites) {
          expect(ledgerError, client).toBeLessThanOrEqual(0);
          expect(ledgerError, client).toBeGreaterThan(-used / 2);
        } else expect([degraded > 0, ledgerError], client).toEqual([true, 0]);
      }
    });
  });
