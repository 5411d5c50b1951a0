import type { ReserveOptions } from "@lymit/sdk";
import {
  type Claim,
  checkDuration,
  declaredPolicy,
  MAX_AMOUNT,
  type Note,
  type OpenReservation,
  type OperationKind,
  type PendingWrite,
  type Policy,
  receiptIdFrom,
  record,
  reportError,
  traitsOf,
  type Verdict,
} from "@lymit/sdk/internal";
import type { Cost } from "./cost";
import type { TokenLimit } from "./limit";
import { noteFor, noteOf } from "./note";

const LONGEST_POOL_PERIOD = 60_000;

/** What one model call has reserved from one limit, and been charged by it, in the limit's units. */
export class Account {
  /** What its reservations hold, or held when it was settled. */
  reserved = 0;
  charged = 0;
  /** What its settle or its correction, whichever came last, added to the count. */
  change = 0;
  /** The store's verdict on the latest claim. */
  verdict: Verdict | undefined;
  /** Its verdict on the latest settle or charge. */
  settlement: Verdict | undefined;
  /** The store's first answer to each write. None rejects. */
  readonly answers: Promise<unknown>[] = [];
  /** When each write has landed, or been given up. None rejects. */
  readonly landings: Promise<unknown>[] = [];
  /** A leaky bucket paces calls. It refunds nothing, and so is no bound on an answer's length. */
  readonly isPaced: boolean;
  /** Whether its namespace has `history`, where a call must be one entry. */
  readonly isRecorded: boolean;
  private reservations: OpenReservation[] = [];
  private lapseCost = 0;

  constructor(readonly limit: TokenLimit) {
    this.isPaced = !traitsOf(limit.namespace.config).refunds;
    this.isRecorded = limit.namespace.config.history !== undefined;
  }

  /** The numbers by the store's latest word, or else as the code declares them. */
  get policy(): Policy {
    const { namespace, tier, override } = this.limit;
    return this.verdict?.policy ?? declaredPolicy(namespace, tier, override);
  }

  /**
   * A rate that is not the user's own budget, such as a provider's tokens a minute. An overrun only
   * delays later calls, so it makes them wait and never shortens an answer.
   */
  get isPool(): boolean {
    if (!this.limit.hidden && !this.limit.wait) return false;
    const { period } = this.policy;
    return traitsOf(this.policy).hasAllowance && period > 0 && period <= LONGEST_POOL_PERIOD;
  }

  /** Whether what it holds limits what the call may generate. */
  get isBinding(): boolean {
    return !this.isPaced && !this.isPool && !this.limit.namespace.config.shadow;
  }

  /** What it could have now, by the store's latest word. */
  get available(): number {
    return this.reserved + (this.verdict?.remaining ?? 0);
  }

  get heldByOthers(): number {
    return Math.max((this.verdict?.held ?? 0) - this.reserved, 0);
  }

  /** The claim that brings the reservation up to `wanted`, or at least to `least`. */
  claim(wanted: number, least: number, lapseCost: number, model?: string): Claim {
    const cost = Math.max(wanted - this.reserved, 0);
    const claim = this.claimOf("reserve", cost, Math.min(Math.max(least - this.reserved, 0), cost));
    if (!this.isPaced) claim.lapseCost = Math.max(lapseCost - this.lapseCost, 0);
    if (this.isRecorded) {
      // Only its first reservation stays charged, so that its lapse is one entry.
      if (this.reserved > 0 && !this.isPaced) claim.lapseCost = 0;
      claim.note = noteFor(this.limit, model);
    }
    if (this.limit.wait) claim.wait = checkDuration("wait", this.limit.wait);
    return claim;
  }

  /** The claim that looks at the count, and takes nothing. */
  get peek(): Claim {
    return this.claimOf("probe", 0);
  }

  add(reservation: OpenReservation): void {
    this.reservations.push(reservation);
    this.reserved += reservation.granted;
    this.lapseCost += Math.min(reservation.operation.lapseCost, reservation.granted);
    this.verdict = reservation.verdict;
  }

  /** Takes over what another account of the same count holds. */
  takeFrom(other: Account): void {
    for (const reservation of other.letGo()) this.add(reservation);
  }

