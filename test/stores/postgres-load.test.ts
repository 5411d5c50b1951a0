// Postgres as it is really run: behind a pooler, far away, beside the app's own work, and restored.

import { execFileSync } from "node:child_process";
import { EventEmitter } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { postgresSql, postgresStore } from "@lymit/postgres";
import { Lymit } from "@lymit/sdk";
import pg from "pg";
import postgresJs from "postgres";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { findProgram } from "../support/find-program.js";
import { startPgBouncer, startPostgres } from "../support/postgres.js";
import { eventually } from "../support/processes.js";
import { describeWith } from "../support/programs";
import { lossyProxy } from "../support/proxy.js";

const daily = (limit) => ({ algorithm: "slidingLog", limit, window: "1d" });
const times = (count, run) => Promise.all(Array.from({ length: count }, (_, index) => run(index)));
const countOf = (results, field) => results.filter((result) => result[field]).length;

function pool(connectionString, options) {
  const made = new pg.Pool({ connectionString, ...options }).on("error", () => {});
  onTestFinished(() => made.end());
  return made;
}

function sql(url) {
  const made = postgresJs(url);
  onTestFinished(() => made.end({ timeout: 0 }));
  return made;
}

function clientOn(client, storeOptions, options) {
  const errors = [];
  const onError = ({ message }) => errors.push(message);
  return Object.assign(
    new Lymit({ store: postgresStore(client, storeOptions), onError, ...options }),
    { errors },
  );
}

