import {
  cpSync,
  existsSync,
  lstatSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
} from "node:fs";
import { createRequire } from "node:module";
import { delimiter, join } from "node:path";
import { checkPackage, createPackageFromTarballData } from "@arethetypeswrong/core";
import { startMockModel } from "lymit-mock-model";
import { publint } from "publint";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { PROJECTS } from "../cli/projects.js";
import { CLI, launch, project, run, startServer } from "../support/cli.js";
import { buildNext } from "../support/next.js";
import { eventually, freePort, scratchDirectory } from "../support/processes.js";

const root = join(import.meta.dirname, "../..");
const readme = readFileSync(join(root, "README.md"), "utf8");
const [repository, packed] = [scratchDirectory(), scratchDirectory()];
const packs = join(packed, "packs");
const SLOW = { timeout: 480_000 };

/** Only the package managers, since the other programs beside them would hide one that is missing. */
const managers = project(
  Object.fromEntries(
    [
      ["pnpm", ""],
      ["yarn", "test"],
      ["bun", "test"],
    ].map(([name, folder]) => [
      name,
      `#!/bin/sh\nexec "${join(root, folder, "node_modules/.bin", name)}" "$@"\n`,
    ]),
  ),
);

async function succeed(program, args, cwd, more) {
  const env = {
    PATH: managers + delimiter + process.env.PATH,
    LYMIT_PACKS: undefined,
    npm_config_prefer_offline: "true",
    npm_config_audit: "false",
    ...more,
  };
  const result = await run(program, args, { cwd, env });
  expect(result.code, result.text).toBe(0);
  return result;
}

function scratch(files) {
  const directory = project(files);
  onTestFinished(() => rmSync(directory, { recursive: true }));
  return directory;
}

beforeAll(async () => {
  await succeed("chmod", ["-R", "+x", managers]);
  await succeed(process.execPath, ["scripts/pack.mjs", packed], root);
  const { stdout } = await succeed(
    "git",
    ["ls-files", "-z", "--cached", "--others", "--exclude-standard"],
    root,
  );
  for (const file of stdout.split("\0"))
    if (file && existsSync(join(root, file))) cpSync(join(root, file), join(repository, file));
  const author = ["-c", "user.name=test", "-c", "user.email=test@example.com"];
  for (const args of [["init"], ["add", "."], [...author, "commit", "-m", "Test"]])
    await succeed("git", args, repository);
});

/** Where npx has put the package that it built. */
const builds = new Set();
afterAll(() => {
  for (const folder of [repository, packed, ...builds]) rmSync(folder, { recursive: true });
});

async function startApp(cwd, entry, env) {
  const PORT = await freePort();
  const app = launch(process.execPath, [entry], { cwd, env: { ...env, PORT } });
  onTestFinished(() => app.stop());
  await eventually(() => app.output.text.includes("Ready"));
  return `http://127.0.0.1:${PORT}`;
}

async function startDev(cwd) {
  const dev = await startServer(["dev", "--port", "0"], {
    cli: createRequire(join(cwd, "app")).resolve("lymit/bin/lymit.js"),
    cwd,
  });
  onTestFinished(() => dev.stop("SIGTERM"));
  return dev;
}

/** A sliding window that has just turned lets one or two more in. */
async function expectRefusalAfter(count, url) {
  const statuses = [];
  while (statuses.length < count + 5 && statuses.at(-1) !== 429)
    statuses.push((await fetch(url, { method: "POST", body: "Hi" })).status);
  expect([statuses.at(-1), statuses.length > count, statuses[0] < 429]).toEqual([429, true, true]);
}

const bytesIn = (folder) =>
  readdirSync(folder, { recursive: true })
    .map((path) => lstatSync(join(folder, path)))
    .reduce((sum, stats) => sum + (stats.isFile() ? stats.size : 0), 0);

const inFolder = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [join(folder, path), text]));
const web = {
  ...PROJECTS.express,
  "package.json": { name: "web", version: "1.0.0", ...PROJECTS.express["package.json"] },
};
const workspaces = {
  "package.json": { private: true, workspaces: ["apps/*"] },
  ...inFolder("apps/web", web),
};

