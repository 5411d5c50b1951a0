import { CONSUMER_GRACE, DAY, TOTALS_TTL } from "@lymit/sdk/internal";

export const LEDGER_TABLES = ["entries", "totals", "months", "drafts", "offsets"].map(
  (name) => `lymit_${name}`,
);

/** Rows that come and go all day are vacuumed early, so that their room is used again. */
const VACUUM = "autovacuum_vacuum_scale_factor = 0.02, autovacuum_vacuum_cost_delay = 0";

/** The rows of one part of `changes`, as arrays of text. */
const rowsOf = (part: number) =>
  `(SELECT string_to_array(line, E'\\t', '') AS f FROM unnest(string_to_array(changes[${part}], E'\\n')) AS line) AS given`;

export function ledgerTables(schema: string): string {
  return `
  -- A log is a namespace, after the store's prefix. A member is the user who spent.
  CREATE TABLE ${schema}.lymit_entries (
    position bigint GENERATED ALWAYS AS IDENTITY,
    at bigint NOT NULL,
    expires_at bigint NOT NULL,
    log text COLLATE "C" NOT NULL,
    identifier text COLLATE "C" NOT NULL,
    member text COLLATE "C",
    body text NOT NULL,
    PRIMARY KEY (log, position)
  ) WITH (${VACUUM});
  CREATE INDEX ON ${schema}.lymit_entries (log, identifier, at, position);

  CREATE TABLE ${schema}.lymit_totals (
    slot bigint NOT NULL,
    amount bigint NOT NULL,
    calls bigint NOT NULL,
    cost bigint NOT NULL,
    day integer NOT NULL,
    log text COLLATE "C" NOT NULL,
    identifier text COLLATE "C" NOT NULL,
    member text COLLATE "C",
    labels text NOT NULL,
    PRIMARY KEY (log, day, identifier, slot)
  ) WITH (fillfactor = 85, ${VACUUM});

  -- Each identifier's amounts in the month that begins on first_day, so that a ranking reads one row of each.
  CREATE TABLE ${schema}.lymit_months (
    amount bigint NOT NULL,
    first_day integer NOT NULL,
    log text COLLATE "C" NOT NULL,
    identifier text COLLATE "C" NOT NULL,
    days bigint[] NOT NULL,
    PRIMARY KEY (log, first_day, identifier)
  ) WITH (fillfactor = 85, ${VACUUM});

  -- The entries that a lapse or an expiry will be, once it is due.
  CREATE TABLE ${schema}.lymit_drafts (
    due_at bigint NOT NULL,
    call bigint NOT NULL,
    at bigint NOT NULL,
    log text COLLATE "C" NOT NULL,
    identifier text COLLATE "C" NOT NULL,
    member text COLLATE "C",
    body text NOT NULL,
    PRIMARY KEY (log, due_at, call)
  ) WITH (${VACUUM});

  CREATE TABLE ${schema}.lymit_offsets (
    log text COLLATE "C",
    consumer text COLLATE "C",
    holder text NOT NULL,
    position bigint NOT NULL,
    state text NOT NULL,
    PRIMARY KEY (log, consumer)
  );

  -- Each part is lines of fields: entries, totals, months, new drafts, and dropped ones.
  CREATE FUNCTION ${schema}.lymit_record(changes text[]) RETURNS void LANGUAGE plpgsql AS $function$
  DECLARE
    of_day text;
    place integer;
  BEGIN
    IF changes[1] <> '' THEN
      INSERT INTO ${schema}.lymit_entries (at, expires_at, log, identifier, member, body)
      SELECT f[1]::bigint, f[2]::bigint, f[3], f[4], f[5], f[6] FROM ${rowsOf(1)};
    END IF;
    IF changes[2] <> '' THEN
      INSERT INTO ${schema}.lymit_totals AS total
      SELECT f[4]::bigint, f[5]::bigint, f[6]::bigint, f[7]::bigint, f[2]::integer, f[1], f[3], f[8], f[9] FROM ${rowsOf(2)}
      ON CONFLICT (log, day, identifier, slot) DO UPDATE
      SET amount = total.amount + excluded.amount, calls = total.calls + excluded.calls, cost = total.cost + excluded.cost;
      -- Each day has its own statement, since one cannot change a row twice.
      FOREACH of_day IN ARRAY string_to_array(changes[3], E'\\r') LOOP
        place := split_part(of_day, E'\\t', 1);
        changes[3] := of_day;
        INSERT INTO ${schema}.lymit_months AS month
        SELECT f[5]::bigint, f[3]::integer, f[2], f[4],
          array_fill(0::bigint, ARRAY[place - 1]) || f[5]::bigint || array_fill(0::bigint, ARRAY[31 - place])
        FROM ${rowsOf(3)}
        ON CONFLICT (log, first_day, identifier) DO UPDATE
        SET amount = month.amount + excluded.amount, days[place] = month.days[place] + excluded.amount;
      END LOOP;
    END IF;
    IF changes[4] <> '' THEN
      INSERT INTO ${schema}.lymit_drafts
      SELECT f[2]::bigint, f[3]::bigint, f[4]::bigint, f[1], f[5], f[6], f[7] FROM ${rowsOf(4)} ON CONFLICT DO NOTHING;
    END IF;
    IF changes[5] <> '' THEN
      DELETE FROM ${schema}.lymit_drafts WHERE ctid = ANY (ARRAY(
        SELECT (SELECT ctid FROM ${schema}.lymit_drafts WHERE (log, due_at, call) = (f[1], f[2]::bigint, f[3]::bigint)) FROM ${rowsOf(5)}
      ));
    END IF;
  END $function$;

  -- Drops up to so many old rows of each log that begins with the prefix.
  CREATE FUNCTION ${schema}.lymit_trim(prefix text, clock bigint, most integer) RETURNS void LANGUAGE plpgsql AS $function$
  DECLARE
    name text COLLATE "C" := prefix;
    taken bigint;
    oldest_day integer := (clock - ${TOTALS_TTL}) / ${DAY};
  BEGIN
    LOOP
      name := least(
        (SELECT min(log) FROM ${schema}.lymit_entries WHERE log > name),
        (SELECT min(log) FROM ${schema}.lymit_months WHERE log > name)
      );
      EXIT WHEN name IS NULL OR NOT starts_with(name, prefix);
      IF (SELECT expires_at FROM ${schema}.lymit_entries WHERE log = name ORDER BY position LIMIT 1) <= clock THEN
        SELECT min(position) INTO taken FROM ${schema}.lymit_offsets WHERE log = name;
        DELETE FROM ${schema}.lymit_entries WHERE ctid = ANY (ARRAY(
          SELECT ctid FROM ${schema}.lymit_entries WHERE ctid = ANY (ARRAY(
            SELECT ctid FROM ${schema}.lymit_entries WHERE log = name ORDER BY position LIMIT most
          )) AND expires_at + CASE WHEN position > taken THEN ${CONSUMER_GRACE} ELSE 0 END <= clock FOR UPDATE SKIP LOCKED
        ));
      END IF;
      DELETE FROM ${schema}.lymit_totals WHERE ctid = ANY (ARRAY(
        SELECT ctid FROM ${schema}.lymit_totals WHERE log = name AND day < oldest_day LIMIT most FOR UPDATE SKIP LOCKED
      ));
      DELETE FROM ${schema}.lymit_months WHERE ctid = ANY (ARRAY(
        SELECT ctid FROM ${schema}.lymit_months WHERE log = name AND first_day < oldest_day - 31 LIMIT most FOR UPDATE SKIP LOCKED
      ));
    END LOOP;
  END $function$;`;
}
