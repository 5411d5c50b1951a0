import { monthsIn } from "../engine/algorithms/calendar";
import { traitsOf } from "../engine/algorithms/index";
import { NONE } from "../engine/constants";
import type { OperationKind, Policy, Verdict } from "../engine/types";
import { formatAmount, formatDuration } from "../format";

export function isDurationField(field: string): boolean {
  return field === "window" || field === "interval" || field === "lease";
}

/** One of a config's numbers, as an amount or as a duration by the name of its field. */
export function formatField(field: string, value: number, unit?: string): string {
  if (!isDurationField(field)) return formatAmount(value, unit);
  return monthsIn(value) > 0 ? `${monthsIn(value)}mo` : formatDuration(value);
}

type Numbers = Pick<Policy, "algorithm" | "limit" | "rate" | "period" | "unit">;

/** A policy in a few words, such as `100 per 1m`. */
export function summarisePolicy({ algorithm, limit, rate, period, unit }: Numbers): string {
  const [ceiling, pace] = [formatAmount(limit, unit), formatAmount(rate, unit)];
  const length = monthsIn(period) === 1 ? "month" : formatField("window", period);
  switch (algorithm) {
    case "tokenBucket":
      return `holds ${ceiling}, refills ${pace} per ${length}`;
    case "leakyBucket":
      return `queues ${ceiling}, drains ${pace} per ${length}`;
    case "concurrency":
      return `${ceiling} at once, on a ${length} lease`;
    case "balance":
      return "only what is granted";
    default:
      return `${ceiling} per ${length}`;
  }
}

type Explained = Omit<Verdict, "policy"> & { policy: Numbers };

function allowanceLeft({ algorithm, limit, period, unit }: Numbers, amount: number): string {
  const left = `${formatAmount(amount, unit === "usd" ? unit : undefined)} of ${formatAmount(limit, unit)}`;
  switch (algorithm) {
    case "slidingWindow":
      return `${left} left, counting the last window's share`;
    case "slidingLog":
      return `${left} left over the last ${formatDuration(period)}`;
    case "tokenBucket":
      return `${left} ${unit ? "" : "tokens "}in the bucket`;
    case "leakyBucket":
      return `${left} ${unit ? "" : "places "}free in the queue`;
    case "concurrency":
      return `${left} ${unit ? "" : "slots "}free`;
    default:
      return `${left} left in this window`;
  }
}

function standing({ policy, remaining, details }: Explained): string {
  const credits = details?.credits ?? 0;
  const inGrants = `${formatAmount(credits, policy.unit)} in grants`;
  const owed = details?.owed ? `, and ${formatAmount(details.owed, policy.unit)} owed` : "";
  if (policy.algorithm === "balance") return inGrants + owed;
  return allowanceLeft(policy, remaining - credits) + (credits > 0 ? `, and ${inGrants}` : owed);
}

function prospect(verdict: Explained, cost: number): string {
  const { policy, retryAfter, held, remaining } = verdict;
  if (
    policy.limit === 0 &&
    !("overage" in policy && policy.overage) &&
    traitsOf(policy).hasAllowance
  )
    return "A ceiling of 0 blocks it";
  if (retryAfter === NONE)
    return policy.algorithm === "balance" ? "It needs a grant" : "It can never fit";
  const wait = formatDuration(retryAfter);
  if (held > 0 && cost <= remaining + held) {
    return `Open reservations hold ${formatAmount(held, policy.unit)}; try again in ${wait}`;
  }
  const pace = `At ${formatAmount(policy.rate, policy.unit)} per ${formatDuration(policy.period)}`;
  switch (policy.algorithm) {
    case "fixedWindow":
      return `The next window opens in ${wait}`;
    case "tokenBucket":
      return `${pace}, enough refills in ${wait}`;
    case "leakyBucket":
      return `${pace}, enough drains in ${wait}`;
    default:
      return `Enough slides out of the window in ${wait}`;
  }
}

/** Why an operation came out as it did, in its algorithm's own numbers. */
export function explain(kind: OperationKind, cost: number, verdict: Explained): string {
  const shown = (amount: number) => formatAmount(amount, verdict.policy.unit);
  const now = standing(verdict);
  const granted = shown(Math.abs(verdict.granted));
  const inGrants = `Now ${shown(verdict.remaining)} in grants.`;
  if (!verdict.fits) return `Needs ${shown(cost)}, with ${now}. ${prospect(verdict, cost)}.`;
  if (verdict.details?.skipped) return `Its key has been used, so this ${kind} changed nothing.`;
  if (kind === "grant") return `Granted ${shown(cost)}. ${inGrants}`;
  if (kind === "revoke") return `Revoked ${granted}. ${inGrants}`;
  if (kind === "reset") return `Reset. Now ${now}.`;
  if (kind === "settle") {
    if (verdict.policy.algorithm === "concurrency") return `Released. Now ${now}.`;
    if (verdict.granted <= 0 && !traitsOf(verdict.policy).refunds)
      return `Settled at ${shown(cost)}. A queue gives nothing back. Now ${now}.`;
    const change = verdict.granted > 0 ? `${granted} more charged` : `${granted} less charged`;
    return `Settled at ${shown(cost)}, ${change}. Now ${now}.`;
  }
  if (verdict.granted === 0) return `Nothing spent. Still ${now}.`;
  const turn =
    verdict.delay > 0 && traitsOf(verdict.policy).queues
      ? ` Its turn comes in ${formatDuration(verdict.delay)}.`
      : "";
  return `${kind === "reserve" ? "Reserved" : "Spent"} ${granted}. Now ${now}.${turn}`;
}