describeWith("initdb", "Postgres", () => {
  let postgres;
  beforeAll(async () => {
    postgres = await startPostgres({ fsync: "off" });
    await postgres.admin.query(postgresSql());
  });
  afterAll(() => postgres.close());

  async function lock(statement) {
    const holder = await postgres.admin.connect();
    await holder.query(`BEGIN; ${statement}`);
    return () => holder.query("ROLLBACK").finally(() => holder.release());
  }

  describe.each([
    ["pg", pool],
    ["postgres", sql],
  ])("through %s", (driver, connect) => {
    describeWith("pgbouncer", "a pooler that is", () => {
      test.each([
        ["busy", { default_pool_size: 1 }],
        ["full", { max_client_conn: 1 }],
      ])("%s is load, and opens no limit", async (name, settings) => {
        const bouncer = await startPgBouncer(postgres, settings);
        const other = new pg.Client(bouncer.url).on("error", () => {});
        await other.connect();
        await other.query("BEGIN");
        const api = clientOn(connect(bouncer.url)).namespace("api", daily(5));
        const results = [];
        for (let wave = 0; wave < 3; wave++)
          results.push(...(await times(20, () => api.limit(driver + name))));
        await other.end();
        await eventually(async () => !(await api.limit("probe", { cost: 0 })).degraded);
        // No statement that was given up has been applied since.
        expect([
          countOf(results, "success"),
          (await api.limit(driver + name, { cost: 0 })).remaining,
        ]).toEqual([5, 5]);
        await bouncer.close();
      });
    });

    test("a row that stays locked fails its own calls alone, on three connections at most", async () => {
      const api = clientOn(
        connect(`${postgres.url}?application_name=${driver}`),
        {},
        { timeout: "2s" },
      ).namespace("api", daily(1000));
      await api.limit(driver);
      const unlock = await lock(
        `SELECT FROM lymit.lymit_state WHERE key = 'api:${driver}' FOR UPDATE`,
      );
      const [locked, others, connections] = [[], [], []];
      for (let turn = 0; turn < 40; turn++, await sleep(75)) {
        locked.push(api.limit(driver));
        others.push(api.limit(`other${turn}`));
        connections.push(
          (
            await postgres.admin.query("SELECT FROM pg_stat_activity WHERE application_name = $1", [
              driver,
            ])
          ).rowCount,
        );
      }
      const degraded = [
        countOf(await Promise.all(locked), "degraded"),
        countOf(await Promise.all(others), "degraded"),
      ];
      await unlock();
      expect([degraded, Math.max(...connections) <= 3]).toEqual([[40, 0], true]);
      await eventually(async () => !(await api.limit(driver, { cost: 0 })).degraded);
      expect((await api.limit(driver)).remaining).toBe(998);
    });

    test("a pool that the app keeps busy charges the calls that were admitted, and no others", async () => {
      const client = connect(postgres.url);
      const lymit = clientOn(client, {}, { timeout: 200 });
      const credits = lymit.namespace("credits", { algorithm: "balance", failMode: "closed" });
      await eventually(() => credits.grant(driver, { amount: 1000, key: "pack" }));
      const end = Date.now() + 2500;
      const app = times(30, async (index) => {
        const text = `SELECT pg_sleep(${index / 100})`;
        while (Date.now() < end) await (client.unsafe?.(text) ?? client.query(text));
      });
      const calls = [];
      while (Date.now() < end) calls.push(credits.limit(driver)) && (await sleep(40));
      const results = await Promise.all(calls);
      await app;
      await lymit.flush();
      const [{ remaining }] = await eventually(() => credits.grants(driver));
      expect([1000 - remaining, countOf(results, "degraded") > 0]).toEqual([
        countOf(results, "success"),
        true,
      ]);
    });
  });

  test.each([
    ["XX000", "(EMAXCONN) max client connections reached, limit: 200"],
    ["XX000", "Max client connections reached"],
    ["08P01", "query_wait_timeout"],
  ])("a pooler's %s, %s, is load", async (code, message) => {
    const connect = () =>
      Promise.reject(Object.assign(new Error(message), { code, severity: "FATAL" }));
    const refusing = Object.assign(new EventEmitter(), { totalCount: 0, options: {}, connect });
    const api = clientOn(refusing).namespace("api", daily(5));
    expect(countOf(await times(20, () => api.limit("a")), "success")).toBe(5);
  });

  test("a client of postgres tries again within 2 s, however long the outage has been", () => {
    const client = sql(postgres.url);
    postgresStore(client);
    expect([client.options.backoff(1) < 0.1, client.options.backoff(50)]).toEqual([true, 2]);
  });

  test("a process that is far away gets its turn at a count that near ones never leave alone", async () => {
    const proxy = await lossyProxy(postgres.port, undefined, 20);
    onTestFinished(proxy.close);
    const [far, ...near] = [
      postgres.urlAt(proxy.port),
      postgres.url,
      postgres.url,
      postgres.url,
    ].map((url) =>
      clientOn(pool(url)).namespace("team", {
        algorithm: "fixedWindow",
        limit: 1e9,
        window: "1y",
        start: "firstUse",
      }),
    );
    const results = [];
    let isBusy = true;
    const traffic = Promise.all(
      near.map(async (team) => {
        while (isBusy) results.push(await team.limit("acme"));
      }),
    );
    for (let call = 0; call < 20; call++) results.push(await far.limit("acme"));
    isBusy = false;
    await traffic;
    const { remaining } = await far.limit("acme", { cost: 0 });
    expect([countOf(results, "degraded"), 1e9 - remaining]).toEqual([0, results.length]);
  });

  test("tables that vanish are reported and not made afresh, so a restore keeps every grant", async () => {
    const lymit = clientOn(pool(postgres.url), { schema: "restored" });
    const credits = lymit.namespace("credits", { algorithm: "balance" });
    const api = lymit.namespace("api", daily(100));
    await times(20, (index) => credits.grant(`customer${index}`, { amount: 10, key: "pack" }));
    await api.limit("a");
    const input = postgres.dump("--schema=restored");
    await postgres.admin.query("DROP SCHEMA restored CASCADE");
    expect([(await api.limit("a")).degraded, lymit.errors]).toEqual([
      true,
      [expect.stringContaining("have gone")],
    ]);
    execFileSync(findProgram("psql"), [postgres.url, "-v", "ON_ERROR_STOP=1"], { input });
    const grants = await times(20, (index) => credits.grants(`customer${index}`));
    expect([grants.flat().length, (await api.limit("a")).remaining]).toEqual([20, 98]);
  });

  test("in the public schema, only the owner and the roles that it names can reach a row", async () => {
    await postgres.admin.query(`
      CREATE ROLE anon LOGIN; CREATE ROLE app LOGIN;
      ALTER DEFAULT PRIVILEGES IN SCHEMA public GRANT ALL ON TABLES TO anon, app;
      ALTER DEFAULT PRIVILEGES IN SCHEMA public GRANT ALL ON FUNCTIONS TO anon, app`);
    const as = (user) => pool(postgres.urlAt(postgres.port, user));
    const creditsOf = (user) =>
      clientOn(as(user), { schema: "public" }).namespace("credits", { algorithm: "balance" });
    await creditsOf("postgres").grant("a", { amount: 10, key: "pack" });
    for (const statement of [
      "SELECT FROM lymit_state",
      "DELETE FROM lymit_state",
      "DELETE FROM lymit_format",
    ])
      expect((await as("anon").query(statement)).rowCount).toBe(0);
    await expect(creditsOf("anon").grant("a", { amount: 10, key: "free" })).rejects.toThrow(
      "EXECUTE",
    );
    await postgres.admin.query("GRANT EXECUTE ON ALL FUNCTIONS IN SCHEMA public TO app");
    expect((await creditsOf("app").limit("a")).remaining).toBe(9);
  });
});
