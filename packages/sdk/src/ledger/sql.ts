// The ledger's tables are the same in Postgres and in SQLite, so these statements serve both.
// An identifier or a user is stored as it is in a key, which keeps lone surrogates apart.

import { identifierIn, keyEndOf, receiptIdFrom } from "../store/keys";
import type { EntryWrite, Offset, Partition, Row, Sums, TotalChange } from "./contract";
import { dayOf } from "./rows";

export type SqlValue = string | number | null;

export interface SqlLedgerOptions {
  /** Parameters are `$1` and so on. Rows come as arrays. */
  query(text: string, ...values: SqlValue[]): Promise<SqlValue[][]>;
  /** What begins each table's name, and each log's. */
  tables: string;
  logs: string;
  /** The store's clock, as SQL. */
  clock(): string;
  /** Resolves once every entry that has a position is visible, or never will be. */
  waitForWriters?(): Promise<unknown>;
}

export const memberText = (user: string | undefined) =>
  user === undefined ? null : keyEndOf(user);

/** One for each row of the totals. */
export function totalChanges(entries: EntryWrite[]): TotalChange[] {
  const changes = new Map<string, TotalChange>();
  for (const { log, at, identifier: whose, user, total } of entries) {
    if (!total) continue;
    const [day, identifier, member, labels] = [
      dayOf(at),
      keyEndOf(whose),
      memberText(user),
      total.group,
    ];
    const name = `${member ?? ""} ${labels}`;
    const key = `${log} ${day} ${identifier} ${name}`;
    const change = changes.get(key) ?? {
      log,
      day,
      identifier,
      slot: receiptIdFrom(name, `${labels} ${member ?? ""}`),
      member,
      labels,
      amount: 0,
      calls: 0,
      cost: 0,
    };
    change.amount += total.amount;
    change.calls += total.calls;
    change.cost += total.cost;
    changes.set(key, change);
  }
  return [...changes.values()];
}

const ROW = "at, identifier, member, body";

function toRow([at, identifier, member, body]: SqlValue[]): Row {
  const user = member === null ? undefined : identifierIn(member as string);
  return {
    at: Number(at),
    identifier: identifierIn(identifier as string),
    user,
    body: body as string,
  };
}

const toPlacedRow = (row: SqlValue[]) => ({ ...toRow(row), position: Number(row[4]) });

const toSums = ([amount, calls, cost]: SqlValue[]): Sums => ({
  amount: Number(amount),
  calls: Number(calls),
  cost: Number(cost),
});

export function sqlLedger({
  query,
  tables,
  logs,
  clock,
  waitForWriters,
}: SqlLedgerOptions): Partition {
  const [entries, totals, drafts, offsets] = ["entries", "totals", "drafts", "offsets"].map(
    (name) => tables + name,
  );
  return {
    async due({ log, limit }) {
      const rows = await query(
        `SELECT ${ROW}, due_at, ${clock()} FROM (SELECT 1) AS always LEFT JOIN (
           SELECT * FROM ${drafts} WHERE log = $1 AND due_at <= (SELECT ${clock()}) ORDER BY due_at LIMIT $2
         ) AS due ON true ORDER BY due_at`,
        logs + log,
        limit,
      );
      const found = rows.filter((row) => row[4] !== null);
      return {
        now: Number(rows[0]?.[5]),
        drafts: found.map((row) => ({ ...toRow(row), dueAt: Number(row[4]) })),
      };
    },

    async entries({ log, identifier, from, before, limit }) {
      const rows = await query(
        `SELECT ${ROW}, position FROM ${entries}
         WHERE log = $1 AND identifier = $2 AND at >= $3 AND (at, position) < ($4, $5)
         ORDER BY at DESC, position DESC LIMIT $6`,
        ...[logs + log, keyEndOf(identifier), from, ...before, limit],
      );
      return rows.map(toPlacedRow);
    },

    async log({ log, after, through, limit }) {
      const rows = await query(
        `SELECT ${ROW}, position FROM ${entries} WHERE log = $1 AND position > $2 AND position <= $3 ORDER BY position LIMIT $4`,
        ...[logs + log, after, through, limit],
      );
      return rows.map(toPlacedRow);
    },

    async totals({ log, identifier, fromDay, toDay }) {
      // With each day named, the key finds the identifier's rows and passes over everyone else's.
      const days = Array.from({ length: toDay - fromDay }, (_, index) => fromDay + index);
      const rows = await query(
        `SELECT amount, calls, cost, day, member, labels FROM ${totals} WHERE log = $1 AND day IN (${[-1, ...days]}) AND identifier = $2`,
        logs + log,
        keyEndOf(identifier),
      );
      return rows.map((row) => {
        const user = row[4] === null ? undefined : identifierIn(row[4] as string);
        return { ...toSums(row), day: Number(row[3]), user, group: row[5] as string };
      });
    },

    async top({ log, fromDay, toDay, limit }) {
      const rows = await query(
        `SELECT identifier, sum(amount) FROM ${totals} WHERE log = $1 AND day >= $2 AND day < $3
         GROUP BY identifier HAVING sum(amount) > 0 ORDER BY 2 DESC, 1 LIMIT $4`,
        ...[logs + log, fromDay, toDay, limit],
      );
      return rows.map(toSpender);
    },

    async days({ log, fromDay, toDay }) {
      const rows = await query(
        `SELECT sum(amount), sum(calls), sum(cost), day FROM ${totals} WHERE log = $1 AND day >= $2 AND day < $3 GROUP BY day`,
        ...[logs + log, fromDay, toDay],
      );
      return rows.map((row) => ({ ...toSums(row), day: Number(row[3]) }));
    },

    async offset({ log, consumer }) {
      const [[now, head, state] = []] = await query(
        `SELECT ${clock()}, (SELECT max(position) FROM ${entries} WHERE log = $1),
           (SELECT state FROM ${offsets} WHERE log = $1 AND consumer = $2)`,
        logs + log,
        consumer,
      );
      const offset: Offset | undefined = state ? JSON.parse(state as string) : undefined;
      if (Number(head) > (offset?.position ?? 0)) await waitForWriters?.();
      return { now: Number(now), head: Number(head), offset };
    },

    async commit({ log, consumer, replaces, offset }) {
      const rows = await query(
        `INSERT INTO ${offsets} AS saved VALUES ($1, $2, $3, $4, $5)
         ON CONFLICT (log, consumer) DO UPDATE SET holder = excluded.holder, position = excluded.position, state = excluded.state
         WHERE saved.holder IN (excluded.holder, $6) RETURNING 1`,
        ...[logs + log, consumer, offset.holder, offset.position, JSON.stringify(offset), replaces],
      );
      return rows.length > 0;
    },
  };
}

export function toSpender([identifier, amount]: SqlValue[]) {
  return { identifier: identifierIn(identifier as string), amount: Number(amount) };
}

/**
 * The statements that forget `$1` in the logs that `where` picks: their own rows, and their name
 * in those of others. `random` is the SQL for a large random integer.
 */
export function forgetStatements(tables: string, where: string, random: string): string[] {
  return ["entries", "totals", "drafts"].flatMap((name) => [
    `DELETE FROM ${tables + name} WHERE identifier = $1 AND ${where}`,
    `UPDATE ${tables + name} SET member = NULL${name === "totals" ? `, slot = ${random}` : ""} WHERE member = $1 AND ${where}`,
  ]);
}
