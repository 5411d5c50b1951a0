import {
  AUDIT_ENTRIES,
  CHANGE_PAGE_SIZE,
  type ChangePage,
  type Documents,
  TOMBSTONE_REVISIONS,
} from "../host";
import type { Connection } from "./connect";

// KEYS: documents (hash), revisions (sorted set), tombstones (sorted set), audit log (list).

const LATEST = `local latest = tonumber(redis.call("ZRANGE", KEYS[2], -1, -1, "WITHSCORES")[2]) or 0`;

const CHANGES_SINCE = `${LATEST}
local found = redis.call("ZRANGEBYSCORE", KEYS[2], "(" .. ARGV[1], "+inf", "WITHSCORES", "LIMIT", 0, ${CHANGE_PAGE_SIZE})
local changes = {}
for index = 1, #found, 2 do
  changes[#changes + 1] = { tonumber(found[index + 1]), found[index], redis.call("HGET", KEYS[1], found[index]) or "" }
end
return { latest, changes }`;

// ARGV: the first revision, the audit entry or "", then each key and its JSON or "".
const COMMIT = `${LATEST}
if latest == 0 then latest = tonumber(ARGV[1]) end
if ARGV[2] ~= "" then
  redis.call("LPUSH", KEYS[4], ARGV[2])
  redis.call("LTRIM", KEYS[4], 0, ${AUDIT_ENTRIES - 1})
end
for index = 3, #ARGV, 2 do
  local key, json = ARGV[index], ARGV[index + 1]
  latest = latest + 1
  redis.call("ZADD", KEYS[2], latest, key)
  if json == "" then
    redis.call("HDEL", KEYS[1], key)
    redis.call("ZADD", KEYS[3], latest, key)
  else
    redis.call("HSET", KEYS[1], key, json)
    redis.call("ZREM", KEYS[3], key)
  end
end
for _, key in ipairs(redis.call("ZRANGEBYSCORE", KEYS[3], 0, latest - ${TOMBSTONE_REVISIONS + 1})) do
  redis.call("ZREM", KEYS[2], key)
  redis.call("ZREM", KEYS[3], key)
end`;

/** These four keys have no TTL: they are the server's settings, not its counts. */
export function redisDocuments(redis: Connection, prefix: string): Documents {
  const keys = ["documents", "revisions", "tombstones", "audit"].map(
    (name) => `${prefix}:{catalog}:${name}`,
  );
  return {
    async changesSince(revision) {
      const [latest, rows] = (await redis.eval(CHANGES_SINCE, keys.length, ...keys, revision)) as [
        number,
        ChangePage["changes"],
      ];
      return { latest, changes: rows.map(([number, key, json]) => [number, key, json || null]) };
    },

    async commit(changes, auditEntry = "") {
      const pairs = changes.flatMap(([key, json]) => [key, json ?? ""]);
      await redis.eval(COMMIT, keys.length, ...keys, Date.now() * 1000, auditEntry, ...pairs);
    },

    auditLog: () => redis.lrange(keys[3] as string, 0, -1),
  };
}
