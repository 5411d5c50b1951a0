import { algorithms } from "../engine/algorithms";
import type { Book, Operation, Policy, Receipt, State } from "../engine/types";
import { MemoryTable } from "./memory-table";

/** A count that has spent more than this percentage of its ceiling is never evicted. */
const EVICTABLE_SPEND = 50;
const EVICTION_SAMPLE = 16;
/** Each new identifier looks at this many old ones, so expiry outpaces growth. */
const SWEEP_PER_INSERT = 2;

type Entry = [table: MemoryTable, identifier: string, row: number];

/** All of a memory store's state, within a bound. */
export class MemoryBook implements Book {
  size = 0;
  /** How many entries are due a look. The store works it off between calls. */
  sweepDebt = 0;
  private readonly tables = new Map<string, MemoryTable[]>();
  private readonly receipts = new Map<number, Receipt>();
  private entryHand = this.entries();
  private receiptHand = this.receipts.entries();
  // The last look-up, since a `save` nearly always follows its `load`.
  private identifier: string | undefined;
  private policy: Policy | undefined;
  private table: MemoryTable | undefined;
  private row: number | undefined;

  constructor(readonly maxKeys: number) {}

  load(operation: Operation, state: State): void {
    const table = this.locate(operation);
    if (this.row === undefined) state.expiresAt = 0;
    else table.read(this.row, state);
  }

  save(operation: Operation, state: State): void {
    const { identifier, policy } = operation;
    const located = this.identifier === identifier && this.policy === policy;
    const table = located ? (this.table as MemoryTable) : this.locate(operation);
    if (this.row === undefined) {
      this.row = table.add(identifier);
      this.size++;
      this.sweepDebt += SWEEP_PER_INSERT;
    }
    table.write(this.row, state, percentSpent(policy, state));
  }

  erase({ policy, identifier }: Operation): void {
    for (const table of this.tables.get(policy.namespace) ?? []) {
      const row = table.rows.get(identifier);
      if (row !== undefined) this.remove([table, identifier, row]);
    }
  }

  loadReceipt({ ticket }: Operation): Receipt | undefined {
    return this.receipts.get(ticket);
  }

  saveReceipt({ ticket }: Operation, receipt: Receipt | undefined): void {
    if (!receipt) return void this.receipts.delete(ticket);
    this.receipts.set(ticket, receipt);
    this.sweepDebt += SWEEP_PER_INSERT;
  }

  sweep(now: number): void {
    for (; this.sweepDebt >= 1; this.sweepDebt--) {
      const entry = this.nextEntry();
      if (entry && entry[0].expiresAt(entry[2]) <= now) this.remove(entry);
      if (this.receipts.size > 0) this.sweepReceipt(now);
    }
  }

  has(operation: Operation): boolean {
    this.locate(operation);
    return this.row !== undefined;
  }

  /** Forgets an expired count, or else the lightest of a sample. False if all are heavy. */
  evict(now: number, spared: Operation[]): boolean {
    let lightest: Entry | undefined;
    let least = EVICTABLE_SPEND + 1;
    for (let seen = 0; seen < EVICTION_SAMPLE && least >= 0; seen++) {
      const entry = this.nextEntry();
      if (!entry || spared.some(({ identifier }) => identifier === entry[1])) continue;
      const spent = entry[0].expiresAt(entry[2]) <= now ? -1 : entry[0].spent(entry[2]);
      if (spent < least) [lightest, least] = [entry, spent];
    }
    if (lightest) this.remove(lightest);
    return lightest !== undefined;
  }

  private locate(operation: Operation): MemoryTable {
    const { namespace, shape } = operation.policy;
    let table = this.table;
    if (table?.namespace !== namespace || table.shape !== shape) {
      table = this.tableFor(namespace, shape);
      this.table = table;
    }
    this.identifier = operation.identifier;
    this.policy = operation.policy;
    this.row = table.rows.get(operation.identifier);
    return table;
  }

  private tableFor(namespace: string, shape: number): MemoryTable {
    const tables = this.tables.get(namespace) ?? [];
    for (const table of tables) if (table.shape === shape) return table;
    const table = new MemoryTable(namespace, shape);
    this.tables.set(namespace, [...tables, table]);
    this.sweepDebt += SWEEP_PER_INSERT;
    return table;
  }

  private remove([table, identifier, row]: Entry): void {
    table.remove(identifier, row);
    this.size--;
    this.identifier = undefined;
  }

  /** Past the bound a receipt goes early. What it held stays charged. */
  private sweepReceipt(now: number): void {
    const next = this.receiptHand.next();
    if (next.done) this.receiptHand = this.receipts.entries();
    else if (next.value[1].expiresAt <= now || this.receipts.size > this.maxKeys) {
      this.receipts.delete(next.value[0]);
    }
  }

  private nextEntry(): Entry | undefined {
    const next = this.entryHand.next();
    if (!next.done) return next.value;
    this.entryHand = this.entries();
    return this.entryHand.next().value;
  }

  /** Walks every table, and lets go of the empty ones. */
  private *entries(): Generator<Entry, undefined> {
    for (const [namespace, tables] of this.tables) {
      for (const table of tables) {
        for (const [identifier, row] of table.rows) yield [table, identifier, row];
      }
      const inUse = this.tables.get(namespace)?.filter((table) => table.rows.size > 0) ?? [];
      if (inUse.length > 0) this.tables.set(namespace, inUse);
      else this.tables.delete(namespace);
      this.table = this.identifier = undefined;
    }
  }
}

function percentSpent(policy: Policy, state: State): number {
  // An open reservation counts as fully spent, so that its count is there to settle against.
  const left = state.holds ? 0 : algorithms[policy.algorithm].available(policy, state);
  return left <= 0 ? 100 : Math.ceil(100 - (100 * left) / policy.limit);
}
