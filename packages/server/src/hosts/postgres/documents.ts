import type { Query } from "@lymit/postgres/internal";
import { CHANGE_PAGE_SIZE, type DocumentStore } from "../../host";

export function postgresDocuments(query: Query, schema: string): DocumentStore {
  return {
    async changesSince(revision) {
      const [row] = await query<[string]>(
        `SELECT json_build_object(
           'continues', EXISTS (SELECT FROM ${schema}.lymit_revisions WHERE revision = $1),
           'changes', coalesce(json_agg(json_build_array(revision, key, json) ORDER BY revision), '[]')
         )::text
         FROM (SELECT * FROM ${schema}.lymit_documents WHERE revision > $1 ORDER BY revision LIMIT ${CHANGE_PAGE_SIZE}) AS page`,
        revision,
      );
      return JSON.parse((row as [string])[0]);
    },

    async commit(changes, auditEntry, unlessExists) {
      const [row] = await query<[boolean]>(
        `SELECT ${schema}.lymit_save_documents($1::text::json, $2, $3)`,
        JSON.stringify(changes),
        auditEntry ?? null,
        unlessExists ?? null,
      );
      return row?.[0] === true;
    },

    async erase(keys, marker) {
      await query(
        `SELECT ${schema}.lymit_erase_documents(string_to_array($1, E'\\n'), $2::text::json)`,
        keys.join("\n"),
        JSON.stringify([marker]),
      );
    },

    auditLog: async () =>
      (await query<[string]>(`SELECT entry FROM ${schema}.lymit_audit ORDER BY id DESC`)).flat(),
  };
}
