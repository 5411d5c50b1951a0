// The ledger's part of an archive, on the tables that Postgres and SQLite share.

import type { MovedDraft, MovedTotal } from "@lymit/admin-api";
import {
  DAY,
  type EntryWrite,
  identifierIn,
  type LedgerWrites,
  type SqlValue,
  totalChanges,
} from "@lymit/sdk/internal";
import { ARCHIVE_PAGE, type Archive, type Page } from "./archive";

export interface SqlArchiveOptions {
  query(text: string, ...values: SqlValue[]): Promise<SqlValue[][]>;
  /** What begins each table's name, and each log's. */
  tables: string;
  logs: string;
  /** The SQL that gives a row of text fields for each array in the JSON `$1`, as `given (a, b, c, d)`. */
  rowsOfJson: string;
  /** What else to run when totals are removed, with their log, day, identifier and slot in `rowsOfJson`. */
  onRemoval?: string;
  /** With `offset`, it saves that in the same step, and nothing unless the stored position was `from`. */
  record(
    writes: LedgerWrites,
    offset?: { log: string; source: string; from: number; to: number },
  ): Promise<void>;
}

/** Where the offsets that say how far a move has come are kept, apart from those of consumers. */
const movedLog = (log: string) => `${log}!moved`;

const nameIn = (text: SqlValue | undefined) =>
  text === null ? undefined : identifierIn(text as string);

export function sqlArchive({
  query,
  tables,
  logs,
  rowsOfJson,
  onRemoval,
  record,
}: SqlArchiveOptions): Omit<Archive, `${string}Records` | "findMissing"> {
  /** The rows after the cursor, by the table's key. It passes over those of other prefixes. */
  async function page<Item>(
    table: string,
    key: string[],
    others: string,
    cursor: string | undefined,
    toItem: (log: string, row: SqlValue[]) => Item,
  ): Promise<Page<Item>> {
    const after: SqlValue[] = cursor
      ? JSON.parse(cursor)
      : key.map((name) => (name === "log" ? logs : name === "identifier" ? "" : -1));
    const places = key.map((_, index) => `$${index + 1}`);
    const found = await query(
      `SELECT ${key}, ${others} FROM ${tables + table} WHERE (${key}) > (${places}) ORDER BY ${key} LIMIT ${ARCHIVE_PAGE}`,
      ...after,
    );
    const rows = found.filter(([log]) => (log as string).startsWith(logs));
    const items = rows.flatMap(([name, ...row]) => {
      const log = (name as string).slice(logs.length);
      return log.includes("/") ? [] : toItem(log, row);
    });
    const last = rows[ARCHIVE_PAGE - 1];
    return { items, cursor: last && JSON.stringify(last.slice(0, key.length)) };
  }

  return {
    async readOffsets(log) {
      const rows = await query(
        `SELECT consumer, state FROM ${tables}offsets WHERE log = $1`,
        logs + log,
      );
      return Object.fromEntries(
        rows.map(([consumer, state]) => [consumer, JSON.parse(state as string)]),
      );
    },

    async writeEntries(entries, source) {
      const log = logs + movedLog(entries[0]?.log ?? "");
      const [row] = await query(
        `SELECT position FROM ${tables}offsets WHERE log = $1 AND consumer = $2`,
        log,
        source,
      );
      const from = Number(row?.[0] ?? 0);
      const fresh = entries.filter(({ position }) => position > from);
      const to = fresh.at(-1)?.position;
      if (to !== undefined) await record({ entries: fresh, drafts: [] }, { log, source, from, to });
    },

    async forgetEntries(entries) {
      const rows = JSON.stringify(
        entries.map(({ log, position, isKept }) => [logs + log, position, isKept ? "kept" : ""]),
      );
      const given = `(log, position) IN (SELECT a, CAST(b AS bigint) FROM ${rowsOfJson} WHERE c = $2)`;
      await query(`DELETE FROM ${tables}entries WHERE ${given}`, rows, "");
      await query(`UPDATE ${tables}entries SET member = NULL WHERE ${given}`, rows, "kept");
    },

    readTotals: (cursor) =>
      page(
        "totals",
        ["log", "day", "identifier", "slot"],
        "member, labels, amount, calls, cost",
        cursor,
        (log, row): MovedTotal => {
          const [day, slot, amount, calls, cost] = [0, 2, 5, 6, 7].map((place) =>
            Number(row[place]),
          );
          return {
            log,
            day,
            slot,
            amount,
            calls,
            cost,
            identifier: nameIn(row[1]),
            user: nameIn(row[3]),
            group: row[4],
          } as MovedTotal;
        },
      ),

    async writeTotals(totals) {
      const asEntry = ({ log, day, identifier, user, group, amount, calls, cost }: MovedTotal) =>
        ({
          log,
          at: day * DAY,
          identifier,
          user,
          total: { group, amount, calls, cost },
        }) as EntryWrite;
      // A total that was read from here names its own row, which has another slot once its user is forgotten.
      const changes = totals.flatMap((total) =>
        totalChanges([asEntry(total)]).map((change) => ({
          ...change,
          slot: total.slot ?? change.slot,
        })),
      );
      const wanted = new Map(
        changes.map((change) => [
          JSON.stringify([logs + change.log, change.day, change.identifier, change.slot]),
          change,
        ]),
      );
      const zeros = [...wanted].flatMap(([key, { amount, calls, cost }]) =>
        amount || calls || cost ? [] : key,
      );
      const stored = await query(
        `SELECT log, day, identifier, slot, amount, calls, cost FROM ${rowsOfJson}
         JOIN ${tables}totals ON log = a AND day = CAST(b AS integer) AND identifier = c AND slot = CAST(d AS bigint)`,
        `[${[...wanted.keys()]}]`,
      );
      for (const [log, day, identifier, slot, amount, calls, cost] of stored) {
        const change = wanted.get(JSON.stringify([log, Number(day), identifier, Number(slot)]));
        if (change)
          Object.assign(change, {
            amount: change.amount - Number(amount),
            calls: change.calls - Number(calls),
            cost: change.cost - Number(cost),
          });
      }
      await record({
        entries: [],
        drafts: [],
        totals: [...wanted.values()].filter(({ amount, calls, cost }) => amount || calls || cost),
      });
      if (zeros.length === 0) return;
      // The totals go last, so that a run that is stopped here finds them again.
      if (onRemoval) await query(onRemoval, `[${zeros}]`);
      await query(
        `DELETE FROM ${tables}totals WHERE (log, day, identifier, slot) IN (
           SELECT a, CAST(b AS integer), c, CAST(d AS bigint) FROM ${rowsOfJson})`,
        `[${zeros}]`,
      );
    },

    readDrafts: (cursor) =>
      page(
        "drafts",
        ["log", "due_at", "call"],
        "at, identifier, member, body",
        cursor,
        (log, [dueAt, call, at, identifier, member, body]): MovedDraft => ({
          ...{ log, dueAt: Number(dueAt), call: Number(call), at: Number(at) },
          ...{
            identifier: nameIn(identifier) as string,
            user: nameIn(member),
            body: body as string,
          },
        }),
      ),

    writeDrafts: (drafts) =>
      record({
        entries: [],
        drafts: drafts.map(({ log, dueAt, call, isDropped, ...row }) => ({
          namespace: log,
          dueAt,
          call,
          row: isDropped ? undefined : row,
        })),
      }),
  };
}
