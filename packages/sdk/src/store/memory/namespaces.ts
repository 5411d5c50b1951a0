import type {
  LedgerStorage,
  Operation,
  Policy,
  Receipt,
  State,
  StateStorage,
  Wallet,
} from "../../engine/types";
import { NamespaceStorage } from "./storage";

/** All of a memory store's state. Each namespace has its own bound, so a flood harms no other. */
export class MemoryStorage implements StateStorage {
  private readonly namespaces = new Map<string, NamespaceStorage>();
  private cursor = this.namespaces.entries();
  private lastPolicy: Policy | undefined;
  private last: NamespaceStorage | undefined;

  constructor(
    private readonly maxKeys: number,
    readonly ledger: LedgerStorage,
  ) {}

  get size(): number {
    return [...this.namespaces.values()].reduce((sum, { size }) => sum + size, 0);
  }

  of({ policy }: Operation): NamespaceStorage {
    if (policy === this.lastPolicy) return this.last as NamespaceStorage;
    let storage = this.namespaces.get(policy.namespace);
    if (!storage) {
      storage = new NamespaceStorage(this.maxKeys, this.ledger);
      this.namespaces.set(policy.namespace, storage);
    }
    this.lastPolicy = policy;
    this.last = storage;
    return storage;
  }

  /** Looks at an entry or two of the next namespace in turn, so that idle ones are freed too. */
  sweepNext(now: number): void {
    const { value } = this.cursor.next();
    if (!value) this.cursor = this.namespaces.entries();
    else if (value[1].isEmpty) {
      this.namespaces.delete(value[0]);
      this.lastPolicy = undefined;
    } else {
      value[1].sweepsDue += 2;
      value[1].sweep(now);
    }
  }

  load(operation: Operation, state: State): void {
    this.of(operation).load(operation, state);
  }

  save(operation: Operation, state: State): void {
    this.of(operation).save(operation, state);
  }

  saveWallet(operation: Operation, wallet: Wallet | undefined): void {
    this.of(operation).saveWallet(operation, wallet);
  }

  erase(operation: Operation): void {
    this.of(operation).erase(operation);
  }

  loadReceipt(operation: Operation): Receipt | undefined {
    return this.of(operation).loadReceipt(operation);
  }

  saveReceipt(operation: Operation, receipt: Receipt | undefined): void {
    this.of(operation).saveReceipt(operation, receipt);
  }
}
