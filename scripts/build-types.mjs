// Writes a package's types. The native compiler does in a moment what takes tsup's own step seconds.

import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const TSC = "../../node_modules/typescript/bin/tsc";
const EXTENSIONS = { esm: "d.ts", cjs: "d.cts" };
/** It is never published, so its types are bundled as its code is. */
const PRIVATE = "@lymit/admin-api";

/** Gives the place of the declarations for a source file. Checking is left to `npm run typecheck`. */
function declare(root, tsconfig, outDir) {
  const flags = "--noEmit false --declaration --emitDeclarationOnly --noCheck".split(" ");
  const places = ["--project", join(root, tsconfig), "--rootDir", root, "--outDir", outDir];
  execFileSync(process.execPath, [TSC, ...flags, ...places], { stdio: "inherit" });
  return (source) => join(outDir, source.replace(/ts$/, "d.ts"));
}

/** `sources` gives each entry's file, in the package that is the working directory. */
export async function buildTypes(sources, formats, tsconfig = "tsconfig.json") {
  const [{ rollup }, { dts }] = await Promise.all([import("rollup"), import("rollup-plugin-dts")]);
  const folder = mkdtempSync(join(tmpdir(), "lymit-types-"));
  let privateTypes;
  function resolveId(id) {
    if (id.startsWith(".") || id.startsWith(folder)) return null;
    if (id !== PRIVATE) return false;
    privateTypes ??= declare(
      "../admin-api",
      "tsconfig.json",
      join(folder, "private"),
    )("src/index.ts");
    return privateTypes;
  }
  try {
    const typesOf = declare(".", tsconfig, folder);
    const bundle = await rollup({
      input: Object.fromEntries(
        Object.entries(sources).map(([name, path]) => [name, typesOf(path)]),
      ),
      plugins: [{ name: "packages", resolveId }, dts()],
      logLevel: "silent",
    });
    for (const format of formats)
      await bundle.write({
        dir: "dist",
        entryFileNames: `[name].${EXTENSIONS[format]}`,
        chunkFileNames: `types-[hash].${EXTENSIONS[format]}`,
      });
  } finally {
    rmSync(folder, { recursive: true });
  }
}
