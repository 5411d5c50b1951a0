import { invalid } from "@lymit/sdk/internal";

/** Names the lock that migrations take. */
const MIGRATION_LOCK = 0x6c_79_6d_69_74;

export const UNFIT_ENCODING = "LY002";

/** The tables of the store, or those of the server. */
export interface Part {
  name: string;
  tables: string[];
  /** The SQL that brings it to each version from the one before, beginning with version 1. */
  versions: string[];
}

export function quotedSchema(schema: unknown = "lymit"): string {
  if (typeof schema === "string" && /^(?!pg_)[a-z_][\w-]{0,62}$/i.test(schema))
    return `"${schema}"`;
  throw invalid("schema", schema, "up to 63 letters, digits, _ and -, that do not begin with pg_");
}

/** A REST layer may give every role the tables in `public`. Any other schema is closed until it is opened. */
function closeToOtherRoles(tables: string[]): string {
  return `
  -- Only the owner, and roles that are granted EXECUTE on this function, can see or change a row.
  IF to_regprocedure('public.lymit_access()') IS NULL THEN
    CREATE FUNCTION public.lymit_access() RETURNS void LANGUAGE sql AS '';
    REVOKE ALL ON FUNCTION public.lymit_access FROM PUBLIC;
    FOR item IN
      SELECT grantee::regrole FROM pg_proc, aclexplode(proacl)
      WHERE pg_proc.oid = 'public.lymit_access()'::regprocedure AND grantee <> proowner
    LOOP
      EXECUTE format('REVOKE ALL ON FUNCTION public.lymit_access FROM %s', item);
    END LOOP;
  END IF;
  FOR item IN
    SELECT tablename FROM pg_tables
    WHERE schemaname = 'public' AND NOT rowsecurity AND tablename IN ('${["lymit_format", ...tables].join("', '")}')
  LOOP
    EXECUTE format('ALTER TABLE public.%I ENABLE ROW LEVEL SECURITY', item);
    EXECUTE format('CREATE POLICY lymit ON public.%I USING ((SELECT has_function_privilege(%L, %L)))', item, 'public.lymit_access()', 'EXECUTE');
  END LOOP;`;
}

/** One statement that makes or upgrades a part's tables, and that any number of processes can run at once. */
export function migration(schema: string, { name, tables, versions }: Part): string {
  const steps = versions.map((sql, index) =>
    sql ? `  IF stored < ${index + 1} THEN${sql}\n  END IF;\n` : "",
  );
  return `DO $lymit$
DECLARE
  stored integer;
  item text;
BEGIN
  IF current_setting('server_encoding') NOT IN ('UTF8', 'SQL_ASCII') THEN
    RAISE 'This database is in %, which cannot hold every identifier', current_setting('server_encoding')
      USING ERRCODE = '${UNFIT_ENCODING}';
  END IF;
  PERFORM pg_advisory_xact_lock(${MIGRATION_LOCK});
  -- The postgres driver would print each notice into the log of the app.
  SET LOCAL client_min_messages = warning;
  -- IF NOT EXISTS would need the right to create schemas, even where this one is there.
  IF NOT EXISTS (SELECT FROM pg_namespace WHERE nspname = '${schema.slice(1, -1)}') THEN
    CREATE SCHEMA ${schema};
  END IF;
  IF NOT EXISTS (SELECT FROM pg_tables WHERE schemaname = '${schema.slice(1, -1)}' AND tablename = 'lymit_format') THEN
    CREATE TABLE ${schema}.lymit_format (part text PRIMARY KEY, version integer NOT NULL);
  END IF;
  SELECT coalesce(max(version), 0) INTO stored FROM ${schema}.lymit_format WHERE part = '${name}';
  IF stored > ${versions.length} THEN
    RAISE 'These tables have format %, which needs a newer Lymit', stored;
  ELSIF stored = ${versions.length} THEN
    RETURN;
  END IF;
  INSERT INTO ${schema}.lymit_format VALUES ('${name}', ${versions.length})
  ON CONFLICT (part) DO UPDATE SET version = excluded.version;
${steps.join("")}${schema === '"public"' ? closeToOtherRoles(tables) : ""}
END $lymit$;
`;
}
