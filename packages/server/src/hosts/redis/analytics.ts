import { type AnalyticsStore, CHANNEL_KEPT_FOR, FEED_PAGES, type Report } from "../../host";
import type { Connection } from "./connect";

const FEED_KEPT_FOR = 600_000;

// On a Cluster a report lands key by key, so each key notes the channel's last sequence number.
// KEYS[2] is that note. ARGV: the sequence number, the note's TTL, and the TTL of KEYS[1].
const once = (script: string) => `
if (tonumber(redis.call("GET", KEYS[2])) or 0) >= tonumber(ARGV[1]) then return end
redis.call("PSETEX", KEYS[2], ARGV[2], ARGV[1])${script}
redis.call("PEXPIRE", KEYS[1], ARGV[3])`;

// KEYS[1] is a sorted set. Further ARGV: its size, then each amount and field.
const ADD = once(`
for index = 5, #ARGV, 2 do redis.call("ZINCRBY", KEYS[1], ARGV[index], ARGV[index + 1]) end
redis.call("ZREMRANGEBYRANK", KEYS[1], 0, -ARGV[4] - 1)`);

// The feed is a sorted set of pages by cursor. Further ARGV: the least cursor to give, and the page.
const PUBLISH = once(`
local last = tonumber(redis.call("ZRANGE", KEYS[1], -1, -1, "WITHSCORES")[2]) or 0
local cursor = string.format("%d", math.max(last + 1, tonumber(ARGV[4])))
redis.call("ZADD", KEYS[1], cursor, cursor .. " " .. ARGV[5])
redis.call("ZREMRANGEBYRANK", KEYS[1], 0, ${-FEED_PAGES - 1})`);

// KEYS[1] is a list. ARGV: its TTL, its size, then each item.
const APPEND = `
redis.call("RPUSH", KEYS[1], unpack(ARGV, 3))
redis.call("LTRIM", KEYS[1], -ARGV[2], -1)
redis.call("PEXPIRE", KEYS[1], ARGV[1])`;

export function redisAnalytics(redis: Connection, prefix: string): AnalyticsStore {
  const keyOf = (name: string) => `${prefix}:analytics/${name}`;
  const feed = keyOf("1/feed");

  function writeOnce(
    { channel }: Report,
    script: string,
    key: string,
    keepFor: number,
    args: (string | number)[],
  ) {
    // The braces put it in the slot of the key.
    const note = keyOf(`1/reports/{${key}}/${channel.id}`);
    const noteTtl = Math.min(keepFor, CHANNEL_KEPT_FOR);
    return redis.call("eval", [script, 2, key, note, channel.sequence, noteTtl, keepFor, ...args]);
  }

  return {
    async add(report) {
      const { tables, lists, feedPage } = report;
      await Promise.all([
        ...lists.map(({ list, keepFor, size, items }) =>
          size === 0
            ? redis.del(keyOf(list))
            : redis.eval(APPEND, 1, keyOf(list), keepFor, size, ...items),
        ),
        ...tables.map(({ table, keepFor, size, counts }) =>
          writeOnce(report, ADD, keyOf(table), keepFor, [
            size,
            ...counts.flatMap(([field, amount]) => [amount, field]),
          ]),
        ),
        feedPage && writeOnce(report, PUBLISH, feed, FEED_KEPT_FOR, [Date.now() * 1000, feedPage]),
      ]);
    },

    read: (tables) =>
      Promise.all(
        tables.map(async (table) => {
          const flat = (await redis.zrange(keyOf(table), 0, "-1", "WITHSCORES")).flat();
          return Array.from({ length: flat.length / 2 }, (_, index): [string, number] => [
            flat[2 * index] as string,
            Number(flat[2 * index + 1]),
          ]);
        }),
      ),

    readLists: (lists) => Promise.all(lists.map((list) => redis.lrange(keyOf(list), 0, -1))),

    async feedSince(after) {
      const members = await redis.zrangebyscore(feed, `(${after}`, "+inf");
      const last = members.at(-1);
      return {
        cursor: last ? Number.parseInt(last, 10) : after,
        pages: members.map((member) => member.slice(member.indexOf(" ") + 1)),
      };
    },

    async erase(field, tables, lists, pages) {
      const members = pages.length > 0 ? await redis.zrange(feed, 0, "-1") : [];
      await Promise.all([
        ...members.flatMap((member) => {
          const cursor = member.slice(0, member.indexOf(" "));
          const next = pages.find(([old]) => member === `${cursor} ${old}`)?.[1];
          return next
            ? [redis.zadd(feed, cursor, `${cursor} ${next}`), redis.zrem(feed, member)]
            : [];
        }),
        ...tables.map((table) => redis.zrem(keyOf(table), field)),
        ...lists.map((list) => redis.del(keyOf(list))),
      ]);
    },
  };
}
