import { DurableObject } from "cloudflare:workers";
import { executeBatch, type Write } from "@lymit/sdk/engine";
import {
  askPartition,
  type Batch,
  isStep,
  MAX_BATCH_SIZE,
  MAX_TIME,
  type QueryName,
  receiptKey,
  replyKey,
  type SavedReply,
  stateKey,
} from "@lymit/sdk/internal";
import type { Archive } from "../archive";
import { Alarm } from "./alarm";
import { Journal, type ReplyRow } from "./journal";
import { openTables } from "./schema";
import { shardArchive } from "./shard-archive";
import { LEDGER_TABLES, ShardLedger } from "./shard-ledger";
import { ShardTable } from "./shard-table";
import { unpackBatches } from "./shard-wire";

/** Version 5 has the ledger, and new wallets and receipts. It reads the old ones as it comes to them. */
const SHARD_FORMAT = 5;
const UPGRADES = { 4: "ALTER TABLE state ADD COLUMN replies TEXT", 5: LEDGER_TABLES };
const TABLES = `
  CREATE TABLE state (key TEXT PRIMARY KEY, expires_at INTEGER NOT NULL, value TEXT NOT NULL) WITHOUT ROWID;
  CREATE TABLE journal (slot INTEGER PRIMARY KEY, sequence INTEGER NOT NULL, entry TEXT NOT NULL);
  CREATE TABLE progress (id INTEGER PRIMARY KEY, value TEXT NOT NULL)`;

const CHECKPOINT_EVERY = 5000;
/** Bounds the pause that a checkpoint causes. */
const MAX_UNSAVED = 8000;
/** A longer value, such as the whole of a long log, goes straight to the table. */
const MAX_JOURNALLED = 4096;
const SWEEP_ROWS = 2000;
/** Each new row pays for looking at this many old ones, so expiry outpaces growth. */
const SWEEP_PER_NEW_ROW = 3;
const SWEEP_AFTER_NEW_ROWS = 100;
/** Waking up is billed, so a quiet shard is in no hurry to sweep. */
const QUIET_SWEEP_GAP = 6 * 3_600_000;
const CLEAR_ROWS = 5000;
/** A request with more writes than this goes to the journal, which is quicker. */
const MOST_WRITTEN_THROUGH = 8;

interface Progress {
  /** The last journal entry whose writes are all in the table. */
  sequence: number;
  /** The sweep goes round the table. These are where it is, and the first expiry it has seen. */
  sweptTo: string;
  soonest: number | null;
}

/**
 * The counts of a share of one project's identifiers. Nothing here awaits between a read and a
 * write, so each request is atomic, and the output gate holds its reply until it is on disk.
 */
export class Shard extends DurableObject {
  private readonly sql = this.ctx.storage.sql;
  private readonly journal = new Journal(this.sql);
  private readonly ledger = new ShardLedger(this.sql);
  private readonly progress: Progress;
  private readonly table: ShardTable;
  private readonly wakeUp = new Alarm(this.ctx);
  private newRows = 0;
  private tidiedAt = 0;

  constructor(ctx: DurableObjectState, env: Cloudflare.Env) {
    super(ctx, env);
    openTables(this.sql, SHARD_FORMAT, TABLES, UPGRADES);
    const [saved] = this.sql.exec<{ value: string }>("SELECT value FROM progress").toArray();
    const { sequence = 0, sweptTo = "", soonest = null } = JSON.parse(saved?.value ?? "{}");
    this.progress = { sequence, sweptTo, soonest };
    this.table = new ShardTable(this.sql, (reply) => this.journal.remember(reply));
    this.table.replay(this.journal.recover(sequence));
  }

  applyBatches(packed: string): string {
    const batches = unpackBatches(packed);
    const now = Date.now();
    const fresh: ReplyRow[] = [];
    const writes = new Map<string, Write>();
    return this.orRestart(() => {
      const replies = batches.map((batch) => this.execute(batch, now, fresh, writes));
      // Refusals and peeks write nothing, unless a retry's later steps would depend on them.
      if (writes.size > 0 || (fresh.length > 0 && batches.some(isStep)))
        this.save([...writes.values()], fresh, now);
      this.tidy(now);
      return `[${replies.join(",")}]`;
    });
  }

  /** The query and its answer are JSON. */
  async askLedger(name: QueryName, query: string): Promise<string> {
    return JSON.stringify(await askPartition(this.ledger.partition, name, JSON.parse(query)));
  }

  /** The arguments and the answer are JSON. */
  async askArchive(name: string, args: string): Promise<string> {
    const archive = shardArchive(this.table, this.ledger, () => {
      if (this.table.unsaved.size > 0 || this.table.isCrowded)
        this.orRestart(() => this.checkpoint(Date.now(), 1));
    });
    this.wakeUp.ringBy(Date.now() + QUIET_SWEEP_GAP);
    const run = archive[name as keyof Archive] as (...given: unknown[]) => Promise<unknown>;
    return JSON.stringify((await run(...JSON.parse(args))) ?? null);
  }

  /** Returns whether there is more to clear. */
  clear(namespace: string): boolean {
    return this.orRestart(() => {
      this.checkpoint(Date.now());
      const more = this.table.clear(namespace, CLEAR_ROWS);
      this.checkpoint(Date.now(), 1);
      return more;
    });
  }

  /** What follows the namespace in some of its keys, in order, after `after`. */
  keyEnds(namespace: string, after: string): string[] {
    this.orRestart(() => this.checkpoint(Date.now(), 1));
    return this.table.keyEnds(namespace, after, MAX_BATCH_SIZE);
  }

