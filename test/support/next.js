import { spawn } from "node:child_process";
import { once } from "node:events";
import { createRequire } from "node:module";
import { join } from "node:path";
import { capture, eventually, freePort, stop } from "./processes.js";

/** `next build`, then `next start`, with the Next that `directory` resolves. */
export async function buildNext(directory, variables = {}) {
  const bin = createRequire(join(directory, "app")).resolve("next/dist/bin/next");
  const env = {
    ...process.env,
    NODE_ENV: "production",
    NEXT_TELEMETRY_DISABLED: "1",
    ...variables,
  };
  const next = (args, more) =>
    spawn(process.execPath, [bin, ...args], { cwd: directory, env: { ...env, ...more } });
  const build = next(["build"]);
  const log = capture(build);
  if ((await once(build, "exit"))[0] !== 0) throw new Error(`next build failed:\n${log.text}`);

  return async function start(more) {
    const port = await freePort();
    const server = next(["start", "--port", String(port), "--hostname", "127.0.0.1"], more);
    const output = capture(server);
    await eventually(() => output.text.includes("Ready"));
    return { url: `http://127.0.0.1:${port}`, output, close: () => stop(server) };
  };
}
