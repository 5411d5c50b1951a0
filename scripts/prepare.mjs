// Builds and packs the packages, when this repository is installed from its git URL.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, writeFile } from "node:fs";
import { readJson } from "./packages.mjs";

const REPORT_EVERY = 4000;

/** npm hides a script's output, so this goes straight to the terminal, if there is one. */
const say = (line) => writeFile("/dev/tty", `\r${line}\n`, { flag: "r+" }, () => {});

async function run(step, command) {
  const env = { ...process.env, CI: "true", LYMIT_PREPARING: "1" };
  const report = () =>
    say(`Lymit is built once for each version: ${step} (${Math.round(process.uptime())} s)`);
  report();
  const timer = setInterval(report, REPORT_EVERY);
  const [code] = await once(spawn(command, { shell: true, stdio: "inherit", env }), "exit");
  clearInterval(timer);
  if (code !== 0) process.exit(code ?? 1);
}

// A contributor's `pnpm install` runs this too, and npm runs it twice.
const isOwnInstall =
  process.env.LYMIT_PREPARING || (existsSync(".git") && process.env.npm_execpath?.includes("pnpm"));
if (!isOwnInstall && !existsSync("packs")) {
  const pnpm = `pnpm@${readJson("package.json").devDependencies.pnpm}`;
  // Through npx, since pnpm replaces the node_modules that npm has just made.
  await run(
    "fetching its tools",
    `npx --yes --prefix packages --package ${pnpm} pnpm install --frozen-lockfile --filter . --filter "./packages/*"`,
  );
  await run("compiling", "npm run build");
  await run("packing", "node scripts/pack.mjs");
}
