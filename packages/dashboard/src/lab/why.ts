import { explain, formatAmount, type Policy } from "@lymit/sdk/internal";
import type { Trace } from "./world";

/** Why some of what a stream left unused did not come back. A queue's explanation says so itself. */
const NOT_RETURNED: Partial<Record<Policy["algorithm"], string>> = {
  tokenBucket: "found no room, since the bucket had refilled",
  fixedWindow: "belonged to a window that has ended",
  slidingWindow: "had slid out of the window already",
  slidingLog: "had slid out of the window already",
};

export function whyDecided({ operation, verdict }: Trace): string {
  return explain(operation.kind, operation.cost, verdict);
}

/**
 * A settle's `granted` corrects what was spent, even where time has given the reservation back
 * already. So these figures come from the balance.
 */
export function whySettled(reservation: Trace, settlement: Trace): string {
  const { operation, verdict, before, after } = settlement;
  const returned = after.available - before.available;
  const text = explain("settle", operation.cost, {
    ...verdict,
    granted: -returned,
    details: { credits: 0, reached: 0, owed: Math.max(-after.available, 0) },
  }).replace(" less charged", " returned");
  const rest = reservation.verdict.granted - operation.cost - returned;
  const reason = NOT_RETURNED[operation.policy.algorithm];
  if (rest <= 0 || !reason) return text;
  return `${text} The ${returned > 0 ? "other" : "unused"} ${formatAmount(rest)} ${reason}.`;
}
