import type { LymitError } from "../../errors";

const WARN_AFTER = 30_000;
const WARN_EVERY = 300_000;
/** One shard can fail while the others answer, so a single success does not end an outage. */
const OVER_AFTER = 5000;

/** A store that has failed every call for this long is taken not to be applying them. */
const SURELY_DOWN_AFTER = 5000;

interface Outage {
  startedAt: number;
  lastFailedAt: number;
  calls: number;
  warnedAt?: number;
}

/** Logs an outage that lasts, whatever `onError` does, since an app that fails open looks well. */
export class OutageMonitor {
  private outage: Outage | undefined;
  private downSince: number | undefined;

  /** For how many ms every call has failed, or -1 if the last one succeeded. */
  get downFor(): number {
    return this.downSince === undefined ? -1 : Date.now() - this.downSince;
  }

  get isSurelyDown(): boolean {
    return this.downFor >= SURELY_DOWN_AFTER;
  }

  /** `calls` is 0 for a settle or a charge, which is kept and not decided. */
  failed({ code, message }: LymitError, calls = 1): void {
    const now = Date.now();
    this.downSince ??= now;
    this.outage ??= { startedAt: now, lastFailedAt: now, calls: 0 };
    const { outage } = this;
    outage.lastFailedAt = now;
    outage.calls += calls;
    if (
      now <
      (outage.warnedAt === undefined ? outage.startedAt + WARN_AFTER : outage.warnedAt + WARN_EVERY)
    )
      return;
    outage.warnedAt = now;
    const fix =
      code === "overloaded"
        ? "Give the store more capacity."
        : "To find the fix, run: lymit doctor";
    const cause = message.replace(/\.?$/, ".");
    console.warn(`[lymit] Limits are degraded: ${summary(outage)}. ${cause} ${fix}`);
  }

  succeeded(): void {
    const { outage } = this;
    if (!outage) return;
    this.downSince = undefined;
    if (Date.now() - outage.lastFailedAt < OVER_AFTER) return;
    this.outage = undefined;
    if (outage.warnedAt !== undefined)
      console.warn(`[lymit] Limits work again: ${summary(outage)}.`);
  }
}

function summary({ startedAt, lastFailedAt, calls }: Outage): string {
  return `the fail mode decided ${calls} calls in ${Math.round((lastFailedAt - startedAt) / 1000)} s`;
}
