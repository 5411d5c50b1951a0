import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { describe } from "vitest";

const INSTALL = {
  "redis-server": "apt install redis-server, or brew install redis",
  chromium: "apt install chromium, or set CHROMIUM to a Chrome or Chromium binary",
};

export function findProgram(name) {
  if (name === "chromium" && process.env.CHROMIUM) return process.env.CHROMIUM;
  const directories = (process.env.PATH ?? "").split(delimiter);
  return directories.map((directory) => join(directory, name)).find(existsSync);
}

/** A suite that needs a program. Without it the suite is skipped loudly, or in CI fails. */
export function describeWith(program, name, body) {
  const missing = program !== undefined && !findProgram(program);
  if (missing) {
    const message = `"${name}" needs ${program}. To install it: ${INSTALL[program]}`;
    if (process.env.LYMIT_NO_SKIPS) throw new Error(message);
    process.stderr.write(`\n!!! SKIPPED: ${message}\n\n`);
  }
  describe.skipIf(missing)(name, body);
}
