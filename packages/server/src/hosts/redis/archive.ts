import type { MovedDraft, MovedRecord } from "@lymit/admin-api";
import {
  dueKey,
  entriesKey,
  HASH_TAGS,
  logKey,
  spanOf,
  TRANSFER,
  topKey,
  toRow,
  totalsKey,
} from "@lymit/redis/internal";
import {
  CONSUMER_GRACE,
  DAY,
  identifierIn,
  ownerOf,
  type Row,
  shardOf,
  TOTALS_TTL,
  toOffset,
} from "@lymit/sdk/internal";
import { ARCHIVE_PAGE, type Archive, groupBy, type Page, readInTurn } from "../archive";
import { asGlob, type Connection, primaries } from "./connect";

// These follow the layout in @lymit/redis's ledger-format.ts.

// KEYS: the log, then each entry's index. ARGV: the source, the log's TTL, then each position, time, TTL and row.
const APPEND = `
local progress = "moved:" .. ARGV[1]
local last = tonumber(redis.call("HGET", KEYS[1], progress)) or 0
for index = 2, #KEYS do
  local from, at, life, row = unpack(ARGV, 4 * index - 5, 4 * index - 2)
  if tonumber(from) > last then
    local position = redis.call("HINCRBY", KEYS[1], "head", 1)
    redis.call("HSET", KEYS[1], string.format("%d", position), row, progress, from)
    redis.call("ZADD", KEYS[index], at, string.format("%016d", position))
    if redis.call("PTTL", KEYS[index]) < tonumber(life) then redis.call("PEXPIRE", KEYS[index], life) end
  end
end
if redis.call("PTTL", KEYS[1]) < tonumber(ARGV[2]) then redis.call("PEXPIRE", KEYS[1], ARGV[2]) end`;

// KEYS: each total's own key, and everyone's. ARGV: for each, its field in those two, and its three sums.
const SET_TOTALS = `
local function sums(key, field) return struct.unpack("<ddd", redis.call("HGET", key, field) or struct.pack("<ddd", 0, 0, 0)) end
local function save(key, field, a, b, c)
  if a == 0 and b == 0 and c == 0 then return redis.call("HDEL", key, field) end
  redis.call("HSET", key, field, struct.pack("<ddd", a, b, c))
  redis.call("PEXPIRE", key, "${TOTALS_TTL + DAY}")
end
for index = 1, #KEYS / 2 do
  local own, all = KEYS[2 * index - 1], KEYS[2 * index]
  local field, name, amount, calls, cost = unpack(ARGV, 5 * index - 4, 5 * index)
  local a, b, c = sums(own, field)
  local x, y, z = sums(all, name)
  save(own, field, tonumber(amount), tonumber(calls), tonumber(cost))
  save(all, name, x + amount - a, y + calls - b, z + cost - c)
end`;

// KEYS: the log, and the entry's index. ARGV: its position, and whether it only loses its user.
const FORGET = `
local row = redis.call("HGET", KEYS[1], ARGV[1])
if row and ARGV[2] == "true" then
  return redis.call("HSET", KEYS[1], ARGV[1], (string.gsub(row, "^(%d+\\n%d+\\n[^\\n]*\\n)[^\\n]*", "%1")))
end
redis.call("HDEL", KEYS[1], ARGV[1])
redis.call("ZREM", KEYS[2], string.format("%016d", ARGV[1]))`;

const nameText = (name: string | undefined) => (name === undefined ? "" : JSON.stringify(name));
const rowText = (expiresAt: number, { at, identifier, user, body }: Row) =>
  [expiresAt, at, nameText(identifier), nameText(user), body].join("\n");

