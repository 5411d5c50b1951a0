import { once } from "node:events";
import { mkdtempSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

export function scratchDirectory() {
  return mkdtempSync(join(tmpdir(), "lymit-test-"));
}

/** Retries `check` until it returns something truthy without throwing. */
export async function eventually(check, within = 20_000) {
  const deadline = Date.now() + within;
  for (;;) {
    try {
      const value = await check();
      if (value) return value;
      throw new Error(`Still not true after ${within} ms: ${check}`);
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
    await sleep(25);
  }
}

export async function stop(child, signal = "SIGKILL") {
  if (child.exitCode !== null || child.signalCode !== null) return;
  const exited = once(child, "exit");
  child.kill(signal);
  await exited;
}

/** Gathers a child's output, to be read at any time from `text`, or `stdout` alone. */
export function capture(child) {
  const output = { text: "", stdout: "" };
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding("utf8").on("data", (chunk) => {
      output.text += chunk;
      if (stream === child.stdout) output.stdout += chunk;
    });
  }
  return output;
}

/** A small seeded generator of numbers from 0 up to 1 (mulberry32). */
export function seeded(seed) {
  let state = seed;
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), 1 | state);
    mixed = (mixed + Math.imul(mixed ^ (mixed >>> 7), 61 | mixed)) ^ mixed;
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
}
