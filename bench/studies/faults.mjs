// Each call's cost is a distinct power of three, so the final count shows how often each was applied.
// Redis has `appendfsync always`. The first outage of the whole host lasts until a call is degraded.

import { faultRun } from "../../test/support/fault-run.js";
import { startNodeHost, startWorkersHost } from "../../test/support/hosts.js";
import { ledgerRun } from "../../test/support/ledger-run.js";
import { startPostgres } from "../../test/support/postgres.js";
import { printHeader, printRow } from "../lib/report.mjs";

const ROUNDS = Number(process.env.BENCH_ROUNDS ?? 15);
const COLUMNS = {
  acknowledged: "Acknowledged",
  degraded: "Degraded",
  droppedReplies: "Replies dropped",
  chargedTwice: "Charged twice",
  chargesLost: "Charges lost",
  ledgerError: "Settles off by",
  admittedPastLimit: "Limits passed",
  appsKilled: "Apps killed",
  consumersKilled: "Consumers killed",
  entries: "Entries",
  lapses: "Lapses",
  countError: "Entries off by",
  totalsError: "Totals off by",
  stripeError: "Stripe off by",
};

const ERRORS =
  "chargedTwice chargesLost ledgerError admittedPastLimit countError totalsError stripeError".split(
    " ",
  );

export async function run() {
  printHeader(["Host", "Kills", ...Object.values(COLUMNS)]);
  for (const [name, start] of [
    ["workerd", startWorkersHost],
    ["Node and Redis", startNodeHost],
    ["Node and Postgres", () => startNodeHost(startPostgres)],
  ]) {
    const host = await start();
    const report = await ledgerRun(host, 2027, () =>
      faultRun(host, { seed: 2027, rounds: ROUNDS }),
    ).finally(() => host.close());
    printRow([
      name,
      ROUNDS * Object.keys(host.faults).length,
      ...Object.keys(COLUMNS).map((field) => report[field].toLocaleString("en")),
    ]);
    if (ERRORS.some((field) => report[field] > 0)) process.exitCode = 1;
  }
}
