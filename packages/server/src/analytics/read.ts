import { type Activity, type Feed, mask, type Range, type Ranked } from "@lymit/admin-api";
import type { AnalyticsStore, Scope } from "../host";
import type { FeedPage } from "./feed-sample";
import {
  erasuresTable,
  HOUR,
  type Metric,
  RANGES,
  type Ranking,
  scopeName,
  seriesTable,
  topTable,
} from "./tables";

const TOP_SHOWN = 10;

/** A refund that its own bucket cannot cover, as a queue's may be, is taken from those before it. */
function netCosts(charged: number[], refunded: number[]): number[] {
  const costs: number[] = [];
  let carried = 0;
  for (let index = charged.length - 1; index >= 0; index--) {
    const net = (charged[index] as number) - (refunded[index] as number) - carried;
    costs[index] = Math.max(net, 0);
    carried = Math.max(-net, 0);
  }
  return costs;
}

/** Returns the buckets' start times, and a function that gives any namespace's series. */
export async function readSeries(
  analytics: AnalyticsStore,
  scope: Scope,
  range: Range,
  now: number,
) {
  const { step, buckets } = RANGES[range];
  const first = (Math.floor(now / step) - buckets + 1) * step;
  const times = Array.from({ length: buckets }, (_, index) => first + index * step);
  const tables = (await analytics.read(times.map((time) => seriesTable(scope, range, time)))).map(
    (rows) => new Map(rows),
  );

  function activityOf(namespace: string): Activity {
    const sums = (metric: Metric, of = namespace) =>
      tables.map((table) => table.get(`${of} ${metric}`) ?? 0);
    const mean = (totals: number[], counts: number[]) =>
      totals.map((total, index) =>
        counts[index] ? Math.round((100 * total) / counts[index]) / 100 : null,
      );
    return {
      admitted: sums("admitted"),
      refused: sums("refused"),
      shadowed: sums("shadowed"),
      failures: sums("failures"),
      overQuota: sums("overQuota"),
      cost: netCosts(sums("charged"), sums("refunded")),
      latencyMs: mean(sums("latencyMs"), sums("storeCalls")),
      keys: mean(sums("keys"), sums("keySamples", "*")),
    };
  }
  return { times, activityOf };
}

/** Over this clock hour and the one before. */
export async function readTop(
  analytics: AnalyticsStore,
  scope: Scope,
  namespace: string,
  ranking: Ranking,
  reveal: boolean,
): Promise<Ranked[]> {
  const tables = [0, HOUR].map((ago) => topTable(scope, namespace, ranking, Date.now() - ago));
  const sums = new Map<string, number>();
  for (const [field, amount] of (await analytics.read(tables)).flat())
    sums.set(field, (sums.get(field) ?? 0) + amount);
  return [...sums]
    .filter(([, amount]) => amount > 0)
    .sort((a, b) => b[1] - a[1])
    .slice(0, TOP_SHOWN)
    .map(([field, amount]) => ({
      identifier: reveal ? JSON.parse(field) : mask(JSON.parse(field)),
      amount,
    }));
}

/** Both modes of one project. */
export async function readFeed(
  analytics: AnalyticsStore,
  { project }: Scope,
  after: number,
  reveal: boolean,
): Promise<Feed> {
  const { cursor, pages } = await analytics.feedSince(after);
  const [[[, erasures = 0] = []] = []] = await analytics.read([erasuresTable(project)]);
  const feed: Feed = { cursor, erasures, events: [], unlisted: { admitted: 0, refused: 0 } };
  for (const json of pages) {
    const { events, unlisted } = JSON.parse(json) as FeedPage;
    for (const event of events) {
      if (event.project === project.id)
        feed.events.push(reveal ? event : { ...event, identifier: mask(event.identifier) });
    }
    for (const mode of ["live", "test"] as const) {
      feed.unlisted.admitted += unlisted[scopeName({ project, mode })]?.admitted ?? 0;
      feed.unlisted.refused += unlisted[scopeName({ project, mode })]?.refused ?? 0;
    }
  }
  return feed;
}
