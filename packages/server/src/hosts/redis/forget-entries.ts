import type { Redis } from "ioredis";

// These follow the layout in @lymit/redis's ledger-format.ts. Each step is atomic, and short.

const STEP = 500;

const IN_LOG = `
local page = redis.call("HSCAN", KEYS[1], ARGV[1], "COUNT", ${STEP})
for at = 1, #page[2], 2 do
  local field = page[2][at]
  local head, whose, user, body = string.match(page[2][at + 1], "^(%d+\\n%d+\\n)([^\\n]*)\\n([^\\n]*)(\\n.*)$")
  if whose == ARGV[2] then redis.call("HDEL", KEYS[1], field)
  elseif user == ARGV[2] then redis.call("HSET", KEYS[1], field, head .. whose .. "\\n" .. body) end
end
return page[1]`;

const IN_DRAFTS = `
local page = redis.call("ZSCAN", KEYS[1], ARGV[1], "COUNT", ${STEP})
for at = 1, #page[2], 2 do
  local head, whose, user, body = string.match(page[2][at], "^([^\\n]*\\n%d+\\n%d+\\n)([^\\n]*)\\n([^\\n]*)(\\n.*)$")
  if whose == ARGV[2] or user == ARGV[2] then redis.call("ZREM", KEYS[1], page[2][at]) end
  if whose ~= ARGV[2] and user == ARGV[2] then redis.call("ZADD", KEYS[1], 0, head .. whose .. "\\n" .. body) end
end
return page[1]`;

/** A field of the totals has a group after the name, and then goes to the sums of no user. */
const IN_SUMS = `
local page = redis.call("HSCAN", KEYS[1], ARGV[1], "COUNT", ${STEP})
for at = 1, #page[2], 2 do
  local day, name, group = string.match(page[2][at], "^(%d+\\n)([^\\n]*)(.*)$")
  if name == ARGV[2] then
    if group ~= "" then
      local a, b, c = struct.unpack("<ddd", page[2][at + 1])
      local x, y, z = struct.unpack("<ddd", redis.call("HGET", KEYS[1], day .. group) or struct.pack("<ddd", 0, 0, 0))
      redis.call("HSET", KEYS[1], day .. group, struct.pack("<ddd", a + x, b + y, c + z))
    end
    redis.call("HDEL", KEYS[1], page[2][at])
  end
end
return page[1]`;

const SCRIPTS: Record<string, string> = {
  log: IN_LOG,
  due: IN_DRAFTS,
  totals: IN_SUMS,
  top: IN_SUMS,
};

/** Takes an identifier's rows, and its name in others' rows, out of a key that they may share. */
export async function forgetIn(
  redis: Pick<Redis, "eval">,
  key: string,
  kind: string,
  identifier: string,
): Promise<void> {
  const script = SCRIPTS[kind];
  if (!script) return;
  let cursor = "0";
  do cursor = (await redis.eval(script, 1, key, cursor, JSON.stringify(identifier))) as string;
  while (cursor !== "0");
}
