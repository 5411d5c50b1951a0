import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { scratchDirectory } from "./processes.js";

/** Bundles a Worker's entry module to one file, and returns its path. */
export async function bundleWorker(entry, options) {
  const outfile = join(scratchDirectory(), "worker.js");
  await build({
    entryPoints: [fileURLToPath(entry)],
    outfile,
    bundle: true,
    format: "esm",
    conditions: ["workerd"],
    external: ["cloudflare:workers"],
    logLevel: "error",
    absWorkingDir: fileURLToPath(new URL("..", import.meta.url)),
    ...options,
  });
  return outfile;
}
