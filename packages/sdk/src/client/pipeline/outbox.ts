import { MAX_AMOUNT } from "../../config/checks";
import { type DeclaredOperation, newReceiptId } from "../../config/operation";
import { CHARGE_RECEIPT_TTL } from "../../engine/constants";
import type { Verdict } from "../../engine/types";
import { isOutage, LymitError } from "../../errors";
import { stateKey } from "../../store/keys";
import { pauseInBackground } from "../runtime";
import type { Pipeline } from "./pipeline";

/** Past this many writes, new ones are summed for each count, where that keeps them exact. */
const MERGE_ABOVE = 10_000;
/** A sum is one entry that names no call, so with `history` that is the last resort. */
const MERGE_RECORDED_ABOVE = 90_000;
const MAX_ENTRIES = 100_000;

/** How many entries to send at once: while the store is failing, and once it takes them. */
const PROBE_SIZE = 16;
const DRAIN_SIZE = 512;

interface Entry {
  operation: DeclaredOperation;
  /** When the store has it, or has refused it for good. */
  landed: Promise<void>;
  onLanded(): void;
  onVerdict?: (verdict: Verdict) => void;
  /** After this, a store that had applied it would no longer know. */
  safeUntil: number;
}

/** Keeps the settles and charges that the store has not taken, and sends them until it does. */
export class Outbox {
  /** Why the store last failed. */
  cause = new LymitError("timeout", "The store has not answered.");
  /** Sent before. The store may have any of them, so each must keep its own receipt id. */
  private readonly sent = new Set<Entry>();
  /** A charge for each count, which can grow because it has never been sent. */
  private readonly sums = new Map<string, Entry>();
  /** How many entries each budget has. */
  private readonly budgets = new Map<string, number>();
  private triedAt = -Infinity;
  private round = 0;

  constructor(
    private readonly pipeline: Pipeline,
    private readonly timeout: number,
  ) {}

  isCrowdedFor({ policy }: DeclaredOperation): boolean {
    return this.sent.size >= (policy.history ? MERGE_RECORDED_ABOVE : MERGE_ABOVE);
  }

  get entries(): Entry[] {
    return [...this.sent, ...this.sums.values()];
  }

  /** Whether the store has yet to hear of something that was spent of this budget. */
  has(operation: DeclaredOperation): boolean {
    return this.budgets.size > 0 && this.budgets.has(stateKey(operation));
  }

  /** Resolves when the write has landed. */
  keep(
    operation: DeclaredOperation,
    cause: LymitError,
    onVerdict: Entry["onVerdict"],
    safeFor = CHARGE_RECEIPT_TTL,
  ): Promise<void> | undefined {
    this.cause = cause;
    const entry = this.newEntry(operation, onVerdict);
    if (entry) this.markSent(entry, safeFor);
    this.resume();
    return entry?.landed;
  }

  /** Adds the cost of a write that has never been sent to its count's sum. */
  merge(operation: DeclaredOperation): Promise<void> | undefined {
    const { policy, anchor, cost } = operation;
    if (cost === 0) return undefined;
    const key = [
      stateKey(operation),
      policy.shape,
      policy.tier,
      policy.limit,
      policy.rate,
      policy.overage,
      policy.timeZone,
      anchor,
    ].join();
    let sum = this.sums.get(key);
    if (sum)
      sum.operation.minCost = sum.operation.cost = Math.min(sum.operation.cost + cost, MAX_AMOUNT);
    else
      sum = this.newEntry({
        ...operation,
        kind: "charge",
        receiptId: newReceiptId(),
        isProvisional: false,
        note: undefined,
      });
    if (sum) this.sums.set(key, sum);
    this.resume();
    return sum?.landed;
  }

  /** Starts sending, unless that is under way. On Workers it stops when its request ends. */
  resume(): void {
    if (this.sent.size + this.sums.size === 0) return;
    if (Date.now() - this.triedAt > 2 * this.timeout + 3000) void this.drain(++this.round);
  }

  private newEntry(
    operation: DeclaredOperation,
    onVerdict?: Entry["onVerdict"],
  ): Entry | undefined {
    if (this.sent.size + this.sums.size >= MAX_ENTRIES)
      return void this.drop(
        operation,
        this.cause,
        `, since ${MAX_ENTRIES} others wait for the store`,
      );
    let onLanded = () => {};
    const landed = new Promise<void>((resolve) => {
      onLanded = resolve;
    });
    this.count(operation, 1);
    return { operation, landed, onLanded, onVerdict, safeUntil: Infinity };
  }

  private count(operation: DeclaredOperation, change: number): void {
    if (!operation.isBudget) return;
    const key = stateKey(operation);
    const count = (this.budgets.get(key) ?? 0) + change;
    if (count > 0) this.budgets.set(key, count);
    else this.budgets.delete(key);
  }

  private drop({ cost, policy }: DeclaredOperation, cause: LymitError, why = ""): void {
    const lost = `A cost of ${cost} in ${policy.namespace} may not be recorded${why}.`;
    this.pipeline.onError(new LymitError(cause.code, `${lost} ${cause.message}`, { cause }));
  }

  private async drain(round: number): Promise<void> {
    let pause = 100;
    while (this.sent.size + this.sums.size > 0) {
      this.triedAt = Date.now();
      if (pause > 0) await pauseInBackground(pause);
      if (round !== this.round) return;
      if (pause === 0 || this.sent.size === 0) this.closeSums();
      const sending: Promise<boolean>[] = [];
      for (const entry of this.sent) {
        if (sending.push(this.send(entry)) >= (pause > 0 ? PROBE_SIZE : DRAIN_SIZE)) break;
      }
      const hasLanded = (await Promise.all(sending)).includes(true);
      pause = hasLanded ? 0 : Math.min(2 * pause || 100, 1000);
    }
    this.triedAt = -Infinity;
  }

  private closeSums(): void {
    for (const sum of this.sums.values()) this.markSent(sum, CHARGE_RECEIPT_TTL);
    this.sums.clear();
  }

  /** The store itself tells whether a settle is too late, and a key is remembered for longer. */
  private markSent(entry: Entry, safeFor: number): void {
    const { kind, key } = entry.operation;
    if (kind === "charge" && key === undefined) entry.safeUntil = Date.now() + safeFor;
    this.sent.add(entry);
  }

  private async send(entry: Entry): Promise<boolean> {
    const { operation } = entry;
    let verdict: Verdict | undefined;
    try {
      if (Date.now() < entry.safeUntil || operation.cost === 0) {
        verdict = await this.pipeline.runOrFail([operation]);
        entry.onVerdict?.(verdict);
      } else this.drop(operation, this.cause, ", since it is too old to be sent only once");
    } catch (thrown) {
      const error = thrown as LymitError;
      if (isOutage(error)) {
        this.cause = error;
        this.pipeline.monitor.failed(error, 0);
        // To the back, so that one shard that is down does not hold up the others.
        if (this.sent.delete(entry)) this.sent.add(entry);
        return false;
      }
      this.drop(operation, error);
    }
    if (this.sent.delete(entry)) this.count(operation, -1);
    if (verdict) this.pipeline.observe([operation], [verdict]);
    entry.onLanded();
    return true;
  }
}
