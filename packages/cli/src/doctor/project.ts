import { spawnSync } from "node:child_process";
import { API_KEY_FORMAT } from "@lymit/server/admin";
import { version } from "../../package.json";
import { findConfig, loadConfig } from "../project/config";
import { ENV_FILES, type lookUp } from "../project/environment";
import { installedVersion } from "../project/files";
import { IMPORTS } from "../project/packages";
import { messageOf } from "../terminal/output";
import { type Check, failed, ok, warning } from "./check";

export async function checkConfig(): Promise<Check> {
  const path = findConfig();
  if (!path) return warning("config", "There is no lymit.config.ts here.", "Run: lymit init");
  try {
    return ok(
      "config",
      `${path} declares ${(await loadConfig(path)).map(({ name }) => name).join(", ") || "nothing"}.`,
    );
  } catch (error) {
    return failed("config", messageOf(error), `Correct ${path}.`);
  }
}

export function checkVersions(): Check {
  const names = Object.keys(IMPORTS);
  const installed = names
    .map((name) => [name, installedVersion(name)])
    .filter(([, found]) => found);
  if (installed.length === 0)
    return warning(
      "versions",
      "Lymit is not installed in this project.",
      "Run: lymit init, which says how to install it.",
    );
  const others = installed.filter(([, found]) => found !== version).map((pair) => pair.join(" "));
  if (others.length === 0)
    return ok("versions", `Lymit ${version}, on Node ${process.versions.node}.`);
  return failed(
    "versions",
    `The CLI is ${version}, but this project has ${others.join(", ")}.`,
    "Run init again from Lymit's git URL, which gives them all the same version.",
  );
}

export function checkKey(key: ReturnType<typeof lookUp>): Check {
  if (!key)
    return failed(
      "key",
      "LYMIT_API_KEY is not set.",
      "Run: lymit init for a test key, or lymit keys create for a live one.",
    );
  const mode = API_KEY_FORMAT.exec(key.value)?.[1];
  if (!mode)
    return failed(
      "key",
      `LYMIT_API_KEY in ${key.source} is not a Lymit key.`,
      "Use one that begins lym_live_ or lym_test_.",
    );
  // It exits with 1 for a file that is not ignored, and with 128 outside a repository.
  const exposed =
    ENV_FILES.includes(key.source) &&
    spawnSync("git", ["check-ignore", "--quiet", key.source]).status === 1;
  if (exposed)
    return warning(
      "key",
      `${key.source} holds the key, and git does not ignore it.`,
      `Add ${key.source} to .gitignore.`,
    );
  return ok("key", `A ${mode} key, from ${key.source}.`);
}
