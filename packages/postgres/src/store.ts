import type { Batch, BatchReply, SharedStore } from "@lymit/sdk/engine";
import { checkObject, invalid, type LedgerStore } from "@lymit/sdk/internal";
import { Committer } from "./committer";
import { Database } from "./database";
import type { PostgresClient } from "./drivers";
import { postgresLedger } from "./ledger";
import { quotedSchema } from "./migration";
import { Scheduler } from "./scheduler";
import { postgresSql, type SchemaOptions } from "./schema";

export interface PostgresStoreOptions extends SchemaOptions {
  /** Begins every key, so that several apps can share the table. Default none. */
  prefix?: string;
  /** For tests: a clock in Unix ms, in place of the database's own. */
  now?: () => number;
}

export interface PostgresStore extends SharedStore {
  readonly ledger: LedgerStore;
  send(batch: Batch): Promise<BatchReply>;
}

/** Small enough that Postgres works on one batch while Node prepares the next. */
const BATCH_SIZE = 128;

/**
 * Counts in Postgres. It makes its own tables on first use.
 *
 * @example
 * const lymit = new Lymit({ store: postgresStore(new Pool()) });
 */
export function postgresStore(
  client: PostgresClient,
  options: PostgresStoreOptions = {},
): PostgresStore {
  checkObject("postgresStore's options", options, ["schema", "prefix", "now"]);
  const { schema, prefix } = options;
  if (prefix !== undefined && !(typeof prefix === "string" && /^[\w:-]{1,64}$/.test(prefix)))
    throw invalid("prefix", prefix, "up to 64 letters, digits, _, : and -");
  return storeOn(new Database(client, postgresSql({ schema })), options);
}

export function storeOn(
  database: Database,
  { schema, prefix, now }: PostgresStoreOptions,
): PostgresStore {
  const [quoted, start] = [quotedSchema(schema), prefix ? `${prefix}/` : ""];
  const scheduler = new Scheduler(new Committer(database, quoted, start, now), database.driver);
  return {
    batchSize: BATCH_SIZE,
    ledger: postgresLedger(database, quoted, start, now),
    send: (batch) => scheduler.send(batch),
  };
}
