import type { Query } from "@lymit/postgres/internal";
import type { AnalyticsStore } from "../../host";

export function postgresAnalytics(query: Query, schema: string): AnalyticsStore {
  return {
    async add({ channel, tables, lists, feedPage }) {
      await query(
        `SELECT ${schema}.lymit_add_analytics($1, $2, $3, $4, $5)`,
        channel.id,
        channel.sequence,
        JSON.stringify(tables),
        JSON.stringify(lists),
        feedPage ?? null,
      );
    },

    async readLists(lists) {
      const rows = await query<[string, string[]]>(
        `SELECT name, items FROM ${schema}.lymit_lists WHERE name = ANY (string_to_array($1, E'\\n')) AND expires_at > $2`,
        lists.join("\n"),
        Date.now(),
      );
      const found = new Map(rows);
      return lists.map((list) => found.get(list) ?? []);
    },

    async erase(field, tables, lists, pages) {
      for (const [old, next] of pages)
        await query(`UPDATE ${schema}.lymit_feed SET page = $2 WHERE page = $1`, old, next);
      await query(
        `SELECT ${schema}.lymit_erase_analytics($1, string_to_array($2, ' '), string_to_array($3, E'\\n'))`,
        field,
        tables.join(" "),
        lists.join("\n"),
      );
    },

    async read(tables) {
      const rows = await query<[string, Record<string, number>]>(
        `SELECT name, counts FROM ${schema}.lymit_analytics WHERE name = ANY (string_to_array($1, ' ')) AND expires_at > $2`,
        tables.join(" "),
        Date.now(),
      );
      const found = new Map(rows);
      return tables.map((table) => Object.entries(found.get(table) ?? {}));
    },

    async feedSince(after) {
      const rows = await query<[string, string]>(
        `SELECT cursor, page FROM ${schema}.lymit_feed WHERE cursor > $1 ORDER BY cursor`,
        after,
      );
      return { cursor: Number(rows.at(-1)?.[0] ?? after), pages: rows.map(([, page]) => page) };
    },
  };
}
