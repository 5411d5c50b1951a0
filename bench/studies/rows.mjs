import { setTimeout as sleep } from "node:timers/promises";
import { startDevServer } from "@lymit/devserver";
import { Lymit } from "@lymit/sdk";
import { bundleWorker } from "../../test/support/bundle.js";
import { seeded } from "../../test/support/processes.js";
import { printHeader, printRow } from "../lib/report.mjs";

const SECONDS = 20;
/** For the last checkpoint and the journal's clean-up. */
const SETTLE = 12_000;
/** The decisions of a day, at one in 10 s. */
const DAY = 8640;

async function measure(workerPath, { rate, batch, users, limit = 1e9, history, settles }) {
  const server = await startDevServer({ workerPath });
  const counts = async () => (await fetch(`${server.url}/counts`)).json();
  const ns = new Lymit({
    apiKey: server.apiKey,
    baseUrl: server.url,
    timeout: "2s",
    failMode: "closed",
    cacheRefusals: false,
  }).namespace("api", { algorithm: "slidingWindow", limit, window: "1h", history });
  const decide = async (id) =>
    settles ? (await ns.reserve(id, { cost: 9 })).settle(3) : ns.limit(id);
  const random = seeded(1);
  const [before, startedAt] = [await counts(), Date.now()];
  const batches = (rate * SECONDS) / batch;
  for (let sent = 1; sent <= batches; sent++) {
    await Promise.all(
      Array.from({ length: batch }, () => decide(`user${Math.floor(users * random())}`)),
    );
    const early = startedAt + (1000 * sent * batch) / rate - Date.now();
    if (early > 0) await sleep(early);
  }
  await sleep(SETTLE);
  const after = await counts();
  await server.close();
  return ["requests", "rows"].map((name) =>
    ((after[name] - before[name]) / (batches * batch)).toFixed(3),
  );
}

/** One decision in 10 s, for a day that is sped up. Half a day comes first, so that counts expire. */
async function measureSparse(workerPath) {
  const server = await startDevServer({ workerPath });
  const skip = async (ms) => (await fetch(`${server.url}/counts?skip=${ms}`)).json();
  const config = { algorithm: "slidingWindow", limit: 100, window: "1h" };
  const random = seeded(1);
  async function run(decisions) {
    for (let made = 0; made < decisions; made++) {
      await skip(10_000);
      const identifier = `user${Math.floor(10_000 * random())}`;
      const response = await fetch(`${server.url}/v1/limit`, {
        method: "POST",
        headers: { authorization: `Bearer ${server.apiKey}` },
        body: JSON.stringify({ namespace: "api", identifier, config }),
      });
      if (!(await response.json()).success) throw new Error("A call was not admitted.");
      // In real time, its report would go before the next decision.
      await server.admin("analytics/flush", {});
    }
    return skip(0);
  }
  const [before, after] = [await run(DAY / 2), await run(DAY)];
  await server.close();
  // Each flush has read the catalog, which real traffic would not have done again.
  after.requests -= DAY;
  return ["requests", "rows"].map((name) => ((after[name] - before[name]) / DAY).toFixed(3));
}

/** What a decision costs on Cloudflare, counted in workerd. */
export async function run() {
  const workerPath = await bundleWorker(new URL("../servers/counting-worker.js", import.meta.url));
  const cases = {
    "100 a second, one at a time, 10,000 users": { rate: 100, batch: 1, users: 10_000 },
    "1,000 a second, in tens, 10,000 users": { rate: 1000, batch: 10, users: 10_000 },
    "5,000 a second, in 250s, 10,000 users": { rate: 5000, batch: 250, users: 10_000 },
    "100 a second, one at a time, all refused": { rate: 100, batch: 1, users: 10_000, limit: 0 },
    "50 reservations a second, each settled": { rate: 50, batch: 1, users: 10_000, settles: true },
    "The same, with `history`": {
      rate: 50,
      batch: 1,
      users: 10_000,
      settles: true,
      history: "90d",
    },
  };
  const results = await Promise.all(Object.values(cases).map((each) => measure(workerPath, each)));
  printHeader(["Traffic", "Object requests a decision", "Rows written a decision"]);
  printRow(["One in 10 s, 10,000 users", ...(await measureSparse(workerPath))]);
  for (const [index, name] of Object.keys(cases).entries()) printRow([name, ...results[index]]);
}
