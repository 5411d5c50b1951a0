import { algorithms } from "../../engine/algorithms/index";
import type {
  LedgerStorage,
  Operation,
  Policy,
  Receipt,
  State,
  StateStorage,
  Wallet,
} from "../../engine/types";
import { receiptKey } from "../keys";
import { NO_ROW } from "./row-index";
import { MemoryTable } from "./table";

/** A count that has spent more than this percentage of its ceiling is never evicted. */
const EVICTABLE_SPEND = 50;
const EVICTION_SAMPLE = 16;
/** Each new identifier looks at this many old ones, so expiry outpaces growth. */
const SWEEP_PER_INSERT = 2;

const RECENT_ENTRIES = 1024;
/** However few counts a store keeps, one of them may have many reservations. */
const LEAST_RECEIPTS = 100_000;

type Entry = [table: MemoryTable, row: number];

/** One namespace's counts and receipts, within a bound. */
export class NamespaceStorage implements StateStorage {
  size = 0;
  /** How many entries are due a look. The store works it off between calls. */
  sweepsDue = 0;
  /** One for each shape. */
  private tables: MemoryTable[] = [];
  private readonly receipts = new Map<number | string, Receipt>();
  /** Apart from the counts, so that no eviction reaches a grant. */
  private readonly wallets = new Map<string, Wallet>();
  /** Near the bound, the newest counts. */
  private readonly recent: [table: MemoryTable, identifier: string][] = [];
  private lastReceiptCount = 0;
  private entryCursor = this.entries();
  private receiptCursor = this.receipts.entries();
  private walletCursor = this.wallets.entries();
  // The last look-up, since a `save` nearly always follows its `load`.
  private identifier: string | undefined;
  private policy: Policy | undefined;
  private table: MemoryTable | undefined;
  private row = NO_ROW;

  constructor(
    readonly maxKeys: number,
    readonly ledger: LedgerStorage,
  ) {}

  get isEmpty(): boolean {
    return this.size === 0 && this.receipts.size === 0 && this.wallets.size === 0;
  }

  load(operation: Operation, state: State): void {
    const table = this.locate(operation);
    state.wallet = this.wallets.size === 0 ? undefined : this.wallets.get(operation.identifier);
    if (this.row === NO_ROW) state.expiresAt = 0;
    else table.read(this.row, state);
  }

  save(operation: Operation, state: State): void {
    const { identifier, policy } = operation;
    const located = this.identifier === identifier && this.policy === policy;
    const table = located ? (this.table as MemoryTable) : this.locate(operation);
    if (this.row === NO_ROW) {
      // As a balance with no debt is.
      if (state.expiresAt <= state.time) return;
      this.row = this.add(table, identifier);
    }
    table.write(this.row, state, percentSpent(policy, state));
  }

  saveWallet({ identifier }: Operation, wallet: Wallet | undefined): void {
    if (wallet) this.wallets.set(identifier, wallet);
    else this.wallets.delete(identifier);
  }

  erase({ identifier }: Operation): void {
    for (const table of this.tables) {
      const row = table.index.find(identifier);
      if (row !== NO_ROW) this.remove([table, row]);
    }
  }

  loadReceipt(operation: Operation): Receipt | undefined {
    return this.receipts.get(receiptName(operation));
  }

  saveReceipt(operation: Operation, receipt: Receipt | undefined): void {
    if (!receipt) return void this.receipts.delete(receiptName(operation));
    this.receipts.set(receiptName(operation), receipt);
    // Most are soon settled, so only growth pays toward expiry.
    if (this.receipts.size > this.lastReceiptCount) this.sweepsDue += SWEEP_PER_INSERT;
    this.lastReceiptCount = this.receipts.size;
  }

  sweep(now: number): void {
    for (; this.sweepsDue >= 1; this.sweepsDue--) {
      const entry = this.nextEntry();
      if (entry && entry[0].expiresAt(entry[1]) + entry[0].retention <= now) this.remove(entry);
      if (this.wallets.size > 0) this.sweepWallet(now);
      if (this.receipts.size > 0) this.sweepReceipt(now);
    }
  }

  has(operation: Operation): boolean {
    this.locate(operation);
    return this.row !== NO_ROW;
  }

  /** A refusal saves nothing, but shows that a count is spent, perhaps under a lower ceiling. */
  protect(operation: Operation): void {
    const table = this.locate(operation);
    if (this.row !== NO_ROW) table.markSpent(this.row);
  }

