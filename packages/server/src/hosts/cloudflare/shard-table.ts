import type { StoredValue, Write } from "@lymit/sdk/engine";
import {
  expiryOf,
  isKeyOf,
  keyEndOf,
  type StateRecord,
  WALLET_SHAPE,
  withWallet,
} from "@lymit/sdk/internal";
import type { Change } from "../../host";
import type { ReplyRow } from "./journal";
import { fromPatch, toPatch } from "./log-patch";

interface Row {
  value: StoredValue | undefined;
  /** Whether the table has this key, whatever its value there. */
  stored: boolean;
  /** Whether it has a value there. */
  isCounted: boolean;
  /** The replies to the recent requests that wrote this row directly. */
  replies: ReplyRow[];
}

/** Objects can share one isolate's 128 MB. */
const CACHED_ROWS = 10_000;
const HOT_WRITES = 4;

/** Counts and receipts: a SQLite table, behind a cache that holds what is not in it yet. */
export class ShardTable {
  private readonly cache = new Map<string, Row>();
  readonly unsaved = new Set<string>();
  /** How many rows each namespace has. It is counted when first asked for, and then kept up to date. */
  private counts: Map<string, number> | undefined;

  /** `onReply` is given each saved reply, as its row is read. */
  constructor(
    private readonly sql: SqlStorage,
    private readonly onReply: (reply: ReplyRow) => void,
  ) {}

  get keyCounts(): Map<string, number> {
    const perNamespace = `SELECT substr(key, 1, instr(key, ':') - 1), count(*) FROM state
      WHERE key > '$' AND value != 'null' GROUP BY 1`;
    this.counts ??= new Map([...this.sql.exec(perNamespace).raw()] as [string, number][]);
    return this.counts;
  }

  /** Whether the key changes so often that the journal costs less than writing its row each time. */
  isHot(key: string, now: number): boolean {
    return (
      this.unsaved.has(key) ||
      this.row(key).replies.filter(([, until]) => until > now).length >= HOT_WRITES
    );
  }

  /** Writes the rows at once, with the replies in one of them. Returns how many rows are new. */
  writeThrough(writes: Write[], replies: ReplyRow[], now: number): number {
    const carrier = writes.find(({ value }) => value) ?? (writes[0] as Write);
    this.row(carrier.key).replies.push(...replies);
    let added = 0;
    for (const { key, value } of writes) {
      this.row(key).value = value;
      if (this.save(key, now)) added++;
    }
    return added;
  }

  get(key: string): StoredValue | undefined {
    return this.row(key).value;
  }

  /** Returns the change as the journal keeps it. */
  put(key: string, value: StoredValue | undefined): Change {
    const json = value ? JSON.stringify(toPatch(value, this.get(key))) : null;
    this.set(key, value);
    return [key, json];
  }

  get isCrowded(): boolean {
    return this.cache.size > CACHED_ROWS;
  }

  replay(changes: Change[]): void {
    for (const [key, json] of changes)
      this.set(key, json === null ? undefined : fromPatch(JSON.parse(json), this.get(key)));
  }

  /** Writes each changed key once, however often it changed. Returns how many rows are new. */
  checkpoint(now: number): number {
    let added = 0;
    for (const key of this.unsaved) if (this.save(key, now)) added++;
    this.unsaved.clear();
    if (this.isCrowded) this.cache.clear();
    return added;
  }

  /**
   * After a checkpoint: deletes what has expired among the `count` rows that follow `after`.
   * An index on the expiry would double the rows written, and reading is far cheaper.
   */
  sweep(
    after: string,
    count: number,
    now: number,
  ): { last: string | undefined; soonest: number | null } {
    const { last, seen, soonest } = this.sql
      .exec<{ last: string | null; seen: number; soonest: number | null }>(
        `SELECT max(key) AS last, count(*) AS seen, min(iif(expires_at > ?, expires_at, NULL)) AS soonest
         FROM (SELECT key, expires_at FROM state WHERE key > ? ORDER BY key LIMIT ?)`,
        now,
        after,
        count,
      )
      .one();
    this.deleteWhere("key > ? AND key <= ? AND expires_at <= ?", after, last, now);
    return { last: seen === count ? (last as string) : undefined, soonest };
  }

