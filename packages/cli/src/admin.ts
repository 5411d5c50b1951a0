import { join } from "node:path";
import { readCredentials } from "@lymit/devserver";
import { DEV_SERVER_URL } from "@lymit/sdk/internal";
import { type AdminClient, AdminError, adminClient } from "@lymit/server/admin";
import type { StoreOptions } from "./define";
import { lookUp, variable } from "./project/environment";
import { findUp } from "./project/files";

export const DEV_DIRECTORY = ".lymit";

export function devCredentials() {
  const root = findUp(join(DEV_DIRECTORY, "server.json"));
  return root === undefined ? undefined : readCredentials(join(root, DEV_DIRECTORY));
}

/** The server that LYMIT_BASE_URL and LYMIT_ADMIN_TOKEN name, or else this project's `lymit dev`. */
export function connect(): AdminClient {
  const found = lookUp("LYMIT_BASE_URL");
  // A Worker's .dev.vars names lymit dev, which has a token of its own.
  const baseUrl =
    found?.source === ".dev.vars" && found.value === DEV_SERVER_URL ? undefined : found?.value;
  const dev = devCredentials();
  // Each token goes only to its own server.
  const isDev =
    dev &&
    (baseUrl === undefined ||
      baseUrl.replace("localhost", "127.0.0.1").replace(/\/$/, "") === dev.url);
  const adminToken = variable("LYMIT_ADMIN_TOKEN");
  if (baseUrl && adminToken) return adminClient({ baseUrl, adminToken });
  if (!isDev) {
    throw new Error(
      baseUrl
        ? "LYMIT_ADMIN_TOKEN is not set. Set it to the server's admin token."
        : "No server found. Start `lymit dev` here, or set LYMIT_BASE_URL and LYMIT_ADMIN_TOKEN.",
    );
  }
  const admin = adminClient({ baseUrl: dev.url, adminToken: dev.adminToken });
  return (name, input) =>
    admin(name, input).catch((error: AdminError) => {
      if (error.code !== "network_error") throw error;
      throw new AdminError(
        error.code,
        "`lymit dev` is not running. Start it, or set LYMIT_BASE_URL and LYMIT_ADMIN_TOKEN.",
      );
    });
}

export interface Connection {
  admin: AdminClient;
  isDirect: boolean;
  close(): void;
}

/** The store that the flags name, or else a server that the environment does, or else this project's own. */
export async function connectToAny(flags: StoreOptions): Promise<Connection> {
  const namesServer = variable("LYMIT_BASE_URL") && variable("LYMIT_ADMIN_TOKEN");
  const { findStore } = await import("./project/store");
  const store = flags.redis || flags.postgres || !namesServer ? await findStore(flags) : undefined;
  if (store)
    return { ...(await (await import("@lymit/server")).openDirect(store)), isDirect: true };
  if (flags.prefix || flags.schema)
    throw new Error(
      "--prefix and --schema are for an app's own store. Give --redis or --postgres too.",
    );
  return { admin: connect(), isDirect: false, close() {} };
}
