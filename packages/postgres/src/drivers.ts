import { invalid } from "@lymit/sdk/internal";
import { preparingIfDirect } from "./prepared";

/** A `Pool` of `pg`, or a client of `postgres`. */
export type PostgresClient =
  { query: unknown; totalCount: number } | { unsafe: unknown; begin: unknown };

export type Parameter = string | number | null;

/** Runs one statement at a time. */
export interface Connection {
  /** With a `name` it is prepared, where that is safe. Its last column must then be `pg_backend_pid()`. */
  send(text: string, values: Parameter[], name?: string): Promise<unknown[][]>;
  /** Gives it back. One that `isBroken` is closed where the driver allows, which fails its statement. */
  release(isBroken?: boolean): void;
}

export interface Driver {
  /** Undefined if none could be had in time. */
  connect(): Promise<Connection | undefined>;
  /** Whether every connection that the pool may have is in use. */
  isCrowded(): boolean;
}

interface PgClient {
  processID?: number;
  query(config: object): Promise<{ rows: unknown[][] }>;
  on(event: "error", listener: () => void): unknown;
  off(event: "error", listener: () => void): unknown;
  release(isBroken: boolean): void;
}

interface PgPool {
  options: { connectionTimeoutMillis?: number };
  waitingCount: number;
  idleCount: number;
  connect(): Promise<PgClient>;
  on(event: "error", listener: () => void): PgPool;
  off(event: "error", listener: () => void): PgPool;
}

interface PostgresJs {
  options: { backoff: number | ((retries: number) => number) };
  unsafe(
    text: string,
    values: Parameter[],
    options: { prepare: boolean },
  ): { values(): Promise<unknown[][] & { state?: { pid?: number } }> };
}

/** Long enough for a database that must wake up, and short enough to find a new primary soon. */
const CONNECT_TIMEOUT = 3000;
const TIMED_OUT = /timeout exceeded when trying to connect|connection timeout|timeout expired/;
/** No caller waits as long as this for a statement. */
const DEAD_AFTER = 35_000;

/** In seconds. By default `postgres` waits up to 20 between two tries to connect. */
const LONGEST_BACKOFF = 2;

const ignore = () => {};

/** By default a pool waits for ever. It reads this option as it is asked, so the app's calls never see ours. */
function connectInTime(pool: PgPool): Promise<PgClient> {
  const { options } = pool;
  const own = options.connectionTimeoutMillis;
  options.connectionTimeoutMillis = Math.min(own || Infinity, CONNECT_TIMEOUT);
  try {
    return pool.connect();
  } finally {
    options.connectionTimeoutMillis = own;
  }
}

function throughPgClient(client: PgClient): Connection {
  let isReleased = false;
  // Its statement fails too, and an error that nobody listens for would end the process.
  client.on("error", ignore);
  return {
    send: preparingIfDirect(client, async (text, values, name) => {
      const { rows } = await client.query({
        name,
        text,
        values,
        rowMode: "array",
        query_timeout: DEAD_AFTER,
      });
      return [rows, client.processID];
    }),
    release(isBroken = false) {
      if (isReleased) return;
      isReleased = true;
      client.release(isBroken);
      client.off("error", ignore);
    },
  };
}

function throughPg(pool: PgPool): Driver {
  // When Postgres restarts, our idle connections would otherwise end the process.
  pool.off("error", ignore).on("error", ignore);
  return {
    connect: () =>
      connectInTime(pool).then(throughPgClient, (error) =>
        TIMED_OUT.test(error?.message) ? undefined : Promise.reject(error),
      ),
    isCrowded: () => pool.idleCount === 0 && pool.waitingCount > 0,
  };
}

/** It picks a connection for each statement, and has no way to close one. */
function throughPostgresJs(sql: PostgresJs): Driver {
  const { backoff } = sql.options;
  // Our own probes in an outage would soon take it to its longest, for the app too.
  if (typeof backoff === "function")
    sql.options.backoff = (retries) => Math.min(backoff(retries), LONGEST_BACKOFF);
  const connection: Connection = {
    send: preparingIfDirect(sql, async (text, values, name) => {
      const rows = await sql.unsafe(text, values, { prepare: name !== undefined }).values();
      return [rows, rows.state?.pid];
    }),
    release: ignore,
  };
  return { connect: async () => connection, isCrowded: () => false };
}

export function driverOf(client: PostgresClient): Driver {
  if ("unsafe" in Object(client) && "begin" in client)
    return throughPostgresJs(client as unknown as PostgresJs);
  if ("totalCount" in Object(client)) return throughPg(client as unknown as PgPool);
  // One client of `pg` may be in a transaction of the app's, which would hold Lymit's locks.
  throw invalid("postgresStore's client", client, "a Pool of pg, or a client of postgres");
}
