// Eight processes, near and far, charge one workspace on Postgres behind PgBouncer.

import { fork } from "node:child_process";
import { once } from "node:events";
import { postgresStore } from "@lymit/postgres";
import { startPgBouncer, startPostgres } from "../../test/support/postgres.js";
import { lossyProxy } from "../../test/support/proxy.js";
import { chatLimits } from "../lib/chat.mjs";
import { printHeader, printRow } from "../lib/report.mjs";

const ROUND_TRIPS = [2, 2, 2, 2, 5, 10, 20, 20];
const [RATE, SECONDS] = [100, 60];
/** What the model says that each answer used. */
const TOKENS = 120;

async function startApp(postgres, bouncer, roundTrip, seed) {
  const proxy = await lossyProxy(bouncer.port, undefined, roundTrip);
  const settings = {
    url: postgres.urlAt(proxy.port),
    rate: RATE / ROUND_TRIPS.length,
    seconds: SECONDS,
    seed,
  };
  const child = fork(new URL("../servers/pooled-app.mjs", import.meta.url), [
    JSON.stringify(settings),
  ]);
  await once(child, "message");
  return async () => {
    child.send("go");
    const [tally] = await once(child, "message");
    proxy.close();
    return { roundTrip, ...tally };
  };
}

function printTallies(name, tallies) {
  const total = (field) => tallies.reduce((sum, tally) => sum + tally[field], 0);
  const waits = tallies.flatMap((tally) => tally.waits).sort((a, b) => a - b);
  const waitAt = (share) => `${Math.round(waits[Math.floor(share * waits.length)])} ms`;
  const each = (field) => (total(field) / waits.length).toFixed(1);
  printRow([
    name,
    waits.length,
    total("degraded") + total("failed"),
    each("batches"),
    each("statements"),
    waitAt(0.5),
    waitAt(0.99),
  ]);
  if (total("degraded") + total("failed") > 0) process.exitCode = 1;
}

export async function run() {
  const postgres = await startPostgres();
  const bouncer = await startPgBouncer(postgres, { default_pool_size: 20 });
  const apps = [];
  for (const [seed, roundTrip] of ROUND_TRIPS.entries())
    apps.push(await startApp(postgres, bouncer, roundTrip, seed + 1));
  const tallies = await Promise.all(apps.map((go) => go()));

  printHeader([
    "Processes",
    "Requests",
    "Degraded",
    "Batches a request",
    "Round trips a request",
    "Median wait for the model",
    "p99",
  ]);
  for (const roundTrip of new Set(ROUND_TRIPS))
    printTallies(
      `${roundTrip} ms away`,
      tallies.filter((tally) => tally.roundTrip === roundTrip),
    );
  printTallies("All", tallies);

  const { namespace } = chatLimits(postgresStore(postgres.admin)).limits.at(-1);
  const { limit, remaining, held = 0 } = await namespace.limit("team0", { cost: 0 });
  const used = TOKENS * tallies.reduce((sum, { requests }) => sum + requests, 0);
  console.log(`\nUsed ${used}, counted ${limit - remaining}, left held ${held}`);
  if (used !== limit - remaining || held > 0) process.exitCode = 1;
  await bouncer.close();
  await postgres.close();
}
