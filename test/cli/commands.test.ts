import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { Lymit } from "@lymit/sdk";
import { adminClient, newAdminToken } from "@lymit/server/admin";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { version } from "../../packages/cli/package.json";
import { CLI, launch, lymit, project, startServer } from "../support/cli.js";
import { eventually, freePort } from "../support/processes.js";
import { describeWith } from "../support/programs";
import { startRedis, startReplica, startSentinel } from "../support/redis.js";
import { startWorker } from "../support/workerd.js";
import { CONFIG } from "./projects.js";

const five = { algorithm: "slidingLog", limit: 5, window: "1h" };

test("every command's help has an example", async () => {
  async function visit(path) {
    const { text } = await lymit([...path, "--help"]);
    expect(text, path.join(" ")).toMatch(new RegExp(`Examples?:\\n  \\$ lymit ${path.join(" ")}`));
    const names = [...text.matchAll(/^ {2}([a-z][\w-]+) .*? {2}[A-Z]/gm)].map(([, name]) => name);
    const listed = /^(Commands|Build):/m.test(text) ? names : [];
    return (
      1 +
      (await Promise.all(listed.map((name) => visit([...path, name])))).reduce((a, b) => a + b, 0)
    );
  }
  expect(await visit([])).toBe(37);
});

test.each([
  [["nope"], "unknown command"],
  [["dev", "--port", "http"], "a port from 0 to 65535"],
  [["peek", "api"], "identifier"],
  [["keys", "list"], "No server found"],
  [["simulate", "api"], "Run: lymit init"],
])("%j fails with one message, as text or as JSON", async (args, message) => {
  expect(await lymit(args)).toMatchObject({
    code: 1,
    text: expect.stringMatching(/^Error: .+\n(.+\n)?$/),
  });
  expect((await lymit([...args, "--json"])).json().error.message).toContain(message);
});

