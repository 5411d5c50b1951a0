import { type Answer, type Call, sleep } from "@lymit/sdk/engine";
import { logFailure } from "../errors";
import type { Defer, Host, Scope, Tally } from "../host";
import { Digest, type FeedPage, seriesTallies } from "./digest";
import { scopeName } from "./tables";

const CENSUS_EVERY = 30_000;
/** On Workers a scheduled report dies if its request is cut short. Another takes over after this. */
const REPORT_OVERDUE = 5000;

/** Sums verdicts in memory, and reports them now and then, after the responses have gone. */
export class Recorder {
  private digests = new Map<string, Digest>();
  private feed: FeedPage["events"] = [];
  private scheduledAt: number | undefined;
  private readonly censusAt = new Map<string, number>();

  constructor(
    private readonly host: Host,
    private readonly reportEvery: number,
  ) {}

  record(scope: Scope, calls: Call[], answers: Answer[], latency: number, defer: Defer): void {
    if (calls.length === 0) return;
    const name = scopeName(scope);
    const digest =
      this.digests.get(name) ?? new Digest({ project: scope.project, mode: scope.mode });
    this.digests.set(name, digest);
    digest.add(calls, answers, latency, this.feed);

    const now = Date.now();
    if (
      this.scheduledAt !== undefined &&
      now - this.scheduledAt < this.reportEvery + REPORT_OVERDUE
    )
      return;
    this.scheduledAt = now;
    defer(
      sleep(this.reportEvery).then(() => {
        this.scheduledAt = undefined;
        return this.report();
      }),
    );
  }

  /** Never rejects. If the store is away, the sums wait for the next report. */
  async report(): Promise<void> {
    const { digests, feed: events } = this;
    if (digests.size === 0) return;
    this.digests = new Map();
    this.feed = [];
    const now = Date.now();
    const page: FeedPage = { events, unlisted: {} };
    for (const [name, { unlisted }] of digests) page.unlisted[name] = unlisted;
    try {
      await this.host.tallies.add(
        [...digests.values()].flatMap((digest) => digest.tallies(now)),
        JSON.stringify(page),
      );
    } catch (error) {
      logFailure("Could not record analytics", error);
      for (const [name, digest] of digests)
        if (!this.digests.has(name)) this.digests.set(name, digest);
      return;
    }
    await Promise.all(
      [...digests.values()].map(({ scope }) => this.takeCensus(scope, CENSUS_EVERY)),
    );
  }

  /** Samples the number of live keys, unless that was done in the last `gap` ms. */
  async takeCensus(scope: Scope, gap: number): Promise<void> {
    const now = Date.now();
    if (now - (this.censusAt.get(scopeName(scope)) ?? 0) < gap) return;
    this.censusAt.set(scopeName(scope), now);
    try {
      const counts: Tally["counts"] = [["* keySamples", 1]];
      for (const [namespace, keys] of Object.entries(await this.host.counters.census(scope))) {
        counts.push([`${namespace} keys`, keys]);
      }
      await this.host.tallies.add(seriesTallies(scope, counts, now));
    } catch (error) {
      logFailure("Could not count live keys", error);
    }
  }
}
