// How the ledger's reads and storage grow.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { postgresStore } from "@lymit/postgres";
import { redisStore } from "@lymit/redis";
import { Lymit, memoryStore } from "@lymit/sdk";
import { admit, record } from "@lymit/sdk/internal";
import { CLI } from "../../test/support/cli.js";
import { startNodeHost } from "../../test/support/hosts.js";
import { startPostgres } from "../../test/support/postgres.js";
import { startRedis } from "../../test/support/redis.js";
import { median } from "../lib/race.mjs";
import { figure, printHeader, printRow } from "../lib/report.mjs";

const DAY = 86_400_000;
const CUSTOMERS = 10_000;
const SIZES = (process.env.BENCH_ENTRIES ?? "1e6,1e7").split(",").map(Number);
const CONFIG = {
  algorithm: "fixedWindow",
  limit: 1e12,
  window: "1mo",
  unit: "usd",
  history: "90d",
};
const usage = {
  inputTokens: 1200,
  outputTokens: 340,
  totalTokens: 1540,
  cachedInputTokens: 0,
  provider: "openai",
};
const NOTE = {
  user: "user_2f9c1e7ab3",
  model: "gpt-4o-2024-08-06",
  usage,
  exact: true,
  responseId: "chatcmpl-0123456789abcdefghijklmnopqrs",
  cost: 6400,
  markup: 1.2,
};

const spend = (namespace, identifier) =>
  record({ kind: "charge", namespace, identifier, options: { cost: 7680 }, note: NOTE }).verdict;

/** Copies one real entry, spread over the customers and 30 days. Ten million real calls would take half an hour. */
async function fill({ admin }, from, to) {
  await admin.query(`WITH model AS MATERIALIZED (SELECT * FROM lymit.lymit_entries ORDER BY log, position LIMIT 1)
    INSERT INTO lymit.lymit_entries (at, expires_at, log, identifier, member, body)
    SELECT at - (1 + n / ${CUSTOMERS} % 30) * ${DAY}::bigint + n / ${CUSTOMERS}, expires_at, log, 'team' || n % ${CUSTOMERS}, member, body
    FROM model, generate_series(${from}, ${to - 1}) AS n;
    TRUNCATE lymit.lymit_totals, lymit.lymit_months;
    INSERT INTO lymit.lymit_totals SELECT 1, 7680 * count(*), count(*), 6400 * count(*), at / ${DAY}, log, identifier, min(member), '["gpt-4o",null]'
    FROM lymit.lymit_entries GROUP BY log, at / ${DAY}, identifier;
    INSERT INTO lymit.lymit_months SELECT sum(amount), date_trunc('month', date 'epoch' + day)::date - date 'epoch', log, identifier, array_fill(max(amount), ARRAY[31])
    FROM lymit.lymit_totals GROUP BY 2, log, identifier`);
  await admin.query("VACUUM ANALYZE");
}

async function timed(read) {
  const times = [];
  for (let turn = 0; turn < 21; turn++) {
    const startedAt = performance.now();
    if ((await read(`team${turn * 397}`)).length === 0) throw new Error("Nothing was read.");
    times.push(performance.now() - startedAt);
  }
  return `${figure(median(times))} ms`;
}

