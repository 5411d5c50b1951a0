// Memory and storage of each host over 12 minutes. Memory is the resident size of its processes.
// SQLite never shrinks a file, so workerd's grow at first, until each write-ahead log has filled.

import { execFileSync } from "node:child_process";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Lymit } from "@lymit/sdk";
import { startNodeHost, startWorkersHost } from "../../test/support/hosts.js";
import { startPostgres } from "../../test/support/postgres.js";
import { startRedis } from "../../test/support/redis.js";
import { printHeader, printRow } from "../lib/report.mjs";

const MINUTES = 12;
const SAMPLE_EVERY = 2;
const PER_TICK = 100;
const TICK = 50;

const megabytes = (bytes) => `${(bytes / 1e6).toFixed(0)} MB`;

function residentBytes(pids) {
  const sizes = execFileSync("ps", ["-o", "rss=", "-p", pids.join()], { encoding: "utf8" })
    .trim()
    .split(/\s+/);
  return sizes.reduce((sum, kilobytes) => sum + 1024 * kilobytes, 0);
}

async function storedBytes({ redis, postgres, directory }) {
  if (postgres) {
    const { rows } = await postgres.admin.query(
      "SELECT sum(pg_total_relation_size(relid)) AS size FROM pg_stat_user_tables",
    );
    return Number(rows[0].size);
  }
  if (redis) return Number(/used_memory:(\d+)/.exec(await redis.admin.info("memory"))[1]);
  return readdirSync(directory, { recursive: true }).reduce(
    (sum, path) => sum + statSync(join(directory, path)).size,
    0,
  );
}

/** 2,000 never-seen identifiers a second, half of them reserved and settled. */
async function soak(host) {
  const clients = host.urls.map(
    (baseUrl) => new Lymit({ apiKey: host.apiKey, baseUrl, timeout: "3s" }),
  );
  const namespaces = clients.map((lymit) =>
    lymit.namespace("soak", { algorithm: "slidingWindow", limit: 10, window: "5s" }),
  );
  const samples = [];
  const startedAt = Date.now();
  let degraded = 0;
  for (let tick = 1; tick <= (MINUTES * 60_000) / TICK; tick++) {
    const ns = namespaces[tick % namespaces.length];
    const call = async (index) =>
      index % 2
        ? ns.limit(`${tick}-${index}`)
        : (await ns.reserve(`${tick}-${index}`, { cost: 5 })).settle(2);
    degraded += (
      await Promise.all(Array.from({ length: PER_TICK }, (_, index) => call(index)))
    ).filter((result) => result.degraded).length;
    await sleep(Math.max(startedAt + tick * TICK - Date.now(), 0));
    if ((tick * TICK) % (SAMPLE_EVERY * 60_000) === 0)
      samples.push([residentBytes(host.pids()), await storedBytes(host)]);
  }
  return { samples, degraded };
}

export async function run() {
  const hosts = {
    workerd: await startWorkersHost(),
    "Two Node processes and Redis": await startNodeHost(startRedis),
    "Two Node processes and Postgres": await startNodeHost(startPostgres),
  };
  const results = await Promise.all(
    Object.values(hosts).map((host) => soak(host).finally(() => host.close())),
  );
  printHeader([
    "Memory / storage after",
    ...Array.from({ length: MINUTES / SAMPLE_EVERY }, (_, at) => `${(at + 1) * SAMPLE_EVERY} min`),
    "Degraded",
  ]);
  for (const [index, name] of Object.keys(hosts).entries()) {
    printRow([
      name,
      ...results[index].samples.map((sample) => sample.map(megabytes).join(" / ")),
      results[index].degraded,
    ]);
  }
}