describe("admin commands", () => {
  const cwd = project({
    "lymit.config.ts": CONFIG,
    "deep/down/file": "",
    "node_modules/@lymit/sdk/package.json": { version },
  });
  const json = async (line, options) =>
    (await lymit([...line.split(" "), "--json"], { cwd, ...options })).json();
  let dev;
  const declare = (apiKey) => new Lymit({ apiKey, baseUrl: dev.url }).namespace("calls", five);
  beforeAll(async () => {
    dev = await startServer(["dev", "--port", "0"], { cwd });
  });
  afterAll(() => dev.stop("SIGTERM"));

  test("override, peek and reset find lymit dev, from any folder below it", async () => {
    const ns = declare(dev.apiKey);
    await ns.limit("vip", { cost: 4 });
    expect(
      await json("override set calls vip --limit 50 --expires 1d", { cwd: join(cwd, "deep/down") }),
    ).toMatchObject({ status: "in force" });
    await json("override set calls --tier pro --limit 9 --window 2h");
    expect((await lymit(["override", "list"], { cwd })).text).toMatch(
      /calls +tier pro +limit 9, window 2h +never +in force\ncalls +vip +limit 50/,
    );
    expect((await lymit(["peek", "calls", "vip"], { cwd })).text).toMatch(
      /^46 of 50 left\.[\s\S]+limit +50 +identifier rule/,
    );
    await json("override remove calls vip");
    await json("reset calls vip");
    expect(await json("peek calls vip")).toMatchObject({ limit: 5, remaining: 5 });
    expect((await json("override set calls --capacity 5")).error.message).toContain(
      'unknown field "capacity"',
    );
    expect((await json("reset calls")).error.message).toContain("--all");
  });

  test("a doubtful override is questioned, and forget removes a person", async () => {
    await declare(dev.apiKey).limit("leaver", { cost: 5 });
    expect(
      (await lymit(["override", "set", "calls", "leaver ", "--limit", "9"], { cwd })).text,
    ).toContain("has a space at one end");
    await json("override set calls leaver --limit 7");
    expect((await lymit(["forget", "leaver"], { cwd })).text).toBe(
      "Forgot leaver: their counts and traces, 1 rule and 0 open grants.\n",
    );
    expect(await json("peek calls leaver")).toMatchObject({ limit: 5, remaining: 5 });
  });

  test("projects, plans and keys work through the environment's server", async () => {
    const remote = {
      cwd: project(),
      env: { LYMIT_BASE_URL: dev.url, LYMIT_ADMIN_TOKEN: dev.adminToken },
    };
    expect(await json("plans set team --features overrides --monthly-decisions 9", remote)).toEqual(
      { id: "team", features: ["overrides"], monthlyDecisions: 9 },
    );
    await json("projects create acme --plan team", remote);
    const { id, apiKey } = await json("keys create --project acme", remote);
    expect((await declare(apiKey).limit("a")).remaining).toBe(4);
    expect(await json("projects set-plan acme none", remote)).toMatchObject({ plan: null });
    await json(`keys revoke ${id}`, remote);
    expect(await json("keys list --project acme", remote)).toMatchObject([
      { id, revokedAt: expect.any(Number) },
    ]);
    expect(
      (await json("keys list", { env: { ...remote.env, LYMIT_ADMIN_TOKEN: "wrong" } })).error.code,
    ).toBe("invalid_admin_token");
  });

  test("grant takes dollars, once for each key, and peek and revoke know it", async () => {
    const config = { algorithm: "fixedWindow", limit: 20_000_000, window: "1mo", unit: "usd" };
    await new Lymit({ apiKey: dev.apiKey, baseUrl: dev.url })
      .namespace("money", config)
      .limit("a", { cost: 1_500_000 });
    const say = async (line) => (await lymit(line.split(" "), { cwd })).text;
    expect(await say("grant money a 2.50 --key ticket-1")).toBe(
      "Granted $2.50, with the key ticket-1. a has $2.50 in grants in money (test keys).\n",
    );
    expect(await say("grant money a 2.50 --key ticket-1")).toContain("nothing changed");
    expect(await say("grant money a 1,5")).toContain("dollars, such as");
    expect(await say("peek money a")).toMatch(
      /^\$18.50 of \$20.00 left, and \$2.50 in grants[\s\S]+ticket-1 +\$2.50 +\$2.50 +never/,
    );
    expect(await say("revoke money a ticket-1")).toContain("Took back $2.50.");
  });

  test("tail follows verdicts", async () => {
    const tail = launch(process.execPath, [CLI, "tail", "calls", "--reveal"], { cwd });
    await eventually(
      async () =>
        (await declare(dev.apiKey).limit("watched", { cost: 6 })) &&
        /429 calls watched {2}Needs 6/.test(tail.output.stdout),
    );
    await tail.stop();
  });

  test("doctor passes a sound set-up, and names the fix for each fault", async () => {
    const env = { LYMIT_BASE_URL: dev.url, LYMIT_API_KEY: dev.apiKey };
    expect(
      (await json("doctor", { env })).checks.map(({ name, status }) => `${name} ${status}`),
    ).toEqual(["config ok", "versions ok", "key ok", "server ok"]);
    const broken = project({
      "lymit.config.ts": CONFIG.replace("limit: 2", "limt: 2"),
      "node_modules/@lymit/sdk/package.json": { version: "0.0.1" },
    });
    const failures = async (options) => {
      const result = await lymit(["doctor", "--json"], options);
      expect(result.code).toBe(1);
      return result
        .json()
        .checks.filter(({ status }) => status === "failed")
        .map(({ name, fix }) => `${name}: ${fix}`);
    };
    expect(await failures({ cwd: broken })).toEqual([
      "config: Correct lymit.config.ts.",
      expect.stringContaining("same version"),
      expect.stringContaining("key: Run: lymit init"),
    ]);
    expect(await failures({ cwd, env: { ...env, LYMIT_API_KEY: "lym_live_wrong" } })).toEqual([
      expect.stringContaining("lymit keys create"),
    ]);
    expect(
      await failures({
        cwd,
        env: { ...env, LYMIT_BASE_URL: `http://127.0.0.1:${await freePort()}` },
      }),
    ).toEqual([expect.stringContaining("Check LYMIT_BASE_URL")]);
  });
});

