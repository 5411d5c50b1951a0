import { Lymit } from "@lymit/sdk";
import { startPostgres } from "../../test/support/postgres.js";
import { admitted, throughput } from "../lib/load.mjs";
import { FLEXIBLE_SETTINGS, ROOMY } from "../lib/policies.mjs";
import { alternate, contender } from "../lib/race.mjs";
import { compare } from "../lib/report.mjs";
import { flexibleOn, storeAt } from "../lib/stores.mjs";

export const contenders = {
  lymit(settings) {
    const store = storeAt(settings.url);
    const ns = new Lymit({ store, timeout: "10s" }).namespace("api", ROOMY.tokenBucket);
    return throughput((id) => ns.limit(id), admitted, settings);
  },
  async flexible(settings) {
    const limiter = await flexibleOn(settings.url)(FLEXIBLE_SETTINGS);
    const isReal = (result) => result.remainingPoints > 0;
    return throughput((id) => limiter.consume(id), isReal, settings);
  },
};

/** The sum of the rates of several processes that run at once. */
async function measure(settings, processes) {
  const teams = { lymit: [], flexible: [] };
  try {
    for (const [name, team] of Object.entries(teams)) {
      // One at a time, since the peer cannot make its table from two processes at once.
      while (team.length < processes) {
        team.push(contender(import.meta.url, name, settings));
        await team.at(-1).call();
      }
    }
    const together = (team) => async () =>
      (await Promise.all(team.map(({ call }) => call()))).reduce((sum, rate) => sum + rate);
    return await alternate({ lymit: together(teams.lymit), flexible: together(teams.flexible) });
  } finally {
    await Promise.all(Object.values(teams).flatMap((team) => team.map(({ stop }) => stop())));
  }
}

export async function run() {
  for (const [path, settings, processes, atLeast] of [
    ["256 in flight, 10,000 keys", { keys: 10_000, inFlight: 256 }, 1, 6],
    ["256 in flight, one hot key", { keys: 1, inFlight: 256 }, 1, 30],
    ["one hot key, four processes with 64 in flight", { keys: 1, inFlight: 64 }, 4, 10],
    ["one call at a time", { keys: 10_000, inFlight: 1 }, 1, 0.6],
  ]) {
    const postgres = await startPostgres({ fsync: "on" });
    const { lymit, flexible } = await measure(
      { url: postgres.url, ...settings },
      processes,
    ).finally(() => postgres.close());
    compare(`Postgres, ${path}`, "/s", lymit, ["flexible", flexible], { atLeast });
  }
}
