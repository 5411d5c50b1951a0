import { once } from "node:events";
import { readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { Lymit } from "@lymit/sdk";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { descendants, isAlive, lymit, project, run, startServer } from "../support/cli.js";
import { eventually } from "../support/processes.js";
import { describeWith } from "../support/programs";
import { inTerminal } from "../support/terminal.js";
import { CONFIG, PROJECTS } from "./projects.js";

const two = { algorithm: "slidingLog", limit: 2, window: "1h" };
const clientOf = ({ apiKey, url }, options) =>
  new Lymit({ apiKey, baseUrl: url, onError() {}, cacheRefusals: false, ...options });
const linesOf = ({ output }) =>
  output.stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

test("the SDK's quick start runs on the default port, with the .env that init wrote", async ({
  onTestFinished,
}) => {
  const quickStart = `
    import { Lymit } from "@lymit/sdk";
    const lymit = new Lymit({ apiKey: process.env.LYMIT_API_KEY });
    const ai = lymit.namespace("ai_generation", { algorithm: "tokenBucket", capacity: 5000, refillRate: 1000, interval: "1h" });
    for (const cost of [3000, 3000]) {
      const { success, remaining, degraded } = await ai.limit("user_1", { cost });
      console.log(success, remaining, degraded);
    }`;
  const cwd = project({ ...PROJECTS.hono, "quick-start.js": quickStart });
  await lymit(["init", "--yes", "--no-install"], { cwd });
  symlinkSync(join(import.meta.dirname, "../node_modules"), join(cwd, "node_modules"));
  const dev = await startServer(["dev"], { cwd });
  onTestFinished(() => dev.stop("SIGTERM"));
  expect(dev.url).toBe("http://127.0.0.1:5964");
  expect((await run(process.execPath, ["--env-file=.env", "quick-start.js"], { cwd })).text).toBe(
    "true 2000 undefined\nfalse 2000 undefined\n",
  );
});

test("a damaged database is one message, with the fix", async () => {
  const cwd = project();
  const dev = await startServer(["dev", "--port", "0"], { cwd });
  await dev.stop("SIGTERM");
  for (const path of readdirSync(cwd, { recursive: true }))
    if (/\.sqlite(-wal)?$/.test(path))
      writeFileSync(join(cwd, path), "Not a database. ".repeat(500));
  expect(await lymit(["dev", "--port", "0"], { cwd })).toMatchObject({
    code: 1,
    text: expect.stringMatching(/^Error: A database in \S+ is damaged.*move that folder away.*\n$/),
  });
});

describe("lymit dev", () => {
  const cwd = project({
    "lymit.config.ts": CONFIG,
    ".env": '\uFEFF# Keys\r\nexport LYMIT_API_KEY="lym_test_saved" # mine\r\n',
  });
  let dev;
  beforeAll(async () => {
    dev = await startServer(["dev", "--port", "0", "--plan", "free"], { cwd });
  });
  afterAll(() => dev.stop("SIGTERM"));

  test("takes its key from .env, and lists the config's namespaces before any traffic", async () => {
    await eventually(() => linesOf(dev).length > 1);
    expect(linesOf(dev)).toEqual([
      {
        url: dev.url,
        apiKey: "lym_test_saved",
        adminToken: dev.adminToken,
        dashboardUrl: `${dev.url}/#token=${dev.adminToken}`,
      },
      { type: "config", file: "lymit.config.ts", namespaces: ["api", "streams"] },
    ]);
  });

  test("a broken config names the file and field, and saving it again recovers", async () => {
    writeFileSync(join(cwd, "lymit.config.ts"), CONFIG.replace('"1m"', '"1 fortnight"'));
    await eventually(() =>
      linesOf(dev).at(-1).error?.startsWith('lymit.config.ts: api.window is "1 fortnight"'),
    );
    writeFileSync(join(cwd, "lymit.config.ts"), CONFIG.replace("streams", "slots"));
    await eventually(() => linesOf(dev).at(-1).namespaces?.includes("slots"));
    expect(
      (await lymit(["namespaces", "list", "--json"], { cwd })).json().map(({ name }) => name),
    ).toEqual(["api", "slots"]);
  });

  test("prints a line for each verdict, and a summary under load", async () => {
    const ns = clientOf(dev).namespace("lines", two);
    for (let call = 0; call < 3; call++) await ns.limit("person@example.com");
    await eventually(() => linesOf(dev).at(-1).verdict === "refused");
    expect(
      linesOf(dev)
        .slice(-3)
        .map(({ why }) => why.split(" left")[0]),
    ).toEqual(["Spent 1. Now 1 of 2", "Spent 1. Now 0 of 2", "Needs 1, with 0 of 2"]);
    await Promise.all(Array.from({ length: 3000 }, (_, index) => ns.limit(`user${index}`)));
    await eventually(() => linesOf(dev).at(-1).type === "summary");
    expect(linesOf(dev).length).toBeLessThan(200);
    expect(dev.output.text).not.toContain("person@");
  });

  test("shows a plan's gates", async () => {
    const bucket = clientOf(dev).namespace("bucket", {
      algorithm: "tokenBucket",
      capacity: 1,
      refillRate: 1,
      interval: "1s",
    });
    await expect(bucket.limit("a")).rejects.toMatchObject({
      code: "feature_not_in_plan",
      status: 403,
    });
  });

  test.each([
    [{ host: "localhost:1234" }, 200],
    [{ host: "rebound.example" }, 403],
    [{ host: "127.0.0.1.rebound.example" }, 403],
    [{ origin: "https://site.example" }, 403],
    [{ origin: "http://127.0.0.1:1" }, 403],
    [{ origin: "null" }, 403],
  ])("a request with %j gets %i", async (headers, status) => {
    const [response] = await once(request(`${dev.url}/healthz`, { headers }).end(), "response");
    expect(response.resume().statusCode).toBe(status);
  });

  test("a busy port, or state that is in use, gets a clear message", async () => {
    expect(await lymit(["dev", "--port", String(dev.port)])).toMatchObject({
      code: 1,
      text: `Error: Port ${dev.port} is in use. Stop what is using it, or choose another with --port.\n`,
    });
    expect(await lymit(["dev", "--port", "0"], { cwd })).toMatchObject({
      code: 1,
      text: expect.stringContaining("already running"),
    });
  });
});

test.each(["SIGINT", "SIGKILL"])(
  "after %s no process is left, the fail mode decides, and a restart has the counts",
  async (signal) => {
    const cwd = project();
    const start = () => startServer(["dev", "--port", "0", "--persist", "kept"], { cwd });
    const dev = await start();
    await clientOf(dev).namespace("api", two).limit("a");
    const children = descendants(dev.child.pid);
    expect(children.map(({ name }) => name)).toContainEqual(expect.stringContaining("workerd"));
    await dev.stop(signal);
    await eventually(
      () => !children.some(({ pid }) => isAlive(pid)),
      signal === "SIGINT" ? 100 : 5000,
    );

    for (const [failMode, success] of [
      ["open", true],
      ["closed", false],
    ]) {
      expect(await clientOf(dev, { failMode }).namespace("api", two).limit("a")).toMatchObject({
        success,
        degraded: true,
      });
    }
    const again = await start();
    const { remaining } = await clientOf({ ...again, apiKey: dev.apiKey })
      .namespace("api", two)
      .limit("a");
    await again.stop("SIGTERM");
    expect(remaining).toBe(0);
  },
);

describeWith("tmux", "lymit dev in a real terminal", () => {
  test("its keys play an outage and a slow link, reset state, and quit", async ({
    onTestFinished,
  }) => {
    const cwd = project({ "lymit.config.ts": CONFIG });
    const terminal = inTerminal(["dev", "--port", "0", "--reveal"], cwd);
    onTestFinished(() => void terminal.close());
    expect(await terminal.see("q quit")).toMatch(/api +fixedWindow +2 per 1m +pro/);
    const ns = clientOf(JSON.parse(readFileSync(join(cwd, ".lymit/server.json")))).namespace(
      "keys",
      two,
    );

    await ns.limit("\u001b[2Jcleared", { cost: 2 });
    await terminal.after("200 keys \\u001b[2Jcleared  Spent 2", "r");
    await terminal.see("fresh allowance");
    expect((await ns.limit("\u001b[2Jcleared")).remaining).toBe(1);
    await terminal.after("", "o");
    await terminal.see("Outage on");
    expect((await ns.limit("a")).degraded).toBe(true);
    await terminal.after("", "o");
    await terminal.after("Outage off", "s");
    await terminal.see("300 ms longer");
    const startedAt = Date.now();
    expect((await ns.limit("a")).remaining).toBe(1);
    expect(Date.now() - startedAt).toBeGreaterThan(290);
    await terminal.after("", "C-c");
    await terminal.see("exit 0");
  });
});
