// Every client reserves, settles and charges through each kind of failover. First the app blocks its
// event loop, for up to 2.25 s at a time. Replicas catch up before all but a planned failover, so
// that any loss would be Lymit's.

import { failoverRun } from "../../test/support/failover-run.js";
import { FAILOVERS } from "../../test/support/failovers.js";
import { printHeader, printRow } from "../lib/report.mjs";

const OUTAGE = 60_000;

export async function run() {
  printHeader([
    "Deployment",
    "Clients",
    "Degraded while busy",
    "Slowest to resume",
    "Used",
    "Ledger error",
  ]);
  for (const [name, start] of Object.entries(FAILOVERS)) {
    if (!name.includes(process.env.BENCH_ONLY ?? "")) continue;
    const { rows, losesWrites } = await failoverRun(start, {
      seed: 2027,
      outage: OUTAGE,
      isBusy: true,
    });
    const total = (read) => rows.reduce((sum, row) => sum + read(row), 0);
    const degraded = total((row) => row.degradedWhileHealthy);
    const slowest = Math.max(...rows.map((row) => row.resumedAfter));
    const [used, error] = [total((row) => row.used), total((row) => Math.abs(row.ledgerError))];
    printRow([
      name,
      rows.length,
      degraded,
      `${(slowest / 1000).toFixed(1)} s`,
      used.toLocaleString("en"),
      error.toLocaleString("en"),
    ]);
    if (degraded > 0 || slowest > 5000 || (error > 0 && !losesWrites)) process.exitCode = 1;
  }
}
