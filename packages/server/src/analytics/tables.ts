import type { Project, Range } from "@lymit/admin-api";
import { DAY, receiptIdFrom } from "@lymit/sdk/internal";
import type { AnalyticsStore, Scope } from "../host";

// The names and sizes of the analytics tables. The `1` that begins each name is their format.

const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;

/** Each range is charted from its own series of buckets. */
export const RANGES = {
  "5m": { step: 5000, buckets: 60 },
  "1h": { step: MINUTE, buckets: 60 },
  "24h": { step: 30 * MINUTE, buckets: 48 },
} satisfies Record<Range, object>;

export const LATENCY_BOUNDS_MS = [1, 5, 10, 25, 50, 100, 250, 1000];

/** Fields of a series or totals table are `<namespace> <metric>`. */
export type Metric =
  | "admitted"
  | "refused"
  | "shadowed"
  | "failures"
  | "overQuota"
  | "charged"
  | "refunded"
  | "latencyMs"
  | "storeCalls"
  | `within${number}`
  | "keys"
  | "keySamples";

export const METRIC_FIELDS = 25_000;
export const TOP_SIZE = 500;
export const TOTALS_KEPT_FOR = 40 * DAY;

export type Ranking = "spent" | "refused";

export function scopeName({ project, mode }: Scope): string {
  return `${project.id}/${mode}`;
}

export function seriesTable(scope: Scope, range: Range, time: number): string {
  return `1/series/${scopeName(scope)}/${range}/${Math.floor(time / RANGES[range].step)}`;
}

export function totalsTable(scope: Scope): string {
  return `1/totals/${scopeName(scope)}`;
}

export function topTable(scope: Scope, namespace: string, ranking: Ranking, time: number): string {
  return `1/top/${scopeName(scope)}/${namespace}/${ranking}/${Math.floor(time / HOUR)}`;
}

/** An identifier's latest refusals. It is written as JSON, so that any survives the trip through UTF-8. */
export function refusalsList(scope: Scope, identifier: string): string {
  return `1/refusals/${scopeName(scope)}/${JSON.stringify(identifier)}`;
}

/** The tier and the other options of an identifier's last call, if it had any. */
export function optionsList(scope: Scope, namespace: string, identifier: string): string {
  return `1/options/${scopeName(scope)}/${namespace}/${JSON.stringify(identifier)}`;
}

/** Stands for an identifier in the refusals of others, so that forgetting it leaves its name in none. */
export const nameKey = (identifier: string) => receiptIdFrom(identifier).toString(36);

/** Holds the identifier that has this key. */
export function nameList(scope: Scope, key: string): string {
  return `1/names/${scopeName(scope)}/${key}`;
}

/** Counts the people who have been forgotten lately. */
export function erasuresTable({ id }: Project): string {
  return `1/erasures/${id}`;
}

/** The `nameKey` of each of them, and when that was. */
export function forgottenList({ id }: Project): string {
  return `1/forgotten/${id}`;
}

/** Its fields are project ids, for decisions, and `<id> overQuota <quota>`. */
export function usageTable(time: number): string {
  return `1/usage/${new Date(time).toISOString().slice(0, 7)}`;
}

export async function readMonthlyUsage(
  analytics: AnalyticsStore,
  time: number,
): Promise<Map<string, number>> {
  return new Map((await analytics.read([usageTable(time)]))[0]);
}
