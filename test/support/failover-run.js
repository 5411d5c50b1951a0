import { setTimeout as sleep } from "node:timers/promises";
import { postgresStore } from "@lymit/postgres";
import { redisStore } from "@lymit/redis";
import { Lymit } from "@lymit/sdk";
import { adminClient, newAdminToken } from "@lymit/server/admin";
import pg from "pg";
import postgresJs from "postgres";
import { startServer } from "./cli.js";
import { eventually, seeded } from "./processes.js";
import { DRIVERS } from "./redis-clients.js";

const CEILING = 1e12;
const USERS = Array.from({ length: 12 }, (_, index) => `user${index}`);
const WORKERS = 3;

/** A client has recovered once it has gone this long, and this many turns, with no degraded answer. */
const CALM_FOR = 1500;
const CALM_TURNS = 30;

const POSTGRES_DRIVERS = {
  pg: (connectionString) => new pg.Pool({ connectionString }).on("error", () => {}),
  postgres: postgresJs,
};

async function connectAll({ port, kinds = [], postgresUrl, drivers = [] }) {
  const connections = drivers.map((name) => {
    const client = POSTGRES_DRIVERS[name](postgresUrl);
    return { name, options: { store: postgresStore(client) }, close: () => client.end() };
  });
  for (const [driver, open] of Object.entries(DRIVERS)) {
    for (const kind of kinds) {
      const { client, close } = await open[kind](port);
      connections.push({
        name: `${driver}, ${kind}`,
        options: { store: redisStore(client) },
        close,
      });
    }
  }
  const adminToken = newAdminToken();
  const server = await startServer(
    [
      "serve",
      ...(postgresUrl ? ["--postgres", postgresUrl] : ["--redis", `redis://127.0.0.1:${port}`]),
      "--port",
      "0",
    ],
    {
      env: { LYMIT_ADMIN_TOKEN: adminToken },
    },
  );
  const { apiKey } = await adminClient({ baseUrl: server.url, adminToken })("keys/create", {});
  const close = () => server.stop();
  return [...connections, { name: "lymit serve", options: { apiKey, baseUrl: server.url }, close }];
}

/** Reserves, settles and charges through one client, and keeps its own tally. */
function startLoad({ name, options }, index, seed) {
  const random = seeded(seed + index);
  const lymit = new Lymit({ ...options, onError() {} });
  const tokens = lymit.namespace(`tokens${index}`, {
    algorithm: "slidingLog",
    limit: CEILING,
    window: "1d",
  });
  const load = { name, used: 0, degraded: 0, lastDegradedAt: 0, calmTurns: 0 };
  let running = true;

  function note({ degraded }) {
    if (!degraded) return;
    Object.assign(load, { degraded: load.degraded + 1, lastDegradedAt: Date.now(), calmTurns: 0 });
  }

  async function work() {
    while (running) {
      const user = USERS[Math.floor(random() * USERS.length)];
      const [actual, fee] = [Math.floor(random() * 200), 1 + Math.floor(random() * 9)];
      const reservation = await tokens.reserve(user, { cost: 100 });
      note(reservation);
      await sleep(40 * random());
      for (const result of await Promise.all([
        reservation.settle(actual),
        tokens.charge(user, { cost: fee }),
      ]))
        note(result);
      load.used += actual + fee;
      load.calmTurns++;
    }
  }

  const working = Promise.all(Array.from({ length: WORKERS }, work));
  return Object.assign(load, {
    async stop() {
      running = false;
      await working;
      await lymit.flush();
    },
    async ledger() {
      const results = await Promise.all(USERS.map((user) => tokens.limit(user, { cost: 0 })));
      return results.reduce((sum, { remaining }) => sum + CEILING - remaining, 0);
    },
  });
}

/** Renders that keep the event loop busy, and then one that outlasts both attempts of a call. */
async function keepBusy() {
  const block = (ms) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
  for (const renders of [60, 1, 90]) {
    await sleep(5);
    block(25 * renders);
  }
  await sleep(200);
}

/** Every client, and a server, under load through one failover. Gives a row for each. */
export async function failoverRun(start, { seed, outage, isBusy }) {
  const deployment = await start();
  const connections = await connectAll(deployment);
  const loads = connections.map((connection, index) => startLoad(connection, index, seed));
  try {
    await sleep(700 + 600 * seeded(seed)());
    if (isBusy) await keepBusy();
    const whileHealthy = loads.map(({ degraded }) => degraded);
    await deployment.fail(outage);
    const healthyAt = Date.now();
    for (const load of loads) load.calmTurns = 0;
    const isCalm = (load) =>
      load.calmTurns >= CALM_TURNS &&
      Date.now() - Math.max(load.lastDegradedAt, healthyAt) > CALM_FOR;
    await eventually(() => loads.every(isCalm), 15_000).catch(() => {});
    const recovered = loads.map(isCalm);
    await Promise.all(loads.map((load) => load.stop()));
    const rows = loads.map(async (load, index) => ({
      client: load.name,
      degradedWhileHealthy: whileHealthy[index],
      degraded: load.degraded,
      resumedAfter: recovered[index] ? Math.max(load.lastDegradedAt - healthyAt, 0) : Infinity,
      used: load.used,
      ledgerError: (await load.ledger()) - load.used,
    }));
    return { rows: await Promise.all(rows), losesWrites: deployment.losesWrites };
  } finally {
    await Promise.all(loads.map((load) => load.stop()));
    await Promise.allSettled(connections.map(async ({ close }) => close()));
    await Promise.all(deployment.parts.map((part) => part.close()));
  }
}