  forget(identifier: string): void {
    this.orRestart(() => {
      this.checkpoint(Date.now());
      this.table.forget(identifier);
      this.ledger.forget(identifier);
      this.journal.dropWrites();
    });
  }

  countKeys(): [namespace: string, keys: number][] {
    if (this.table.unsaved.size > 0) this.orRestart(() => this.checkpoint(Date.now()));
    return [...this.table.keyCounts];
  }

  override alarm(): void {
    this.wakeUp.rang();
    const now = Date.now();
    this.orRestart(() => {
      const nextExpiry = this.checkpoint(now);
      const lastReply = this.journal.release(now);
      // The journal has replies to let go of, or a round of the sweep is under way.
      if (lastReply > 0 || this.progress.sweptTo !== "") this.wakeUp.ringBy(now + CHECKPOINT_EVERY);
      else if (nextExpiry !== null && nextExpiry < MAX_TIME)
        this.wakeUp.ringBy(Math.max(nextExpiry, now + QUIET_SWEEP_GAP));
    });
  }

  /** Returns the batch's reply as JSON, and adds to what must be saved. */
  private execute(
    batch: Batch,
    now: number,
    fresh: ReplyRow[],
    writes: Map<string, Write>,
  ): string {
    const { journal, table } = this;
    const ownKey = replyKey(batch);
    // Any of its rows may carry its reply.
    for (const call of batch.calls) {
      for (const operation of call) {
        table.get(stateKey(operation));
        if (operation.receiptId !== 0) table.get(receiptKey(operation));
      }
    }
    const get = (key: string) => {
      if (key === ownKey) return journal.replyTo(batch.id);
      return writes.has(key) ? writes.get(key)?.value : table.get(key);
    };
    const execution = executeBatch({ get }, batch, now);
    if (execution.ledger) this.ledger.write(execution.ledger);
    this.newRows += execution.ledger?.entries.length ?? 0;
    for (const write of execution.writes) {
      if (write.key !== ownKey) writes.set(write.key, write);
      else
        fresh.push(
          journal.remember([batch.id, write.expiresAt, (write.value as SavedReply).reply]),
        );
    }
    const reply = journal.replyTo(batch.id)?.reply ?? JSON.stringify({ now });
    return execution.replayed ? JSON.stringify({ ...JSON.parse(reply), replayed: true }) : reply;
  }

  /** Keys that seldom change are written at once, since the journal would only add to their rows. */
  private save(writes: Write[], replies: ReplyRow[], now: number): void {
    const { journal, table, progress } = this;
    const isFew =
      writes.length > 0 && writes.length <= MOST_WRITTEN_THROUGH && replies.length === 1;
    if (isFew && !writes.some(({ key }) => table.isHot(key, now))) {
      this.newRows += table.writeThrough(writes, replies, now);
      // They may be behind the sweep.
      if (progress.sweptTo !== "") progress.soonest = now;
      return this.wakeUp.ringBy(now + QUIET_SWEEP_GAP);
    }
    const changes = writes.map(({ key, value }) => table.put(key, value));
    const isBulky = changes.some(([, json]) => json !== null && json.length > MAX_JOURNALLED);
    journal.append(replies, isBulky ? [] : changes);
    if (isBulky || table.unsaved.size > MAX_UNSAVED) this.checkpoint(now, SWEEP_PER_NEW_ROW);
    this.wakeUp.ringBy(now + CHECKPOINT_EVERY);
  }

  /** Keeps memory and the table bounded, where no alarm comes often enough to. */
  private tidy(now: number): void {
    if (this.table.isCrowded || this.newRows >= SWEEP_AFTER_NEW_ROWS)
      this.checkpoint(now, SWEEP_PER_NEW_ROW);
    if (Math.abs(now - this.tidiedAt) < CHECKPOINT_EVERY) return;
    this.tidiedAt = now;
    this.journal.forgetReplies(now);
  }

  /** Moves the journal's writes into the table, and sweeps. Returns when to sweep next, if ever. */
  private checkpoint(now: number, sweepRows = SWEEP_ROWS): number | null {
    const { progress } = this;
    // Rows saved behind the sweep are not in this round's `soonest`.
    const missedRows = this.table.unsaved.size > 0 && progress.sweptTo !== "";
    const added = this.table.checkpoint(now) + this.newRows;
    this.newRows = 0;
    const { last, soonest } = this.table.sweep(
      progress.sweptTo,
      sweepRows + SWEEP_PER_NEW_ROW * added,
      now,
    );
    const first = Math.min(
      missedRows ? now : Infinity,
      progress.soonest ?? Infinity,
      soonest ?? Infinity,
      this.ledger.trim(now, sweepRows + SWEEP_PER_NEW_ROW * added),
    );
    const earliest = first < Infinity ? first : null;
    progress.sequence = this.journal.sequence;
    progress.sweptTo = last ?? "";
    progress.soonest = last === undefined ? null : earliest;
    this.sql.exec("INSERT OR REPLACE INTO progress VALUES (1, ?)", JSON.stringify(progress));
    return last === undefined ? earliest : now;
  }

  /** After a failure the cache may be ahead of the disk, so the object must start afresh. */
  private orRestart<Result>(work: () => Result): Result {
    try {
      return work();
    } catch (error) {
      this.ctx.abort(error instanceof Error ? error.message : undefined);
      throw error;
    }
  }
}