/** The most memory that the command has had, after a tenth of its lines and after all of them. */
async function csvMemory(host, lines) {
  const env = { ...process.env, LYMIT_BASE_URL: host.urls[0], LYMIT_ADMIN_TOKEN: host.adminToken };
  const child = spawn(process.execPath, [CLI, "usage", "monthly", "--csv"], {
    env,
    stdio: ["ignore", "pipe", "inherit"],
  });
  const [exited, peaks] = [once(child, "exit"), []];
  let seen = 0;
  for await (const chunk of child.stdout) {
    for (let at = chunk.indexOf(10); at >= 0; at = chunk.indexOf(10, at + 1)) seen++;
    if (seen < [0.1, 0.99][peaks.length] * lines || peaks.length === 2) continue;
    peaks.push(
      Math.round(
        /VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${child.pid}/status`, "utf8"))[1] / 1024,
      ),
    );
  }
  await exited;
  if (seen !== lines + 2) throw new Error(`The CSV has ${seen} lines.`);
  return `${peaks.join(" MB, then ")} MB`;
}

async function reads() {
  printHeader([
    "Entries on Postgres",
    "A page of `entries`",
    "A month of `usage`",
    "`top`, a month",
    "`top`, the last 30 days",
    "Memory for a CSV",
  ]);
  const host = await startNodeHost(() =>
    startPostgres({ fsync: "off", max_wal_size: "4GB", work_mem: "4MB" }),
  );
  try {
    const namespace = new Lymit({ apiKey: host.apiKey, baseUrl: host.urls[0] }).namespace(
      "monthly",
      CONFIG,
    );
    await spend(namespace, "team0");
    const from = Date.now() - 30 * DAY;
    const middle = new Date(from + 15 * DAY);
    const [start, end] = [0, 1].map((more) =>
      Date.UTC(middle.getUTCFullYear(), middle.getUTCMonth() + more),
    );
    for (const [index, size] of SIZES.entries()) {
      await fill(host.postgres, SIZES[index - 1] ?? 0, size);
      printRow([
        figure(size),
        await timed(async (team) => (await namespace.entries(team)).entries),
        await timed((team) => namespace.usage(team, { from, by: ["day", "model"] })),
        await timed(() => namespace.top({ from: start, to: end })),
        await timed(() => namespace.top({ from })),
        index === 0 ? await csvMemory(host, size) : "",
      ]);
    }
  } finally {
    await host.close();
  }
}

/** 80 days of 2,000 model calls by 20 customers, with 10 days of history. */
async function soak(name, storeOn, bytes) {
  let now = Date.UTC(2100, 0);
  const namespace = new Lymit({ store: storeOn(() => now), timeout: "20s" }).namespace("monthly", {
    ...CONFIG,
    history: "10d",
  });
  async function call(identifier) {
    const { reservations } = await admit([
      { kind: "reserve", namespace, identifier, options: { cost: 9000 }, note: NOTE },
    ]);
    await reservations[0].settle(7680, NOTE).verdict;
  }
  const sizes = [];
  for (let day = 1; day <= 80; day++) {
    for (let round = 0; round < 10; round++, now += DAY / 10)
      await Promise.all(
        Array.from({ length: 200 }, (_, index) => call(`team_8d1f04c2${index % 20}`)),
      );
    sizes[day] = await bytes();
  }
  printRow([
    name,
    Math.round((sizes[10] - sizes[2]) / 16_000),
    ...[10, 20, 40, 80].map((day) => `${(sizes[day] / 1e6).toFixed(1)} MB`),
  ]);
}

async function storage() {
  printHeader(["Store", "Bytes an entry", "Day 10", "Day 20", "Day 40", "Day 80"]);
  const redis = await startRedis();
  await soak(
    "Redis",
    (now) => redisStore(redis.admin, { now }),
    async () => {
      const sizes = await Promise.all(
        (await redis.admin.keys("*:@*")).map((key) =>
          redis.admin.memory("USAGE", key, "SAMPLES", 0),
        ),
      );
      return sizes.reduce((sum, size) => sum + size, 0);
    },
  ).finally(() => redis.close());
  const postgres = await startPostgres({ fsync: "off" });
  await soak(
    "Postgres",
    (now) => postgresStore(postgres.admin, { now }),
    async () => {
      // In place of autovacuum, which a day of real time would have brought round.
      await postgres.admin.query("VACUUM");
      const tables =
        "'lymit.lymit_entries', 'lymit.lymit_totals', 'lymit.lymit_months', 'lymit.lymit_drafts'";
      return Number(
        (
          await postgres.admin.query(
            `SELECT sum(pg_total_relation_size(name)) FROM unnest(ARRAY[${tables}]) AS name`,
          )
        ).rows[0].sum,
      );
    },
  ).finally(() => postgres.close());
  if (!globalThis.gc) return;
  await soak(
    "Memory, the whole heap",
    (now) => memoryStore({ now }),
    () => globalThis.gc() ?? process.memoryUsage().heapUsed,
  );
}

export async function run() {
  await storage();
  console.log();
  await reads();
}
