import { readFileSync } from "node:fs";
import { Miniflare } from "miniflare";

/** Runs a bundled Worker in workerd, on a socket of its own. */
export async function startWorker(path, options = {}) {
  const miniflare = new Miniflare({
    modules: [{ type: "ESModule", path: "worker.js", contents: readFileSync(path, "utf8") }],
    compatibilityDate: "2026-04-01",
    cf: false,
    unsafeDirectSockets: [{ host: "127.0.0.1", port: 0 }],
    ...options,
  });
  const { origin } = await miniflare.unsafeGetDirectURL();
  return { url: origin, miniflare, close: () => miniflare.dispose() };
}