describeWith("redis-server", "lymit doctor on Redis", () => {
  test.each([
    [{ "maxmemory-policy": "volatile-lru" }, "failed", "noeviction"],
    [{}, "warning", "appendonly"],
    [{ appendonly: "yes" }, "ok", undefined],
  ])("with %j it says %s", async (settings, status, fix) => {
    const redis = await startRedis(settings);
    const check = (await lymit(["doctor", "--redis", redis.url, "--json"])).json().checks.at(-1);
    await redis.close();
    expect([check.status, check.fix]).toEqual([status, fix && expect.stringContaining(fix)]);
  });

  async function clientCheck(source, { url }) {
    const cwd = project({ "lymit.js": `${source}\nredisStore(client);` });
    symlinkSync(join(import.meta.dirname, "../node_modules"), join(cwd, "node_modules"));
    const { checks } = (await lymit(["doctor", "--redis", url, "--json"], { cwd })).json();
    const { status, detail, fix = "" } = checks.find(({ name }) => name === "client");
    return `${status}: ${detail} ${fix}`.trim();
  }

  test("it decides through the app's kind of client", async ({ onTestFinished }) => {
    const primary = await startRedis();
    const replica = await startReplica(primary);
    const sentinel = await startSentinel(primary, "main");
    onTestFinished(() => Promise.all([sentinel, replica, primary].map((part) => part.close())));
    const cases = [
      [
        'import { createClient } from "redis";',
        primary,
        /^ok: A plain client of redis made a real/,
      ],
      ["new Redis(url)", replica, /^failed: .*Connect to the primary/],
      ["new Cluster(nodes)", primary, /^failed: .*Make a plain client/],
      ["new Redis(url)", sentinel, /^failed: .*Make a Sentinel client/],
      ["new Redis({ sentinels })", sentinel, /^warning: .*Set failoverDetector/],
      [
        "new Redis({ sentinels, failoverDetector: true })",
        sentinel,
        /^ok: A Sentinel client of ioredis/,
      ],
      [
        'import { createSentinel } from "redis"; createSentinel({});',
        sentinel,
        /^ok: A Sentinel client of redis/,
      ],
    ];
    for (const [source, redis, expected] of cases)
      expect(await clientCheck(source, redis)).toMatch(expected);
  });
});

describe("lymit deploy", () => {
  const adminToken = newAdminToken();

  test("wrangler accepts the project, and its bundle runs in miniflare, but not without a strong token", async () => {
    const cwd = project();
    const { directory } = (
      await lymit(["deploy", "--dry-run", "--shards", "4", "--location-hint", "weur", "--json"], {
        cwd,
        env: { WRANGLER_HIDE_BANNER: "true" },
      })
    ).json();
    const config = JSON.parse(readFileSync(join(directory, "wrangler.json")));
    const inSqlite = ({ name, class_name }) => [
      name,
      {
        className: class_name,
        useSQLite: config.migrations[0].new_sqlite_classes.includes(class_name),
      },
    ];
    const start = (LYMIT_ADMIN_TOKEN) =>
      startWorker(join(directory, config.main), {
        compatibilityDate: config.compatibility_date,
        durableObjects: Object.fromEntries(config.durable_objects.bindings.map(inSqlite)),
        bindings: { ...config.vars, LYMIT_ADMIN_TOKEN },
      });
    const [worker, weak] = [await start(adminToken), await start("password")];
    try {
      const admin = adminClient({ baseUrl: worker.url, adminToken });
      const { apiKey } = await admin("keys/create", {});
      expect(
        (
          await new Lymit({ apiKey, baseUrl: worker.url, timeout: "10s" })
            .namespace("api", five)
            .limit("a")
        ).remaining,
      ).toBe(4);
      await admin("projects/create", { id: "alike" });
      await admin("projects/create", { id: "apart", shards: 2, locationHint: "apac" });
      expect((await admin("projects/list", {})).projects).toMatchObject([
        { shards: 4, locationHint: "weur" },
        { shards: 4, locationHint: "weur" },
        { shards: 2, locationHint: "apac" },
      ]);
      expect((await fetch(`${weak.url}/healthz`)).status).toBe(503);
    } finally {
      await Promise.all([worker.close(), weak.close()]);
    }
  });

  test("it needs a strong token, and gives it to wrangler on stdin alone", async () => {
    const recorder = String.raw`const fs = require("fs");
      const input = process.argv[2] === "secret" ? fs.readFileSync(0) : "";
      fs.appendFileSync("../../calls", process.argv.slice(2, 5).join(" ") + " <" + input + ">\n");`;
    const cwd = project({ "node_modules/wrangler/bin/wrangler.js": recorder });
    expect(await lymit(["deploy"], { cwd })).toMatchObject({
      code: 1,
      text: expect.stringContaining("LYMIT_ADMIN_TOKEN is not set"),
    });
    const { code, text } = await lymit(["deploy"], { cwd, env: { LYMIT_ADMIN_TOKEN: adminToken } });
    expect([code, readFileSync(join(cwd, "calls"), "utf8")]).toEqual([
      0,
      `deploy --config wrangler.json <>\nsecret put LYMIT_ADMIN_TOKEN <${adminToken}>\n`,
    ]);
    expect(text + readFileSync(join(cwd, ".lymit/deploy/wrangler.json"))).not.toContain(adminToken);
  });
});
