import { LEDGER_TABLES, ledgerTables } from "./ledger-schema";
import { migration, quotedSchema } from "./migration";

export interface SchemaOptions {
  /** Where its tables are. Default `"lymit"`. */
  schema?: string;
}

/** Rows are swept in spans of this many ms, which keeps the index on that small. */
export const SWEEP_SPAN = 16_384;
export const CLOCK = "floor(1000 * date_part('epoch', clock_timestamp()))";

function version1(schema: string): string {
  return `
  -- A row's version is the random stamp of the write that left it. One that has expired counts as
  -- absent, which is version 0. Its sweep_span is when to look at it next. Only a sweep puts that
  -- off, so a write that makes a row last longer changes no index.
  CREATE TABLE ${schema}.lymit_state (
    key text COLLATE "C" PRIMARY KEY,
    version bigint NOT NULL,
    expires_at bigint NOT NULL,
    sweep_span bigint NOT NULL,
    value text
  ) WITH (fillfactor = 70, toast_tuple_target = 8160, autovacuum_vacuum_scale_factor = 0.05, autovacuum_vacuum_cost_delay = 0);
  -- A batch's reply is a few KB that are kept for seconds, so it is not worth compressing.
  ALTER TABLE ${schema}.lymit_state ALTER value SET STORAGE EXTERNAL;
  CREATE INDEX ON ${schema}.lymit_state (sweep_span);

  -- The rows that are not at these versions, as [key, version, expires_at, value].
  CREATE FUNCTION ${schema}.lymit_changed(keys text[], versions bigint[], decided_at bigint)
  RETURNS json LANGUAGE plpgsql AS $function$
  BEGIN
    RETURN (
      SELECT json_agg(json_build_array(asked.key, coalesce(found.version, 0), found.expires_at, found.value))
      FROM unnest(keys, versions) AS asked (key, version)
      LEFT JOIN LATERAL (
        SELECT * FROM ${schema}.lymit_state WHERE key = asked.key AND expires_at > decided_at LIMIT 1
      ) AS found ON true
      WHERE coalesce(found.version, 0) <> asked.version
    );
  END $function$;`;
}

