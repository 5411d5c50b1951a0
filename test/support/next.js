import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, renameSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { capture, eventually, freePort, stop } from "./processes.js";

const fixtures = join(import.meta.dirname, "../frameworks");

/** Copies an app beside one version of Next. So is the adapter, or it would import its own Next. */
export function layOutNextApp(major, app, sharedModule) {
  const directory = join(fixtures, `next-${major}`, "apps", app);
  rmSync(directory, { recursive: true, force: true });
  cpSync(join(fixtures, app), directory, { recursive: true });
  cpSync(join(fixtures, sharedModule), join(directory, sharedModule));
  for (const part of ["package.json", "dist"]) {
    cpSync(
      join(fixtures, "../../packages/middleware-next", part),
      join(directory, "node_modules/@lymit/middleware-next", part),
      { recursive: true },
    );
  }
  if (major === 15) renameSync(join(directory, "proxy.js"), join(directory, "middleware.js"));
  return directory;
}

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
