import { LymitError } from "@lymit/sdk";
import { badRequest } from "@lymit/sdk/internal";
import { UNFIT_ENCODING } from "./migration";

/** Connections, and a server that is starting or stopping. */
const UNREACHABLE = /^(08|57P)/;
/** Too many connections, a full disk, a lock or a statement that took too long, and the like. */
const EXHAUSTED = /^(53|55P03|57014)/;
/** PgBouncer and Supavisor use one code for all their errors, so only the words tell that they are full. */
const POOLER_IS_FULL =
  /no more connections allowed|query_wait_timeout|EMAXCONN|max client(s| connections) reached|ECHECKOUTTIMEOUT|unable to check out/i;

const FIXES: Record<string, string> = {
  "42501":
    "Run the SQL from `lymit sql`, with --server for a server. Then grant this user USAGE on the schema, EXECUTE on its functions, and SELECT, INSERT, UPDATE and DELETE on its tables.",
  "25006": "Connect to the primary, as a user who may write.",
  "28P01": "Check the user and the password.",
};

/** Postgres's own errors have a code of five characters, and a severity. */
export function sqlStateOf(error: unknown): string | undefined {
  const { code, severity } = Object(error);
  return severity && typeof code === "string" ? code : undefined;
}

/** Leaves out the driver's own error, which may hold the statement's keys. */
export function toStoreError(error: unknown): LymitError {
  if (error instanceof LymitError) return error;
  const state = sqlStateOf(error) ?? "";
  const message = String(Object(error).message || Object(error).code);
  if (state === UNFIT_ENCODING) return badRequest(`${message}. Use a database in UTF8.`);
  const isBusy = EXHAUSTED.test(state) || POOLER_IS_FULL.test(message);
  const isUnreachable = !state || UNREACHABLE.test(state);
  const code = isBusy ? "overloaded" : isUnreachable ? "network_error" : "internal";
  return new LymitError(code, `Postgres failed: ${message}. ${FIXES[state] ?? ""}`.trim());
}
