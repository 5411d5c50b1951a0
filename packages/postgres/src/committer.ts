import { type Batch, type BatchReply, executeBatch, type Write } from "@lymit/sdk/engine";
import {
  Announcements,
  type LedgerWrites,
  newReceiptId,
  receiptIdFrom,
  sleep,
} from "@lymit/sdk/internal";
import type { Database } from "./database";
import type { Connection, Parameter } from "./drivers";
import { sqlStateOf } from "./errors";
import { ledgerText } from "./ledger";
import { LockedRows } from "./locked-rows";
import { type Row, RowCache } from "./row-cache";

type ChangedRow = [key: string, version: number, expiresAt: number | null, json: string | null];
type Outcome = [
  clock: number,
  isCommitted: boolean,
  changed?: ChangedRow[] | null,
  locked?: string[] | null,
  claimedFor?: number,
];

/** One try at some batches. Its times are by `performance.now()`. */
export interface Attempt {
  connection: Connection;
  batches: Batch[];
  /** When the oldest of them began to wait. */
  since: number;
  /** Postgres saves nothing after this. */
  deadline: number;
  isRetry: boolean;
}

/** How old a decision may be when it reaches Postgres, on top of twice the last round trip. */
const LEAST_TOLERANCE = 100;
/** For this long after a conflict, rows are compared before any is written, which wastes less. */
const CONTENDED_FOR = 1000;
const SWEEP_EVERY = 1000;
const LEAST_SWEPT = 500;
/** A claim on a row lasts for twice the round trip, within these bounds. */
const [SHORTEST_CLAIM, LONGEST_CLAIM] = [20, 250];
/** A conflict where every transaction is repeatable read or serializable, and a table that is locked. */
const WORTH_RETRYING = ["40001", "55P03"];

/**
 * Decides batches on the rows that it remembers, and commits them in one statement if those have
 * not changed. So it holds no lock between statements.
 */
export class Committer {
  private readonly cache = new RowCache();
  private readonly locked = new LockedRows();
  private readonly announcements = new Announcements();
  private readonly id = newReceiptId();
  private readonly statement: string;
  private readonly name: string;
  /** The database's clock minus `performance.now()`. It errs low, by the time that a reply takes. */
  private offset = Date.now() - performance.now();
  roundTrip = 0;
  private conflictedAt = -Infinity;
  private sweptAt = -Infinity;
  private rowsSinceSweep = 0;

  constructor(
    private readonly database: Database,
    schema: string,
    private readonly prefix: string,
    private readonly testClock: (() => number) | undefined,
  ) {
    // Lists go as text, since the two drivers write arrays differently. JSON has no raw newline.
    const [lines, numbers] = [
      (place: number) => `string_to_array($${place}, E'\\n')`,
      (place: number) => `$${place}::text::bigint[]`,
    ];
    this.statement = `SELECT ${schema}.lymit_commit(${lines(1)}, ${numbers(2)}, ${lines(3)}, ${numbers(4)}, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16), pg_backend_pid()`;
    this.name = `lymit_${receiptIdFrom(this.statement)}`;
  }

