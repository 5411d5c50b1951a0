import type { Range } from "@lymit/admin-api";
import {
  type Call,
  type CallReply,
  type DeclaredOperation,
  type DeclaredPolicy,
  isDecision,
  isOnGrants,
  isOutage,
  isRequest,
  outcomeOf,
  refuses,
  traitsOf,
  type Verdict,
} from "@lymit/sdk/internal";
import { CAPS } from "../caps";
import type { Caller } from "../decisions/authenticate";
import { quotaUsedBy } from "../decisions/quota";
import type { Scope, TableUpdate } from "../host";
import { FeedSample } from "./feed-sample";
import { NamespaceSummary } from "./namespace-summary";
import {
  HOUR,
  METRIC_FIELDS,
  RANGES,
  seriesTable,
  TOP_SIZE,
  TOTALS_KEPT_FOR,
  topTable,
  totalsTable,
  usageTable,
} from "./tables";
import type { Traces } from "./traces";

const STEP = RANGES["5m"].step;

type Counts = TableUpdate["counts"];

/** For a refusal that a client reports, the verdict that it had then. */
function asRefused({ refusal }: DeclaredOperation, verdict: Verdict): Verdict {
  if (!refusal) return verdict;
  const [remaining, retryAfter, held, credits, owed] = refusal;
  return {
    ...verdict,
    fits: false,
    remaining,
    retryAfter,
    held,
    details: { credits, owed, reached: 0 },
  };
}

/** What one process has seen of one scope since it last reported. */
export class Summary {
  readonly feed = new FeedSample();
  /** Those that the project's quota pays for. */
  decisions = 0;
  /** How many were turned away, and under which quota. */
  private overQuota = { count: 0, quota: 0 };
  private readonly namespaces = new Map<string, NamespaceSummary>();

  constructor(
    readonly scope: Scope,
    readonly traces: Traces,
  ) {}

  get namespaceNames(): string[] {
    return [...this.namespaces.keys()];
  }

  add(caller: Caller, calls: Call<DeclaredPolicy>[], replies: CallReply[], latency: number): void {
    const touched = new Set<NamespaceSummary>();
    const now = Date.now();
    calls.forEach((call, index) => {
      const reply = replies[index] as CallReply;
      const { verdicts, error, replayed } = reply;
      if (replayed) return;
      for (const { policy } of call) touched.add(this.summaryOf(policy.namespace));
      this.decisions += quotaUsedBy(call, reply);
      if (error) this.addFailure(caller, call, error);
      else if (typeof call[0]?.counting === "number") this.addReport(caller, call, verdicts);
      else if (isDecision(call)) this.addDecision(caller, call, verdicts, now);
      else this.addChange(caller, call[0] as DeclaredOperation, verdicts[0] as Verdict, now);
    });
    for (const summary of touched) summary.time(latency);
  }

  updates(now: number): TableUpdate[] {
    const counts: Counts = [];
    const costs: Counts = [];
    const updates: TableUpdate[] = [];
    for (const [name, summary] of this.namespaces) {
      const fieldsOf = (sums: Record<string, number>): Counts =>
        Object.entries(sums).flatMap(([metric, sum]) =>
          sum > 0 ? [[`${name} ${metric}`, sum]] : [],
        );
      counts.push(...fieldsOf({ ...summary.counts, ...summary.timings }));
      for (const [bucket, cost] of summary.costs) {
        costs.push(...fieldsOf(cost));
        updates.push(...seriesUpdates(this.scope, fieldsOf(cost), bucket * STEP));
      }
      for (const ranking of ["spent", "refused"] as const) {
        const table = topTable(this.scope, name, ranking, now);
        // As JSON, so that any identifier survives the trip through UTF-8.
        const heaviest = summary.rankings[ranking]
          .heaviest()
          .map(([id, sum]): [string, number] => [JSON.stringify(id), sum]);
        updates.push({ table, keepFor: 2 * HOUR, size: 2 * TOP_SIZE, counts: heaviest });
      }
    }
    const { id } = this.scope.project;
    const charted = counts.filter(([field]) => !field.includes(" within"));
    const usage: Counts = [
      [id, this.decisions],
      ...(this.overQuota.count > 0
        ? [
            [
              `${id} overQuota ${this.overQuota.quota}`,
              this.overQuota.count,
            ] satisfies Counts[number],
          ]
        : []),
    ];
    return [
      ...updates,
      ...seriesUpdates(this.scope, charted, now),
      {
        table: totalsTable(this.scope),
        keepFor: TOTALS_KEPT_FOR,
        size: METRIC_FIELDS,
        counts: [...counts, ...costs],
      },
      { table: usageTable(now), keepFor: TOTALS_KEPT_FOR, size: 4 * CAPS.projects, counts: usage },
    ];
  }

