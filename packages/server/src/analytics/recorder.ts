import {
  type Call,
  type CallReply,
  type Channel,
  type DeclaredPolicy,
  sleep,
} from "@lymit/sdk/internal";
import type { Caller } from "../decisions/authenticate";
import { logFailure } from "../errors";
import type { Defer, Host, Report, Scope, TableUpdate } from "../host";
import { type ErasureScope, eraseFromLateReport, REPORT_MARGIN } from "./erasure";
import type { FeedPage } from "./feed-sample";
import { mergeUpdates, Summary, seriesUpdates } from "./summary";
import { scopeName } from "./tables";
import { Traces } from "./traces";

const SAMPLE_KEYS_EVERY = 30_000;
/** Counting keys asks every shard, so light traffic does not pay for it unless someone is looking. */
const DECISIONS_PER_SAMPLE = 1000;
/** On Workers a scheduled report dies if its request is cut short. Another takes over after this. */
const REPORT_OVERDUE = 5000;

interface PendingReport {
  report: Report;
  /** When the first thing in it was recorded. */
  since: number;
  /** Those of which it may name someone. */
  scopes: ErasureScope[];
}

/** Sums verdicts in memory, and reports them now and then, after the responses have gone. */
export class Recorder {
  private summaries = new Map<string, Summary>();
  private summingSince = 0;
  private readonly traces = new Map<string, Traces>();
  /** Reports that the store has not acknowledged. Sending one again does no harm. */
  private readonly unsaved = new Set<PendingReport>();
  private readonly freeChannels: Channel[] = [];
  private scheduledAt: number | undefined;
  private isStopped = false;
  private readonly decisionsSinceSample = new Map<Scope, number>();
  private readonly sampledAt = new Map<string, number>();

  constructor(
    private readonly host: Host,
    readonly reportEvery: number,
  ) {}

  record(
    caller: Caller,
    calls: Call<DeclaredPolicy>[],
    replies: CallReply[],
    latency: number,
    defer: Defer,
  ): void {
    if (calls.length === 0) return;
    if (this.summaries.size === 0) this.summingSince = Date.now();
    this.summaryOf(caller).add(caller, calls, replies, latency);
    const sinceScheduled = Date.now() - (this.scheduledAt ?? -Infinity);
    if (sinceScheduled >= this.reportEvery + REPORT_OVERDUE) defer(this.reportSoon());
  }

  /** Resolves with whether all that was recorded before it is saved. Never rejects. */
  async report(): Promise<boolean> {
    try {
      // While the store is away, the sums grow in place of a queue of reports.
      await Promise.all([...this.unsaved].map((pending) => this.save(pending)));
      if (this.summaries.size > 0) await this.save(this.takeReport());
      return true;
    } catch (error) {
      logFailure("Could not record analytics", error);
      return false;
    }
  }

  /** Makes a last report, and tries no more after it. */
  async stop(): Promise<void> {
    this.isStopped = true;
    await this.report();
  }

  /** Samples the number of live keys, unless that was done in the last `gap` ms. */
  async sampleKeys(scope: Scope, gap = SAMPLE_KEYS_EVERY): Promise<void> {
    const now = Date.now();
    if (now - (this.sampledAt.get(scopeName(scope)) ?? 0) < gap) return;
    this.sampledAt.set(scopeName(scope), now);
    this.decisionsSinceSample.delete(this.traces.get(scopeName(scope))?.scope ?? scope);
    try {
      const counts: TableUpdate["counts"] = [["* keySamples", 1]];
      for (const [namespace, keys] of Object.entries(await this.host.counters.countKeys(scope))) {
        counts.push([`${namespace} keys`, keys]);
      }
      const tables = seriesUpdates(scope, counts, now);
      const report = { channel: this.nextChannel(), tables, lists: [] };
      await this.save({ report, since: now, scopes: [] });
    } catch (error) {
      logFailure("Could not count live keys", error);
    }
  }

  private async reportSoon(): Promise<void> {
    let isSaved = false;
    while (!isSaved && !this.isStopped) {
      this.scheduledAt = Date.now();
      await sleep(this.reportEvery);
      this.scheduledAt = undefined;
      isSaved = (!this.isStopped && (await this.report())) || this.scheduledAt !== undefined;
    }
    for (const [scope, decisions] of this.decisionsSinceSample)
      if (decisions >= DECISIONS_PER_SAMPLE && !this.isStopped) await this.sampleKeys(scope);
  }

  private summaryOf(caller: Caller): Summary {
    const name = scopeName(caller);
    let summary = this.summaries.get(name);
    if (!summary) {
      const traces =
        this.traces.get(name) ?? new Traces({ project: caller.project, mode: caller.mode });
      summary = new Summary(traces.scope, traces);
      this.traces.set(name, traces);
      this.summaries.set(name, summary);
    }
    return summary;
  }

  private takeReport(): PendingReport {
    const summaries = [...this.summaries.values()];
    this.summaries = new Map();
    const now = Date.now();
    const page: FeedPage = { events: summaries.flatMap(({ feed }) => feed.events), unlisted: {} };
    for (const { scope, feed, decisions } of summaries) {
      page.unlisted[scopeName(scope)] = feed.unlisted;
      this.decisionsSinceSample.set(scope, (this.decisionsSinceSample.get(scope) ?? 0) + decisions);
    }
    const report = {
      channel: this.nextChannel(),
      tables: mergeUpdates(summaries.flatMap((summary) => summary.updates(now))),
      lists: summaries.flatMap(({ traces }) => traces.take()),
      feedPage: page.events.length > 0 ? JSON.stringify(page) : undefined,
    };
    const scopes = summaries.map(({ scope, namespaceNames }) => ({
      scope,
      namespaces: namespaceNames,
    }));
    return { report, since: this.summingSince, scopes };
  }

  private nextChannel(): Channel {
    const last = this.freeChannels.pop();
    return { id: last?.id ?? crypto.randomUUID(), sequence: (last?.sequence ?? 0) + 1 };
  }

  private async save(pending: PendingReport): Promise<void> {
    const { report, since, scopes } = pending;
    this.unsaved.add(pending);
    await this.host.analytics.add(report);
    if (scopes.length > 0 && Date.now() - since > this.reportEvery + REPORT_MARGIN)
      await eraseFromLateReport(this.host.analytics, report, since, scopes);
    if (this.unsaved.delete(pending)) this.freeChannels.push(report.channel);
  }
}
