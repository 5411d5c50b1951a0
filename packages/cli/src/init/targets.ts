// What each kind of host needs, beyond the client module, for limits to hold in production.

import { lineEndOf, readText } from "../project/files";
import { PACKAGES } from "../project/packages";
import { inStyleOf } from "../project/syntax";
import type { App } from "./detect";
import type { Edits } from "./edits";
import { parseObject, propertyOf, withProperty } from "./json-config";
import type { Answers } from "./questions";
import { databaseOf } from "./stores";
import {
  findWranglerConfig,
  hasEnvironments,
  withCompatibilityFlag,
  withServiceBinding,
  withShardBinding,
} from "./wrangler-config";

/** The first lets a Worker see its client leave, and the second lets model calls find their request. */
const CHAT_FLAGS = ["enable_request_signal", "nodejs_compat"];

const SHARD_EXPORT = `export { LymitShard } from "${PACKAGES.durableObject}";`;

function withShardExport(source: string): string {
  if (source.includes("LymitShard")) return source;
  const lineEnd = lineEndOf(source);
  return (
    source + (source.endsWith("\n") ? "" : lineEnd) + inStyleOf(source, SHARD_EXPORT) + lineEnd
  );
}

export function prepareWorkers({ entry }: App, { protect, store }: Answers, edits: Edits): void {
  const config = findWranglerConfig();
  const name = config ?? "your wrangler config";
  if (store === "server")
    edits.edit(
      config,
      withServiceBinding,
      `Add { "binding": "LYMIT", "service": "lymit" } to services in ${name}.`,
    );
  if (store === "durable-object") {
    edits.edit(
      config,
      withShardBinding,
      `In ${name}, bind the class LymitShard as the Durable Object LYMIT, and add it to exports with SQLite storage, or to new_sqlite_classes in a new migration.`,
    );
    edits.edit(
      entry,
      (_path, source) => withShardExport(source),
      `Add to ${entry ?? "your Worker's main module"}:\n\n${SHARD_EXPORT}`,
    );
  }
  const needsBinding = store === "server" || store === "durable-object";
  if (needsBinding && config && hasEnvironments(readText(config)))
    edits.byHand.push(
      `Copy the binding LYMIT into each environment of ${name}, since they inherit none.`,
    );
  for (const flag of protect === "chat" ? CHAT_FLAGS : [])
    edits.edit(
      config,
      (path, source) => withCompatibilityFlag(path, source, flag),
      `Add "${flag}" to compatibility_flags in ${name}.`,
    );
}

/** Vercel gives a function only the first pattern that it matches, so the user's are left alone. */
function withCancellation(source: string, pattern: string): string | undefined {
  if (source.includes("supportsCancellation")) return source;
  const functions = `{ "${pattern}": { "supportsCancellation": true } }`;
  if (!source) return `{\n  "functions": ${functions}\n}\n`;
  const config = parseObject(source);
  if (!config || propertyOf(config, "functions") || propertyOf(config, "builds")) return undefined;
  return withProperty(source, config, "functions", functions);
}

export function prepareVercel(
  { framework, entry, proxyPath }: App,
  { protect }: Answers,
  edits: Edits,
): void {
  if (protect !== "chat") return;
  const pattern = framework === "next" ? proxyPath.replace(/\w+$/, "app/api/**/*") : entry;
  edits.edit(
    pattern && "vercel.json",
    (_path, source) => withCancellation(source, pattern as string),
    `So that Stop stops the model, add "supportsCancellation": true to your chat route under functions in vercel.json.`,
  );
}

/** What the user must set where the app is deployed. */
export function productionNote(app: App, store: Answers["store"]): string | undefined {
  const { target, framework } = app;
  const variable = databaseOf(app, store)?.variable;
  if (store === "memory")
    return target === "node"
      ? undefined
      : "Each instance will count alone, and forget when it stops. For production, use another store.";
  if (store === "redis")
    return `In production, set ${variable} to a Redis that never evicts. lymit doctor checks it.`;
  if (store === "postgres")
    return `Set ${variable} to your database, here and in production. Lymit makes its own tables, and lymit doctor checks it.`;
  if (store === "durable-object") return undefined;
  if (target === "workers")
    return "Before you deploy, run lymit deploy, and set the secret LYMIT_API_KEY to a key from lymit keys create. For a server elsewhere, remove the LYMIT binding and set LYMIT_BASE_URL.";
  const where = framework === "next" ? "In production, and for next start," : "In production,";
  return `${where} set LYMIT_BASE_URL to your Lymit server's address, and LYMIT_API_KEY to one of its keys.`;
}