/** Its rows have wallets and receipts that version 1 would misread, so that version's function goes. */
function version2(schema: string): string {
  return `
  DROP FUNCTION IF EXISTS ${schema}.lymit_commit(text[], bigint[], text[], bigint[], bigint, bigint, bigint, integer, integer);


  -- The configs that apps have used, for tools to find.
  CREATE TABLE ${schema}.lymit_namespaces (prefix text, name text, config text NOT NULL, declared_at bigint NOT NULL, PRIMARY KEY (prefix, name));
${ledgerTables(schema)}

  -- A process that has lost a race for a row claims the next turn at it, for a round trip or two.
  -- Those that have waited less give way. Versions keep the rows right, so a claim may be lost.
  CREATE UNLOGGED TABLE ${schema}.lymit_claims (
    key text COLLATE "C" PRIMARY KEY,
    claimant bigint NOT NULL,
    since bigint NOT NULL,
    until bigint NOT NULL
  );

  -- Writes the first keys and the ledger, if no key has changed, the decision was made by this server's clock, and
  -- its caller is still waiting. Gives [its clock, whether it wrote, the rows that have changed,
  -- the keys that are locked, how long an earlier claim has to run].
  CREATE FUNCTION ${schema}.lymit_commit(
    keys text[], versions bigint[], new_values text[], expiries bigint[],
    stamp bigint, decided_at bigint, tolerance bigint, check_from integer, sweep_rows integer,
    deadline bigint, caller bigint, waiting_since bigint, claim_for integer, key_prefix text, ledger text, configs text
  ) RETURNS text LANGUAGE plpgsql
  -- A plan that was made for an empty table must still suit a full one.
  SET enable_seqscan = off SET plan_cache_mode = force_generic_plan SET lock_timeout = '100ms' AS $function$
  DECLARE
    clock bigint := ${CLOCK};
    writes integer := cardinality(expiries);
    written integer;
    changed json;
    locked text[];
    claimed_until bigint;
    due text[];
  BEGIN${schema === '"public"' ? "\n    PERFORM public.lymit_access();" : ""}
    IF decided_at NOT BETWEEN clock - tolerance AND clock + 1 AND tolerance IS NOT NULL THEN
      RETURN json_build_array(clock, false, ${schema}.lymit_changed(keys, versions, clock));
    END IF;
    SELECT until INTO claimed_until FROM ${schema}.lymit_claims
    WHERE key = ANY (keys[:writes]) AND until > clock AND since < waiting_since AND claimant <> caller LIMIT 1;
    IF FOUND THEN
      RETURN json_build_array(clock, false, null, null, claimed_until - clock);
    END IF;
    IF check_from <= cardinality(keys) THEN
      changed := ${schema}.lymit_changed(keys[check_from:], versions[check_from:], decided_at);
    END IF;
    IF changed IS NULL AND writes > 0 THEN
      BEGIN
        -- In the order of the keys, so that no two writes can deadlock. A row that should be there
        -- is offered with its old version, so it keeps that if it turns out to be gone.
        WITH saved AS (
          INSERT INTO ${schema}.lymit_state AS state
          SELECT key, coalesce(nullif(version, 0), stamp), expires_at, expires_at / ${SWEEP_SPAN}, nullif(value, '')
          FROM unnest(keys[:writes], versions[:writes], expiries, new_values) AS given (key, version, expires_at, value)
          ORDER BY key COLLATE "C"
          ON CONFLICT (key) DO UPDATE
          SET version = stamp, expires_at = excluded.expires_at, value = excluded.value,
            sweep_span = least(state.sweep_span, excluded.sweep_span)
          WHERE state.version = excluded.version OR (excluded.version = stamp AND state.expires_at <= decided_at)
          RETURNING version
        ) SELECT count(*) INTO written FROM saved WHERE version = stamp;
        IF written = writes AND ledger IS NOT NULL THEN
          PERFORM ${schema}.lymit_record(string_to_array(ledger, E'\\f'));
        END IF;
        IF written < writes OR ${CLOCK} > deadline THEN
          RAISE SQLSTATE 'LY001';
        END IF;
      EXCEPTION
        WHEN SQLSTATE 'LY001' THEN
          changed := coalesce(${schema}.lymit_changed(keys, versions, decided_at), '[]');
        WHEN lock_not_available THEN
          changed := '[]';
          due := ARRAY(SELECT key FROM ${schema}.lymit_state WHERE key = ANY (keys[:writes]) FOR UPDATE SKIP LOCKED);
          locked := ARRAY(SELECT key FROM ${schema}.lymit_state WHERE key = ANY (keys[:writes]) AND key <> ALL (due));
      END;
    END IF;
    IF changed IS NOT NULL THEN
      IF claim_for > 0 THEN
        INSERT INTO ${schema}.lymit_claims AS claim
        SELECT key, caller, waiting_since, ${CLOCK} + claim_for FROM (
          SELECT item ->> 0 FROM json_array_elements(changed) AS item
          UNION SELECT key FROM ${schema}.lymit_claims WHERE key = ANY (keys) AND claimant = caller
        ) AS lost (key) ORDER BY key COLLATE "C"
        ON CONFLICT (key) DO UPDATE SET claimant = caller, since = waiting_since, until = excluded.until
        WHERE claim.claimant = caller OR claim.since > waiting_since OR claim.until <= clock;
      END IF;
      RETURN json_build_array(${CLOCK}, false, changed, locked);
    END IF;
    IF configs IS NOT NULL THEN
      INSERT INTO ${schema}.lymit_namespaces SELECT key_prefix, key, value, clock FROM json_each_text(configs::json) ORDER BY key
      ON CONFLICT (prefix, name) DO UPDATE SET config = excluded.config, declared_at = clock;
    END IF;
    IF claim_for > 0 OR sweep_rows > 0 THEN
      DELETE FROM ${schema}.lymit_claims WHERE key = ANY (ARRAY(
        SELECT key FROM ${schema}.lymit_claims
        WHERE key >= '' AND (until <= clock OR (claimant = caller AND key = ANY (keys))) FOR UPDATE SKIP LOCKED
      ));
    END IF;
    IF writes > 0 AND sweep_rows > 0 THEN
      due := ARRAY(
        SELECT key FROM ${schema}.lymit_state WHERE sweep_span < decided_at / ${SWEEP_SPAN}
        ORDER BY sweep_span LIMIT sweep_rows FOR UPDATE SKIP LOCKED
      );
      DELETE FROM ${schema}.lymit_state WHERE key = ANY (due) AND expires_at / ${SWEEP_SPAN} < decided_at / ${SWEEP_SPAN};
      UPDATE ${schema}.lymit_state SET sweep_span = expires_at / ${SWEEP_SPAN} WHERE key = ANY (due);
      PERFORM ${schema}.lymit_trim(key_prefix, decided_at, sweep_rows);
    END IF;
    RETURN '[' || ${CLOCK} || ',true]';
  END $function$;`;
}

/** The SQL that makes or upgrades the store's tables, for a team that runs its own migrations. */
export function postgresSql({ schema }: SchemaOptions = {}): string {
  const quoted = quotedSchema(schema);
  const versions = [version1(quoted), version2(quoted)];
  return migration(quoted, {
    name: "store",
    tables: ["lymit_state", "lymit_claims", "lymit_namespaces", ...LEDGER_TABLES],
    versions,
  });
}
