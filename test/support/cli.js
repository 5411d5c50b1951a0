import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { capture, eventually, scratchDirectory, stop } from "./processes.js";

export const CLI = fileURLToPath(new URL("../../packages/cli/bin/lymit.js", import.meta.url));

/** The test's own environment, less anything that would point a command at another server. */
export function cleanEnv(more) {
  const kept = Object.entries(process.env).filter(
    ([name]) =>
      !/^(LYMIT_|REDIS_URL|NODE_ENV|NODE_PATH|npm_|pnpm_|CLOUDFLARE_|FORCE_COLOR)/i.test(name),
  );
  return { ...Object.fromEntries(kept), NO_COLOR: "1", LYMIT_PACKS: "none", ...more };
}

/** A new directory with these files. An object is written as JSON. */
export function project(files = {}, directory = scratchDirectory()) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(directory, path)), { recursive: true });
    writeFileSync(
      join(directory, path),
      content?.constructor === Object ? JSON.stringify(content, null, 2) : content,
    );
  }
  return directory;
}

export function launch(program, args, { cwd = scratchDirectory(), env } = {}) {
  const child = spawn(program, args, { cwd, env: cleanEnv(env) });
  return { child, output: capture(child), stop: (signal) => stop(child, signal) };
}

export async function run(program, args, options) {
  const { child, output } = launch(program, args, options);
  const [code] = await once(child, "close");
  return { code, ...output, json: () => JSON.parse(output.stdout) };
}

export function lymit(args, options) {
  return run(process.execPath, [CLI, ...args], options);
}

/** Starts `lymit dev` or `lymit serve`, and adds the fields of its first line. */
export async function startServer(args, { cli = CLI, ...options } = {}) {
  const started = launch(process.execPath, [cli, ...args, "--json"], options);
  await eventually(
    () => started.output.stdout.includes("\n") || started.child.exitCode !== null,
    60_000,
  );
  const ready = JSON.parse(started.output.stdout.split("\n")[0] || "{}");
  if (!ready.url) throw new Error(`It did not start:\n${started.output.text}`);
  return { ...started, ...ready, port: Number(new URL(ready.url).port) };
}

/** The running processes below one that this test started. */
export function descendants(pid) {
  const rows = execFileSync("ps", ["-A", "-o", "pid=,ppid=,rss=,comm="], { encoding: "utf8" })
    .trim()
    .split("\n");
  const all = rows
    .map((row) => row.trim().split(/\s+/))
    .map(([id, parent, kilobytes, name]) => ({
      pid: Number(id),
      parent: Number(parent),
      bytes: 1024 * kilobytes,
      name,
    }));
  const below = (id) =>
    all.filter(({ parent }) => parent === id).flatMap((child) => [child, ...below(child.pid)]);
  return below(pid);
}

export function isAlive(pid) {
  try {
    return !execFileSync("ps", ["-o", "stat=", "-p", String(pid)], { encoding: "utf8" })
      .trim()
      .startsWith("Z");
  } catch {
    return false;
  }
}
