import { Lymit } from "@lymit/sdk";

let projects = 0;

export const hourly = (limit, more) => ({ algorithm: "slidingLog", limit, window: "1h", ...more });

/** The promise that changes reach every process within 2 s. */
export const EVERYWHERE = 2000;

/** A new project. Its client talks to the host's last process, and its admin to the first. */
export async function newTenant(host, settings) {
  const project = `p${++projects}`;
  await host.admin("projects/create", { id: project, shards: 3, ...settings });
  const admin = (name, input) => host.admin(name, { project, ...input });
  const clientOf = (apiKey) =>
    new Lymit({ apiKey, baseUrl: host.urls.at(-1), timeout: "10s", cacheRefusals: false });
  const key = await admin("keys/create", {});
  return { project, admin, key, clientOf, lymit: clientOf(key.apiKey) };
}

export function send(host, path, token, body) {
  return fetch(host.urls[0] + path, {
    method: body === undefined ? "GET" : "POST",
    headers: token ? { authorization: `Bearer ${token}` } : {},
    body: typeof body === "object" ? JSON.stringify(body) : body,
  });
}
