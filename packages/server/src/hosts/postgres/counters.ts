import type { PostgresStore } from "@lymit/postgres";
import type { Query } from "@lymit/postgres/internal";
import { type Database, quotedSchema, storeOn } from "@lymit/postgres/internal";
import { forgetStatements, isKeyOf, keyEndOf } from "@lymit/sdk/internal";
import type { CounterStore, Scope } from "../../host";
import { resetAll } from "../reset-all";
import { postgresArchive } from "./archive";

const CLEAR_STEP = 512;
/** A count of keys looks at about this many rows, and scales up if there are more. */
const SAMPLE_SIZE = 20_000;

export function postgresCounters(
  database: Database,
  query: Query,
  schema: string | undefined,
  prefixOf: (scope: Scope) => string | undefined,
  now?: () => number,
): CounterStore {
  const table = `${quotedSchema(schema)}.lymit_state`;
  const startOf = (scope: Scope) => (prefixOf(scope) ? `${prefixOf(scope)}/` : "");
  const stores = new Map<string | undefined, PostgresStore>();

  function storeOf(scope: Scope): PostgresStore {
    const prefix = prefixOf(scope);
    const store = stores.get(prefix) ?? storeOn(database, { schema, prefix, now });
    stores.set(prefix, store);
    return store;
  }

  return {
    apply: (scope, batch) => storeOf(scope).send(batch),

    ledger: (scope) => storeOf(scope).ledger,

    archive: (scope) => postgresArchive(query, quotedSchema(schema), startOf(scope)),

    async clear(scope, policy) {
      const start = `${startOf(scope)}${policy.namespace}:`;
      // ";" is the character after ":".
      const end = `${start.slice(0, -1)};`;
      for (let after: string | undefined = start; after !== undefined; ) {
        const rows: [string][] = await query(
          `SELECT key FROM ${table} WHERE key > $1 AND key < $2 ORDER BY key LIMIT ${CLEAR_STEP}`,
          after,
          end,
        );
        await resetAll(
          storeOf(scope).send,
          policy,
          rows.map(([key]) => key.slice(start.length)),
        );
        after = rows.at(-1)?.[0];
      }
    },

    async forget(scope, identifier) {
      const start = startOf(scope);
      const rows = await query<[string]>(
        `SELECT key FROM ${table} WHERE starts_with(key, $1) AND right(key, length($2)) = $2`,
        start,
        `:${keyEndOf(identifier)}`,
      );
      const own = rows.flat().filter((key) => isKeyOf(identifier, key.slice(start.length)));
      // In the order that writes take their locks.
      await query(
        `DELETE FROM ${table} WHERE key = ANY (ARRAY(
           SELECT key FROM ${table} WHERE key = ANY (string_to_array($1, E'\\n')) ORDER BY key FOR UPDATE))`,
        own.join("\n"),
      );
      const [tables, inScope] = [
        `${quotedSchema(schema)}.lymit_`,
        "starts_with(log, $2) AND strpos(substr(log, length($2) + 1), '/') = 0",
      ];
      for (const statement of [
        ...forgetStatements(tables, inScope, "(random() * 4e15)::bigint"),
        `DELETE FROM ${tables}months WHERE identifier = $1 AND ${inScope}`,
      ])
        await query(statement, keyEndOf(identifier), start);
    },

    async countKeys(scope) {
      const percent = `(SELECT least(100, ${100 * SAMPLE_SIZE} / greatest(reltuples, 1)) FROM pg_class WHERE oid = '${table}'::regclass)`;
      const rows = await query<[string, number]>(
        `SELECT namespace, round(count(*) * 100 / ${percent})::integer
         FROM ${table} TABLESAMPLE SYSTEM (${percent}), substring(key, '^' || $1 || '/([\\w.-]+):') AS namespace
         WHERE namespace IS NOT NULL AND expires_at > $2 GROUP BY namespace`,
        prefixOf(scope) ?? "",
        Math.floor((now ?? Date.now)()),
      );
      return Object.fromEntries(rows);
    },
  };
}