export function redisArchive(redis: Connection, prefix: string): Archive {
  const tagOf = (identifier: string) => `${prefix}:{${shardOf(identifier, HASH_TAGS)}}:`;
  const run = (script: string, keys: string[], args: (string | number)[] = []) =>
    redis.call("eval", [script, keys.length, ...keys, ...args]);
  const byTag = <Item extends { identifier: string }>(items: Item[]) =>
    groupBy(items, ({ identifier }) => tagOf(identifier));
  const nodes = () =>
    primaries(redis).sort((a, b) =>
      `${a.options.host}:${a.options.port}`.localeCompare(`${b.options.host}:${b.options.port}`),
    );

  /** Gives `read` the keys of a step of SCAN that match `pattern`, each as its hash tag's prefix and the rest. */
  function scan<Item>(
    cursor: string | undefined,
    pattern: string,
    read: (tag: string, keys: string[]) => Promise<Item[]>,
  ): Promise<Page<Item>> {
    return readInTurn(nodes().length, cursor, async (node, from = "0") => {
      const match = `${asGlob(prefix)}:{*}:${pattern}`;
      const [next, keys] = await (nodes()[node] as Connection).scan(
        from,
        "MATCH",
        match,
        "COUNT",
        2 * ARCHIVE_PAGE,
      );
      const tags = groupBy(keys, (key) => key.slice(0, key.indexOf("}") + 2));
      const items = await Promise.all(
        tags.map(([tag, own]) =>
          read(
            tag,
            own.map((key) => key.slice(tag.length)),
          ),
        ),
      );
      return { items: items.flat(), cursor: next === "0" ? undefined : next };
    });
  }

  async function readEach<Item>(
    keys: string[],
    start: string,
    read: (key: string) => Promise<Item[]>,
  ): Promise<Item[]> {
    // The pattern also matches an identifier that has it inside.
    return (await Promise.all(keys.filter((key) => key.startsWith(start)).map(read))).flat();
  }

  return {
    async countRecords() {
      let total = 0;
      for (const node of nodes()) {
        const [[, sample], size] = await Promise.all([
          node.scan("0", "COUNT", 20 * ARCHIVE_PAGE),
          node.dbsize(),
        ]);
        const own = sample.filter(
          (key) => key.startsWith(`${prefix}:{`) && /^[^}]*\d}:[^!@]/.test(key),
        );
        total += Math.round((size * own.length) / (sample.length || 1));
      }
      return total;
    },

    readRecords: (start, cursor) =>
      scan(cursor, `${asGlob(start) || "[^!@]"}*`, async (tag, all) => {
        const keys = /\d}:$/.test(tag)
          ? all.filter((key) => !/^[!@]/.test(key) && key.startsWith(start))
          : [];
        const found: (MovedRecord | null)[] = JSON.parse(
          (await run(
            TRANSFER,
            keys.map((key) => tag + key),
          )) as string,
        );
        return keys.flatMap((key, place) =>
          found[place]
            ? { key, value: found[place].value, origin: found[place].origin || undefined }
            : [],
        );
      }),

    async findMissing(keys) {
      const found = await Promise.all(keys.map((key) => redis.exists(tagOf(ownerOf(key)) + key)));
      return keys.filter((_, place) => !found[place]);
    },

    async writeRecords(records, origin, overwrite) {
      const written = groupBy(records, ({ key }) => tagOf(ownerOf(key))).map(async ([tag, own]) => {
        const values = own.map(({ value }) => JSON.stringify(value ?? false));
        return JSON.parse(
          (await run(
            TRANSFER,
            own.map(({ key }) => tag + key),
            [origin, String(overwrite), ...values],
          )) as string,
        ) as number[];
      });
      return (await Promise.all(written)).flat().filter((each) => each === 0).length;
    },

    async readOffsets(log, partition) {
      const offsets = JSON.parse(
        (await redis.hget(`${prefix}:{${partition}}:${logKey(log)}`, "offsets")) ?? "{}",
      );
      return Object.fromEntries(
        Object.entries(offsets).map(([consumer, offset]) => [consumer, toOffset(offset)]),
      );
    },

    async writeEntries(entries, source) {
      const lifeOf = (expiresAt: number) => Math.max(expiresAt - Date.now(), 0) + 2 * DAY;
      await Promise.all(
        byTag(entries).map(([tag, own]) => {
          const keys = [
            logKey(own[0]?.log ?? ""),
            ...own.map(({ log, identifier }) => entriesKey(log, identifier)),
          ];
          const life = Math.max(...own.map(({ expiresAt }) => lifeOf(expiresAt))) + CONSUMER_GRACE;
          const rows = own.flatMap((each) => [
            each.position,
            each.at,
            lifeOf(each.expiresAt),
            rowText(each.expiresAt, each),
          ]);
          return run(
            APPEND,
            keys.map((key) => tag + key),
            [source, life, ...rows],
          );
        }),
      );
    },

    async forgetEntries(entries) {
      await Promise.all(
        entries.map(({ log, identifier, position, isKept }) =>
          run(
            FORGET,
            [logKey(log), entriesKey(log, identifier)].map((key) => tagOf(identifier) + key),
            [position, String(isKept)],
          ),
        ),
      );
    },

    readTotals: (cursor) =>
      scan(cursor, "@totals*", (tag, keys) =>
        readEach(keys, "@totals", async (key) => {
          const [, log = "", end = ""] = /^@\w+:([^:]+):(.*)$/s.exec(key) ?? [];
          return Object.entries(await redis.hgetallBuffer(tag + key)).map(([field, sums]) => {
            const [day, user, group = ""] = field.split("\n");
            const [amount = 0, calls = 0, cost = 0] = [0, 8, 16].map((at) => sums.readDoubleLE(at));
            return {
              log,
              day: Number(day),
              identifier: identifierIn(end),
              user: user ? JSON.parse(user) : undefined,
              group,
              amount,
              calls,
              cost,
            };
          });
        }),
      ),

    async writeTotals(totals) {
      await Promise.all(
        byTag(totals).map(([tag, own]) =>
          run(
            SET_TOTALS,
            own.flatMap(({ log, identifier, day }) => [
              tag + totalsKey(log, identifier, spanOf(day)),
              tag + topKey(log, spanOf(day)),
            ]),
            own.flatMap(({ day, identifier, user, group, amount, calls, cost }) => [
              `${day}\n${nameText(user)}\n${group}`,
              `${day}\n${nameText(identifier)}`,
              amount,
              calls,
              cost,
            ]),
          ),
        ),
      );
    },

    readDrafts: (cursor) =>
      scan(cursor, "@due:*", (tag, keys) =>
        readEach(keys, "@due:", async (key) =>
          (await redis.zrange(tag + key, 0, "-1")).map((member): MovedDraft => {
            const lines = member.split("\n");
            const [dueAt = 0, call = 0] = (lines[0] as string).split(":").map(Number);
            return { ...toRow(lines), log: key.slice(dueKey("").length), dueAt, call };
          }),
        ),
      ),

    async writeDrafts(drafts) {
      await Promise.all(
        drafts.flatMap((draft) => {
          const [key, name] = [
            tagOf(draft.identifier) + dueKey(draft.log),
            `${String(draft.dueAt).padStart(16, "0")}:${draft.call}`,
          ];
          return [
            redis.zremrangebylex(key, `[${name}\n`, `(${name}\r`),
            !draft.isDropped && redis.zadd(key, 0, `${name}\n${rowText(0, draft)}`),
          ];
        }),
      );
    },
  };
}
