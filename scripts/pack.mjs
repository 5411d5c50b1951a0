// Packs every built package into packs/, or into the directory given.

import { execFileSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("..", import.meta.url));
const destination = resolve(process.argv[2] ?? join(root, "packs"));
const pnpm = join(dirname(createRequire(import.meta.url).resolve("pnpm")), "bin/pnpm.cjs");

mkdirSync(destination, { recursive: true });
const packages = ["--filter", "./packages/*", "--filter", "!@lymit/dashboard"];
execFileSync(process.execPath, [pnpm, ...packages, "pack", "--pack-destination", destination], {
  cwd: root,
  stdio: ["ignore", "ignore", "inherit"],
});
console.log(`Packed into ${destination}. In your app, run:\n\n  npm install ${destination}/*.tgz`);
