import { copyHolds } from "../engine/held";
import {
  readRecord,
  recordExpiry,
  type StateRecord,
  withWallet,
  writeRecord,
} from "../engine/record";
import {
  type FirstReceipt,
  type FirstWallet,
  fromFirstReceipt,
  fromFirstWallet,
} from "../engine/released";
import type {
  LedgerStorage,
  Operation,
  Receipt,
  State,
  StateStorage,
  Wallet,
} from "../engine/types";
import { receiptKey, stateKey } from "./keys";

export interface SavedReply {
  sequence: number;
  /** A `WireReply`, as JSON. */
  reply: string;
  expiresAt: number;
}

/** What a store keeps under a key. It survives `JSON.stringify`, and a store need not look inside. */
export type StoredValue = StateRecord | Receipt | SavedReply;

/** A store's values, as they were read. A `Map` will do. */
export interface Snapshot {
  get(key: string): StoredValue | undefined;
}

export interface Write {
  key: string;
  /** Undefined deletes the key. */
  value: StoredValue | undefined;
  /** From this time on the store may drop the value. */
  expiresAt: number;
}

export function expiryOf(value: StoredValue | undefined): number {
  return !value ? 0 : "shape" in value ? recordExpiry(inNewestFormat(value)) : value.expiresAt;
}

/** A stored count or receipt, as this version would write it. */
export function inNewestForm(value: StoredValue): StoredValue {
  if ("shape" in value) return inNewestFormat(value);
  return "state" in value ? value : fromFirstReceipt(value as unknown as FirstReceipt);
}

function inNewestFormat(record: StateRecord): StateRecord {
  const { wallet } = record;
  if (!wallet || wallet.changesAt !== undefined) return record;
  return { ...record, wallet: fromFirstWallet(wallet as unknown as FirstWallet) };
}

/** The engine changes a count's lists in place, so each needs a copy of its own. */
function copyRecord(record: StateRecord): StateRecord {
  const { log, holds, older } = record;
  return {
    ...record,
    log: log && { cells: log.cells.slice(), size: log.size },
    holds: holds && copyHolds(holds),
    older: older && copyRecord(older),
  };
}

/** Lets the engine work on copies of a snapshot's values, and collects what it changes. */
export class Transaction implements StateStorage {
  private readonly values = new Map<string, StoredValue | undefined>();
  private readonly changed = new Set<string>();

  constructor(
    private readonly snapshot: Snapshot,
    readonly ledger: LedgerStorage,
  ) {}

  load(operation: Operation, state: State): void {
    readRecord(this.get<StateRecord>(stateKey(operation)), operation.policy.shape, state);
  }

  save(operation: Operation, state: State): void {
    const key = stateKey(operation);
    this.put(key, writeRecord(this.get<StateRecord>(key), operation.policy.shape, state));
  }

  saveWallet(operation: Operation, wallet: Wallet | undefined): void {
    const key = stateKey(operation);
    this.put(key, withWallet(this.get<StateRecord>(key), wallet));
  }

  erase(operation: Operation): void {
    const key = stateKey(operation);
    this.put(key, withWallet(undefined, this.get<StateRecord>(key)?.wallet));
  }

  loadReceipt(operation: Operation): Receipt | undefined {
    const receipt = this.get<Receipt>(receiptKey(operation));
    return receipt && !receipt.state ? fromFirstReceipt(receipt) : receipt;
  }

  saveReceipt(operation: Operation, receipt: Receipt | undefined): void {
    this.put(receiptKey(operation), receipt);
  }

  put(key: string, value: StoredValue | undefined): void {
    this.values.set(key, value);
    this.changed.add(key);
  }

  writes(): Write[] {
    return [...this.changed].map((key) => {
      const value = this.values.get(key);
      return { key, value, expiresAt: expiryOf(value) };
    });
  }

  private get<Value extends StoredValue>(key: string): Value | undefined {
    if (!this.values.has(key)) {
      const stored = this.snapshot.get(key);
      const copy =
        stored && ("shape" in stored ? copyRecord(inNewestFormat(stored)) : { ...stored });
      // It says that a move made this value, which must not outlast a change.
      if (copy && "origin" in copy) copy.origin = undefined;
      this.values.set(key, copy);
    }
    return this.values.get(key) as Value | undefined;
  }
}
