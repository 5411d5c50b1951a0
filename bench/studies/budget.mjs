// A token budget under waves of concurrent streams, beside two ways to build one by hand.

import { join } from "node:path";
import { startBudgetApps, startProcess } from "../../test/frameworks/budget-apps.js";
import { budgetWorkload, startScriptedModel } from "../../test/support/budget-workload.js";
import { startRedis } from "../../test/support/redis.js";
import { printHeader, printRow } from "../lib/report.mjs";

const SEEDS = [1, 2, 3, 4, 5];

async function startPeerApps(method, redis, model) {
  const start = () =>
    startProcess(join(import.meta.dirname, "../servers/peer-budget.mjs"), method, {
      REDIS_URL: redis.url,
      MODEL_URL: model.baseURL,
    });
  const apps = [await start(), await start()];
  return {
    urls: apps.map(({ url }) => url),
    standing: async (user) => ({
      charged: Number(await redis.admin.get(`rlflx:${user}`)),
      busy: false,
    }),
    close: () => Promise.all(apps.map((app) => app.close())),
  };
}

export async function run() {
  const [redis, model] = await Promise.all([startRedis(), startScriptedModel()]);
  printHeader([
    "Limiter, worst of five seeds",
    "Overspend",
    "Ledger error",
    "Tokens left unusable",
  ]);
  for (const [name, start, which] of [
    ["Lymit on Hono", startBudgetApps, "hono"],
    ["Lymit on Express", startBudgetApps, "express"],
    ["Lymit on Next", startBudgetApps, "next"],
    ["rate-limiter-flexible: check, then charge", startPeerApps, "afterwards"],
    ["rate-limiter-flexible: hold and refund by hand", startPeerApps, "upfront"],
  ]) {
    const apps = await start(which, redis, model);
    const reports = [];
    for (const seed of SEEDS) reports.push(await budgetWorkload({ ...apps, model, seed }));
    await apps.close();
    const worst = (field) => Math.max(...reports.map((report) => report[field]));
    printRow([
      name,
      `${(100 * worst("overspend")).toFixed(0)}%`,
      `${(100 * worst("ledgerError")).toFixed(1)}%`,
      worst("unusable").toLocaleString("en"),
    ]);
  }
  await Promise.all([redis.close(), model.close()]);
}
