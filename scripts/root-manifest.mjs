// Writes the root package's dependencies from those of the packages. With --check, it
// only says whether they are up to date. npm reads them before any script runs, so they are committed.

import { writeFileSync } from "node:fs";
import { isOurs, packages, readJson } from "./packages.mjs";

const dependencies = {};
for (const { folder, manifest } of packages) {
  if (isOurs(manifest.name)) dependencies[manifest.name] = `file:dist/${folder}`;
  for (const [name, range] of Object.entries(manifest.dependencies ?? {})) {
    if (isOurs(name)) continue;
    if ((dependencies[name] ?? range) !== range)
      throw new Error(
        `${folder} wants ${name} ${range}, and another package ${dependencies[name]}. Use one range.`,
      );
    dependencies[name] = range;
  }
}

const root = readJson("package.json");
const generated = {
  ...root,
  dependencies: Object.fromEntries(
    Object.entries(dependencies).sort(([a], [b]) => (a < b ? -1 : 1)),
  ),
};
if (JSON.stringify(generated) !== JSON.stringify(root)) {
  if (process.argv.includes("--check")) {
    console.error(
      "package.json is behind the packages. Run npm run build and pnpm install, and commit both.",
    );
    process.exit(1);
  }
  writeFileSync("package.json", `${JSON.stringify(generated, null, 2)}\n`);
  console.log("Updated package.json. Run pnpm install if its dependencies changed.");
}