test.for([
  ["npm", "package-lock.json", PROJECTS.hono, "ci --omit=dev"],
  [
    "pnpm",
    "pnpm-lock.yaml",
    { ...workspaces, "pnpm-workspace.yaml": "packages: [apps/*]\n" },
    "install --prod --frozen-lockfile",
  ],
  ["yarn", "yarn.lock", workspaces, "install --production --frozen-lockfile"],
  ["bun", "bun.lock", workspaces, "install --production --frozen-lockfile"],
])(
  "with %s, the README's commands lead to a 429, and so does a deploy",
  SLOW,
  async ([manager, lockfile, files, forProduction]) => {
    const top = scratch(files);
    const [folder, entry] = manager === "npm" ? ["", "dist/index.js"] : ["apps/web", "server.js"];
    const cwd = join(top, folder);
    await succeed(manager, ["install"], top);
    const [, first, second] = /```sh\n(npx git.*)\n(.*)\n/.exec(readme);
    await succeed("sh", ["-c", first.replace("/path/to/this/clone", repository)], cwd, {
      npm_config_yes: "true",
    });
    await succeed("sh", ["-c", `${second} --help`], cwd, { npm_config_offline: "true" });
    if (manager === "npm") await succeed("npx", ["tsc"], cwd);
    const { url, apiKey } = await startDev(cwd);
    const env = { LYMIT_BASE_URL: url, LYMIT_API_KEY: apiKey };
    await expectRefusalAfter(60, await startApp(cwd, entry, env));
    await succeed("npx", ["lymit", "reset", "api", "--all"], cwd);

    const deploy = scratch({});
    cpSync(top, deploy, {
      recursive: true,
      filter: (path) => !/node_modules$|\.lymit$|\.env$/.test(path),
    });
    expect(readFileSync(join(deploy, lockfile), "utf8")).not.toMatch(/git\+file|https?:\S*lymit/);
    renameSync(repository, `${repository}-away`);
    await succeed(manager, forProduction.split(" "), deploy).finally(() =>
      renameSync(`${repository}-away`, repository),
    );
    await expectRefusalAfter(60, await startApp(join(deploy, folder), entry, env));
    const installed = (
      await succeed("find", [
        deploy,
        "-type",
        "d",
        "-path",
        "*/node_modules/*",
        "(",
        "-path",
        "*/@lymit/*",
        "-o",
        "-name",
        "*workerd*",
        "-o",
        "-name",
        "lymit",
        ")",
        "-prune",
      ])
    ).stdout
      .trim()
      .split("\n");
    expect(installed.filter((path) => /workerd|server$|\/lymit$/.test(path))).toEqual([]);
    expect(
      [...installed, join(deploy, folder, "lymit-packages")].reduce(
        (sum, path) => sum + bytesIn(path),
        0,
      ),
    ).toBeLessThan(5e6);
  },
);

test(
  "installed from git, the packages have the manual's names, and the README's example runs",
  SLOW,
  async () => {
    // npx has installed it from git already, as a dependency of a folder of its own.
    const npx = join((await succeed("npm", ["config", "get", "cache"])).stdout.trim(), "_npx");
    const cwd = readdirSync(npx)
      .map((name) => join(npx, name))
      .find(
        (folder) =>
          existsSync(join(folder, "package.json")) &&
          readFileSync(join(folder, "package.json"), "utf8").includes(repository),
      );
    expect(cwd).toBeDefined();
    builds.add(cwd);
    await succeed("npm", ["install", "hono@4", "@hono/node-server@1", "openai@6"], cwd);
    const loadAll =
      'for (const name of ["sdk", "middleware-fetch", "middleware-express", "llm/ai-sdk", "redis", "postgres", "server"]) { require("@lymit/" + name); import("@lymit/" + name); }';
    await succeed(process.execPath, ["--eval", loadAll], cwd);

    const model = await startMockModel({ scriptFor: () => ({ pause: 0 }) });
    onTestFinished(() => model.close());
    project({ "app.ts": /```ts\n(.*?)```/s.exec(readme)[1] }, cwd);
    const PORT = await freePort();
    const env = { PORT, OPENAI_BASE_URL: model.baseURL, OPENAI_API_KEY: "unused" };
    const app = launch(join(cwd, "node_modules/.bin/jiti"), ["app.ts"], { cwd, env });
    onTestFinished(() => app.stop());
    const url = `http://127.0.0.1:${PORT}/chat`;
    await eventually(() => fetch(url));
    const first = await fetch(url, { method: "POST", body: "Hi" });
    expect((await first.json()).choices).toHaveLength(1);
    await expectRefusalAfter(19, url);
  },
);

