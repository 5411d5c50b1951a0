import { Lymit } from "@lymit/sdk";
import { startRedis } from "../../test/support/redis.js";
import { admitted, ROOMY, throughput } from "../lib/load.mjs";
import { contender, race } from "../lib/race.mjs";
import { compare } from "../lib/report.mjs";

export const HOSTS = new URL("../servers/hosts.mjs", import.meta.url);

/** Each object of the plain Worker keeps files open, and it slows down as they add up. */
const KEYS = 1000;

export const contenders = {
  lymit({ ours, ...settings }) {
    const ns = new Lymit({ apiKey: ours.apiKey, baseUrl: ours.url }).namespace(
      "api",
      ROOMY.fixedWindow,
    );
    return throughput((id) => ns.limit(id), admitted, settings);
  },
  plain({ theirs, ...settings }) {
    const headers = { "content-type": "application/json" };
    const decide = async (identifier) =>
      (
        await fetch(theirs.url, { method: "POST", headers, body: JSON.stringify({ identifier }) })
      ).json();
    return throughput(decide, admitted, settings);
  },
};

async function duel(path, [ourHost, theirHost], settings, peer, atLeast) {
  const hosts = [ourHost, theirHost].map((name) => contender(HOSTS, name, settings));
  try {
    const [ours, theirs] = await Promise.all(hosts.map((host) => host.call()));
    const measure = (inFlight) =>
      race(import.meta.url, ["lymit", "plain"], { ours, theirs, keys: KEYS, inFlight, ms: 2000 });
    const busy = await measure(256);
    compare(`${path}, 256 in flight`, "/s", busy.lymit, [peer, busy.plain], { atLeast });
    if (settings.shards) return;
    const lone = await measure(1);
    compare(`${path}, a lone call`, " ms", 1000 / lone.lymit, [peer, 1000 / lone.plain], {
      atMost: 1.2,
    });
  } finally {
    await Promise.all(hosts.map((host) => host.stop()));
  }
}

export async function run() {
  await duel(
    "SDK to workerd, 16 shards",
    ["lymitWorker", "plainWorker"],
    {},
    "an object per key",
    15,
  );
  await duel(
    "SDK to workerd, 4 shards",
    ["lymitWorker", "plainWorker"],
    { shards: 4 },
    "an object per key",
    15,
  );
  const redis = await startRedis();
  try {
    await duel(
      "SDK to Node and Redis",
      ["lymitNode", "flexibleNode"],
      { redisUrl: redis.url },
      "rate-limiter-flexible behind Hono",
      20,
    );
  } finally {
    await redis.close();
  }
}
