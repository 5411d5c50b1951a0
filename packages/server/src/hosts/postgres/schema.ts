import { migration, quotedSchema } from "@lymit/postgres/internal";
import { AUDIT_ENTRIES, CHANNEL_KEPT_FOR, FEED_PAGES, TOMBSTONE_REVISIONS } from "../../host";

const TABLES = ["documents", "revisions", "audit", "analytics", "lists", "reports", "feed"];

/** The SQL that makes the server's own tables, beside the store's. */
export function serverSql(name?: string): string {
  const schema = quotedSchema(name);
  const nowMs = "floor(1000 * date_part('epoch', clock_timestamp()))::bigint";
  // One writer at a time, so that none deadlocks and the feed becomes visible in order.
  const lockAnalytics = `PERFORM pg_advisory_xact_lock('${schema}.lymit_feed'::regclass::bigint)`;
  const first = `
  CREATE TABLE ${schema}.lymit_documents (key text COLLATE "C" PRIMARY KEY, revision bigint NOT NULL UNIQUE, json text);
  CREATE INDEX ON ${schema}.lymit_documents (revision) WHERE json IS NULL;
  -- The latest revisions. They follow the clock, so a copy can tell when a failover has lost some.
  CREATE TABLE ${schema}.lymit_revisions (revision bigint PRIMARY KEY);
  CREATE TABLE ${schema}.lymit_audit (id bigint PRIMARY KEY, entry text NOT NULL);
  CREATE TABLE ${schema}.lymit_analytics (name text PRIMARY KEY, expires_at bigint NOT NULL, counts jsonb NOT NULL);
  CREATE INDEX ON ${schema}.lymit_analytics (expires_at);
  CREATE TABLE ${schema}.lymit_lists (name text COLLATE "C" PRIMARY KEY, expires_at bigint NOT NULL, items text[] NOT NULL);
  CREATE INDEX ON ${schema}.lymit_lists (expires_at);
  CREATE TABLE ${schema}.lymit_reports (channel text PRIMARY KEY, sequence bigint NOT NULL, expires_at bigint NOT NULL);
  CREATE TABLE ${schema}.lymit_feed (cursor bigint PRIMARY KEY, page text NOT NULL);

  CREATE FUNCTION ${schema}.lymit_save_documents(changes json, audit_entry text, unless_exists text) RETURNS boolean LANGUAGE plpgsql AS $function$
  DECLARE
    latest bigint;
    oldest bigint;
  BEGIN
    -- One writer at a time, so that revisions become visible in order.
    LOCK ${schema}.lymit_revisions IN EXCLUSIVE MODE;
    IF EXISTS (SELECT FROM ${schema}.lymit_documents WHERE key = unless_exists AND json IS NOT NULL) THEN
      RETURN false;
    END IF;
    SELECT greatest(max(revision), 1000 * ${nowMs}) INTO latest FROM ${schema}.lymit_revisions;
    INSERT INTO ${schema}.lymit_documents
    SELECT DISTINCT ON (1) change ->> 0, latest + place, change ->> 1
    FROM json_array_elements(changes) WITH ORDINALITY AS given (change, place) ORDER BY 1, 2 DESC
    ON CONFLICT (key) DO UPDATE SET revision = excluded.revision, json = excluded.json;
    INSERT INTO ${schema}.lymit_revisions SELECT generate_series(latest + 1, latest + json_array_length(changes));
    SELECT revision INTO oldest FROM ${schema}.lymit_revisions ORDER BY revision DESC OFFSET ${TOMBSTONE_REVISIONS} LIMIT 1;
    DELETE FROM ${schema}.lymit_revisions WHERE revision <= oldest;
    DELETE FROM ${schema}.lymit_documents WHERE json IS NULL AND revision <= oldest;
    IF audit_entry IS NOT NULL THEN
      INSERT INTO ${schema}.lymit_audit SELECT coalesce(max(id), 0) + 1, audit_entry FROM ${schema}.lymit_audit RETURNING id INTO latest;
      DELETE FROM ${schema}.lymit_audit WHERE id <= latest - ${AUDIT_ENTRIES};
    END IF;
    RETURN true;
  END $function$;

  CREATE FUNCTION ${schema}.lymit_erase_documents(keys text[], marker json) RETURNS void LANGUAGE plpgsql AS $function$
  BEGIN
    LOCK ${schema}.lymit_revisions IN EXCLUSIVE MODE;
    DELETE FROM ${schema}.lymit_documents WHERE key = ANY (keys);
    IF FOUND THEN
      PERFORM ${schema}.lymit_save_documents(marker, NULL, NULL);
      DELETE FROM ${schema}.lymit_revisions WHERE revision < (SELECT max(revision) FROM ${schema}.lymit_revisions);
    END IF;
  END $function$;

  CREATE FUNCTION ${schema}.lymit_add_analytics(report_channel text, report_sequence bigint, updates jsonb, lists jsonb, feed_page text)
  RETURNS void LANGUAGE plpgsql AS $function$
  DECLARE
    given jsonb;
    clock bigint := ${nowMs};
  BEGIN
    ${lockAnalytics};
    INSERT INTO ${schema}.lymit_reports AS last VALUES (report_channel, report_sequence, clock + ${CHANNEL_KEPT_FOR})
    ON CONFLICT (channel) DO UPDATE SET sequence = excluded.sequence, expires_at = excluded.expires_at
    WHERE last.sequence < excluded.sequence;
    IF NOT FOUND THEN
      RETURN;
    END IF;
    DELETE FROM ${schema}.lymit_reports WHERE expires_at <= clock;
    DELETE FROM ${schema}.lymit_analytics WHERE expires_at <= clock;
    DELETE FROM ${schema}.lymit_lists WHERE expires_at <= clock;
    FOR given IN SELECT jsonb_array_elements(lists) LOOP
      IF given ->> 'size' = '0' THEN
        DELETE FROM ${schema}.lymit_lists WHERE name = given ->> 'list';
      ELSE
        INSERT INTO ${schema}.lymit_lists AS old
        VALUES (given ->> 'list', clock + (given ->> 'keepFor')::bigint, ARRAY(SELECT jsonb_array_elements_text(given -> 'items')))
        ON CONFLICT (name) DO UPDATE SET expires_at = excluded.expires_at,
          items = (old.items || excluded.items)[cardinality(old.items || excluded.items) - (given ->> 'size')::integer + 1:];
      END IF;
    END LOOP;
    FOR given IN SELECT jsonb_array_elements(updates) LOOP
      INSERT INTO ${schema}.lymit_analytics
      SELECT given ->> 'table', clock + (given ->> 'keepFor')::bigint, coalesce(jsonb_object_agg(field, amount), '{}') FROM (
        SELECT field, sum(amount::numeric) AS amount FROM (
          SELECT pair ->> 0, pair ->> 1 FROM jsonb_array_elements(given -> 'counts') AS pair
          UNION ALL
          SELECT key, value FROM ${schema}.lymit_analytics, jsonb_each_text(counts) WHERE name = given ->> 'table'
        ) AS parts (field, amount)
        GROUP BY field ORDER BY amount DESC LIMIT (given ->> 'size')::integer
      ) AS largest
      ON CONFLICT (name) DO UPDATE SET expires_at = excluded.expires_at, counts = excluded.counts;
    END LOOP;
    IF feed_page IS NOT NULL THEN
      INSERT INTO ${schema}.lymit_feed SELECT greatest(max(cursor) + 1, 1000 * clock), feed_page FROM ${schema}.lymit_feed;
      DELETE FROM ${schema}.lymit_feed
      WHERE cursor <= (SELECT cursor FROM ${schema}.lymit_feed ORDER BY cursor DESC OFFSET ${FEED_PAGES} LIMIT 1);
    END IF;
  END $function$;`;
  const second = `
  CREATE OR REPLACE FUNCTION ${schema}.lymit_erase_analytics(field text, tables text[], lists text[]) RETURNS void LANGUAGE plpgsql AS $function$
  BEGIN
    ${lockAnalytics};
    UPDATE ${schema}.lymit_analytics SET counts = counts - field WHERE name = ANY (tables);
    DELETE FROM ${schema}.lymit_lists WHERE name = ANY (lists);
  END $function$;`;
  const tables = TABLES.map((table) => `lymit_${table}`);
  return migration(schema, { name: "server", tables, versions: [first, second] });
}
