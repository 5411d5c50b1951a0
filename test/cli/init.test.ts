import { readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { parseEnv } from "node:util";
import { startDevServer } from "@lymit/devserver";
import { describe, expect, test } from "vitest";
import { bundleWorker } from "../support/bundle.js";
import { lymit, project, run } from "../support/cli.js";
import { describeWith } from "../support/programs";
import { inTerminal } from "../support/terminal.js";
import { startWorker } from "../support/workerd.js";
import { CONFIG, honoApp, PROJECTS } from "./projects.js";

const init = (cwd, ...flags) => lymit(["init", "--no-install", ...flags], { cwd });
const read = (cwd, path) => readFileSync(join(cwd, path), "utf8");
const TSC = join(import.meta.dirname, "../../node_modules/typescript/bin/tsc");

function contents(cwd) {
  const files = readdirSync(cwd, { recursive: true }).filter((path) =>
    statSync(join(cwd, path)).isFile(),
  );
  return Object.fromEntries(files.map((path) => [path, read(cwd, path)]));
}

function withPackages(cwd) {
  symlinkSync(join(import.meta.dirname, "../node_modules"), join(cwd, "node_modules"));
  return cwd;
}

describe("lymit init", () => {
  test("writes the config, client, wiring, key and ignores, and ends with what to run", async () => {
    const cwd = project(PROJECTS.hono);
    const { code, text } = await init(cwd, "--yes");
    expect([code, text]).toEqual([
      0,
      expect.stringMatching(
        /Found Hono, TypeScript, npm[\s\S]+lymit dev[\s│]+npm run start[\s\S]+counted by address until identify in src\/lymit.ts gets their user.\s*$/,
      ),
    ]);
    expect(contents(cwd)).toMatchObject({
      ".env": expect.stringMatching(/^LYMIT_API_KEY=lym_test_[0-9a-f]{48}\n$/),
      ".gitignore": ".env\n.lymit/\n",
      "src/lymit.config.ts": expect.stringContaining("slidingWindow"),
      "src/index.ts": honoApp
        .replace("cors'\n", "cors'\nimport { closeOnSignal, rateLimit } from './lymit.js'\n")
        .replace(/serve\(.*/, "closeOnSignal($&)")
        .replace("cors())\n", "cors())\napp.use(rateLimit)\n"),
    });
    expect(statSync(join(cwd, ".env")).mode & 0o077).toBe(0);
  });

  test.each(Object.keys(PROJECTS))(
    "a second run changes nothing in a %s project, even with other answers",
    async (name) => {
      const cwd = project(PROJECTS[name]);
      await init(cwd);
      const before = contents(cwd);
      expect((await init(cwd, "--protect", "chat", "--json")).json().files).toEqual([]);
      expect(contents(cwd)).toEqual(before);
    },
  );

  test.each([
    ["hono", "--protect chat --key workspace --tiers free,pro-plus --store redis"],
    ["hono", "--protect login --store memory"],
    ["workers", "--protect chat --tiers free,pro"],
    ["hono", "--store postgres"],
    ["workers", "--protect chat --store durable-object"],
    ["workers", "--store memory --key ip"],
  ])("what it writes for %s with %s compiles", async (name, flags) => {
    const cwd = project(PROJECTS[name]);
    await init(cwd, ...flags.split(" "));
    const types = join(import.meta.dirname, "../../node_modules/@types");
    expect(
      await run(process.execPath, [TSC, "--noEmit", "--typeRoots", types], {
        cwd: withPackages(cwd),
      }),
    ).toMatchObject({ code: 0, text: "" });
  });

  test("what it writes for Workers reads .dev.vars, and answers 429", async () => {
    const cwd = project(PROJECTS.workers);
    await init(cwd, "--protect", "login");
    const { LYMIT_API_KEY } = parseEnv(read(cwd, ".dev.vars"));
    const dev = await startDevServer({ apiKey: LYMIT_API_KEY });
    const bundle = await bundleWorker(new URL(`file://${withPackages(cwd)}/src/index.ts`));
    const worker = await startWorker(bundle, {
      bindings: { LYMIT_API_KEY, LYMIT_BASE_URL: dev.url },
    });
    const statuses = [];
    for (let call = 0; call < 6; call++) statuses.push((await fetch(`${worker.url}/login`)).status);
    await Promise.all([worker.close(), dev.close()]);
    expect(statuses).toEqual([401, 401, 401, 401, 401, 429]);
  });

  test.each([
    ["hono", "src/index.ts", "import '@lymit/llm/register'\nimport { serve }"],
    ["express", "server.js", 'require("@lymit/llm/register");\nconst express'],
    ["next", "instrumentation.ts", 'import "@lymit/llm/register";\n'],
    ["workers", "src/index.ts", 'import "@lymit/llm/register";\nimport { Hono }'],
  ])(
    "for a chat on %s, model calls are found from the first line of %s",
    async (name, file, start) => {
      const cwd = project(PROJECTS[name]);
      await init(cwd, "--protect", "chat");
      expect(read(cwd, file).slice(0, start.length)).toBe(start);
      const unwired = project(PROJECTS[name]);
      expect(
        (await init(unwired, "--protect", "chat", "--no-wire", "--json")).json().byHand,
      ).toContain(`first line of ${file}`);
    },
  );

  const flags = '"nodejs_compat", "enable_request_signal"';
  const services = '"services": [{ "binding": "LYMIT", "service": "lymit" }]';
  const table = '[[services]]\nbinding = "LYMIT"\nservice = "lymit"\n';
  const complete = `compatibility_flags = [ 'nodejs_compat', 'enable_request_signal' ]\n${table}`;
  test.each([
    [
      "wrangler.json",
      '{"name":"a"}',
      `{"compatibility_flags": [${flags}], ${services}, "name":"a"}`,
    ],
    [
      "wrangler.jsonc",
      '\uFEFF// Mine.\r\n{\r\n\t"name": "a",\r\n\t// "compatibility_flags": ["nodejs_compat"],\r\n}',
      `\uFEFF// Mine.\r\n{\r\n\t"compatibility_flags": [${flags}],\r\n\t${services},\r\n\t"name": "a",\r\n\t// "compatibility_flags": ["nodejs_compat"],\r\n}`,
    ],
    [
      "wrangler.jsonc",
      '{ "compatibility_flags": ["b"] }',
      `{ ${services}, "compatibility_flags": [${flags}, "b"] }`,
    ],
    ["wrangler.toml", complete, complete],
    [
      "wrangler.toml",
      'compatibility_flags = [\n# "nodejs_compat"\n]',
      `compatibility_flags = [${flags}\n# "nodejs_compat"\n]\n\n${table}`,
    ],
    [
      "wrangler.toml",
      '[env.b]\ncompatibility_flags = ["c"]\n',
      `compatibility_flags = [${flags}]\n[env.b]\ncompatibility_flags = ["c"]\n\n${table}`,
    ],
  ])("a chat on Workers gets its flags and binding in %s: case %#", async (file, before, after) => {
    const { "wrangler.json": _, ...files } = PROJECTS.workers;
    const cwd = project({ ...files, [file]: before });
    await init(cwd, "--protect", "chat");
    expect(read(cwd, file)).toBe(after);
  });

  test("keeps a user's files as they were saved, and only adds to them", async () => {
    const windows = (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`;
    const files = {
      ".env": windows('export LYMIT_API_KEY="lym_test_mine" # keep'),
      ".gitignore": windows("/.env\ndist"),
      "src/index.ts": windows(honoApp),
      "lymit.config.ts": windows(CONFIG),
    };
    const cwd = project({
      ...PROJECTS.hono,
      ...files,
      "package.json": windows(JSON.stringify(PROJECTS.hono["package.json"])),
    });
    expect((await init(cwd, "--protect", "login")).code).toBe(0);
    const without = (path, word) =>
      read(cwd, path)
        .split("\r\n")
        .filter((line) => !line.includes(word))
        .join("\r\n");
    expect([read(cwd, ".env"), read(cwd, ".gitignore")]).toEqual([
      files[".env"],
      `${files[".gitignore"]}\r\n.lymit/\r\n`,
    ]);
    expect([without("src/index.ts", "rateLimit"), without("lymit.config.ts", "logins")]).toEqual([
      files["src/index.ts"].replace(/serve\(.*/, "closeOnSignal($&)"),
      files["lymit.config.ts"],
    ]);
    expect(read(cwd, "src/index.ts")).toContain("app.use('/login/*', rateLimit)\r\n");
  });

  test.each([
    [
      'import { Hono } from "hono";\nexport const app = new Hono().get("/", (c) => c.text("Hi"));\n',
      "app.use(rateLimit);",
    ],
    [
      honoApp.replace("app.use(cors())", "app.get('/up', (c) => c.text('Up'))\napp.use(cors())"),
      "app.use(rateLimit);",
    ],
    [`import { rateLimit } from "./old.js"\n${honoApp}`, "{ rateLimit as lymitLimit }"],
  ])(
    "where it is not plain where the middleware goes, it says what to add: case %#",
    async (source, advice) => {
      const cwd = project({ ...PROJECTS.hono, "src/index.ts": source });
      expect((await init(cwd, "--json")).json().byHand).toContain(advice);
      expect(read(cwd, "src/index.ts")).toBe(source);
    },
  );

  test.each([
    [{}, [], "no package.json"],
    [{ "package.json": "{" }, [], "not valid JSON"],
    [{ "package.json": {} }, [], "pass --framework"],
    [PROJECTS.hono, ["--tiers", 'a"; b'], "tier names"],
    [PROJECTS.workers, ["--store", "redis"], "--store server"],
    [{ ...PROJECTS.hono, "src/lymit.ts": "export const mine = 1;" }, [], "overwrites nothing"],
    [{ ...PROJECTS.hono, ".env": Buffer.from("\uFEFFA=1", "utf16le") }, [], "Save it as UTF-8"],
    [{ ...PROJECTS.hono, ".env/in-the-way": "" }, [], "Nothing was changed"],
  ])(
    "a failure is one message, and leaves nothing half done: case %#",
    async (files, flags, message) => {
      const cwd = project(files);
      const before = contents(cwd);
      const { code, text } = await init(cwd, ...flags);
      expect([code, text]).toEqual([1, expect.stringContaining(message)]);
      expect(text).not.toMatch(/\n\s+at /);
      expect(contents(cwd)).toEqual(before);
    },
  );

  test("it never asks a registry for Lymit by name", async () => {
    const cwd = project({ ...PROJECTS.express, "pnpm-lock.yaml": "" });
    const { missing, next } = (await lymit(["init", "--json"], { cwd })).json();
    expect(missing).toContain("@lymit/sdk");
    expect(next).toEqual(["pnpm i --no-frozen-lockfile", "lymit dev", "pnpm run start"]);
    expect(read(cwd, "package.json")).not.toContain("lymit");
  });
});

describe("lymit add", () => {
  const entry = 'search: { algorithm: "slidingWindow", limit: 30, window: "1m" }';
  const wrap = (inner) => `export default {${inner}};\n`;
  const first = 'a: { algorithm: "concurrency", limit: 1 }';

  test.each([
    [CONFIG, CONFIG.replace("limit: 1 },\n", `limit: 1 },\n    ${entry},\n`)],
    [
      wrap(`\n\tnamespaces: {\n\t\t${first} // last\n\t}\n`),
      wrap(`\n\tnamespaces: {\n\t\t${first}, // last\n\t\t${entry}\n\t}\n`),
    ],
    [wrap(` namespaces: { ${first} } `), wrap(` namespaces: { ${first}, ${entry} } `)],
    [wrap("\n  namespaces: {},\n"), wrap(`\n  namespaces: {\n    ${entry},\n  },\n`)],
    [
      `const namespaces = { ${first} } as const;\n${wrap(" namespaces ")}`,
      `const namespaces = { ${first}, ${entry} } as const;\n${wrap(" namespaces ")}`,
    ],
  ])("keeps comments and layout: case %#", async (before, after) => {
    const cwd = project({ "lymit.config.ts": before });
    expect((await lymit(["add", "search", "--limit", "30"], { cwd })).code).toBe(0);
    expect(read(cwd, "lymit.config.ts")).toBe(after);
  });

  test.each([
    [["api"], "already has the namespace api"],
    [["a b"], "namespace name"],
    [["x", "--window", "1M"], "ambiguous"],
    [["x", "--limit", "1", "--capacity", "1"], "No algorithm has all of"],
  ])("%j is refused, and the file is untouched", async (args, message) => {
    const cwd = project({ "lymit.config.ts": CONFIG });
    expect(await lymit(["add", ...args], { cwd })).toMatchObject({
      code: 1,
      text: expect.stringContaining(message),
    });
    expect(read(cwd, "lymit.config.ts")).toBe(CONFIG);
  });
});

describeWith("tmux", "in a real terminal", () => {
  test("init asks its questions, and writes what was chosen", async ({ onTestFinished }) => {
    const cwd = project(PROJECTS.express);
    const terminal = inTerminal(["init", "--no-install"], cwd);
    onTestFinished(() => void terminal.close());
    await terminal.after("What do you want to protect?", "Down", "Enter");
    await terminal.after("Whom should it count?", "Down", "Enter");
    await terminal.after("Your tiers", "free, pro", "Enter");
    await terminal.after("Where should the counts live?", "Up", "Enter");
    await terminal.after("Add the middleware to server.js?", "Enter");
    await terminal.see("exit 0");
    expect(read(cwd, "lymit.config.mjs")).toContain("tiers: { pro: { limit: 1_000_000 } }");
    expect(read(cwd, "lymit.js")).toMatch(
      /memoryStore\(\)[\s\S]+limits\.chat_tokens, by: "workspace", cost: "tokens"/,
    );
    expect(read(cwd, "server.js")).toContain('express();\napp.use("/chat", rateLimit);\n');
  });

  test("cancelling init changes nothing", async ({ onTestFinished }) => {
    const cwd = project(PROJECTS.hono);
    const before = contents(cwd);
    const terminal = inTerminal(["init"], cwd);
    onTestFinished(() => void terminal.close());
    await terminal.after("What do you want to protect?", "Enter");
    await terminal.after("Whom should it count?", "C-c");
    expect(await terminal.see("exit 130")).toContain("Nothing was changed");
    expect(contents(cwd)).toEqual(before);
  });

  test("add asks for what its flags leave out", async ({ onTestFinished }) => {
    const cwd = project({ "lymit.config.ts": CONFIG });
    const terminal = inTerminal(["add", "tokens", "--capacity", "900"], cwd);
    onTestFinished(() => void terminal.close());
    await terminal.after("Which algorithm?", "Enter");
    await terminal.after("refillRate", "Enter");
    await terminal.after("interval", "1d", "Enter");
    await terminal.see("exit 0");
    expect(read(cwd, "lymit.config.ts")).toContain(
      'tokens: { algorithm: "tokenBucket", capacity: 900, refillRate: 10_000, interval: "1d" },',
    );
  });
});
