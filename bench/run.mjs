// Lymit beside its peers, as one Markdown table. Name rows to run only those: pnpm bench redis

import { cpus, machine } from "node:os";
import { ROUNDS } from "./lib/race.mjs";
import { COMPARISON_COLUMNS, printHeader } from "./lib/report.mjs";

const ROWS = ["memory", "redis", "server"];

const chosen = process.argv.length > 2 ? process.argv.slice(2) : ROWS;
const unknown = chosen.find((name) => !ROWS.includes(name));
if (unknown) {
  console.error(`There is no row "${unknown}". Use: ${ROWS.join(", ")}`);
  process.exit(1);
}

console.log(
  `Node ${process.versions.node}, ${cpus().length} ${machine()} cores, medians of ${ROUNDS} alternating rounds\n`,
);
printHeader(COMPARISON_COLUMNS);
for (const name of chosen) await (await import(`./rows/${name}.mjs`)).run();
