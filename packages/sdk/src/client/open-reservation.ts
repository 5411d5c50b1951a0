import { checkAmount } from "../config/checks";
import type { DeclaredOperation } from "../config/operation";
import { traitsOf } from "../engine/algorithms/index";
import { LONG_AGO } from "../engine/constants";
import type { Note, Verdict } from "../engine/types";
import type { LocalHold } from "./pipeline/local-holds";
import { finishedWrite, type PendingWrite } from "./pipeline/pending-writes";
import type { Pipeline } from "./pipeline/pipeline";
import { inBackground, MAX_TIMER } from "./runtime";

/** The operation that settles a reservation. `takenAt` is undefined if the store may never have got it. */
export function settlement(
  reserve: DeclaredOperation,
  takenAt: number | undefined,
  actual: number,
): DeclaredOperation {
  checkAmount("actual", actual);
  const cost = traitsOf(reserve.policy).leases ? 0 : actual;
  const kind = takenAt === undefined ? "charge" : "settle";
  return { ...reserve, kind, cost, minCost: cost, takenAt: takenAt ?? 0 };
}

/** A reservation from the client's side: it renews a lease, and settles once. */
export class OpenReservation {
  /** Whether there is anything to settle. In shadow mode a success may hold nothing. */
  readonly isOpen: boolean;
  readonly granted: number;
  /** By the store's clock. Undefined if the fail mode decided, and 0 if there is nothing to settle. */
  readonly takenAt: number | undefined;
  private readonly neverArrived: boolean;
  private readonly localHold: LocalHold | undefined;
  private write: PendingWrite | undefined;
  private renewal: ReturnType<typeof setInterval> | undefined;

  constructor(
    private readonly pipeline: Pipeline,
    readonly operation: DeclaredOperation,
    readonly verdict: Verdict,
    admitted: boolean,
  ) {
    this.isOpen = admitted && verdict.fits;
    // Shadow mode must not change what the app does, so it never grants less.
    this.granted = !admitted ? 0 : operation.policy.shadow ? operation.cost : verdict.granted;
    this.neverArrived = verdict.degraded !== undefined && pipeline.monitor.isSurelyDown;
    const { leases } = traitsOf(operation.policy);
    // A slot costs nothing, and a store in this process loses nothing.
    const takenAt = leases || pipeline.isLocal ? LONG_AGO : Math.max(verdict.now, LONG_AGO + 1);
    this.takenAt = !this.isOpen ? 0 : verdict.degraded ? undefined : takenAt;
    if (this.isOpen && verdict.degraded === "local" && operation.isBudget && !leases) {
      const reserve = {
        ...operation,
        cost: verdict.granted,
        minCost: verdict.granted,
        counting: "never",
      } as const;
      this.localHold = {
        reserve,
        wasSent: false,
        isOpen: true,
        lapsesAt: Date.now() + operation.policy.maxHold,
      };
      pipeline.localHolds.add(this.localHold);
    }
    if (this.isOpen && leases) this.keepRenewing();
    // Refused by the fail mode, yet the store may have taken it before its reply was lost.
    if (!this.isOpen && verdict.degraded)
      pipeline.writes
        .add(settlement(operation, undefined, 0), { canMerge: this.neverArrived })
        .verdict.catch(pipeline.onError);
  }

  /** `note` replaces the reservation's own. */
  settle(actual: number, note?: Note): PendingWrite {
    const operation = settlement(this.operation, this.takenAt, actual);
    if (note) operation.note = note;
    clearInterval(this.renewal);
    this.write ??= this.record(operation);
    return this.write;
  }

  release(): Promise<unknown> {
    return this.close(0);
  }

  /** Settles it, for a caller who needs no verdict. Resolves when that is done. */
  close(actual: number): Promise<unknown> {
    const { verdict, done } = this.settle(actual);
    verdict.catch(this.pipeline.onError);
    return done;
  }

  private record(operation: DeclaredOperation): PendingWrite {
    if (!this.isOpen) return finishedWrite(this.verdict);
    if (this.verdict.degraded === "local") this.pipeline.fallback.local.apply([operation]);
    if (this.localHold) this.pipeline.localHolds.close(this.localHold);
    if (operation.isBudget && !this.verdict.degraded) operation.reserved = this.verdict.granted;
    const canMerge = this.neverArrived && !this.localHold?.wasSent;
    return this.pipeline.writes.add(operation, {
      canMerge,
      wasLocal: this.localHold !== undefined,
    });
  }

  private keepRenewing(): void {
    const { period: lease, maxHold } = this.verdict.policy;
    const renew: DeclaredOperation = { ...this.operation, kind: "renew", cost: 0, minCost: 0 };
    const stopAt = Date.now() + maxHold;
    const run = () => {
      if (Date.now() >= stopAt) return clearInterval(this.renewal);
      if (this.verdict.degraded === "local") this.pipeline.fallback.local.apply([renew]);
      // The next renewal makes up for one that fails.
      Promise.resolve(this.pipeline.runOrFail([renew])).catch(() => {});
    };
    this.renewal = inBackground(setInterval(run, Math.min(Math.ceil(lease / 3), MAX_TIMER)));
  }
}
