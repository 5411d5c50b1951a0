import { redisStore } from "@lymit/redis";
import { checkRedisSettings, connectToRedis, discoverRedis } from "@lymit/server";
import { optionIn } from "../project/store";
import { messageOf } from "../terminal/output";
import { type Check, failed, ok, warning } from "./check";
import { tryDecision } from "./decision";
import { clientKindOf, openClient } from "./redis-client";

const CLIENT_NAMES = { standalone: "plain", cluster: "Cluster", sentinel: "Sentinel" };

async function checkDecision(url: string, source: string): Promise<Check> {
  const found = await discoverRedis(url);
  const { mode } = found.topology;
  const kind = source ? clientKindOf(source) : ({ library: "ioredis", mode } as const);
  const client = `A ${CLIENT_NAMES[kind.mode]} client of ${kind.library}`;
  if (kind.mode !== mode && !(kind.mode === "standalone" && mode === "cluster"))
    return failed(
      "client",
      `${client} cannot use this address.`,
      `Make a ${CLIENT_NAMES[mode]} client, or pass the app's address with --redis.`,
    );

  const opened = await openClient(kind, url, found);
  const prefix = optionIn(source, "prefix");
  const error = await tryDecision({ store: redisStore(opened.client, { prefix }) }).finally(
    opened.close,
  );
  if (error)
    return failed(
      "client",
      `${client} got no decision. ${error.message}`,
      "Until that is mended, the fail mode decides.",
    );
  if (
    source &&
    kind.library === "ioredis" &&
    mode === "sentinel" &&
    !/failoverDetector: true/.test(source)
  )
    return warning(
      "client",
      `${client} decides, but the app's own commands will miss a failover.`,
      "Set failoverDetector: true.",
    );
  return ok("client", `${client} made a real decision.`);
}

async function checkSettings(url: string): Promise<Check> {
  const connection = await connectToRedis(url);
  const [problem] = await checkRedisSettings(connection).finally(() => connection.disconnect());
  if (!problem) return ok("redis", "It never evicts, and keeps an append-only file.");
  return (problem.isSevere ? failed : warning)("redis", problem.detail, problem.fix);
}

/** `source` is the app's client module, or "" if it does not use Redis there. */
export async function checkRedis(url: string | undefined, source: string): Promise<Check[]> {
  if (!url)
    return [
      failed(
        "redis",
        "The app uses Redis, but REDIS_URL is not set.",
        "Set REDIS_URL, or pass --redis.",
      ),
    ];
  try {
    return [await checkDecision(url, source), await checkSettings(url)];
  } catch (error) {
    const fix = /WRONGPASS|NOAUTH/.test(messageOf(error))
      ? "Check the user and the password in the URL."
      : "Check the URL, and that Redis is up.";
    return [failed("redis", messageOf(error), fix)];
  }
}
