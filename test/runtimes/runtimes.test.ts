import { join } from "node:path";
import { startDevServer } from "@lymit/devserver";
import { afterAll, beforeAll, expect, test } from "vitest";
import { bundleWorker } from "../support/bundle.js";
import { run } from "../support/cli.js";
import { listen } from "../support/http.js";
import { startWorker } from "../support/workerd.js";

const cwd = import.meta.dirname;
const bin = (name) => join(cwd, "../node_modules/.bin", name);
const each = { admitted: 3, settled: 7, slotTaken: true, badCost: "bad_request" };
const expected = { memory: each, remote: each };

let dev;
let server;
beforeAll(async () => {
  dev = await startDevServer();
  server = { apiKey: dev.apiKey, baseUrl: dev.url, timeout: 10_000 };
});
afterAll(() => dev.close());

test.each([
  ["Node, as ESM", process.execPath, ["smoke.mjs"]],
  ["Node, as CommonJS", process.execPath, ["smoke-require.cjs"]],
  ["Bun", bin("bun"), ["--no-install", "smoke.mjs"]],
  [
    "Deno",
    bin("deno"),
    [
      "run",
      "--no-lock",
      "--no-config",
      "--node-modules-dir=manual",
      "--allow-read",
      "--allow-net=127.0.0.1",
      "smoke.mjs",
    ],
  ],
])("the built SDK works on %s, and lets it exit", async (_name, program, args) => {
  const { code, text } = await run(program, [...args, JSON.stringify(server)], {
    cwd,
    env: { DENO_NO_UPDATE_CHECK: "1" },
  });
  expect([code, text]).toEqual([0, `${JSON.stringify(expected)}\n`]);
});

test.each([[[]], [["nodejs_compat"]]])(
  "on workerd with flags %j, overlapping requests share a global client",
  async (compatibilityFlags) => {
    const worker = await startWorker(
      await bundleWorker(new URL("./smoke-worker.js", import.meta.url)),
      { compatibilityFlags, bindings: { SERVER: server } },
    );
    const seen = await Promise.all(
      Array.from({ length: 30 }, async () => (await fetch(worker.url)).json()),
    );
    await worker.close();
    expect(seen).toEqual(new Array(30).fill(expected));
  },
);

test("an awaited call keeps the process alive through an outage, and its retries do not", async () => {
  const silent = await listen(() => {});
  const script = `
    import { Lymit } from "@lymit/sdk";
    const lymit = new Lymit({ apiKey: "lym_test_a", baseUrl: "${silent.url}", timeout: 100, onError() {} });
    const ns = lymit.namespace("api", { algorithm: "fixedWindow", limit: 1, window: "1m" });
    for (let call = 0; call < 3; call++) console.log((await ns.charge("a", { cost: 1 })).degraded);`;
  const startedAt = Date.now();
  const { text } = await run(process.execPath, ["--input-type=module", "--eval", script], { cwd });
  silent.close();
  expect(text).toBe("true\ntrue\ntrue\n");
  expect(Date.now() - startedAt).toBeLessThan(15_000);
});