  /** Gives back all that it holds. */
  release(): void {
    for (const reservation of this.letGo()) this.track(reservation.settle(0));
  }

  /** Closes the reservations at this total. Under an `id`, any process can correct it, once. */
  settle(total: number, cost: Cost, id?: string): void {
    const isCorrectable = id !== undefined && !this.isPaced;
    const note = this.noteOf(cost, total);
    // On record, the first reservation takes it all, once the others have given theirs back.
    const isWhole = this.isRecorded && !this.isPaced;
    const reservations = isWhole ? this.reservations.toReversed() : this.reservations;
    let owed = isCorrectable ? 0 : total;
    for (const reservation of reservations) {
      const isLast = reservation === reservations.at(-1);
      const share = isLast ? owed : isWhole ? 0 : Math.min(owed, reservation.granted);
      owed -= share;
      this.track(reservation.settle(share, isLast && !isCorrectable ? note : undefined));
    }
    if (isCorrectable)
      this.record("charge", total, { receiptId: this.receiptIdFor(id), isProvisional: true, note });
    else if (owed > 0 || (note?.usage && reservations.length === 0))
      this.record("charge", owed, { note });
    this.charged = this.change = total;
  }

  /** Replaces what was charged under `id`. Resolves with whether the store still could. */
  async correct(total: number, cost: Cost, id: string): Promise<boolean> {
    const { charged, isPaced } = this;
    this.change = 0;
    if (isPaced && (charged === 0 || total <= charged)) return false;
    // In an outage, it must not overtake the charge that it corrects.
    await Promise.all(this.landings);
    const note = this.noteOf(cost, isPaced ? total - charged : total);
    if (isPaced) this.record("charge", total - charged, { note });
    else this.record("settle", total, { receiptId: this.receiptIdFor(id), note });
    await Promise.all(this.answers);
    const { isUnknown, degraded, granted = 0 } = this.settlement ?? {};
    if (!degraded && (isUnknown || (total === 0 && granted === 0))) return false;
    this.change = degraded ? total - charged : granted;
    this.charged = total;
    return true;
  }

  /** Charges what nothing was reserved for. Resolves with false if it has been charged under `id` before. */
  async chargeOnce(total: number, cost: Cost, id: string): Promise<boolean> {
    const claim = this.claimOf("charge", Math.min(total, MAX_AMOUNT));
    this.track(
      record({
        ...claim,
        note: this.noteOf(cost, total),
        options: { ...claim.options, key: `result:${id}` } as ReserveOptions,
      }),
    );
    await Promise.all(this.answers);
    this.charged = this.change = total;
    return this.settlement?.details?.skipped === undefined;
  }

  private noteOf(cost: Cost, total: number): Note | undefined {
    return this.isRecorded ? noteOf(this.limit, cost, Math.min(total, MAX_AMOUNT)) : undefined;
  }

  private letGo(): OpenReservation[] {
    this.reserved = this.lapseCost = 0;
    return this.reservations.splice(0);
  }

  private receiptIdFor(id: string): number {
    const { namespace, identifier } = this.limit;
    return receiptIdFrom(
      `${id} ${identifier} ${namespace.name}`,
      `${namespace.name} ${identifier} ${id}`,
    );
  }

  private record(kind: OperationKind, cost: number, fields?: Parameters<typeof record>[1]): void {
    this.track(record(this.claimOf(kind, Math.min(cost, MAX_AMOUNT)), fields));
  }

  private claimOf(kind: OperationKind, cost: number, minCost?: number): Claim {
    const { namespace, identifier, tier, anchor, timeZone, override, hidden } = this.limit;
    const options: ReserveOptions = { cost, tier, anchor, timeZone, override };
    if (minCost !== undefined) options.minCost = minCost;
    return { kind, namespace, identifier, options, hidden, isBudget: true };
  }

  private track({ verdict, done }: PendingWrite): void {
    const answer = verdict.then(
      (settlement) => (this.settlement = settlement),
      (error) => reportError(this.limit.namespace, error),
    );
    this.answers.push(answer);
    this.landings.push(done);
  }
}
