import { CLOCK, ledgerText, type Query, SWEEP_SPAN } from "@lymit/postgres/internal";
import type { StoredValue } from "@lymit/sdk/engine";
import { expiryOf } from "@lymit/sdk/internal";
import { ARCHIVE_PAGE, type Archive } from "../archive";
import { sqlArchive } from "../sql-archive";

/** A copy's version is negative: its origin times this, and a random rest. Any write replaces it. */
const ORIGIN_UNIT = 2 ** 26;

const fromJson = (place: number, names: string) =>
  `(SELECT ${[...names].map((name, index) => `item ->> ${index} AS ${name}`)} FROM json_array_elements($${place}::text::json) AS item) AS given`;

/** `start` begins each of its keys. */
export function postgresArchive(query: Query, schema: string, start: string): Archive {
  const state = `${schema}.lymit_state`;
  return {
    ...sqlArchive({
      query,
      tables: `${schema}.lymit_`,
      logs: start,
      rowsOfJson: fromJson(1, "abcd"),
      onRemoval: `DELETE FROM ${schema}.lymit_months WHERE 0 = ALL (days) AND (log, first_day, identifier) IN (
        SELECT a, b::integer + 1 - extract(day FROM date 'epoch' + b::integer)::integer, c FROM ${fromJson(1, "abc")})`,
      async record(writes, offset) {
        const record = `SELECT ${schema}.lymit_record(string_to_array($1, E'\\f'))::text`;
        if (!offset) return void (await query(record, ledgerText(writes, start)));
        await query(
          `WITH saved AS (
             INSERT INTO ${schema}.lymit_offsets AS last VALUES ($2, $3, '', $5, '{}')
             ON CONFLICT (log, consumer) DO UPDATE SET position = excluded.position WHERE last.position = $4 RETURNING 1
           ) ${record} FROM saved`,
          ...[ledgerText(writes, start), offset.log, offset.source, offset.from, offset.to],
        );
      },
    }),

    async countRecords() {
      const [row] = await query<[string]>(
        `SELECT count(*) FROM ${state} WHERE starts_with(key, $1) AND expires_at > ${CLOCK}`,
        start,
      );
      return Number(row?.[0]);
    },

    async readRecords(keyStart, cursor = keyStart) {
      const found = await query<[key: string, version: string, value: string | null]>(
        `SELECT key, version, CASE WHEN expires_at > ${CLOCK} THEN value END FROM ${state} WHERE key > $1 ORDER BY key LIMIT ${ARCHIVE_PAGE}`,
        start + cursor,
      );
      const rows = found.filter(([key]) => key.startsWith(start + keyStart));
      const items = rows.flatMap(([name, version, value]) => {
        const key = name.slice(start.length);
        // The others are replies, or have a prefix of their own.
        if (
          value === null ||
          !/^(#|[\w.-]+:)/.test(key) ||
          (start === "" && /^[\w-]+:(live|test)\//.test(key))
        )
          return [];
        return {
          key,
          value: JSON.parse(value),
          origin: Number(version) < 0 ? Math.floor(-version / ORIGIN_UNIT) : undefined,
        };
      });
      return { items, cursor: rows[ARCHIVE_PAGE - 1]?.[0].slice(start.length) };
    },

    async findMissing(keys) {
      const rows = await query<[string]>(
        `SELECT name FROM unnest(string_to_array($1, E'\\n')) AS name
         WHERE NOT EXISTS (SELECT FROM ${state} WHERE key = $2 || name AND expires_at > ${CLOCK})`,
        keys.join("\n"),
        start,
      );
      return rows.flat();
    },

    async writeRecords(records, origin, overwrite) {
      const rows = new Map(
        records.map(({ key, value }) => [
          key,
          [
            start + key,
            expiryOf((value ?? undefined) as StoredValue | undefined),
            value && JSON.stringify(value),
          ],
        ]),
      );
      const [row] = await query<[string]>(
        `WITH saved AS (
           INSERT INTO ${state} AS state SELECT a, $2, b::bigint, b::bigint / ${SWEEP_SPAN}, c FROM ${fromJson(1, "abc")} ORDER BY a COLLATE "C"
           ON CONFLICT (key) DO UPDATE SET version = excluded.version, expires_at = excluded.expires_at, sweep_span = excluded.sweep_span, value = excluded.value
           WHERE ${overwrite} OR state.expires_at <= ${CLOCK} OR -state.version / ${ORIGIN_UNIT} = $3 RETURNING 1
         ) SELECT count(*) FROM saved`,
        ...[
          JSON.stringify([...rows.values()]),
          -(origin * ORIGIN_UNIT + Math.floor(Math.random() * ORIGIN_UNIT)),
          origin,
        ],
      );
      // An empty row would keep its identifier until it is swept.
      const emptied = records.flatMap(({ key, value }) => (value ? [] : start + key));
      if (emptied.length > 0)
        await query(
          `DELETE FROM ${state} WHERE key = ANY (string_to_array($1, E'\\n')) AND value IS NULL AND version < 0`,
          emptied.join("\n"),
        );
      return rows.size - Number(row?.[0]);
    },
  };
}
