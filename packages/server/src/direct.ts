// The admin routes and the dashboard, on the store of an app that has no server.

import { type AdminClient, adminClient } from "@lymit/admin-api";
import { createApp } from "./app";
import { type DirectOptions, directHost } from "./hosts/direct/host";
import { listen, type RunningServer } from "./node-server";
import { newAdminToken } from "./secrets";

export type { DirectOptions };

/** The admin routes, in this process. */
export async function openDirect(
  options: DirectOptions,
): Promise<{ admin: AdminClient; close(): void }> {
  const [host, adminToken] = [await directHost(options), newAdminToken()];
  const { app } = createApp(host, { adminToken, pages: {} });
  const admin = adminClient({
    baseUrl: "http://localhost",
    adminToken,
    fetch: async (url, init) => app.request(url, init),
  });
  // Only a server has the commands that its errors point to.
  const withoutHints: AdminClient = (name, input) =>
    admin(name, input).catch((error: Error) => {
      error.message = error.message.replace(/ See: lymit .*/, "");
      throw error;
    });
  return { admin: withoutHints, close: () => host.close?.() };
}

/** Serves the dashboard on loopback, with a token of its own. */
export async function serveDirect(
  options: DirectOptions & { port?: number },
): Promise<RunningServer & { adminToken: string }> {
  const adminToken = newAdminToken();
  return {
    ...(await listen(await directHost(options), { adminToken, port: options.port })),
    adminToken,
  };
}
