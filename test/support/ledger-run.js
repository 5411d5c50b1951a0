import { fork } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { Lymit } from "@lymit/sdk";
import { stripeMeter } from "@lymit/sdk/stripe";
import { startMockModel } from "lymit-mock-model";
import { startFakeStripe } from "./fake-stripe.js";
import { eventually, seeded, stop } from "./processes.js";

const CONFIG = {
  algorithm: "fixedWindow",
  limit: 300,
  overage: 1e9,
  window: "10y",
  maxHold: "2s",
  history: "1d",
};
const TEAMS = ["red", "green", "blue"];
const SPENDS = ["charge", "lapse", "correction", "refund"];

const sum = (rows, field) => rows.reduce((total, row) => total + row[field], 0);

async function entriesOf(namespace, team) {
  const all = [];
  let cursor;
  do {
    const page = await namespace.entries(team, { limit: 1000, cursor });
    all.push(...page.entries.filter(({ kind }) => SPENDS.includes(kind)));
    cursor = page.cursor;
  } while (cursor);
  return all;
}

/** Runs `faults` while apps are killed in mid-stream, and consumers as they bill. Then compares the records. */
export async function ledgerRun(host, seed, faults) {
  const random = seeded(seed);
  const [model, fake] = await Promise.all([
    startMockModel({ scriptFor: () => ({ tokens: 40, pause: 5 }) }),
    startFakeStripe(),
  ]);
  const settings = {
    client: { apiKey: host.apiKey, baseUrl: host.urls[0] },
    name: `ledger${seed}`,
    config: CONFIG,
    teams: TEAMS,
  };
  const namespace = new Lymit({ ...settings.client, timeout: "10s", onError() {} }).namespace(
    settings.name,
    CONFIG,
  );
  for (const team of TEAMS) await namespace.grant(team, { amount: 200, key: "pack" });
  const report = {
    appsKilled: 0,
    consumersKilled: 0,
    entries: 0,
    lapses: 0,
    countError: 0,
    totalsError: 0,
    billed: 0,
    stripeError: 0,
  };
  let isRunning = true;

  /** Each is killed soon after it has shown that it is at work, or once the run is over. */
  async function keepKilling(role, counter, progress) {
    while (isRunning || report[counter] < 2) {
      const options = JSON.stringify({
        ...settings,
        role,
        modelUrl: model.baseURL,
        stripePort: fake.port,
      });
      const [child, before] = [
        fork(new URL("./ledger-app.js", import.meta.url), [options]),
        progress(),
      ];
      await eventually(() => progress() > before + 16 || !isRunning, 120_000);
      await sleep(600 * random());
      await stop(child);
      report[counter]++;
    }
  }
  const killing = Promise.all([
    keepKilling("app", "appsKilled", () => model.calls.length),
    keepKilling("consumer", "consumersKilled", () => fake.events.length),
  ]);
  try {
    const outcome = await faults().finally(() => {
      isRunning = false;
      return killing;
    });
    const left = (team) => namespace.limit(team, { cost: 0 });
    for (const team of TEAMS)
      await eventually(async () => left(team).then(({ held, degraded }) => !held && !degraded));
    await namespace.consume(
      "stripe",
      stripeMeter(fake.stripe, { eventName: "overage", customer: (id) => id }),
    );
    for (const team of TEAMS) {
      const entries = await entriesOf(namespace, team);
      const spent = CONFIG.limit + CONFIG.overage + 200 - (await left(team)).remaining;
      report.entries += entries.length;
      report.lapses += entries.filter(
        ({ kind, model, user }) => kind === "lapse" && model && user,
      ).length;
      report.countError += Math.abs(sum(entries, "amount") - spent);
      report.totalsError += Math.abs(sum(await namespace.usage(team), "amount") - spent);
      report.billed += fake.totalOf(team);
      report.stripeError += Math.abs(fake.totalOf(team) - Math.max(spent - CONFIG.limit - 200, 0));
    }
    return { ...outcome, ...report };
  } finally {
    await Promise.all([model.close(), fake.close()]);
  }
}