  /** Whether one more reservation can be remembered. */
  hasRoomForReceipt(now: number): boolean {
    for (let seen = 0; seen < EVICTION_SAMPLE && this.receiptsAreFull; seen++)
      this.sweepReceipt(now);
    return !this.receiptsAreFull;
  }

  /** Forgets an expired count, or else a light one. False if only heavy ones are found. */
  evict(now: number, spared: Operation[]): boolean {
    const weigh = ([table, row]: Entry) => {
      const identifier = table.index.identifiers[row];
      if (row === NO_ROW || spared.some((each) => each.identifier === identifier)) return Infinity;
      return table.expiresAt(row) <= now ? -1 : table.spent(row);
    };
    let lightest: Entry | undefined;
    let least = EVICTABLE_SPEND + 1;
    // A recent count is always weighed, so that a flood makes room among its own.
    for (
      let seen = 0;
      least >= 0 && (seen <= EVICTION_SAMPLE || (!lightest && this.recent.length > 0));
      seen++
    ) {
      const entry = seen < EVICTION_SAMPLE ? this.nextEntry() : this.nextRecent();
      const weight = entry ? weigh(entry) : Infinity;
      if (weight < least) [lightest, least] = [entry, weight];
    }
    if (!lightest) return false;
    const identifier = lightest[0].index.identifiers[lightest[1]] as string;
    if (this.wallets.get(identifier)?.grants.length === 0) this.wallets.delete(identifier);
    this.remove(lightest);
    return true;
  }

  get receiptsAreFull(): boolean {
    return this.receipts.size >= Math.max(this.maxKeys, LEAST_RECEIPTS);
  }

  private add(table: MemoryTable, identifier: string): number {
    this.size++;
    this.sweepsDue += SWEEP_PER_INSERT;
    const isNearBound = this.size > this.maxKeys - RECENT_ENTRIES;
    if (isNearBound && this.recent.push([table, identifier]) > RECENT_ENTRIES) this.recent.shift();
    return table.add(identifier);
  }

  private nextRecent(): Entry | undefined {
    const [table, identifier = ""] = this.recent.shift() ?? [];
    return table && [table, table.index.find(identifier)];
  }

  private locate({ identifier, policy }: Operation): MemoryTable {
    if (policy !== this.policy) {
      this.table = this.tableFor(policy);
      this.policy = policy;
    }
    const table = this.table as MemoryTable;
    this.identifier = identifier;
    this.row = table.index.find(identifier);
    return table;
  }

  private tableFor({ shape }: Policy): MemoryTable {
    for (const table of this.tables) if (table.shape === shape) return table;
    const table = new MemoryTable(shape);
    this.tables.push(table);
    this.sweepsDue += SWEEP_PER_INSERT;
    return table;
  }

  private remove([table, row]: Entry): void {
    table.remove(row);
    this.size--;
    this.identifier = undefined;
  }

  /** At the bound, one that is no longer open goes early. What it held stays charged. */
  private sweepReceipt(now: number): void {
    const next = this.receiptCursor.next();
    if (next.done) this.receiptCursor = this.receipts.entries();
    else if (next.value[1][this.receiptsAreFull ? "until" : "expiresAt"] <= now)
      this.receipts.delete(next.value[0]);
  }

  private sweepWallet(now: number): void {
    const next = this.walletCursor.next();
    if (next.done) this.walletCursor = this.wallets.entries();
    else if (next.value[1].expiresAt <= now) this.wallets.delete(next.value[0]);
  }

  private nextEntry(): Entry | undefined {
    const next = this.entryCursor.next();
    if (!next.done) return next.value;
    this.entryCursor = this.entries();
    return this.entryCursor.next().value;
  }

  /** Walks every table, and lets go of the empty ones. */
  private *entries(): Generator<Entry, undefined> {
    for (const table of this.tables) {
      // Backwards, since a removal moves the last row.
      for (let row = table.size - 1; row >= 0; row = Math.min(row, table.size) - 1)
        yield [table, row];
    }
    this.tables = this.tables.filter((table) => table.size > 0);
    this.policy = undefined;
  }
}

function receiptName(operation: Operation): number | string {
  return operation.key === undefined ? operation.receiptId : receiptKey(operation);
}

function percentSpent(policy: Policy, state: State): number {
  const algorithm = algorithms[policy.algorithm];
  if (!algorithm.hasAllowance) return state.amount === 0 ? 0 : 100;
  // An open reservation counts as fully spent, so that its count is there to settle against.
  const left = state.holds?.cohorts.length ? 0 : algorithm.available(policy, state);
  return left <= 0 ? 100 : Math.ceil(100 - (100 * left) / policy.limit);
}
