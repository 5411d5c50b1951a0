import type { State } from "../engine/types";

const PAGE_BITS = 10;
const PAGE_ROWS = 1 << PAGE_BITS;
const ROW_MASK = PAGE_ROWS - 1;
const CELLS = 4;
const NO_ROW = -1;

interface Page {
  /** `expiresAt, time, amount, carry` for each row. A free row holds the next free one. */
  cells: Float64Array;
  /** How much of its ceiling each row had spent when last saved, in percent. */
  spent: Uint8Array;
}

/** The states of one namespace and shape, in typed arrays: no object or timer per identifier. */
export class MemoryTable {
  readonly rows = new Map<string, number>();
  private readonly pages: Page[] = [];
  private readonly extras = new Map<number, Pick<State, "log" | "holds">>();
  private nextRow = 0;
  private freeRow = NO_ROW;

  constructor(
    readonly namespace: string,
    readonly shape: number,
  ) {}

  add(identifier: string): number {
    let row = this.freeRow;
    if (row !== NO_ROW) {
      this.freeRow = this.expiresAt(row);
    } else {
      row = this.nextRow++;
      if ((row & ROW_MASK) === 0) {
        this.pages.push({
          cells: new Float64Array(PAGE_ROWS * CELLS),
          spent: new Uint8Array(PAGE_ROWS),
        });
      }
    }
    this.rows.set(identifier, row);
    return row;
  }

  remove(identifier: string, row: number): void {
    this.rows.delete(identifier);
    this.extras.delete(row);
    this.pageOf(row).cells[(row & ROW_MASK) * CELLS] = this.freeRow;
    this.freeRow = row;
  }

  read(row: number, state: State): void {
    const { cells } = this.pageOf(row);
    const at = (row & ROW_MASK) * CELLS;
    state.expiresAt = cells[at] as number;
    state.time = cells[at + 1] as number;
    state.amount = cells[at + 2] as number;
    state.carry = cells[at + 3] as number;
    const extras = this.extras.size > 0 ? this.extras.get(row) : undefined;
    state.log = extras?.log;
    state.holds = extras?.holds;
  }

  write(row: number, state: State, spent: number): void {
    const page = this.pageOf(row);
    const at = (row & ROW_MASK) * CELLS;
    page.cells[at] = state.expiresAt;
    page.cells[at + 1] = state.time;
    page.cells[at + 2] = state.amount;
    page.cells[at + 3] = state.carry;
    page.spent[row & ROW_MASK] = spent;
    const { log, holds } = state;
    if (log || holds) this.extras.set(row, { log, holds });
    else if (this.extras.size > 0) this.extras.delete(row);
  }

  markSpent(row: number): void {
    this.pageOf(row).spent[row & ROW_MASK] = 100;
  }

  expiresAt(row: number): number {
    return this.pageOf(row).cells[(row & ROW_MASK) * CELLS] as number;
  }

  spent(row: number): number {
    return this.pageOf(row).spent[row & ROW_MASK] as number;
  }

  private pageOf(row: number): Page {
    return this.pages[row >> PAGE_BITS] as Page;
  }
}
