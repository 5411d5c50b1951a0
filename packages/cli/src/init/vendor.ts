// Lymit's names are not ours on any registry, so an app keeps the packed packages in its own repository.

import { createHash } from "node:crypto";
import {
  copyFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { version } from "../../package.json";
import { lineEndOf, readIfThere, readPackageJson } from "../project/files";
import { IMPORTS, PACKAGES, withImports } from "../project/packages";
import type { Change } from "./changes";
import type { App } from "./detect";
import { isTest, readSources } from "./sources";

export const VENDOR_FOLDER = "lymit-packages";

/** Where a clone, and an install from git, have them. */
const PACKS = process.env.LYMIT_PACKS ?? fileURLToPath(new URL("../../../packs", import.meta.url));

/** The app's packages, and those that only its CLI and its tests need. */
function packagesFor({ framework }: App): Record<"dependencies" | "devDependencies", string[]> {
  const importedBy = (inTests: boolean) =>
    sources.flatMap(([path, text]) =>
      isTest(path) === inTests
        ? (text.match(/(?<=["'])@lymit\/[\w-]+/g) ?? []).filter((name) => name in IMPORTS)
        : [],
    );
  const sources = readSources();
  const declared = Object.keys(readPackageJson(".")?.dependencies ?? {}).filter(
    (name) => name in IMPORTS && name !== "lymit",
  );
  const dependencies = withImports([PACKAGES[framework], ...declared, ...importedBy(false)]);
  const devDependencies = withImports(["lymit", ...importedBy(true)]).filter(
    (name) => !dependencies.includes(name),
  );
  return { dependencies, devDependencies };
}

/** Copies a package in, under a name that changes with its content, since package managers cache by name. */
function vendored(name: string, present: string | undefined): string | undefined {
  const base = `${name.replace("@", "").replace("/", "-")}-${version}`;
  const packed = join(PACKS, `${base}.tgz`);
  if (!existsSync(packed))
    return present?.startsWith(`file:${VENDOR_FOLDER}/`) ? present : undefined;
  const hash = createHash("sha256").update(readFileSync(packed)).digest("hex").slice(0, 8);
  const path = `${VENDOR_FOLDER}/${base}-${hash}.tgz`;
  mkdirSync(VENDOR_FOLDER, { recursive: true });
  writeFileSync(join(VENDOR_FOLDER, ".gitignore"), "!*.tgz\n");
  copyFileSync(packed, path);
  return `file:${path}`;
}

/** Copies the packages that the app needs, and gives the change to package.json, with any that this CLI has not got. */
export function vendor(app: App): { changes: Change[]; missing: string[] } {
  const before = readIfThere("package.json");
  const project = readPackageJson(".") ?? { type: "module" };
  const [present, missing] = [
    { ...project.devDependencies, ...project.dependencies },
    [] as string[],
  ];
  const next = structuredClone(project);
  for (const [field, names] of Object.entries(packagesFor(app)) as ["dependencies", string[]][]) {
    for (const name of names) {
      const source = vendored(name, present[name]);
      if (!source) missing.push(name);
      if (!source || next[field]?.[name] === source) continue;
      for (const list of [next.dependencies, next.devDependencies]) delete list?.[name];
      next[field] = Object.fromEntries(
        Object.entries({ ...next[field], [name]: source }).sort(([a], [b]) =>
          a.localeCompare(b, "en"),
        ),
      );
    }
  }
  if (JSON.stringify(next) === JSON.stringify(project)) return { changes: [], missing };
  const indent = /^[ \t]+/m.exec(before ?? "")?.[0] ?? 2;
  const after = `${JSON.stringify(next, null, indent)}\n`.replaceAll("\n", lineEndOf(before ?? ""));
  return { changes: [{ path: "package.json", before, after }], missing };
}

/** Removes the packages that an upgrade has replaced. */
export function removeUnused(): void {
  const manifest = readIfThere("package.json") ?? "";
  for (const file of existsSync(VENDOR_FOLDER) ? readdirSync(VENDOR_FOLDER) : [])
    if (/^lymit-.*\.tgz$/.test(file) && !manifest.includes(file)) rmSync(join(VENDOR_FOLDER, file));
}
