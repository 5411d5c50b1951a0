import type { StoredValue } from "@lymit/sdk/engine";
import { expiryOf } from "@lymit/sdk/internal";
import { ARCHIVE_PAGE, type Archive } from "../archive";
import { sqlArchive } from "../sql-archive";
import type { ShardLedger } from "./shard-ledger";
import type { ShardTable } from "./shard-table";

/** A copy says where it is from, until the engine next writes it. */
type Copy = StoredValue & { origin?: number };

/** `checkpoint` moves what has changed into the table. */
export function shardArchive(
  table: ShardTable,
  ledger: ShardLedger,
  checkpoint: () => void,
): Archive {
  function liveAt(key: string): Copy | undefined {
    const value = table.get(key);
    return expiryOf(value) > Date.now() ? value : undefined;
  }
  return {
    ...sqlArchive({
      query: async (text, ...values) => ledger.rows(text, ...values),
      tables: "",
      logs: "",
      rowsOfJson: `(SELECT ${[..."abcd"].map((name, index) => `value ->> ${index} AS ${name}`)} FROM json_each($1)) AS given`,
      async record(writes, offset) {
        ledger.write(writes);
        if (offset)
          ledger.rows(
            "INSERT OR REPLACE INTO offsets VALUES ($1, $2, '', $3, '{}')",
            offset.log,
            offset.source,
            offset.to,
          );
      },
    }),

    async countRecords() {
      checkpoint();
      return Number(
        ledger.rows(
          "SELECT count(*) FROM state WHERE value != 'null' AND expires_at > $1",
          Date.now(),
        )[0]?.[0],
      );
    },

    async readRecords(start, cursor = "") {
      checkpoint();
      const found = ledger.rows(
        `SELECT key FROM state WHERE key > $1 ORDER BY key LIMIT ${ARCHIVE_PAGE}`,
        cursor || start,
      );
      const keys = (found.flat() as string[]).filter((key) => key.startsWith(start));
      const items = keys.flatMap((key) => {
        const { origin, ...value } = liveAt(key) ?? {};
        return "expiresAt" in value ? { key, value, origin } : [];
      });
      return { items, cursor: keys[ARCHIVE_PAGE - 1] };
    },

    findMissing: async (keys) => keys.filter((key) => !liveAt(key)),

    async writeRecords(records, origin, overwrite) {
      const free = records.filter(
        ({ key }) => overwrite || (liveAt(key) ?? { origin }).origin === origin,
      );
      for (const { key, value } of free)
        table.put(key, value ? ({ ...value, origin } as Copy) : undefined);
      checkpoint();
      return records.length - free.length;
    },
  };
}
