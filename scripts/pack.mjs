// Lays out every built package in dist/, and packs each into packs/. With a directory given, both go there.

import { execSync } from "node:child_process";
import { cpSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { isOurs, packages, root } from "./packages.mjs";

const destination = resolve(process.argv[2] ?? root);

/** Our own packages become optional peers, which no package manager looks for on a registry. */
function asPacked({ scripts: _, devDependencies: __, dependencies = {}, ...manifest }) {
  const ours = Object.keys(dependencies).filter(isOurs);
  const each = (value) => Object.fromEntries(ours.map((name) => [name, value]));
  return {
    ...manifest,
    dependencies: Object.fromEntries(
      Object.entries(dependencies).filter(([name]) => !isOurs(name)),
    ),
    peerDependencies: { ...manifest.peerDependencies, ...each("*") },
    peerDependenciesMeta: { ...manifest.peerDependenciesMeta, ...each({ optional: true }) },
  };
}

for (const folder of ["dist", "packs"])
  rmSync(join(destination, folder), { recursive: true, force: true });
for (const { folder, manifest } of packages) {
  const target = join(destination, "dist", folder);
  for (const part of [...manifest.files, "README.md"])
    cpSync(join(root, "packages", folder, part), join(target, part), { recursive: true });
  cpSync(join(root, "LICENSE"), join(target, "LICENSE"));
  writeFileSync(join(target, "package.json"), `${JSON.stringify(asPacked(manifest), null, 2)}\n`);
}
mkdirSync(join(destination, "packs"));
const folders = packages.map(({ folder }) => `./dist/${folder}`).join(" ");
execSync(`npm pack ${folders} --pack-destination packs --loglevel error`, {
  cwd: destination,
  stdio: ["ignore", "ignore", "inherit"],
});
console.log(`Packed. In your app, run:\n\n  node ${join(root, "packages/cli/bin/lymit.js")} init`);
