import { type RedisStore, redisStore } from "@lymit/redis";
import { LymitError } from "@lymit/sdk";
import {
  type Batch,
  isKeyOf,
  keyEndOf,
  SHARD_TIMEOUT_SHARE,
  withTimeout,
} from "@lymit/sdk/internal";
import type { Redis } from "ioredis";
import type { CounterStore, Scope } from "../../host";
import { resetAll } from "../reset-all";
import { redisArchive } from "./archive";
import { asGlob, type Connection, primaries } from "./connect";
import { forgetIn } from "./forget-entries";

const SCAN_STEP = 1000;
/** SCAN may give somewhat more, and they go in one batch. */
const CLEAR_STEP = 256;
/** A count of keys looks at this many keys of each node, and scales up if there are more. */
const SAMPLE_SIZE = 20_000;

async function countKeysOn(node: Redis, pattern: RegExp): Promise<Map<string, number>> {
  const counts = new Map<string, number>();
  let cursor = "0";
  let seen = 0;
  do {
    const [next, keys] = await node.scan(cursor, "COUNT", SCAN_STEP);
    for (const key of keys) {
      const namespace = pattern.exec(key)?.[1];
      if (namespace !== undefined) counts.set(namespace, (counts.get(namespace) ?? 0) + 1);
    }
    seen += keys.length;
    cursor = next;
  } while (cursor !== "0" && seen < SAMPLE_SIZE);
  // SCAN goes in hash order, so what it has seen is a fair sample.
  const scale = cursor === "0" ? 1 : (await node.dbsize()) / seen;
  return new Map([...counts].map(([namespace, count]) => [namespace, Math.round(count * scale)]));
}

export function redisCounters(
  redis: Connection,
  prefixOf: (scope: Scope) => string,
  now?: () => number,
): CounterStore {
  /** An app's prefix may have any character, so it is escaped for a pattern and for a glob. */
  const escaped = (scope: Scope) => prefixOf(scope).replace(/[^\w:]/g, "\\$&");
  // A count's key is <prefix>:{<hash tag>}:<namespace>:<identifier>.
  const patternOf = (scope: Scope) => new RegExp(`^${escaped(scope)}:\\{\\d+\\}:([\\w.-]+):`);
  const stores = new Map<string, RedisStore>();

  function storeOf(scope: Scope): RedisStore {
    const name = prefixOf(scope);
    const store = stores.get(name) ?? redisStore(redis, { prefix: name, now });
    stores.set(name, store);
    return store;
  }

  function apply(scope: Scope, batch: Batch) {
    const store = storeOf(scope);
    if (redis.isCluster) return store.send(batch);
    // One node is one shard, which is given as long to answer as any other.
    return withTimeout(store.send(batch), batch.timeout * SHARD_TIMEOUT_SHARE, () => {
      store.onTimeout?.();
      return new LymitError("timeout", "Redis did not answer in time.");
    });
  }

  return {
    apply,

    ledger: (scope) => storeOf(scope).ledger,

    archive: (scope) => redisArchive(redis, prefixOf(scope)),

    async clear(scope, policy) {
      const pattern = patternOf(scope);
      const match = `${escaped(scope)}:{*:${policy.namespace}:*`;
      for (const node of primaries(redis)) {
        for await (const keys of node.scanStream({ match, count: CLEAR_STEP })) {
          const ends = (keys as string[]).flatMap((key) => {
            const [start = "", namespace] = pattern.exec(key) ?? [];
            // The glob also matches identifiers that contain the name.
            return namespace === policy.namespace ? key.slice(start.length) : [];
          });
          await resetAll((batch) => apply(scope, batch), policy, ends);
        }
      }
    },

    async forget(scope, identifier) {
      const start = new RegExp(`^${escaped(scope)}:\\{\\d+\\}:`);
      const match = `${escaped(scope)}:{*:${asGlob(keyEndOf(identifier))}`;
      for (const node of primaries(redis)) {
        for await (const keys of node.scanStream({ match, count: SCAN_STEP })) {
          const own = (keys as string[]).filter((key) =>
            isKeyOf(identifier, key.replace(start, "")),
          );
          await Promise.all(own.map((key) => redis.del(key)));
        }
        for await (const keys of node.scanStream({
          match: `${escaped(scope)}:{*:@*`,
          count: SCAN_STEP,
        }))
          await Promise.all(
            (keys as string[]).map((key) =>
              forgetIn(
                redis,
                key,
                /^@([a-z]+)/.exec(key.replace(start, ""))?.[1] ?? "",
                identifier,
              ),
            ),
          );
      }
    },

    async countKeys(scope) {
      const sums = new Map<string, number>();
      for (const node of primaries(redis)) {
        for (const [namespace, keys] of await countKeysOn(node, patternOf(scope)))
          sums.set(namespace, (sums.get(namespace) ?? 0) + keys);
      }
      return Object.fromEntries(sums);
    },
  };
}
