// Tasks other than a decision, at the usual size and at ten times that. The rules are on workerd.

import { startDevServer } from "@lymit/devserver";
import { estimateRequest } from "@lymit/llm";
import { redisStore } from "@lymit/redis";
import { Lymit, memoryStore } from "@lymit/sdk";
import { launchBrowser } from "../../test/support/browser.js";
import { bundleWorker } from "../../test/support/bundle.js";
import { lymit, project } from "../../test/support/cli.js";
import { startRedis } from "../../test/support/redis.js";
import { ROOMY } from "../lib/policies.mjs";
import { alternate } from "../lib/race.mjs";
import { figure, printHeader, printRow } from "../lib/report.mjs";

const rows = new Map();

async function time(name, work, rounds = 11) {
  async function timed() {
    const startedAt = performance.now();
    await work();
    return performance.now() - startedAt;
  }
  rows.set(name, [...(rows.get(name) ?? []), (await alternate({ timed }, rounds)).timed]);
}

async function estimates() {
  const sentence =
    "The harbour was quiet, und die Fischer flickten ihre Netze. 港は静かだった。 if (a[i] > 0) return; ";
  const bodyOf = (bytes) =>
    JSON.stringify({
      messages: Array.from({ length: Math.ceil(bytes / 1000) }, () => ({
        role: "user",
        content: sentence.repeat(9),
      })),
    });
  for (const [name, bytes] of [
    ["1 KB", 1e3],
    ["1 MB", 1e6],
  ]) {
    for (const body of [bodyOf(bytes), bodyOf(10 * bytes)])
      await time(`\`estimateRequest\` on ${name}`, () => estimateRequest(body), 41);
  }
}

async function longLogs() {
  const redis = await startRedis();
  const clocked = new URL("../../test/support/clocked-worker.js", import.meta.url);
  const server = await startDevServer({ workerPath: await bundleWorker(clocked) });
  const onWorkerd = (now) => ({
    apiKey: server.apiKey,
    baseUrl: server.url,
    fetch: (url, init) =>
      fetch(url, { ...init, headers: { ...init.headers, "x-test-time": now() } }),
  });
  for (const [name, connect] of [
    ["memory", (now) => ({ store: memoryStore({ now }) })],
    ["Redis", (now) => ({ store: redisStore(redis.admin, { now }) })],
    ["workerd", onWorkerd],
  ]) {
    for (const entries of [1000, 10_000]) {
      // Far ahead, so that no alarm comes due.
      let now = Date.UTC(2100, 0);
      const ns = new Lymit(connect(() => now++)).namespace(`log${entries}`, {
        ...ROOMY.slidingLog,
        window: entries,
      });
      for (let call = 0; call < 10_000; call++) await ns.limit("a");
      await time(`A call on a sliding log of 1,000 entries, ${name}`, () => ns.limit("a"), 501);
    }
  }
  await Promise.all([redis.close(), server.close()]);
}

async function rules() {
  const [server, browser] = await Promise.all([startDevServer(), launchBrowser()]);
  const ns = new Lymit({ apiKey: server.apiKey, baseUrl: server.url }).namespace(
    "api",
    ROOMY.fixedWindow,
  );
  const page = await browser.newPage();
  await ns.limit("a");
  let count = 0;
  const setRule = (index) =>
    server.admin("overrides/set", {
      namespace: "api",
      identifier: `user_${index}`,
      numbers: { limit: 1e6 },
    });
  const user = { namespace: "api", identifier: "user_7" };
  const calls = {
    "overrides/list": { namespace: "api", count: 20 },
    "namespaces/list": {},
    "namespaces/get": { namespace: "api" },
    "counters/peek": user,
    "customers/get": { identifier: "user_7" },
    "counters/reset": user,
    "audit/list": {},
  };
  for (const total of [10_000, 100_000]) {
    while (count < total) await Promise.all(Array.from({ length: 50 }, () => setRule(count++)));
    await time("A decision, with 10,000 rules", () => ns.limit("user_7"), 301);
    await time("`overrides/set`, with 10,000 rules", () => setRule(7), 51);
    for (const [action, input] of Object.entries(calls))
      await time(`\`${action}\`, with 10,000 rules`, () => server.admin(action, input));
    await time(
      "Opening the namespace page, with 10,000 rules",
      async () => {
        await page.goto("about:blank");
        await page.goto(server.dashboardUrl);
        await page.getByRole("link", { name: "api" }).click();
        await page.getByRole("button", { name: "Next" }).waitFor();
      },
      5,
    );
  }
  await Promise.all([server.close(), browser.close()]);
}

async function simulations() {
  for (const count of [100_000, 1_000_000]) {
    const lines = Array.from(
      { length: count },
      (_, row) =>
        `${new Date(1.9e12 + 37 * row).toISOString()},user_${(row * row) % 49_999},${1 + (row % 900)}`,
    );
    const config =
      'export default { namespaces: { api: { algorithm: "tokenBucket", capacity: 2000, refillRate: 500, interval: "1h" } } };';
    const cwd = project({
      "lymit.config.mjs": config,
      "log.csv": `time,identifier,cost\n${lines.join("\n")}\n`,
    });
    await time(
      "`lymit simulate` on 100,000 rows",
      async () => {
        const { code, text } = await lymit(["simulate", "api", "log.csv"], { cwd });
        if (code !== 0) throw new Error(text);
      },
      3,
    );
  }
}

export async function run() {
  for (const study of [estimates, longLogs, rules, simulations]) await study();
  printHeader(["Task", "Usual size", "Tenfold"]);
  for (const [name, times] of rows) printRow([name, ...times.map((ms) => `${figure(ms)} ms`)]);
}
