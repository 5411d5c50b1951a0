import {
  CONSUMER_GRACE,
  dayOf,
  forgetStatements,
  keyEndOf,
  type LedgerWrites,
  memberText,
  type Partition,
  type SqlValue,
  sqlLedger,
  TOTALS_TTL,
  totalChanges,
} from "@lymit/sdk/internal";

export const LEDGER_TABLES = `
  CREATE TABLE entries (log TEXT, position INTEGER, at INTEGER NOT NULL, expires_at INTEGER NOT NULL,
    identifier TEXT NOT NULL, member TEXT, body TEXT NOT NULL, PRIMARY KEY (log, position)) WITHOUT ROWID;
  CREATE INDEX entries_by_identifier ON entries (log, identifier, at, position);
  CREATE TABLE totals (log TEXT, day INTEGER, identifier TEXT, slot INTEGER, member TEXT, labels TEXT NOT NULL,
    amount INTEGER NOT NULL, calls INTEGER NOT NULL, cost INTEGER NOT NULL, PRIMARY KEY (log, day, identifier, slot)) WITHOUT ROWID;
  CREATE TABLE drafts (log TEXT, due_at INTEGER, call INTEGER, at INTEGER NOT NULL, identifier TEXT NOT NULL,
    member TEXT, body TEXT NOT NULL, PRIMARY KEY (log, due_at, call)) WITHOUT ROWID;
  CREATE TABLE offsets (log TEXT, consumer TEXT, holder TEXT NOT NULL, position INTEGER NOT NULL,
    state TEXT NOT NULL, PRIMARY KEY (log, consumer)) WITHOUT ROWID`;

/** A shard's entries. They are written in the same turn as its counts, and so in the same transaction. */
export class ShardLedger {
  readonly partition: Partition;
  /** The last position of each log. */
  private readonly heads = new Map<string, number>();

  constructor(private readonly sql: SqlStorage) {
    const query = async (text: string, ...values: SqlValue[]) => this.rows(text, ...values);
    this.partition = sqlLedger({ query, tables: "", logs: "", clock: () => String(Date.now()) });
  }

  write({ entries, drafts, totals = [] }: LedgerWrites): void {
    const { sql } = this;
    for (const { log, at, expiresAt, identifier, user, body } of entries)
      sql.exec(
        "INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?, ?)",
        log,
        this.nextPosition(log),
        at,
        expiresAt,
        keyEndOf(identifier),
        memberText(user),
        body,
      );
    for (const { log, day, identifier, slot, member, labels, amount, calls, cost } of [
      ...totalChanges(entries),
      ...totals,
    ])
      sql.exec(
        `INSERT INTO totals VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE
         SET amount = amount + excluded.amount, calls = calls + excluded.calls, cost = cost + excluded.cost`,
        ...[log, day, identifier, slot, member, labels, amount, calls, cost],
      );
    for (const { namespace, dueAt, call, row } of drafts) {
      if (!row)
        sql.exec(
          "DELETE FROM drafts WHERE (log, due_at, call) = (?, ?, ?)",
          namespace,
          dueAt,
          call,
        );
      else
        sql.exec(
          "INSERT OR IGNORE INTO drafts VALUES (?, ?, ?, ?, ?, ?, ?)",
          namespace,
          dueAt,
          call,
          row.at,
          keyEndOf(row.identifier),
          memberText(row.user),
          row.body,
        );
    }
  }

  /** Drops up to `most` old rows of each log. Returns when an entry may next be dropped. */
  trim(now: number, most: number): number {
    let soonest = Infinity;
    const nextLog =
      "SELECT min(log) FROM (SELECT min(log) AS log FROM entries WHERE log > $1 UNION ALL SELECT min(log) FROM totals WHERE log > $1)";
    for (let log = this.value(nextLog, ""); log !== null; log = this.value(nextLog, log)) {
      const taken = this.value("SELECT min(position) FROM offsets WHERE log = $1", log);
      const dropsAt = `expires_at + iif(position > $2, ${CONSUMER_GRACE}, 0)`;
      const oldest = `FROM entries WHERE log = $1 ORDER BY position LIMIT`;
      const firstDrop = () =>
        Number(this.value(`SELECT ${dropsAt} ${oldest} 1`, log, taken) ?? Infinity);
      if (firstDrop() <= now)
        this.rows(
          `DELETE FROM entries WHERE log = $1 AND position IN (SELECT position ${oldest} $3) AND ${dropsAt} <= $4`,
          log,
          taken,
          most,
          now,
        );
      this.rows(
        "DELETE FROM totals WHERE (log, day, identifier, slot) IN (SELECT log, day, identifier, slot FROM totals WHERE log = $1 AND day < $2 LIMIT $3)",
        ...[log, dayOf(now - TOTALS_TTL), most],
      );
      soonest = Math.min(soonest, firstDrop());
    }
    return soonest;
  }

  forget(identifier: string): void {
    for (const statement of forgetStatements("", "true", "random() >> 11"))
      this.rows(statement, keyEndOf(identifier));
  }

  private nextPosition(log: string): number {
    // A consumer may be further on than any entry that is left.
    const last = (table: string) =>
      Number(this.value(`SELECT max(position) FROM ${table} WHERE log = $1`, log));
    const position = (this.heads.get(log) ?? Math.max(last("entries"), last("offsets"))) + 1;
    this.heads.set(log, position);
    return position;
  }

  rows(text: string, ...values: SqlValue[]): SqlValue[][] {
    return [...this.sql.exec(text.replace(/\$(?=\d)/g, "?"), ...values).raw()] as SqlValue[][];
  }

  private value(text: string, ...values: SqlValue[]): SqlValue {
    return this.rows(text, ...values)[0]?.[0] ?? null;
  }
}