  /** Undefined if another process came first. The rows are then up to date for another try. */
  async tryCommit({
    connection,
    batches,
    since,
    deadline,
    isRetry,
  }: Attempt): Promise<BatchReply[] | undefined> {
    const startedAt = performance.now();
    const now = Math.floor(this.testClock?.() ?? startedAt + this.offset);
    const { replies, read, writes, ledger } = this.decide(batches, now);
    const keys = [...writes.keys()];
    for (const key of read.keys()) if (!writes.has(key)) keys.push(key);
    const written = [...writes.values()];
    const texts = written.map(({ value }) => (value ? JSON.stringify(value) : ""));
    const stamp = newReceiptId();
    const due = new Map(batches.flatMap((batch) => [...(this.announcements.dueIn(batch) ?? [])]));

    const isContended = startedAt - this.conflictedAt < CONTENDED_FOR;
    const [clock, isCommitted, changed, locked, claimedFor] = await this.send(
      connection,
      keys.map((key) => this.prefix + key).join("\n"),
      `{${keys.map((key) => (read.get(key) as Row).version)}}`,
      texts.join("\n"),
      `{${written.map(({ expiresAt }) => Math.min(expiresAt, Number.MAX_SAFE_INTEGER))}}`,
      stamp,
      now,
      this.testClock ? null : Math.ceil(LEAST_TOLERANCE + 2 * this.roundTrip),
      isContended ? 1 : written.length + 1,
      this.rowsToSweep(written.length + ledger.entries.length, startedAt),
      Math.floor(deadline + this.offset),
      this.id,
      Math.floor(since + this.offset),
      // A first try that fails is often only a wrong guess, and no race.
      isRetry ? Math.ceil(Math.min(SHORTEST_CLAIM + 2 * this.roundTrip, LONGEST_CLAIM)) : 0,
      this.prefix,
      ledger.entries.length + ledger.drafts.length > 0 ? ledgerText(ledger, this.prefix) : null,
      due.size > 0 ? JSON.stringify(Object.fromEntries(due)) : null,
    );
    const repliedAt = performance.now();
    this.roundTrip = repliedAt - startedAt;
    // A reply that was slow to be read says less about the clock than an earlier, quicker one.
    this.offset = Math.min(Math.max(this.offset, clock - repliedAt), clock + 1 - startedAt);

    for (const [key, version, expiresAt, json] of changed ?? []) {
      const row = {
        version,
        expiresAt: expiresAt ?? 0,
        value: json && JSON.parse(json),
        size: json?.length ?? 0,
      };
      this.cache.set(key.slice(this.prefix.length), row);
      this.conflictedAt = repliedAt;
    }
    for (const key of locked ?? []) this.locked.note(key.slice(this.prefix.length), repliedAt);
    // The claimant is likely to be done well before its claim runs out.
    if (claimedFor) await sleep(claimedFor / 4);
    if (!isCommitted) return undefined;
    this.announcements.markSaved(due);
    written.forEach(({ key, value, expiresAt }, index) => {
      this.locked.clear(key);
      this.cache.set(key, {
        version: stamp,
        expiresAt,
        value,
        size: (texts[index] as string).length,
      });
    });
    return replies;
  }

  /** Each batch sees what those before it wrote. */
  private decide(batches: Batch[], now: number) {
    const read = new Map<string, Row>();
    const writes = new Map<string, Write>();
    const ledger: LedgerWrites = { entries: [], drafts: [] };
    const get = (key: string) => {
      const write = writes.get(key);
      if (write) return write.value;
      const row = this.cache.get(key, now);
      read.set(key, row);
      return row.value;
    };
    const replies = batches.map((batch) => {
      const execution = executeBatch({ get }, batch, now, this.locked.errorFor(batch));
      // Refusals and looks leave only their reply. For a client, deciding them again is as good as
      // keeping that. A server, whose batches have no channel, needs it to count them once.
      const isWorthKeeping = execution.writes.length > 1 || execution.ledger || !batch.channel;
      ledger.entries.push(...(execution.ledger?.entries ?? []));
      ledger.drafts.push(...(execution.ledger?.drafts ?? []));
      for (const write of isWorthKeeping ? execution.writes : []) {
        if (!read.has(write.key)) get(write.key);
        writes.set(write.key, write);
      }
      return execution.reply;
    });
    return { replies, read, writes, ledger };
  }

  private async send(connection: Connection, ...values: Parameter[]): Promise<Outcome> {
    try {
      const [row] = await this.database.queryOn<[string]>(
        connection,
        this.statement,
        values,
        this.name,
      );
      return JSON.parse((row as [string])[0]);
    } catch (error) {
      if (!WORTH_RETRYING.includes(sqlStateOf(error) ?? "")) throw error;
      return [performance.now() + this.offset, false];
    }
  }

  /** Each row that is written pays for sweeping two, so expiry outpaces growth. */
  private rowsToSweep(written: number, time: number): number {
    this.rowsSinceSweep += written;
    const rows = this.rowsSinceSweep;
    if (written === 0 || (time - this.sweptAt < SWEEP_EVERY && rows < LEAST_SWEPT)) return 0;
    [this.sweptAt, this.rowsSinceSweep] = [time, 0];
    return Math.max(2 * rows, LEAST_SWEPT);
  }
}