test(
  "in Next, failed logins count from the first request, and a second run upgrades the packages",
  SLOW,
  async () => {
    const route =
      'export async function POST(request: Request) {\n  return new Response(null, { status: (await request.text()) === "right" ? 200 : 401 });\n}\n';
    const cwd = scratch({ ...PROJECTS.next, "app/api/login/route.ts": route });
    const init = (LYMIT_PACKS) =>
      succeed(process.execPath, [CLI, "init", "--protect", "login", "--store", "memory"], cwd, {
        LYMIT_PACKS,
      });
    await init(packs);
    const app = await (await buildNext(cwd))();
    onTestFinished(app.close);
    const statuses = [];
    for (const body of ["wrong", "right", "right", "wrong", "wrong", "wrong", "wrong", "right"])
      statuses.push((await fetch(`${app.url}/api/login`, { method: "POST", body })).status);
    expect(statuses).toEqual([401, 200, 200, 401, 401, 401, 401, 429]);

    const newer = scratch({});
    cpSync(packs, newer, { recursive: true });
    project({ "dist/sdk/dist/newer.js": "" }, packed);
    await succeed("npm", ["pack", "./dist/sdk", "--pack-destination", newer], packed);
    project({ "app/meter.tsx": 'import "@lymit/react";\n' }, cwd);
    await init(newer);
    for (const path of ["sdk/dist/newer.js", "react"])
      expect(existsSync(join(cwd, "node_modules/@lymit", path)), path).toBe(true);
    expect(
      readdirSync(join(cwd, "lymit-packages")).filter((file) => file.includes("sdk")),
    ).toHaveLength(1);
  },
);

test(
  "each tarball has a README and a licence, and passes publint and are-the-types-wrong",
  SLOW,
  async () => {
    const tarballs = readdirSync(packs).map((file) => join(packs, file));
    expect(tarballs).toHaveLength(13);
    for (const tarball of tarballs) {
      expect((await succeed("tar", ["-tzf", tarball])).text.split("\n")).toEqual(
        expect.arrayContaining(["package/README.md", "package/LICENSE"]),
      );
      const bytes = new Uint8Array(readFileSync(tarball));
      const { messages } = await publint({ pack: { tarball: bytes.buffer }, level: "warning" });
      expect(messages, tarball).toEqual([]);
      // The CLI is no library, and the Worker is a file to upload.
      if (/lymit-[\d.]+tgz$/.test(tarball)) continue;
      const { problems } = await checkPackage(createPackageFromTarballData(bytes), {
        excludeEntrypoints: ["worker", "durable-object"],
      });
      expect(problems, tarball).toEqual([]);
    }
  },
);

test("a package's types import only what it depends on", async () => {
  const libraries = readdirSync(packs).filter((file) => !/^lymit-[\d.]+tgz$/.test(file));
  const imports = [];
  for (const file of libraries) {
    const read = async (pattern) =>
      (await succeed("tar", ["-xzOf", join(packs, file), "--wildcards", pattern])).stdout;
    const { name, dependencies, peerDependencies } = JSON.parse(await read("package/package.json"));
    const declared = { [name]: true, ...dependencies, ...peerDependencies };
    const bareNames = /(?:from |import\()["']((?:@[\w-]+\/)?[\w-]+)[/"']/g;
    const code = (await read("*.d.ts")).replace(/\/\*.*?\*\//gs, "");
    for (const [, imported] of code.matchAll(bareNames))
      imports.push({ name, imported, isDeclared: imported in declared });
  }
  expect(imports).not.toEqual([]);
  expect(imports.filter(({ isDeclared }) => !isDeclared)).toEqual([]);
});
