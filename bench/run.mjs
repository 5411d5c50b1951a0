// Lymit beside its peers, as one Markdown table. Name rows or studies to run only those.

import { cpus, machine } from "node:os";
import { ROUNDS } from "./lib/race.mjs";
import { COMPARISON_COLUMNS, printHeader } from "./lib/report.mjs";

const ROWS = [
  "chat-route",
  "chat-apps",
  "reservations",
  "buckets",
  "memory",
  "redis",
  "postgres",
  "history",
  "server",
  "durable-object",
  "middleware",
  "apps",
  "metering",
  "footprint",
];
const STUDIES = [
  "floors",
  "algorithms",
  "budget",
  "styles",
  "plans",
  "calls",
  "stores",
  "tools",
  "ledger",
  "move",
  "faults",
  "failovers",
  "pooler",
  "soak",
  "chat-soak",
  "rows",
];

const chosen = process.argv.length > 2 ? process.argv.slice(2) : ROWS;
const unknown = chosen.find((name) => !ROWS.includes(name) && !STUDIES.includes(name));
if (unknown) {
  console.error(`There is no "${unknown}". Use: ${[...ROWS, ...STUDIES].join(", ")}`);
  process.exit(1);
}

console.log(
  `Node ${process.versions.node} on ${cpus().length} ${machine()} cores, ${ROUNDS} rounds\n`,
);
const rows = ROWS.filter((name) => chosen.includes(name));
if (rows.length > 0) printHeader(COMPARISON_COLUMNS);
for (const name of rows) await (await import(`./rows/${name}.mjs`)).run();
for (const name of STUDIES.filter((each) => chosen.includes(each))) {
  console.log();
  await (await import(`./studies/${name}.mjs`)).run();
}
