import { checkObject } from "../../config/checks";
import { applyOne, isOnGrants, isRequest } from "../../engine/apply";
import { applyCall } from "../../engine/call";
import { NONE, RETRY_HINT } from "../../engine/constants";
import { blankState, blankVerdict } from "../../engine/state";
import type { Operation, Verdict } from "../../engine/types";
import { invalid, LymitError } from "../../errors";
import { type LedgerStore, singlePartition } from "../../ledger/contract";
import type { Call, LocalStore } from "../contract";
import { MemoryLedger } from "./ledger";
import { MemoryStorage } from "./namespaces";

export interface MemoryStoreOptions {
  /** The clock, in Unix ms. Default `Date.now`. */
  now?: () => number;
  /** The most counts to keep for each namespace. Default 1,000,000. */
  maxKeys?: number;
}

export interface MemoryStore extends LocalStore {
  /** How many counts it keeps, including expired ones that it has not reached yet. */
  readonly size: number;
}

/** As many receipts as a Map can hold, with room for deleted entries. */
const MOST_KEYS = 8_000_000;
/** Known identifiers pay a little toward expiry too, so memory is freed when no new ones come. */
const CALLS_PER_SWEEP = 32;

class BoundedMemoryStore implements MemoryStore {
  private readonly scratch = blankState();
  private callsToSweep = CALLS_PER_SWEEP;

  constructor(
    private readonly storage: MemoryStorage,
    private readonly clock: (() => number) | undefined,
    readonly ledger: LedgerStore,
  ) {}

  get size(): number {
    return this.storage.size;
  }

  applyCall(call: Call): Verdict[] {
    if (call.length > 1) return this.makeRoomAndApply(call, this.tick());
    const operation = call[0] as Operation;
    return [this.applyAlone(operation, blankVerdict(operation.policy, 0))];
  }

  applyAlone(operation: Operation, verdict: Verdict): Verdict {
    const now = this.tick();
    const storage = this.storage.of(operation);
    if (storage.sweepsDue >= 1) storage.sweep(now);
    const mayNeedRoom =
      (operation.receiptId !== 0 && storage.receiptsAreFull) ||
      (storage.size >= storage.maxKeys && !storage.has(operation));
    if (mayNeedRoom || operation.policy.timeZone !== undefined)
      return this.makeRoomAndApply([operation], now)[0] as Verdict;
    applyOne(storage, operation, now, this.scratch, verdict);
    if (verdict.retryAfter !== NONE) storage.protect(operation);
    return verdict;
  }

  private makeRoomAndApply(call: Call, now: number): Verdict[] {
    const withoutRoom = call.filter((operation) => !this.makeRoom(operation, call, now));
    if (withoutRoom.length === 0) {
      const verdicts = applyCall(this.storage, call, now);
      for (let place = 0; place < call.length; place++) {
        const operation = call[place] as Operation;
        if (verdicts[place]?.retryAfter !== NONE) this.storage.of(operation).protect(operation);
      }
      return verdicts;
    }
    if (!call.every(isRequest)) {
      throw new LymitError("overloaded", "The memory store is full. Raise its maxKeys.");
    }
    // Admitting what cannot be counted would switch the limiter off.
    const probes = call.map((operation): Operation => ({ ...operation, kind: "probe" }));
    return applyCall(this.storage, probes, now).map((verdict, index) =>
      verdict.fits && withoutRoom.includes(call[index] as Operation)
        ? { ...blankVerdict(verdict.policy, now), fits: false, retryAfter: RETRY_HINT }
        : verdict,
    );
  }

  private tick(): number {
    const { storage, clock } = this;
    const now = clock === undefined ? Date.now() : Math.floor(clock());
    if (--this.callsToSweep === 0) {
      this.callsToSweep = CALLS_PER_SWEEP;
      storage.sweepNext(now);
    }
    return now;
  }

  /** False if the operation needs a new count or receipt, and its namespace has no room for one. */
  private makeRoom(operation: Operation, call: Call, now: number): boolean {
    const storage = this.storage.of(operation);
    if (storage.sweepsDue >= 1) storage.sweep(now);
    if (isOnGrants(operation)) return true;
    if (operation.kind === "reserve" && !storage.hasRoomForReceipt(now)) return false;
    if (storage.size + call.length <= storage.maxKeys) return true;
    const newcomers = call.filter(
      (each) => this.storage.of(each) === storage && each.cost > 0 && !storage.has(each),
    );
    if (!newcomers.includes(operation)) return true;
    while (storage.size + newcomers.length > storage.maxKeys) {
      if (!storage.evict(now, call)) return false;
    }
    return true;
  }
}

/**
 * Counts in this process alone.
 *
 * @example
 * const lymit = new Lymit({ store: memoryStore() });
 */
export function memoryStore(options: MemoryStoreOptions = {}): MemoryStore {
  checkObject("memoryStore's options", options, ["now", "maxKeys"]);
  const { now, maxKeys = 1_000_000 } = options;
  if (now !== undefined && typeof now !== "function") throw invalid("now", now, "a function");
  if (!Number.isInteger(maxKeys) || maxKeys < 1 || maxKeys > MOST_KEYS) {
    throw invalid("maxKeys", maxKeys, "a whole number from 1 to 8,000,000");
  }
  const ledger = new MemoryLedger(() => Math.floor(now?.() ?? Date.now()));
  return new BoundedMemoryStore(
    new MemoryStorage(maxKeys, ledger.storage),
    now,
    singlePartition(ledger),
  );
}