  private addFailure(
    { catalog, project }: Caller,
    call: Call,
    error: NonNullable<CallReply["error"]>,
  ): void {
    const isOverQuota = error.code === "quota_exceeded";
    if (!isOverQuota && !isOutage(error)) return;
    if (isOverQuota)
      this.overQuota = {
        count: this.overQuota.count + call.length,
        quota: catalog.planOf(project)?.monthlyDecisions ?? 0,
      };
    for (const { policy } of call)
      this.summaryOf(policy.namespace).counts[isOverQuota ? "overQuota" : "failures"]++;
  }

  private addDecision(
    caller: Caller,
    call: Call<DeclaredPolicy>,
    verdicts: Verdict[],
    now: number,
  ) {
    const isAdmitted = !verdicts.some(refuses);
    for (let place = 0; place < call.length; place++) {
      const operation = call[place] as DeclaredOperation;
      const verdict = verdicts[place] as Verdict;
      const outcome = outcomeOf(operation, verdict, isAdmitted);
      this.spend(operation, verdict, now);
      this.traces.noteOptions(operation, verdict, now, caller.catalog.revision);
      if (!outcome) continue;
      const { counts, rankings } = this.summaryOf(operation.policy.namespace);
      counts[outcome]++;
      if (outcome !== "admitted") rankings.refused.add(operation.identifier, 1);
      if (isAdmitted) this.feed.add(caller, outcome, operation, verdict);
    }
    if (!isAdmitted && call[0]?.counting === undefined)
      this.noteRefusal(caller, call, verdicts, verdicts.findIndex(refuses), 1);
  }

  /** Refusals that a client made from its cache, or after waiting. The probe only shows why. */
  private addReport(caller: Caller, call: Call<DeclaredPolicy>, verdicts: Verdict[]): void {
    const refusals = call.map(({ counting }) => Number(counting) || 0);
    call.forEach(({ policy, identifier }, place) => {
      const count = refusals[place] as number;
      const { counts, rankings } = this.summaryOf(policy.namespace);
      counts.refused += count;
      if (count > 0) rankings.refused.add(identifier, count);
    });
    const most = Math.max(...refusals);
    if (most > 0) this.noteRefusal(caller, call, verdicts, refusals.indexOf(most), most);
  }

  /** However many limits refuse a call, it is one refused request. */
  private noteRefusal(
    caller: Caller,
    call: Call<DeclaredPolicy>,
    verdicts: Verdict[],
    place: number,
    count: number,
  ): void {
    const operation = call[place] as DeclaredOperation;
    const verdict = asRefused(operation, verdicts[place] as Verdict);
    this.feed.add(caller, "refused", operation, verdict, count);
    // The first limit is the narrowest, so it is that of whoever asked.
    for (const identifier of new Set([
      (call[0] as DeclaredOperation).identifier,
      operation.identifier,
    ]))
      this.traces.noteRefusal(identifier, { caller, operation, verdict, count });
  }

  private addChange(caller: Caller, operation: DeclaredOperation, verdict: Verdict, now: number) {
    const { kind } = operation;
    if (isRequest(operation) || kind === "grants" || kind === "renew" || verdict.isUnknown) return;
    if (kind === "charge")
      this.traces.noteOptions(operation, verdict, now, caller.catalog.revision);
    if (!isOnGrants(operation)) this.spend(operation, verdict, now);
    this.feed.add(caller, "recorded", operation, verdict);
  }

  private spend({ policy, identifier }: DeclaredOperation, verdict: Verdict, now: number): void {
    const { granted } = verdict;
    if (granted === 0) return;
    // The store's clock puts a refund in the very bucket of its charge. Ours says which is now.
    const chargedAt = verdict.now - (granted < 0 && !traitsOf(policy).queues ? verdict.delay : 0);
    const bucket = Math.floor(chargedAt / STEP) + Math.round((now - verdict.now) / STEP);
    this.summaryOf(policy.namespace).spend(identifier, granted, bucket);
  }

  private summaryOf(namespace: string): NamespaceSummary {
    let summary = this.namespaces.get(namespace);
    if (!summary) {
      summary = new NamespaceSummary();
      this.namespaces.set(namespace, summary);
    }
    return summary;
  }
}

export function seriesUpdates(scope: Scope, counts: Counts, time: number): TableUpdate[] {
  return Object.entries(RANGES).map(([range, { step, buckets }]) => ({
    table: seriesTable(scope, range as Range, time),
    keepFor: step * (buckets + 1),
    size: METRIC_FIELDS,
    counts,
  }));
}

/** One update for each table, since a store takes a report once for each. */
export function mergeUpdates(updates: TableUpdate[]): TableUpdate[] {
  const merged = new Map<string, TableUpdate>();
  for (const update of updates) {
    if (update.counts.length === 0) continue;
    const earlier = merged.get(update.table);
    if (earlier) earlier.counts.push(...update.counts);
    else merged.set(update.table, { ...update, counts: [...update.counts] });
  }
  return [...merged.values()];
}