  /** After a checkpoint: drops up to `count` of a namespace's counts. False if none are left. */
  clear(namespace: string, count: number): boolean {
    // ";" is the character after ":".
    const range = [`${namespace}:`, `${namespace};`];
    const hasGrants = `instr(value, '"grants":[{')`;
    const others = `key IN (SELECT key FROM state WHERE key > ? AND key < ? AND NOT ${hasGrants} LIMIT ?)`;
    if (this.deleteWhere(others, ...range, count) === count) return true;
    const rows = this.sql.exec<{ key: string }>(
      `SELECT key FROM state WHERE key > ? AND key < ? AND ${hasGrants}
       AND (value ->> 'shape' != ? OR value ->> '$.wallet.alert' NOTNULL OR value ->> '$.wallet.overage' NOTNULL) LIMIT ?`,
      ...range,
      WALLET_SHAPE,
      count,
    );
    for (const { key } of rows.toArray()) {
      const { wallet } = this.get(key) as StateRecord;
      this.set(
        key,
        withWallet(
          undefined,
          wallet && { ...wallet, debt: undefined, alert: undefined, overage: undefined },
        ),
      );
    }
    return this.unsaved.size === count;
  }

  /** After a checkpoint. */
  keyEnds(namespace: string, after: string, count: number): string[] {
    const rows = this.sql.exec<{ key: string }>(
      "SELECT key FROM state WHERE key > ? AND key < ? AND value != 'null' ORDER BY key LIMIT ?",
      ...[`${namespace}:${after}`, `${namespace};`, count],
    );
    return rows.toArray().map(({ key }) => key.slice(namespace.length + 1));
  }

  /** After a checkpoint: deletes every row of an identifier. */
  forget(identifier: string): void {
    const end = `:${keyEndOf(identifier)}`;
    const rows = this.sql.exec<{ key: string }>(
      "SELECT key FROM state WHERE substr(key, -length(?1)) = ?1",
      end,
    );
    for (const { key } of rows.toArray())
      if (isKeyOf(identifier, key)) this.deleteWhere("key = ?", key);
  }

  /** Returns whether the row is new. */
  private save(key: string, now: number): boolean {
    const row = this.row(key);
    const { stored } = row;
    row.replies = row.replies.filter(([, until]) => until > now);
    const expiry = expiryOf(row.value);
    // A later patch must not build on a value that the table lacks.
    if (expiry <= now) row.value = undefined;
    const keepUntil = Math.max(expiry, ...row.replies.map(([, until]) => until));
    const replies = row.replies.length > 0 ? JSON.stringify(row.replies) : null;
    row.stored = keepUntil > now;
    if (row.stored)
      this.sql.exec(
        "INSERT OR REPLACE INTO state VALUES (?, ?, ?, ?)",
        key,
        keepUntil,
        JSON.stringify(row.value ?? null),
        replies,
      );
    else if (stored) this.sql.exec("DELETE FROM state WHERE key = ?", key);
    this.count(key, Number(row.value !== undefined) - Number(row.isCounted));
    row.isCounted = row.value !== undefined;
    return row.stored && !stored;
  }

  private deleteWhere(condition: string, ...values: SqlStorageValue[]): number {
    const deleted = this.sql
      .exec<{ key: string; counted: number }>(
        `DELETE FROM state WHERE ${condition} RETURNING key, value != 'null' AS counted`,
        ...values,
      )
      .toArray();
    for (const { key, counted } of deleted) {
      this.cache.delete(key);
      this.count(key, -counted);
    }
    return deleted.length;
  }

  private count(key: string, change: number): void {
    if (!this.counts || change === 0 || key.startsWith("#")) return;
    const namespace = key.slice(0, key.indexOf(":"));
    const count = (this.counts.get(namespace) ?? 0) + change;
    if (count > 0) this.counts.set(namespace, count);
    else this.counts.delete(namespace);
  }

  private row(key: string): Row {
    let row = this.cache.get(key);
    if (!row) {
      const [found] = this.sql
        .exec<{ value: string; replies: string | null }>(
          "SELECT value, replies FROM state WHERE key = ?",
          key,
        )
        .toArray();
      const value = (found && JSON.parse(found.value)) ?? undefined;
      const replies: ReplyRow[] = found?.replies ? JSON.parse(found.replies) : [];
      for (const reply of replies) this.onReply(reply);
      row = { value, stored: found !== undefined, isCounted: value !== undefined, replies };
      this.cache.set(key, row);
    }
    return row;
  }

  private set(key: string, value: StoredValue | undefined): void {
    this.row(key).value = value;
    this.unsaved.add(key);
  }
}
