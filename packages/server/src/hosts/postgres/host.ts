import { postgresSql } from "@lymit/postgres";
import { Database, type Query, quotedSchema, toStoreError } from "@lymit/postgres/internal";
import { directCountsWarning } from "../../errors";
import type { Host } from "../../host";
import { postgresAnalytics } from "./analytics";
import { checkSettings, connect } from "./connect";
import { postgresCounters } from "./counters";
import { postgresDocuments } from "./documents";
import { serverSql } from "./schema";

/** An app of version 0.2.0 announces no namespace, so some rows are looked at too. */
async function hasDirectCounts(query: Query, schema: string): Promise<boolean> {
  const rows = await query(
    `SELECT FROM ${schema}.lymit_namespaces UNION ALL
     SELECT FROM (SELECT key FROM ${schema}.lymit_state LIMIT 20000) AS sample WHERE key !~ '^[a-z0-9-]+:(live|test)/' LIMIT 1`,
  );
  return rows.length > 0;
}

export async function postgresHost(
  url: string,
  schema?: string,
  now?: () => number,
): Promise<Host> {
  const quoted = quotedSchema(schema);
  const pool = await connect(url);
  for (const { detail, fix } of await checkSettings(pool))
    console.warn(`[lymit] Postgres may lose counts. ${detail} ${fix}`);
  const database = new Database(pool, postgresSql({ schema }) + serverSql(schema));
  // No statement would fail for want of an upgrade. If this fails, the first one that needs it says why.
  await database.migrate().catch(() => {});
  const query: Query = (text, ...values) =>
    database.query<never>(text, ...values).catch((error) => Promise.reject(toStoreError(error)));
  if (await hasDirectCounts(query, quoted).catch(() => false))
    console.warn(directCountsWarning("database"));
  return {
    name: "node",
    storeName: "Postgres",
    counters: postgresCounters(
      database,
      query,
      schema,
      ({ project, mode }) => `${project.id}:${mode}`,
      now,
    ),
    documents: postgresDocuments(query, quoted),
    analytics: postgresAnalytics(query, quoted),
    close: () => void pool.end(),
  };
}
