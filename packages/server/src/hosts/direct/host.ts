// The Redis or the Postgres that an app counts in, as a host for the admin routes alone.

import { DEFAULT_PROJECT } from "@lymit/admin-api";
import { postgresSql } from "@lymit/postgres";
import { CLOCK, Database, type Query, quotedSchema, toStoreError } from "@lymit/postgres/internal";
import { HASH_TAGS, NAMESPACES_KEY } from "@lymit/redis/internal";
import type { NamespaceConfig } from "@lymit/sdk";
import { ANNOUNCED_FOR, badRequest } from "@lymit/sdk/internal";
import { sendStamped } from "../../decisions/decide";
import type { AnalyticsStore, CounterStore, Host, Scope } from "../../host";
import { connect as connectToPostgres } from "../postgres/connect";
import { postgresCounters } from "../postgres/counters";
import { connect as connectToRedis } from "../redis/connect";
import { redisCounters } from "../redis/counters";
import { DirectDocuments, type DirectSources, type StoredNamespace } from "./documents";

export interface DirectOptions {
  /** Give one of the two. */
  redisUrl?: string;
  postgresUrl?: string;
  /** As the app gives them to its store. */
  prefix?: string;
  schema?: string;
  /** Those of the project's config, for any that the store has not been told of. */
  namespaces?: Record<string, NamespaceConfig>;
  /** Whether to make the tables in Postgres, as a move to it must. */
  makesTables?: boolean;
}

interface OpenStore extends Omit<DirectSources, "apply"> {
  name: string;
  counters: CounterStore;
  close(): void;
}

const SCOPE: Scope = {
  project: { id: DEFAULT_PROJECT, plan: null, shards: 1, createdAt: 0 },
  mode: "live",
};
const LOOKS_TOGETHER = 256;

const NO_ANALYTICS: AnalyticsStore = {
  add: async () => {},
  erase: async () => {},
  read: async (tables) => tables.map(() => []),
  readLists: async (lists) => lists.map(() => []),
  feedSince: async (cursor) => ({ cursor, pages: [] }),
};

async function openRedis(url: string, { prefix = "lymit" }: DirectOptions): Promise<OpenStore> {
  const redis = await connectToRedis(url);
  const keys = Array.from(
    { length: HASH_TAGS },
    (_, tag) => `${prefix}:{${tag}}:${NAMESPACES_KEY}`,
  );
  const read = async (key: string): Promise<Record<string, string>> =>
    JSON.parse((await redis.get(key)) ?? "{}");
  return {
    name: "Redis",
    counters: redisCounters(redis, () => prefix),
    async readNamespaces() {
      const saved = (await Promise.all(keys.map(read))).flatMap(Object.entries<string>);
      return saved.map(([name, text]) => ({
        name,
        declaredAt: Number.parseInt(text, 10),
        config: JSON.parse(text.slice(text.indexOf(" "))),
      }));
    },
    async saveNamespace({ name, config, declaredAt }) {
      const saved = {
        ...(await read(keys[0] as string)),
        [name]: `${declaredAt} ${JSON.stringify(config)}`,
      };
      await redis.psetex(keys[0] as string, ANNOUNCED_FOR, JSON.stringify(saved));
    },
    close: () => redis.disconnect(),
  };
}

async function openPostgres(
  url: string,
  { prefix, schema, makesTables }: DirectOptions,
): Promise<OpenStore> {
  const [quoted, start] = [quotedSchema(schema), prefix ? `${prefix}/` : ""];
  const pool = await connectToPostgres(url);
  const database = new Database(pool, makesTables ? postgresSql({ schema }) : "");
  const query: Query = (text, ...values) =>
    database.query<never>(text, ...values).catch((error) => Promise.reject(toStoreError(error)));
  try {
    if (makesTables) await database.migrate();
    const [[counts, namespaces] = []] = await query<[unknown, unknown]>(
      "SELECT to_regclass($1), to_regclass($2)",
      `${quoted}.lymit_state`,
      `${quoted}.lymit_namespaces`,
    );
    if (!counts)
      throw badRequest(
        `No app has counted in the schema ${quoted} of this database. Check the URL and the schema.`,
      );
    if (!namespaces)
      throw badRequest(
        "These tables are of an older Lymit. Upgrade the app first, which upgrades them.",
      );
  } catch (error) {
    await pool.end();
    throw error;
  }
  return {
    name: "Postgres",
    counters: postgresCounters(database, query, schema, () => prefix),
    async readNamespaces() {
      const rows = await query<[string, string, string]>(
        `SELECT name, config, declared_at FROM ${quoted}.lymit_namespaces WHERE prefix = $1 AND declared_at > ${CLOCK} - ${ANNOUNCED_FOR}`,
        start,
      );
      return rows.map(([name, config, at]) => ({
        name,
        config: JSON.parse(config),
        declaredAt: Number(at),
      }));
    },
    async saveNamespace({ name, config, declaredAt }) {
      await query(
        `INSERT INTO ${quoted}.lymit_namespaces VALUES ($1, $2, $3, $4)
         ON CONFLICT (prefix, name) DO UPDATE SET config = excluded.config, declared_at = excluded.declared_at`,
        ...[start, name, JSON.stringify(config), declaredAt],
      );
    },
    close: () => void pool.end(),
  };
}

export async function directHost(options: DirectOptions): Promise<Host> {
  const { redisUrl, postgresUrl, namespaces = {} } = options;
  if (Boolean(redisUrl) === Boolean(postgresUrl))
    throw new Error("Give one store: Redis or Postgres.");
  const store = await (redisUrl
    ? openRedis(redisUrl, options)
    : openPostgres(postgresUrl as string, options));
  const counters: CounterStore = {
    ...store.counters,
    // On a channel, a batch that only looks leaves no reply in Postgres.
    apply: (scope, batch) =>
      store.counters.apply(scope, {
        ...batch,
        channel: postgresUrl ? { id: batch.id, sequence: 1 } : undefined,
      }),
    countKeys: async () => ({}),
  };
  const documents = new DirectDocuments({
    saveNamespace: store.saveNamespace,
    async readNamespaces() {
      const configured = Object.entries(namespaces).map(
        ([name, config]): StoredNamespace => ({ name, config, declaredAt: 0 }),
      );
      // What the app last ran with is the truth, whatever this project's file says.
      const all = [...configured, ...(await store.readNamespaces())].sort(
        (a, b) => a.declaredAt - b.declaredAt,
      );
      return [...new Map(all.map((each) => [each.name, each])).values()];
    },
    async apply(operations) {
      const verdicts = [];
      for (let start = 0; start < operations.length; start += LOOKS_TOGETHER) {
        const calls = operations.slice(start, start + LOOKS_TOGETHER).map((each) => [each]);
        verdicts.push(
          ...(await sendStamped((stamp) => counters.apply(SCOPE, { ...stamp, calls }))),
        );
      }
      return verdicts;
    },
  });
  return {
    name: "direct",
    storeName: store.name,
    counters,
    documents,
    analytics: NO_ANALYTICS,
    close: store.close,
  };
}
