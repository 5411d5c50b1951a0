import { meteredFetch } from "@lymit/llm";
import { Lymit } from "@lymit/sdk";
import pg from "pg";
import { startPostgres } from "../../test/support/postgres.js";
import { startRedis } from "../../test/support/redis.js";
import { BODY, providerOf } from "../lib/chat.mjs";
import { admitted, throughput } from "../lib/load.mjs";
import { FLEXIBLE_SETTINGS, ROOMY } from "../lib/policies.mjs";
import { race } from "../lib/race.mjs";
import { compare } from "../lib/report.mjs";
import { flexibleOn, storeAt } from "../lib/stores.mjs";

const URL = "https://api.openai.com/v1/chat/completions";
const LABELS = { user: "member", tags: { feature: "chat" } };

function clientOn(url, onSend = () => {}) {
  const store = storeAt(url);
  const send = (batch) => onSend() ?? store.send(batch);
  return new Lymit({ store: { ...store, send }, timeout: "20s", failMode: "closed" });
}

/** A whole streamed model call, through to the store's answer to its settle. */
function meteredCall(namespace) {
  const fetch = providerOf(20);
  return (identifier) =>
    new Promise((onUsage, reject) => {
      meteredFetch({ namespace, identifier, fetch, onUsage, ...LABELS })(URL, {
        method: "POST",
        body: BODY,
      })
        .then((response) => response.arrayBuffer())
        .catch(reject);
    });
}

const CALLS = {
  metered: (namespace) => [meteredCall(namespace), ({ charges }) => charges[0].charged === 120],
  reserve: (namespace) => [
    async (id) => (await namespace.reserve(id, { cost: 10, ...LABELS })).settle(3),
    admitted,
  ],
  limit: (namespace) => [(id) => namespace.limit(id, LABELS), admitted],
};

function lymitWith(history) {
  return ({ url, call, ...settings }) => {
    let sent = 0;
    const namespace = clientOn(url, () => void sent++).namespace(history ? "recorded" : "plain", {
      ...ROOMY.fixedWindow,
      history,
    });
    const [run, isReal] = CALLS[call](namespace);
    if (!settings.countsTrips) return throughput(run, isReal, settings);
    return async () => {
      const before = sent;
      for (let turn = 0; turn < 50; turn++) await run(`user${turn}`);
      return (sent - before) / 50;
    };
  };
}

export const contenders = {
  lymit: lymitWith("90d"),
  plain: lymitWith(undefined),
  async flexible({ url, call, ...settings }) {
    const pool = new pg.Pool({ connectionString: url });
    const limiter = await flexibleOn(url, pool)(FLEXIBLE_SETTINGS);
    await pool.query(`CREATE TABLE IF NOT EXISTS usage (id bigserial PRIMARY KEY, at timestamptz DEFAULT now(), identifier text, amount bigint, labels jsonb);
      CREATE INDEX IF NOT EXISTS usage_by_identifier ON usage (identifier, at)`);
    async function cycle(id) {
      let result = await limiter.consume(id, 10);
      if (call === "reserve") result = await limiter.reward(id, 7);
      await pool.query("INSERT INTO usage (identifier, amount, labels) VALUES ($1, 3, $2)", [
        id,
        LABELS,
      ]);
      return result;
    }
    return throughput(cycle, (result) => result.remainingPoints > 0, settings);
  },
};

const PATHS = { metered: "A metered call", reserve: "Reserve and settle", limit: "A limit" };

export async function run() {
  for (const [name, start] of [
    ["Redis", startRedis],
    ["Postgres", () => startPostgres({ fsync: "on" })],
  ]) {
    const { url, close } = await start();
    const trips = await race(
      import.meta.url,
      ["lymit", "plain"],
      { url, call: "metered", countsTrips: true },
      1,
    );
    compare(
      `Round trips of a metered call with \`history\`, ${name}`,
      "",
      trips.lymit,
      ["without", trips.plain],
      { atMost: 1 },
    );
    for (const [call, path] of Object.entries(PATHS)) {
      const hasPeer = name === "Postgres" && call !== "metered";
      const settings = { url, call, keys: 10_000, inFlight: 200, warmUps: 2 };
      const { lymit, plain, flexible } = await race(
        import.meta.url,
        ["lymit", "plain", ...(hasPeer ? ["flexible"] : [])],
        settings,
      );
      const row = `${path} with \`history\`, ${name}, 200 in flight`;
      compare(row, "/s", lymit, ["without", plain], call === "metered" ? { atLeast: 0.7 } : {});
      if (hasPeer)
        compare(row, "/s", lymit, ["rate-limiter-flexible and an `INSERT`", flexible], {
          atLeast: 3,
        });
    }
    await close();
  }
}
