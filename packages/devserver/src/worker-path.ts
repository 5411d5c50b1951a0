import { createRequire } from "node:module";

/** The bundled Worker: the one file that dev runs and that a deploy uploads. */
export function workerPath(): string {
  return createRequire(import.meta.url).resolve("@lymit/server/worker");
}
