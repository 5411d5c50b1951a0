// Runs the manual's snippets in the frameworks that they are for.

import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { launch, project } from "../support/cli.js";
import { eventually, freePort } from "../support/processes.js";

const tests = join(import.meta.dirname, "..");
const kits = join(tests, "frameworks/kits");
const page = readFileSync(join(tests, "../docs/fetch.md"), "utf8");

/** With the names that the page leaves to the app. */
const snippet = (heading) => `import { lymitOf } from "@lymit/middleware-fetch";
import { Lymit, memoryStore } from "@lymit/sdk";
const daily = new Lymit({ store: memoryStore() }).namespace("daily", { algorithm: "slidingLog", limit: 9000, window: "1d" });
async function answer(request) {
  lymitOf(request).report(4500);
  const { remaining } = await daily.limit("ip:127.0.0.1", { cost: 0 });
  return Response.json({ said: await request.text(), isByAddress: remaining < 9000 });
}
${/```\w+\n(.*?)```/s.exec(page.split(`\n## ${heading}\n`)[1])[1]}`;

const vite = (port) => [
  process.execPath,
  [join(kits, "node_modules/vite/bin/vite.js"), "dev", "--host", "127.0.0.1", "--port", port],
];
const viteConfig = (name, from) =>
  `import { ${name} } from "${from}";\nexport default { plugins: [${name}()] };\n`;

const APPS = {
  SvelteKit: [
    vite,
    (code) => ({
      "vite.config.js": viteConfig("sveltekit", "@sveltejs/kit/vite"),
      "svelte.config.js": "export default {};\n",
      "src/app.html": "<html><head>%sveltekit.head%</head><body>%sveltekit.body%</body></html>",
      "src/routes/chat/+server.ts": code,
    }),
  ],
  "TanStack Start": [
    vite,
    (code) => ({
      "vite.config.js": viteConfig("tanstackStart", "@tanstack/react-start/plugin/vite"),
      "src/router.tsx": `import { createRouter } from "@tanstack/react-router";
import { routeTree } from "./routeTree.gen";
export const getRouter = () => createRouter({ routeTree });\n`,
      "src/routes/__root.tsx":
        'import { createRootRoute } from "@tanstack/react-router";\nexport const Route = createRootRoute();\n',
      "src/routes/chat.ts": code,
    }),
  ],
  Bun: [
    () => [join(tests, "node_modules/.bin/bun"), ["app.js"]],
    (code) => ({ "app.js": code.replace("Bun.serve({", 'Bun.serve({ hostname: "127.0.0.1",') }),
  ],
};

test.for(Object.keys(APPS))("%s", async (name) => {
  const [command, files] = APPS[name];
  const cwd = join(kits, "apps", name.replace(" ", ""));
  rmSync(cwd, { recursive: true, force: true });
  project({ "package.json": { type: "module" }, ...files(snippet(name)) }, cwd);
  const PORT = String(await freePort());
  const server = launch(...command(PORT), { cwd, env: { PORT, NODE_ENV: "development" } });
  onTestFinished(() => server.stop());
  const ask = () =>
    fetch(`http://127.0.0.1:${PORT}/chat`, {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: '"Hi"',
    });

  const first = await eventually(ask, 50_000);
  expect(await first.text(), server.output.text).toBe(
    JSON.stringify({ said: '"Hi"', isByAddress: true }),
  );
  await (await ask()).text();
  expect((await ask()).status).toBe(429);
});
