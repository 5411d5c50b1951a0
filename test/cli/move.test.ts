import { text } from "node:stream/consumers";
import { Lymit } from "@lymit/sdk";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { CLI, launch, lymit } from "../support/cli.js";
import { startDirect } from "../support/direct.js";
import { startNodeHost, startWorkersHost } from "../support/hosts.js";
import { listen } from "../support/http.js";
import { describeWith } from "../support/programs";

const CONFIGS = {
  monthly: {
    algorithm: "fixedWindow",
    limit: 100,
    window: "10y",
    overage: 50,
    history: "30d",
    thresholds: [0.5],
  },
  credit: { algorithm: "balance", history: "30d" },
  log: { algorithm: "slidingLog", limit: 5, window: "1h" },
};
const NAMES = ["acme", 'é "x"\n\ud800', "user:7", "blocked"];

describeWith("initdb", "lymit move", () => {
  const places = {};
  let apps = 0;
  beforeAll(async () => {
    [places.redis, places.postgres, places.serve, places.dev] = await Promise.all([
      startDirect("redis"),
      startDirect("postgres"),
      startNodeHost(),
      startWorkersHost(),
    ]);
  });
  afterAll(() => Promise.all(Object.values(places).map((place) => place.close())));

  /** An empty app in one place, with the flags that name it as one end. */
  async function appIn(kind, project = `p${++apps}`) {
    const place = places[kind];
    let client;
    if (place.urls) {
      await place.admin("projects/create", { id: project, shards: 3 });
      const { apiKey } = await place.admin("keys/create", { project });
      client = new Lymit({ apiKey, baseUrl: place.urls[0], timeout: "10s", cacheRefusals: false });
    } else client = place.connect({ prefix: project });
    const spaces = Object.entries(CONFIGS).map(([name, config]) => [
      name,
      client.namespace(name, config),
    ]);
    const app = { ...Object.fromEntries(spaces), client, project, place };
    app.flags = (end) =>
      place.urls
        ? [`--${end}`, place.urls[0], "--project", project]
        : [`--${end}`, place.url, `--${end}-prefix`, project];
    app.block = (identifier) =>
      place.urls
        ? place.admin("overrides/set", {
            project,
            namespace: "monthly",
            identifier,
            numbers: { limit: 0 },
          })
        : app.monthly.setRule(identifier, { limit: 0 });
    return app;
  }

  const argsOf = (from, to) => ["move", ...from.flags("from"), ...to.flags("to"), "--json"];
  const envOf = (from, to) => ({
    LYMIT_ADMIN_TOKEN: to.place.adminToken ?? from.place.adminToken ?? "",
    LYMIT_FROM_ADMIN_TOKEN: from.place.adminToken ?? "",
  });
  const move = (from, to, ...more) =>
    lymit([...argsOf(from, to), ...more], { env: envOf(from, to) });

  async function accountOf(app) {
    const looks = Object.keys(CONFIGS).flatMap((name) =>
      NAMES.map(async (identifier) => {
        const { limit, remaining, credits, held } = await app[name].limit(identifier, { cost: 0 });
        const history = CONFIGS[name].history && [
          await app[name].grants(identifier),
          (await app[name].entries(identifier)).entries,
          await app[name].usage(identifier, { by: ["day", "user", "tag:a"] }),
          await app[name].top(),
        ];
        return { name, identifier, limit, remaining, credits, held, history };
      }),
    );
    return Promise.all(looks);
  }

  async function taken(app) {
    const amounts = [];
    await app.monthly.consume(
      "bill",
      (entries) => void amounts.push(...entries.map(({ amount }) => amount)),
    );
    return amounts;
  }

  test.for([
    ["redis", "postgres"],
    ["postgres", "redis"],
    ["redis", "dev"],
    ["postgres", "serve"],
    ["serve", "postgres"],
    ["dev", "redis"],
    ["dev", "serve"],
  ])(
    "from %s to %s, everything is the same, and is again after more traffic",
    async ([source, target]) => {
      const from = await appIn(source);
      const to = await appIn(target, from.project);
      for (const [index, identifier] of NAMES.slice(0, 3).entries()) {
        await from.monthly.grant(identifier, {
          amount: 30,
          key: "pack",
          expiresAt: Date.now() + 3_600_000,
        });
        await from.monthly.charge(identifier, {
          cost: 60 + 50 * index,
          key: "job",
          user: "ann",
          tags: { a: "b" },
        });
        await from.credit.charge(identifier, { cost: 9 });
        await from.log.limit(identifier, { cost: 2 });
      }
      await from.credit.grant("acme", { amount: 20, key: "pack" });
      await from.block("blocked");
      await taken(from);
      const open = await from.monthly.reserve("acme", { cost: 10 });
      await expect
        .poll(async () => (await from.monthly.limit("blocked", { cost: 0 })).limit, {
          timeout: 5000,
        })
        .toBe(0);

      const before = !from.place.urls && (await from.place.dump());
      expect((await move(from, to)).json()).toMatchObject({
        namespaces: 3,
        rules: 1,
        kept: 0,
        entries: 14,
      });
      if (before && source !== target) expect(await from.place.dump()).toEqual(before);

      await from.log.reset("acme");
      await from.monthly.limit("acme", { cost: 7 });
      expect((await move(from, to)).json()).toMatchObject({ kept: 0, entries: 15 });
      await expect.poll(() => accountOf(to), { timeout: 5000 }).toEqual(await accountOf(from));
      expect(await taken(to)).toEqual([7]);
      expect(await to.monthly.grant("acme", { amount: 30, key: "pack" })).toMatchObject({
        repeated: true,
      });
      await to.monthly.charge("acme", { cost: 60, key: "job" });
      await to.client.settle(open.id, 3);
      expect(await to.monthly.limit("acme", { cost: 0 })).toMatchObject({ remaining: 110 });
    },
  );

  test("it leaves the target's own data unless it is asked", async () => {
    const [from, to] = [await appIn("redis"), await appIn("postgres")];
    await from.credit.grant("acme", { amount: 20, key: "old" });
    await to.credit.grant("acme", { amount: 5, key: "new" });
    const refused = await move(from, to);
    expect([refused.code, refused.json().kept]).toEqual([1, 1]);
    expect(await to.credit.grants("acme")).toMatchObject([{ key: "new" }]);
    expect((await move(from, to, "--overwrite")).code).toBe(0);
    expect(await to.credit.grants("acme")).toMatchObject([{ key: "old", remaining: 20 }]);
  });

  test("data goes back only to a new place, and nothing is billed again there", async () => {
    const [first, second, third] = [
      await appIn("redis"),
      await appIn("dev"),
      await appIn("postgres"),
    ];
    await first.monthly.charge("acme", { cost: 2 });
    await move(first, second);
    expect(await taken(second)).toEqual([2]);
    await second.monthly.charge("acme", { cost: 4 });
    await move(second, third);
    for (const later of [second, third]) {
      const { code, text } = await move(later, first, "--overwrite");
      expect([code, text]).toEqual([1, expect.stringContaining("a new --to-prefix")]);
    }
    expect(await first.monthly.usage("acme")).toEqual([{ amount: 2, calls: 1 }]);
    const fresh = await appIn("redis");
    expect((await move(third, fresh)).code).toBe(0);
    expect(await taken(fresh)).toEqual([4]);
  });

  test.for([
    ["is settled at both ends", 0, 0],
    ["is settled late at the target", 0, 1_200_000],
    ["lapses before the move, and is settled at the target", 1_200_000, 0],
  ])("a reservation that %s is billed once", async ([, before, after]) => {
    const apps = [await appIn("redis"), await appIn("postgres")];
    const clock = { now: Date.now() };
    const clients = apps.map(({ place, project }) =>
      place.connect({ prefix: project, now: () => clock.now }),
    );
    const [source, target] = clients.map((each) => each.namespace("monthly", CONFIGS.monthly));
    const open = await source.reserve("acme", { cost: 100 });
    clock.now += before;
    await source.top();
    await move(...apps);
    if (!before) await open.settle(30);
    clock.now += after;
    await target.top();
    await clients[1].settle(open.id, 30);
    for (let run = 0; run < 2; run++) await move(...apps);
    const { entries } = await target.entries("acme");
    expect([
      entries.reduce((sum, { amount }) => sum + amount, 0),
      await target.usage("acme"),
    ]).toEqual([30, [{ amount: 30, calls: 1 }]]);
  });

  test("a rule that changes between two runs changes on a server, and one of its own is named", async () => {
    const [from, to] = [await appIn("redis"), await appIn("serve")];
    for (const identifier of ["lifted", "raised", "own"]) await from.block(identifier);
    await move(from, to);
    await from.monthly.setRule("lifted", null);
    await from.monthly.setRule("raised", { limit: 500 });
    const target = { project: to.project, namespace: "monthly" };
    await to.place.admin("overrides/set", { ...target, identifier: "own", numbers: { limit: 7 } });
    expect((await move(from, to)).json().keptFor).toEqual(["monthly:own"]);
    const { overrides } = await to.place.admin("overrides/list", target);
    expect(
      overrides.map(({ identifier, numbers }) => `${identifier} ${numbers.limit}`).sort(),
    ).toEqual(["own 7", "raised 500"]);
  });

  test.for(["settles", "lapses", "is cancelled"])(
    "a reservation that lapses at the target and %s at the source is billed once",
    async (ending) => {
      const apps = [await appIn("redis"), await appIn("postgres")];
      const clock = { now: Date.now() };
      const [source, target] = apps.map(({ place, project }) =>
        place
          .connect({ prefix: project, now: () => clock.now })
          .namespace("monthly", CONFIGS.monthly),
      );
      await source.grant("acme", { amount: 9, key: "k", expiresAt: clock.now + 60_000 });
      await source.grant("bob", { amount: 9, key: "k", expiresAt: clock.now + 60_000 });
      const open = await source.reserve("acme", { cost: 140 });
      await move(...apps);
      if (ending === "settles") await open.settle(110);
      if (ending === "is cancelled") await open.settle(0);
      clock.now += 1_200_000;
      for (const each of [source, target]) await each.top();
      expect((await move(...apps)).json().keptFor).toContain("monthly:acme");
      await move(...apps, "--overwrite");
      const amount = { settles: 110, lapses: 140 }[ending] ?? 0;
      expect(await target.usage("acme")).toEqual([{ amount, calls: Math.sign(amount) }]);
      const { entries } = await target.entries("acme");
      expect(entries.reduce((sum, { overage }) => sum + overage, 0)).toBe(
        Math.max(amount - 109, 0),
      );
      expect((await target.entries("bob")).entries.map(({ kind }) => kind)).toEqual([
        "expire",
        "grant",
      ]);
    },
  );

  test.for([
    ["postgres", "redis"],
    ["redis", "postgres"],
    ["redis", "dev"],
  ])(
    "a person who is forgotten in %s between two runs is forgotten in %s",
    async ([source, target]) => {
      const [from, to] = [await appIn(source), await appIn(target)];
      await from.monthly.charge("gone-1", { cost: 60 });
      await from.monthly.charge("acme", { cost: 9, user: "gone-1" });
      await from.monthly.charge("acme", { cost: 4, user: "ann" });
      await move(from, to);
      await forget(from, "gone-1");
      await move(from, to);
      expect((await to.monthly.entries("gone-1")).entries).toEqual([]);
      expect((await to.monthly.entries("acme")).entries.map(({ user }) => user)).toEqual([
        "ann",
        undefined,
      ]);
      expect(await accountOf(to)).toEqual(await accountOf(from));
      if (!to.place.urls) expect(String(await to.place.dump())).not.toContain("gone-1");
    },
  );

  const forget = ({ place, project }, identifier) =>
    place.urls
      ? place.admin("customers/forget", { project, identifier })
      : lymit([
          ...["forget", identifier, "--yes", "--prefix", project],
          ...[`--${place === places.redis ? "redis" : "postgres"}`, place.url],
        ]);
  const leftOf = async (app, name) => (await app.credit.limit(name, { cost: 0 })).remaining;

  test.for([
    ["redis", "postgres"],
    ["postgres", "redis"],
    ["redis", "dev"],
  ])(
    "from %s to %s, a person who is forgotten at the target stays so, until they come back",
    async ([source, target]) => {
      const [from, to] = [await appIn(source), await appIn(target)];
      const gone = `gone-from-${from.project}`;
      await from.credit.grant(gone, { amount: 9, key: "k" });
      await from.monthly.reserve(gone, { cost: 5 });
      await from.block(gone);
      for (const user of [gone, undefined]) await from.monthly.charge("acme", { cost: 9, user });
      await move(from, to);
      await forget(to, gone);
      await from.monthly.charge(gone, { cost: 1 });
      await from.monthly.charge("acme", { cost: 4, user: gone });

      const again = await move(from, to, "--overwrite");
      expect([again.code, again.json().toForget]).toEqual([1, { source: [gone], target: [] }]);
      if (!to.place.urls) expect(String(await to.place.dump())).not.toContain(gone);
      expect(await to.monthly.limit(gone, { cost: 0 })).toEqual(
        await to.monthly.limit("nobody", { cost: 0 }),
      );
      expect(await to.monthly.usage("acme", { by: ["user"] })).toEqual([
        { user: null, amount: 22, calls: 3 },
      ]);
      expect((await to.monthly.entries(gone)).entries).toEqual([]);
      expect(await leftOf(to, gone)).toBe(0);

      await forget(from, gone);
      await from.credit.grant(gone, { amount: 3, key: "k" });
      expect((await move(from, to)).code).toBe(0);
      expect(await leftOf(to, gone)).toBe(3);
      await forget(to, gone);
      await move(from, to);
      expect(await leftOf(to, gone)).toBe(0);
    },
  );

  test("a person who is forgotten at the source, and whom the target has used, is named and can be forgotten", async () => {
    const [from, to] = [await appIn("redis"), await appIn("postgres")];
    await forget(from, "long-ago");
    await to.credit.grant("long-ago", { amount: 5, key: "k" });
    await from.credit.grant("gone-3", { amount: 9, key: "k" });
    expect((await move(from, to)).code).toBe(0);
    await to.credit.limit("gone-3", { cost: 2 });
    await forget(from, "gone-3");
    const refused = await move(from, to);
    expect([refused.code, refused.json().toForget.target]).toEqual([1, ["gone-3"]]);

    expect((await move(from, to, "--overwrite")).code).toBe(0);
    expect(String(await to.place.dump())).not.toContain("gone-3");
    expect(await leftOf(to, "long-ago")).toBe(5);
    await from.credit.grant("gone-3", { amount: 4, key: "k" });
    expect((await move(from, to)).code).toBe(0);
    expect(await leftOf(to, "gone-3")).toBe(4);
  });

  test("a person who comes back to the source keeps their new entries when --overwrite forgets them at the target", async () => {
    const [from, to] = [await appIn("redis"), await appIn("postgres")];
    await from.monthly.charge("acme", { cost: 9 });
    await move(from, to);
    await to.monthly.charge("acme", { cost: 2 });
    await forget(from, "acme");
    await from.monthly.charge("acme", { cost: 4 });
    await from.monthly.charge("user:7", { cost: 3, user: "acme" });
    expect((await move(from, to)).json()).toMatchObject({ toForget: { target: ["acme"] } });
    expect((await move(from, to, "--overwrite")).code).toBe(0);
    expect(await accountOf(to)).toEqual(await accountOf(from));
    expect((await taken(to)).sort()).toEqual([3, 4]);
  });

  /** A server at another address, where `before` sees each request's body first. */
  async function behindProxy(app, before) {
    const proxy = await listen(async (req, res) => {
      const body = await text(req);
      await before?.(body);
      const reply = await fetch(app.place.urls[0] + req.url, {
        method: "POST",
        headers: { authorization: req.headers.authorization, "content-type": "application/json" },
        body,
      });
      res.writeHead(reply.status, { "content-type": "application/json" }).end(await reply.text());
    });
    onTestFinished(() => proxy.close());
    return { ...app, flags: (end) => app.flags(end).with(1, proxy.url) };
  }

  test("a person who is forgotten and comes back in the middle of a run keeps their new entries", async () => {
    const [from, to] = [await appIn("redis"), await appIn("serve")];
    let beforeWrite;
    const proxied = await behindProxy(to, (body) => body.includes("overwrite") && beforeWrite?.());
    await from.monthly.charge("acme", { cost: 9 });
    await move(from, proxied);
    await to.monthly.charge("acme", { cost: 2 });
    beforeWrite = async () => {
      beforeWrite = undefined;
      await forget(from, "acme");
      await from.monthly.charge("acme", { cost: 4 });
    };
    await move(from, proxied);
    expect((await move(from, proxied, "--overwrite")).code).toBe(0);
    expect(await taken(to)).toEqual([4]);
    expect(await accountOf(to)).toEqual(await accountOf(from));
  });

  test("a store whose entries are gone is known under another name by its totals", async () => {
    const [from, to, other] = [await appIn("serve"), await appIn("postgres"), await appIn("redis")];
    const { place, project } = from;
    for (const name of ["acme", "bob"]) await from.monthly.charge(name, { cost: 2 });
    const { partitions } = await place.admin("move/describe", { project });
    for (let partition = 0; partition < partitions; partition++) {
      const where = { project, log: "monthly", partition, after: 0 };
      for (const { log, identifier, position } of (await place.admin("move/read-log", where)).items)
        await place.admin("move/forget-entries", {
          project,
          entries: [{ log, identifier, position, isKept: false }],
        });
    }
    expect((await move(from, to)).json()).toMatchObject({ entries: 0, totals: 2 });
    const renamed = await behindProxy(from);
    expect((await move(renamed, to, "--overwrite")).text).toContain("from another --from");
    expect(await to.monthly.top()).toEqual(await from.monthly.top());
    // One total that happens to be the same does not make it the same store.
    await other.monthly.charge("acme", { cost: 2 });
    expect((await move(other, to, "--overwrite")).code).toBe(0);
  });

  test("a person who is forgotten at the first of three stores is named at the last", async () => {
    const [first, second, third] = [
      await appIn("redis"),
      await appIn("postgres"),
      await appIn("redis"),
    ];
    for (const name of ["gone-4", "stays"]) await first.credit.grant(name, { amount: 9, key: "k" });
    await move(first, second);
    await move(second, third);
    await third.credit.limit("gone-4", { cost: 2 });
    await forget(first, "gone-4");
    await move(first, second);
    expect((await move(second, third)).json().toForget.target).toEqual(["gone-4"]);
    expect((await move(second, third, "--overwrite")).code).toBe(0);
    expect([await leftOf(third, "gone-4"), await leftOf(third, "stays")]).toEqual([0, 9]);
  });

  test("data reaches a target by one route, beside that of other stores", async () => {
    const [first, second, third, other] = [
      await appIn("redis"),
      await appIn("serve"),
      await appIn("postgres"),
      await appIn("redis"),
    ];
    await first.monthly.charge("acme", { cost: 2 });
    await move(first, second);
    await move(second, third);
    await other.monthly.charge("bob", { cost: 3 });
    expect((await move(other, third)).code).toBe(0);
    expect((await move(other, second)).code).toBe(0);
    const url = other.place.url.replace("127.0.0.1", "LOCALHOST");
    const renamed = { ...other, flags: (end) => other.flags(end).with(1, url) };
    for (const from of [first, second, renamed])
      expect((await move(from, third, "--overwrite")).text).toContain("from another --from");
    expect((await taken(third)).sort()).toEqual([2, 3]);
  });

  test("a person who comes back between two forgettings is not copied, and keeps what the target gave", async () => {
    const [from, to] = [await appIn("redis"), await appIn("postgres")];
    await from.credit.grant("stays", { amount: 1, key: "k" });
    await move(from, to);
    for (const [first, second, name] of [
      [from, to, "back-at-source"],
      [to, from, "back-at-target"],
    ]) {
      await forget(first, name);
      await first.credit.grant(name, { amount: 9, key: "k" });
      await forget(second, name);
    }
    const { code, json } = await move(from, to);
    expect([code, json().toForget]).toEqual([1, { source: ["back-at-source"], target: [] }]);
    expect(await leftOf(to, "back-at-target")).toBe(9);
    expect(String(await to.place.dump())).not.toContain("back-at-source");
  });

  test("an event that was being sent at the source is known as such at the target", async () => {
    const [from, to] = [await appIn("redis"), await appIn("postgres")];
    await from.monthly.charge("acme", { cost: 9 });
    const failing = from.monthly.consume("bill", async ([entry], { sending }) => {
      await sending(entry);
      throw new Error("No answer");
    });
    await expect(failing).rejects.toThrow("No answer");
    await move(from, to);
    const waits = [];
    await to.monthly.consume("bill", async ([entry], { sending }) =>
      waits.push((await sending(entry)).sinceFirst),
    );
    expect(waits[0]).toBeGreaterThan(50);
  });

  test("a source that has been emptied, or a database that is not there, changes nothing", async () => {
    const [from, to] = [await appIn("redis"), await appIn("postgres")];
    await from.credit.grant("acme", { amount: 20, key: "k" });
    await move(from, to);
    const elsewhere = { ...from, flags: (end) => from.flags(end).with(1, `${from.place.url}/99`) };
    expect((await move(elsewhere, to)).text).toContain("DB index is out of range");
    await from.place.driver.flushall();
    expect((await move(from, to)).text).toContain("The source has nothing");
    expect(await to.credit.grants("acme")).toMatchObject([{ remaining: 20 }]);
  });

  test.for(["SIGKILL", "SIGINT"])(
    "a move that gets %s fails, and is finished by the next",
    async (signal) => {
      const [from, to] = [await appIn("redis"), await appIn("postgres")];
      const names = Array.from({ length: 3000 }, (_, index) => `u${index}`);
      await Promise.all(names.map((name) => from.credit.grant(name, { amount: 9, key: "k" })));
      await Promise.all(names.map((name) => from.credit.limit(name, { cost: 2 })));
      const first = launch(process.execPath, [CLI, ...argsOf(from, to)]);
      const copied = async () => {
        const sql = "SELECT count(*)::int FROM lymit.lymit_entries WHERE log = $1";
        return (await to.place.driver.query(sql, [`${to.project}/credit`])).rows[0].count;
      };
      await expect.poll(copied, { timeout: 30_000, interval: 5 }).toBeGreaterThan(0);
      await first.stop(signal);
      expect(first.child.exitCode).not.toBe(0);
      expect((await move(from, to)).json()).toMatchObject({ counts: 3000, kept: 0 });
      expect(await copied()).toBe(6000);
      const left = await Promise.all(names.map((name) => to.credit.limit(name, { cost: 0 })));
      expect(new Set(left.map(({ remaining }) => remaining))).toEqual(new Set([7]));
    },
  );

  test("it names what is wrong with its ends, and the overrides that need a server", async () => {
    const [from, to] = [await appIn("serve"), await appIn("redis")];
    expect((await move(to, to)).text).toContain("the same place");
    expect((await move(from, to)).text).toContain("The source has nothing");
    expect((await lymit(["move", "--from", "x", "--to", "y"])).text).toContain(
      "--from is not a store's URL",
    );
    const { text } = await lymit([
      "move",
      "--from",
      "http://me:hunter2@127.0.0.1:1",
      ...to.flags("to"),
    ]);
    expect([text.includes("has a user or a password"), text.includes("hunter2")]).toEqual([
      true,
      false,
    ]);
    await from.monthly.limit("acme");
    await from.place.admin("overrides/set", {
      project: from.project,
      namespace: "monthly",
      numbers: { limit: 5 },
    });
    expect((await move(from, to)).json().leftBehind).toEqual([
      'monthly, for everyone: {"limit":5}',
    ]);
  });
});
