import { withLymit } from "@lymit/middleware-next";
import { redisStore } from "@lymit/redis";
import { Redis } from "ioredis";
import { askModel, chatLimits, glue, providerOf, watchedBy } from "../../../../lib/chat.mjs";

const { ANSWER_TOKENS, CONTENDER = "bare", REDIS_URL } = process.env;
const redis = new Redis(REDIS_URL, { lazyConnect: true });
const userOf = (request) => request.headers.get("x-user");

// Every contender calls the provider as a client does that was made before Next patched `fetch`.
const { fetch: original } = globalThis;
globalThis.fetch = providerOf(ANSWER_TOKENS);
if (CONTENDER === "registered" || CONTENDER === "asked") await import("@lymit/llm/register");
const { fetch: provider } = globalThis;
globalThis.fetch = original;

const bare = async (request) => askModel(provider, await request.json(), CONTENDER === "asked");

async function withGlue() {
  const hold = await glue(REDIS_URL);
  return async (request) => {
    const text = await request.text();
    const held = await hold(userOf(request), text.length);
    return watchedBy(held, await askModel(provider, JSON.parse(text)));
  };
}

export const POST =
  { bare, glue: CONTENDER === "glue" && (await withGlue()) }[CONTENDER] ??
  withLymit(bare, chatLimits(redisStore(redis), userOf));
