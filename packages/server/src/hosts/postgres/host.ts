import { postgresSql } from "@lymit/postgres";
import { Database, type Query, quotedSchema, toStoreError } from "@lymit/postgres/internal";
import type { Host } from "../../host";
import { postgresAnalytics } from "./analytics";
import { checkSettings, connect } from "./connect";
import { postgresCounters } from "./counters";
import { postgresDocuments } from "./documents";
import { serverSql } from "./schema";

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
  return {
    name: "node",
    storeName: "Postgres",
    counters: postgresCounters(database, query, schema, now),
    documents: postgresDocuments(query, quoted),
    analytics: postgresAnalytics(query, quoted),
    close: () => void pool.end(),
  };
}
