import { LymitError } from "@lymit/sdk";
import { type Batch, type Call, stateKey } from "@lymit/sdk/internal";

/** The share of a call's timeout for which a row must have been locked, before its calls stop waiting. */
const PATIENCE = 0.3;
/** How long after it was last found locked a row is tried again. */
const RETRY_AFTER = 500;
const FORGET_AFTER = 5000;

/** Rows that some other transaction keeps locked. Their calls fail alone, so that other users go on. */
export class LockedRows {
  private readonly rows = new Map<string, { since: number; seenAt: number }>();

  note(key: string, time: number): void {
    this.rows.set(key, { since: this.rows.get(key)?.since ?? time, seenAt: time });
  }

  clear(key: string): void {
    this.rows.delete(key);
  }

  /** For `executeBatch`. Undefined while no row is locked. */
  errorFor({ timeout }: Batch): ((call: Call) => LymitError | undefined) | undefined {
    const { rows } = this;
    if (rows.size === 0) return undefined;
    const now = performance.now();
    for (const [key, { seenAt }] of rows) if (now - seenAt > FORGET_AFTER) rows.delete(key);
    function isStuck(key: string): boolean {
      const row = rows.get(key);
      return (
        row !== undefined &&
        row.seenAt - row.since >= PATIENCE * timeout &&
        now - row.seenAt < RETRY_AFTER
      );
    }
    return (call) =>
      call.some((operation) => isStuck(stateKey(operation)))
        ? new LymitError(
            "overloaded",
            "Another transaction in Postgres keeps a count's row locked.",
          )
        : undefined;
  }
}
