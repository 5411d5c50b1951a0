import { join } from "node:path";
import { postgresSql, postgresStore } from "@lymit/postgres";
import { Lymit } from "@lymit/sdk";
import { storeConformance } from "@lymit/sdk/conformance";
import pg from "pg";
import postgresJs from "postgres";
import { afterAll, afterEach, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { differential } from "../../packages/sdk/test/differential";
import { lymit as cli, run } from "../support/cli.js";
import { startPgBouncer, startPostgres } from "../support/postgres.js";
import { seeded } from "../support/processes.js";
import { describeWith } from "../support/programs";
import { lossyProxy } from "../support/proxy.js";

const daily = (limit) => ({ algorithm: "slidingLog", limit, window: "1d" });
const pool = (connectionString, options) => new pg.Pool({ connectionString, ...options });

describeWith("initdb", "the Postgres store", () => {
  let postgres;
  beforeAll(async () => {
    postgres = await startPostgres({ fsync: "off" });
  });
  afterEach(() => vi.useRealTimers());
  afterAll(() => postgres.close());

  function declare(config, storeOptions, client = postgres.admin) {
    const onError = vi.fn();
    const lymit = new Lymit({ store: postgresStore(client, storeOptions), onError });
    return Object.assign(lymit.namespace("api", config), {
      errors: () => onError.mock.calls.map(([{ message }]) => message),
    });
  }

  function closing(client) {
    onTestFinished(() => client.end());
    return client;
  }

  const DRIVERS = { pg: pool, postgres: postgresJs };
  for (const [driver, connect] of Object.entries(DRIVERS)) {
    for (const isPooled of [false, true]) {
      describeWith(
        isPooled ? "pgbouncer" : undefined,
        `${driver}, ${isPooled ? "behind PgBouncer" : "with a pool of one"}`,
        () => {
          let [bouncer, client] = [];
          beforeAll(async () => {
            bouncer = isPooled && (await startPgBouncer(postgres));
            client = isPooled ? connect(bouncer.url) : connect(postgres.url, { max: 1 });
          });
          afterAll(() => client.end().then(bouncer.close));
          const schema = `${driver}-${isPooled}`;
          // Two stores take turns, so that what each remembers is often out of date.
          function connectTwo(now) {
            const stores = [0, 1].map(() => postgresStore(client, { schema, now }));
            return { store: { batchSize: 128, send: (batch) => stores.reverse()[0].send(batch) } };
          }
          storeConformance({ test, connect: connectTwo });

          test("it prepares its statement only with no pooler, and outlives a DISCARD", async () => {
            const ask = async (text) =>
              driver === "pg" ? (await client.query(text)).rows : client.unsafe(text);
            const api = declare(daily(9), { schema, prefix: "prepared" }, client);
            for (let turn = 0; turn < 3; turn++) await api.limit("a");
            const prepared = await ask(
              "SELECT FROM pg_prepared_statements WHERE statement LIKE '%lymit_commit(%'",
            );
            expect(prepared.length > 0).toBe(!isPooled);
            await ask("DISCARD ALL");
            expect([(await api.limit("a")).remaining, api.errors()]).toEqual([5, []]);
          });
        },
      );
    }
  }

  test("an idle connection that Postgres ends does not end the process", async () => {
    const client = closing(pool(postgres.url, { application_name: "idle" }));
    const api = declare(daily(9), { prefix: "idle" }, client);
    await api.limit("a");
    await postgres.admin.query(
      "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE application_name = 'idle'",
    );
    await expect.poll(() => client.totalCount).toBe(0);
    expect(await api.limit("a")).toMatchObject({ remaining: 7 });
  });

  describe("equals the BigInt model", () => {
    let [time, store] = [];
    differential(15, () => async (calls, now) => {
      time = now;
      store ??= postgresStore(postgres.admin, { schema: "model", now: () => time });
      const batch = { id: crypto.randomUUID(), sentAt: now, timeout: 10_000, calls };
      return (await store.send(batch)).calls.map(({ verdicts }) => verdicts);
    });
  });

  test("four processes start at once, lose replies and overlap in any order, and the ledger is exact", async () => {
    const random = seeded(16);
    const proxy = await lossyProxy(
      postgres.port,
      (chunk) => chunk.includes("true]") && random() < 0.15,
    );
    const racers = await Promise.all(
      [1, 2, 3, 4].map((seed) =>
        run(process.execPath, [
          join(import.meta.dirname, "postgres-racer.js"),
          postgres.urlAt(proxy.port),
          String(seed),
        ]),
      ),
    );
    proxy.close();
    expect(racers.map(({ text }) => text)).toEqual(racers.map(({ stdout }) => stdout));
    const total = (read) => racers.reduce((sum, racer) => sum + read(racer.json()), 0);
    const lymit = new Lymit({ store: postgresStore(postgres.admin, { schema: "race" }) });
    const tokens = lymit.namespace("tokens", {
      algorithm: "fixedWindow",
      limit: 1e9,
      window: "1y",
      start: "firstUse",
    });
    for (let team = 0; team < 8; team++) {
      const { remaining, held } = await tokens.limit(`team${team}`, { cost: 0 });
      expect([1e9 - remaining, held]).toEqual([total(({ settled }) => settled[team]), undefined]);
    }
    expect([total(({ admitted }) => admitted), proxy.dropped() > 10]).toEqual([10, true]);
    expect(postgres.log()).not.toMatch(/deadlock detected|duplicate key|already exists/);
  });

  test.each([-3_600_000, 3_600_000])(
    "an app whose clock is %i ms off decides on the database's",
    async (skew) => {
      const now = Date.now();
      vi.useFakeTimers({ now: now + skew, toFake: ["Date"] });
      const { reset, remaining } = await declare(daily(10)).limit(`skew${skew}`);
      expect([remaining, Math.abs(reset - 86_400_000 - now) < 5000]).toEqual([9, true]);
    },
  );

  test("what has expired is swept, and a grant is not", async () => {
    let now = Date.UTC(2100, 0);
    const ns = declare(
      { algorithm: "fixedWindow", limit: 9, window: "1s", maxHold: "1s" },
      { schema: "swept", now: () => now },
    );
    await ns.grant("customer", { amount: 5, key: "k" });
    for (let wave = 0; wave < 30; wave++, now += 320_000)
      await Promise.all(
        Array.from({ length: 500 }, async (_, index) =>
          (await ns.reserve(`${wave}.${index}`)).settle(1),
        ),
      );
    const { rows } = await postgres.admin.query("SELECT count(*)::integer FROM swept.lymit_state");
    expect([rows[0].count < 3000, (await ns.limit("customer")).credits, ns.errors()]).toEqual([
      true,
      5,
      [],
    ]);
  });

  test("counts that outlive their first expiry are kept, hold up no sweep, and go in the end", async () => {
    let now = Date.UTC(2100, 0);
    const ns = declare(
      { algorithm: "tokenBucket", capacity: 1000, refillRate: 1, interval: "1m" },
      { schema: "extended", now: () => now },
    );
    // In small steps, so that no one sweep can reach past all the rows that must be kept.
    async function wave(name, size, cost) {
      const results = [];
      while (results.length < size) {
        const step = Array.from({ length: 100 }, (_, index) => name + (results.length + index));
        results.push(...(await Promise.all(step.map((id) => ns.limit(id, { cost })))));
      }
      return results;
    }
    async function rowsOf(name) {
      const text = "SELECT FROM extended.lymit_state WHERE key LIKE $1";
      return (await postgres.admin.query(text, [`%:${name}%`])).rowCount;
    }
    await wave("long", 1500, 1);
    await wave("long", 1500, 99);
    await wave("short", 200, 2);

    now += 10 * 60_000;
    await wave("later", 2000, 1);
    expect([await rowsOf("long"), await rowsOf("short")]).toEqual([1500, 0]);
    const left = (await wave("long", 1500, 0)).map(({ remaining }) => remaining);
    expect(new Set(left)).toEqual(new Set([910]));

    now += 100 * 60_000;
    await wave("last", 3000, 1);
    expect([await rowsOf("long"), ns.errors()]).toEqual([0, []]);
  });

  test("a user who may not make tables is told the fix, and works once the printed SQL has run", async () => {
    await postgres.admin.query("CREATE ROLE app LOGIN");
    const ns = declare(
      daily(10),
      { schema: "own" },
      closing(pool(postgres.urlAt(postgres.port, "app"))),
    );
    expect([(await ns.limit("secret")).degraded, ns.errors()]).toEqual([
      true,
      [expect.stringContaining("lymit sql")],
    ]);
    const { stdout } = await cli(["sql", "--schema", "own"]);
    for (const sql of [
      stdout,
      stdout,
      "GRANT USAGE ON SCHEMA own TO app; GRANT ALL ON ALL TABLES IN SCHEMA own TO app",
    ])
      await postgres.admin.query(sql);
    expect((await ns.limit("secret")).remaining).toBe(9);
  });

  test("a database that cannot hold every identifier is refused, and never fails open", async () => {
    await postgres.admin.query(
      "CREATE DATABASE latin ENCODING 'LATIN1' LOCALE 'C' TEMPLATE template0",
    );
    const ns = declare(daily(2), {}, closing(pool(postgres.url.replace(/postgres$/, "latin"))));
    await expect(ns.limit("bob")).rejects.toThrow("Use a database in UTF8");
  });

  test("under repeatable read, stores that make the tables at once all decide", async () => {
    const options = "-c default_transaction_isolation=repeatable\\ read";
    const all = [1, 2, 3, 4].map(() =>
      declare(daily(2), { schema: "together" }, closing(pool(postgres.url, { options }))),
    );
    const results = await Promise.all(all.map((ns) => ns.limit("a")));
    expect([
      results.filter(({ success }) => success).length,
      all.flatMap((ns) => ns.errors()),
    ]).toEqual([2, []]);
  });

  test.each([
    ["holds the whole pool", { max: 1 }, "SELECT"],
    ["holds the rows", {}, "SELECT FROM lymit.lymit_state FOR UPDATE"],
    ["holds the table", {}, "LOCK lymit.lymit_state"],
  ])("an app that %s does not open its limits", async (name, options, statement) => {
    const own = closing(pool(postgres.url, options));
    const ns = declare(daily(2), {}, own);
    await ns.limit(name);
    const held = await own.connect();
    await held.query(`BEGIN; ${statement}`);
    const results = await Promise.all([1, 2, 3, 4, 5].map(() => ns.limit(name)));
    await held.query("ROLLBACK").finally(() => held.release());
    expect(results.filter(({ success }) => success)).toHaveLength(2);
  });

  test("tables of a newer format are left alone", async () => {
    await postgres.admin.query(
      `${postgresSql({ schema: "newer" })} UPDATE newer.lymit_format SET version = 3; DROP FUNCTION newer.lymit_commit`,
    );
    const ns = declare(daily(10), { schema: "newer" });
    expect([(await ns.limit("a")).degraded, ns.errors()]).toEqual([
      true,
      [expect.stringContaining("newer Lymit")],
    ]);
  });

  test("where every transaction is serializable, racing stores are still exact", async () => {
    const client = closing(
      pool(postgres.url, { options: "-c default_transaction_isolation=serializable" }),
    );
    const namespaces = [0, 1, 2, 3].map(() => declare(daily(100), {}, client));
    async function admittedBy(ns) {
      let admitted = 0;
      while ((await ns.limit("serial")).success) admitted++;
      return admitted;
    }
    const counts = await Promise.all(namespaces.map(admittedBy));
    expect([counts.reduce((a, b) => a + b), namespaces.flatMap((ns) => ns.errors())]).toEqual([
      100,
      [],
    ]);
  });

  test.each([
    [() => postgresStore(new pg.Client()), "a Pool of pg"],
    [() => postgresStore(postgres.admin, { schema: 'a"; DROP' }), "schema is"],
  ])("%s is refused", (make, message) => expect(make).toThrow(message));

  test("doctor makes a decision, and warns of a setting that loses charges", async () => {
    const { checks } = (await cli(["doctor", "--postgres", postgres.url, "--json"])).json();
    expect(checks.slice(-2)).toMatchObject([
      { name: "client", status: "ok" },
      { status: "warning", fix: "Set fsync to on." },
    ]);
  });
});
