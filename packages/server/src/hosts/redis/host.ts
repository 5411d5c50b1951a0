import { HASH_TAGS, NAMESPACES_KEY } from "@lymit/redis/internal";
import { directCountsWarning } from "../../errors";
import type { Host } from "../../host";
import { redisAnalytics } from "./analytics";
import { type Connection, connect, primaries } from "./connect";
import { redisCounters } from "./counters";
import { redisDocuments } from "./documents";
import { checkSettings } from "./settings";

/** An app of version 0.2.0 announces no namespace, and one may have another prefix, so some keys are looked at too. */
async function hasDirectCounts(redis: Connection, prefix: string): Promise<boolean> {
  const announced = Array.from({ length: HASH_TAGS }, (_, tag) =>
    redis.exists(`${prefix}:{${tag}}:${NAMESPACES_KEY}`),
  );
  if ((await Promise.all(announced)).includes(1)) return true;
  const samples = await Promise.all(
    primaries(redis).map((node) => node.scan("0", "COUNT", 20_000)),
  );
  const isDirect = (key: string) =>
    key.endsWith(`}:${NAMESPACES_KEY}`) || new RegExp(`^${prefix}:\\{\\d+\\}:`).test(key);
  return samples.some(([, keys]) => keys.some(isDirect));
}

export async function redisHost(url: string, prefix = "lymit", now?: () => number): Promise<Host> {
  if (!/^[\w-]+$/.test(prefix))
    throw new Error("The prefix may hold only letters, digits, _ and -.");
  const redis = await connect(url);
  for (const { detail, fix } of await checkSettings(redis).catch(() => []))
    console.warn(`[lymit] Redis may lose counts. ${detail} ${fix}`);
  if (await hasDirectCounts(redis, prefix).catch(() => false))
    console.warn(directCountsWarning("Redis"));
  return {
    name: "node",
    storeName: "Redis",
    counters: redisCounters(redis, ({ project, mode }) => `${prefix}:${project.id}:${mode}`, now),
    documents: redisDocuments(redis, prefix),
    analytics: redisAnalytics(redis, prefix),
    close: () => redis.disconnect(),
  };
}
