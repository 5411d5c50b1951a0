import { checkAmount } from "../config/checks";
import type { DeclaredOperation } from "../config/operation";
import { traitsOf } from "../engine/algorithms/index";
import type { Verdict } from "../engine/types";
import { finishedWrite, type PendingWrite, type WriteOptions } from "./pipeline/pending-writes";
import type { Pipeline } from "./pipeline/pipeline";
import { inBackground, MAX_TIMER } from "./runtime";

/** A store that has failed every call for this long is taken not to be applying them. */
const SURELY_DOWN_AFTER = 5000;

/** The operation that settles a reservation. `landed` is whether the store is known to have it. */
export function settlement(
  reserve: DeclaredOperation,
  landed: boolean,
  actual: number,
): DeclaredOperation {
  checkAmount("actual", actual);
  const cost = traitsOf(reserve.policy).leases ? 0 : actual;
  return { ...reserve, kind: landed ? "settle" : "reconcile", cost, minCost: cost };
}

/** A reservation from the client's side: it renews a lease, and settles once. */
export class OpenReservation {
  /** Whether there is anything to settle. In shadow mode a success may hold nothing. */
  readonly isOpen: boolean;
  readonly granted: number;
  /** Whether its id has been given out, so that another process may settle it. */
  isShared = false;
  private readonly neverArrived: boolean;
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
    this.neverArrived =
      verdict.degraded !== undefined && pipeline.monitor.downFor >= SURELY_DOWN_AFTER;
    if (this.isOpen && traitsOf(operation.policy).leases) this.keepRenewing();
    // Refused by the fail mode, yet the store may have taken it before its reply was lost.
    if (!this.isOpen && verdict.degraded)
      pipeline.writes
        .add(settlement(operation, false, 0), { canMerge: this.neverArrived })
        .verdict.catch(pipeline.onError);
  }

  settle(actual: number): PendingWrite {
    const operation = settlement(this.operation, !this.verdict.degraded, actual);
    clearInterval(this.renewal);
    this.write ??= this.record(operation, {
      canMerge: this.neverArrived,
      ifUnknown: this.isShared ? "report" : "charge",
    });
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

  private record(operation: DeclaredOperation, options?: WriteOptions): PendingWrite {
    if (!this.isOpen) return finishedWrite(this.verdict);
    if (this.verdict.degraded === "local") this.pipeline.fallback.countLocally([operation]);
    return this.pipeline.writes.add(operation, options);
  }

  private keepRenewing(): void {
    const { period: lease, maxHold } = this.verdict.policy;
    const renew: DeclaredOperation = { ...this.operation, kind: "renew", cost: 0, minCost: 0 };
    const stopAt = Date.now() + maxHold;
    const run = () => {
      if (Date.now() >= stopAt) return clearInterval(this.renewal);
      if (this.verdict.degraded === "local") this.pipeline.fallback.countLocally([renew]);
      // The next renewal makes up for one that fails.
      Promise.resolve(this.pipeline.runOrFail([renew])).catch(() => {});
    };
    this.renewal = inBackground(setInterval(run, Math.min(Math.ceil(lease / 3), MAX_TIMER)));
  }
}
