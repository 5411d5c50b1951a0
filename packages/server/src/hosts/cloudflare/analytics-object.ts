import { DurableObject } from "cloudflare:workers";
import { sleep } from "@lymit/sdk/internal";
import { CHANNEL_KEPT_FOR, FEED_PAGES, type Report, type TableUpdate } from "../../host";
import { Alarm } from "./alarm";
import { ListTable } from "./list-table";
import { openTables } from "./schema";

const FORMAT = 3;
const TABLES = `
  CREATE TABLE tallies (name TEXT PRIMARY KEY, expires_at INTEGER NOT NULL, counts TEXT NOT NULL) WITHOUT ROWID`;
const UPGRADES = {
  3: `
    CREATE TABLE recent (id INTEGER PRIMARY KEY, tables TEXT NOT NULL);
    CREATE TABLE lists (name TEXT PRIMARY KEY, expires_at INTEGER NOT NULL, items TEXT NOT NULL) WITHOUT ROWID`,
};

/** Reports that come within this long of a save share the next one. */
const SAVE_EVERY = 100;
const EXPIRE_EVERY = 3_600_000;
/** Past this many characters, the recent tables get a row each. */
const MOST_RECENT = 500_000;

type Counts = Map<string, number>;

type SavedTable = [name: string, expiresAt: number, counts: [string, number][]];

/**
 * A server's analytics. Cloudflare bills by the row, so the tables that have changed lately are all
 * saved in one. The feed is never saved.
 */
export class AnalyticsObject extends DurableObject {
  private readonly sql = this.ctx.storage.sql;
  private readonly wakeUp = new Alarm(this.ctx);
  private readonly recent = new Map<string, { counts: Counts; expiresAt: number }>();
  private feed: [cursor: number, page: string][] = [];
  /** From the clock, so that a reader's cursor still means something after a restart. */
  private cursor = 0;
  private savedAt = 0;
  private nextSave: Promise<void> | undefined;
  private readonly lists = new ListTable(this.sql);

  constructor(ctx: DurableObjectState, env: Cloudflare.Env) {
    super(ctx, env);
    openTables(this.sql, FORMAT, TABLES, UPGRADES);
    const [row] = this.sql.exec<{ tables: string }>("SELECT tables FROM recent").toArray();
    for (const [name, expiresAt, counts] of JSON.parse(row?.tables ?? "[]") as SavedTable[])
      this.recent.set(name, { counts: new Map(counts), expiresAt });
  }

  report({ channel, tables, lists, feedPage }: Report): Promise<void> {
    const table = `reports/${channel.id}`;
    const unseen = channel.sequence - (this.countsOf(table).get("sequence") ?? 0);
    if (unseen <= 0) return this.saveSoon();
    for (const update of lists) this.lists.add(update, Date.now());
    const counts: TableUpdate["counts"] = [["sequence", unseen]];
    return this.add([...tables, { table, keepFor: CHANNEL_KEPT_FOR, size: 1, counts }], feedPage);
  }

  private add(updates: TableUpdate[], feedPage?: string): Promise<void> {
    const now = Date.now();
    for (const { table, keepFor, size, counts: added } of updates) {
      let counts = this.countsOf(table);
      for (const [field, amount] of added) counts.set(field, (counts.get(field) ?? 0) + amount);
      if (counts.size > size)
        counts = new Map([...counts].sort((a, b) => b[1] - a[1]).slice(0, size));
      this.recent.set(table, { counts, expiresAt: now + keepFor });
    }
    if (feedPage !== undefined) {
      this.cursor = Math.max(this.cursor + 1, now * 1000);
      this.feed = [...this.feed.slice(1 - FEED_PAGES), [this.cursor, feedPage]];
    }
    this.wakeUp.ringBy(now + EXPIRE_EVERY);
    return this.saveSoon();
  }

  readLists(lists: string[]): string[][] {
    return lists.map((list) => this.lists.read(list, Date.now()));
  }

  erase(field: string, tables: string[], lists: string[], pages: string[][]): void {
    for (const table of tables) {
      this.recent.get(table)?.counts.delete(field);
      const without =
        "SELECT json_group_array(json(value)) FROM json_each(counts) WHERE value ->> 0 != ?";
      this.sql.exec(`UPDATE tallies SET counts = (${without}) WHERE name = ?`, field, table);
    }
    for (const list of lists) this.lists.delete(list);
    this.feed = this.feed.map(([cursor, page]) => [
      cursor,
      pages.find(([old]) => old === page)?.[1] ?? page,
    ]);
    this.save(Date.now());
  }

  read(tables: string[]): [string, number][][] {
    return tables.map((table) => [...this.countsOf(table)]);
  }

  feedSince(after: number): { cursor: number; pages: string[] } {
    const pages = this.feed.filter(([cursor]) => cursor > after).map(([, page]) => page);
    return { cursor: Math.max(this.cursor, after), pages };
  }

  override alarm(): void {
    const now = Date.now();
    this.wakeUp.rang();
    this.save(now);
    this.sql.exec("DELETE FROM tallies WHERE expires_at <= ?", now);
    const { next } = this.sql
      .exec<{ next: number | null }>("SELECT min(expires_at) AS next FROM tallies")
      .one();
    const soonest = Math.min(
      next ?? Infinity,
      this.lists.sweep(now),
      ...[...this.recent.values()].map(({ expiresAt }) => expiresAt),
    );
    // Top lists hold identifiers, so they must go even if nothing more is added.
    if (soonest < Infinity) this.wakeUp.ringBy(Math.max(soonest, now + EXPIRE_EVERY));
  }

  private saveSoon(): Promise<void> {
    const wait = Math.min(this.savedAt + SAVE_EVERY - Date.now(), SAVE_EVERY);
    this.nextSave ??= (wait > 0 ? sleep(wait) : Promise.resolve()).then(() => {
      this.nextSave = undefined;
      this.save(Date.now());
    });
    return this.nextSave;
  }

  private save(now: number): void {
    this.savedAt = now;
    for (const [name, { expiresAt }] of this.recent) if (expiresAt <= now) this.recent.delete(name);
    const tables = [...this.recent].map(
      ([name, { counts, expiresAt }]): SavedTable => [name, expiresAt, [...counts]],
    );
    let json = JSON.stringify(tables);
    if (json.length > MOST_RECENT) {
      for (const [name, expiresAt, counts] of tables)
        this.sql.exec(
          "INSERT OR REPLACE INTO tallies VALUES (?, ?, ?)",
          name,
          expiresAt,
          JSON.stringify(counts),
        );
      this.recent.clear();
      json = "[]";
    }
    this.sql.exec("INSERT OR REPLACE INTO recent VALUES (1, ?)", json);
  }

  private countsOf(table: string): Counts {
    const recent = this.recent.get(table);
    if (recent) return recent.expiresAt > Date.now() ? recent.counts : new Map();
    const [row] = this.sql
      .exec<{ counts: string }>(
        "SELECT counts FROM tallies WHERE name = ? AND expires_at > ?",
        table,
        Date.now(),
      )
      .toArray();
    return new Map(row && JSON.parse(row.counts));
  }
}
