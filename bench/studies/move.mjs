// `lymit move` from Redis to Postgres, with a kill on the way.

import { once } from "node:events";
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { CLI, launch } from "../../test/support/cli.js";
import { startDirect } from "../../test/support/direct.js";
import { figure, printHeader, printRow } from "../lib/report.mjs";

const IDENTIFIERS = Number(process.env.BENCH_IDENTIFIERS ?? 1e6);
const CONFIG = { algorithm: "balance", unit: "usd", history: "90d" };
const TOGETHER = 1000;

async function forEachIdentifier(work) {
  for (let start = 0; start < IDENTIFIERS; start += TOGETHER) {
    const length = Math.min(TOGETHER, IDENTIFIERS - start);
    await Promise.all(
      Array.from({ length }, (_, index) => work(`user_${start + index}`, start + index)),
    );
  }
}

/** Runs it to its end, or until `shouldKill`, and samples its memory. */
async function move(from, to, shouldKill) {
  const args = [CLI, "move", "--from", from.url, "--to", to.url, "--json"];
  const [{ child, output, stop }, began, megabytes] = [
    launch(process.execPath, args),
    Date.now(),
    [],
  ];
  let isOver = false;
  const closed = once(child, "close").then(() => {
    isOver = true;
  });
  while (child.exitCode === null && !isOver) {
    const kilobytes = /VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${child.pid}/status`, "utf8"))?.[1];
    if (kilobytes) megabytes.push(kilobytes / 1024);
    if (await shouldKill?.()) await stop();
    await sleep(250);
  }
  await closed;
  if (child.exitCode) throw new Error(output.text);
  const quarter = Math.ceil(megabytes.length / 4);
  const peaks = [0, 1, 2, 3].map((part) =>
    Math.round(Math.max(...megabytes.slice(part * quarter, (part + 1) * quarter))),
  );
  return { seconds: (Date.now() - began) / 1000, peaks };
}

export async function run() {
  const [from, to] = [await startDirect("redis"), await startDirect("postgres")];
  try {
    const [source, target] = [from, to].map((store) => store.connect().namespace("credit", CONFIG));
    const granted = (index) => ({ amount: 1000 + index, key: `pack_${index}` });
    await forEachIdentifier(async (identifier, index) => {
      await source.grant(identifier, granted(index));
      await source.limit(identifier, { cost: 1 + (index % 997) });
    });
    const count = async (sql) => Number((await to.driver.query(sql)).rows[0].count);
    const hasBegun = () =>
      count(`SELECT count(*) FROM (SELECT FROM lymit.lymit_entries LIMIT 1) AS first`).catch(
        () => 0,
      );
    const runs = {
      "Killed among the entries": await move(from, to, hasBegun),
      "Run again": await move(from, to),
    };

    const entries = await count("SELECT count(*) FROM lymit.lymit_entries");
    let [wrongBalances, lostKeys] = [0, 0];
    await forEachIdentifier(async (identifier, index) => {
      const { repeated, credits } = await target.grant(identifier, granted(index));
      if (credits !== 999 + index - (index % 997)) wrongBalances++;
      if (!repeated) lostKeys++;
    });
    printHeader(["Run", "Seconds", "Peak MB in each quarter"]);
    for (const [name, { seconds, peaks }] of Object.entries(runs))
      printRow([name, figure(seconds), peaks.join(", ")]);
    console.log(
      `\n${IDENTIFIERS} identifiers, ${entries} entries, ${wrongBalances} wrong balances, ${lostKeys} lost keys`,
    );
  } finally {
    await Promise.all([from.close(), to.close()]);
  }
}
