import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { adminClient } from "@lymit/server/admin";

const FORMAT = 1;
const FILE = "server.json";

/** How to reach the dev server that last ran on a directory. */
export interface Credentials {
  url: string;
  apiKey: string;
  adminToken: string;
}

/** Undefined if there is none. A damaged file counts as none: it holds no counts. */
export function readCredentials(directory: string): Credentials | undefined {
  let saved: Credentials & { format: number };
  try {
    saved = JSON.parse(readFileSync(join(directory, FILE), "utf8"));
    if (!saved.format) return undefined;
  } catch {
    return undefined;
  }
  if (saved.format > FORMAT)
    throw new Error(`${directory} was written by a newer Lymit. Upgrade it.`);
  return { url: saved.url, apiKey: saved.apiKey, adminToken: saved.adminToken };
}

export function writeCredentials(
  directory: string,
  { url, apiKey, adminToken }: Credentials,
): void {
  const isNew = mkdirSync(directory, { recursive: true }) !== undefined;
  if (isNew) writeFileSync(join(directory, ".gitignore"), "*\n");
  const json = JSON.stringify({ format: FORMAT, url, apiKey, adminToken }, null, 2);
  writeFileSync(join(directory, FILE), `${json}\n`, { mode: 0o600 });
}

export function isRunning({ url, adminToken }: Credentials): Promise<boolean> {
  return adminClient({ baseUrl: url, adminToken, timeout: 2000 })("plans/list", {}).then(
    () => true,
    () => false,
  );
}
