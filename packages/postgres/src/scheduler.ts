import { LymitError } from "@lymit/sdk";
import { type Batch, type BatchReply, batchKeys } from "@lymit/sdk/engine";
import { SHARD_TIMEOUT_SHARE, startTimeout } from "@lymit/sdk/internal";
import type { Committer } from "./committer";
import type { Connection, Driver } from "./drivers";
import { toStoreError } from "./errors";

/** Few, so that the app's own queries keep most of its pool. */
const MAX_CONNECTIONS = 3;
const MOST_KEYS_TOGETHER = 2048;
/** While a connection is to spare, statements are kept small, so that Postgres works on one as Node prepares the next. */
const FEW_KEYS = 100;
/** A connection that has taken this long to come may never do so, and another is asked for. */
const SLOW_CONNECT = 250;
/** The share of its timeout that a commit leaves for the reply, before its job is given up. */
const REPLY_SHARE = 0.05;

interface Job {
  batch: Batch;
  keys: string[];
  /** By `performance.now()`: when it came, and until when a statement that has it can commit. */
  since: number;
  deadline: number;
  /** Whether another process has made it start again. */
  hasConflicted: boolean;
  isLate: boolean;
  group?: Group;
  finish(outcome: BatchReply | LymitError): void;
}

/** The jobs that are in one statement. */
interface Group {
  jobs: Set<Job>;
  connection: Connection;
}

/** Keeps this process's batches from conflicting with each other: those that share a key wait, and then go together. */
export class Scheduler {
  private waiting: Job[] = [];
  private readonly running = new Set<Group>();
  /** When each connection that has not come yet was asked for. */
  private readonly connecting = new Set<{ since: number }>();
  private connectedAt = -Infinity;
  /** Whether a job has been given up since Postgres last answered. */
  private isSilent = false;

  constructor(
    private readonly committer: Committer,
    private readonly driver: Driver,
  ) {}

  send(batch: Batch): Promise<BatchReply> {
    return new Promise((resolve, reject) => {
      const cancel = startTimeout(batch.timeout * SHARD_TIMEOUT_SHARE, () =>
        this.runOutOfTime(job),
      );
      const job: Job = {
        batch,
        keys: batchKeys(batch),
        since: performance.now(),
        deadline: 0,
        hasConflicted: false,
        isLate: false,
        finish(outcome) {
          cancel();
          job.group?.jobs.delete(job);
          if (outcome instanceof LymitError) reject(outcome);
          else resolve(outcome);
        },
      };
      this.waiting.push(job);
      this.dispatch();
    });
  }

  /** A job is given up only once no statement can commit it. */
  private runOutOfTime(job: Job): void {
    const left = job.deadline - performance.now();
    job.isLate = true;
    if (left > 0) setTimeout(() => job.group?.jobs.has(job) && this.giveUp(job), left);
    else this.giveUp(job);
  }

  private giveUp(job: Job): void {
    this.waiting = this.waiting.filter((other) => other !== job);
    job.finish(this.causeOfDelay(job));
    // Its connection may be dead, and counts against the bound until it has closed.
    if (job.group?.jobs.size === 0) job.group.connection.release(true);
    this.dispatch();
  }

  private causeOfDelay({ hasConflicted, group }: Job): LymitError {
    const overloaded = (message: string) => new LymitError("overloaded", message);
    if (hasConflicted)
      return overloaded("Too many processes are changing the same counts in Postgres.");
    if (!group && this.driver.isCrowded())
      return overloaded("Every connection of the pool is in use. Give Lymit a pool of its own.");
    const [oldest] = this.connecting;
    const isUnreachable =
      oldest && oldest.since > this.connectedAt && performance.now() - oldest.since > SLOW_CONNECT;
    const wasSilent = this.isSilent;
    this.isSilent = true;
    // One silence may be a dead connection. A busy pooler takes new ones, and is silent on those too.
    return wasSilent && !isUnreachable
      ? overloaded("Postgres, or its pooler, is too busy to answer in time.")
      : new LymitError("timeout", "Postgres did not answer in time.");
  }

  private dispatch(): void {
    const { connecting, running } = this;
    if (connecting.size + running.size >= MAX_CONNECTIONS || this.readyJobs().length === 0) return;
    for (const { since } of connecting) if (performance.now() - since < SLOW_CONNECT) return;
    void this.connectAndRun();
  }

  /** Those that can go together now. */
  private readyJobs(): Job[] {
    if (this.waiting.length === 0) return [];
    const taken = new Set<string>();
    for (const { jobs } of this.running)
      for (const { keys } of jobs) for (const key of keys) taken.add(key);
    const most = this.running.size < MAX_CONNECTIONS - 1 ? FEW_KEYS : MOST_KEYS_TOGETHER;
    let size = 0;
    return this.waiting.filter(({ keys }) => {
      const mustWait = size >= most || (taken.size > 0 && keys.some((key) => taken.has(key)));
      // No later job may overtake it on its keys.
      if (mustWait) for (const key of keys) taken.add(key);
      else size += keys.length;
      return !mustWait;
    });
  }

  private takeReadyJobs(): Set<Job> {
    const jobs = new Set(this.readyJobs());
    this.waiting = this.waiting.filter((job) => !jobs.has(job));
    return jobs;
  }

  /** Jobs are chosen once the connection has come, since those that asked for it may have given up. */
  private async connectAndRun(): Promise<void> {
    const request = { since: performance.now() };
    this.connecting.add(request);
    const connection = await this.driver.connect().catch((error) => {
      for (const job of this.takeReadyJobs()) job.finish(toStoreError(error));
    });
    this.connecting.delete(request);
    if (connection) {
      this.connectedAt = performance.now();
      const group = { jobs: this.takeReadyJobs(), connection };
      for (const job of group.jobs) job.group = group;
      this.running.add(group);
      this.dispatch();
      await this.run(group);
      this.running.delete(group);
    }
    this.dispatch();
  }

  private async run({ jobs: unfinished, connection }: Group): Promise<void> {
    try {
      for (let tries = 1; unfinished.size > 0; tries++) {
        const jobs = [...unfinished];
        const replies = await this.committer.tryCommit({
          connection,
          batches: jobs.map(({ batch }) => batch),
          since: (jobs[0] as Job).since,
          deadline: Math.min(...jobs.map((job) => this.renewDeadline(job))),
          isRetry: tries > 1,
        });
        this.isSilent = false;
        jobs.forEach((job, index) => {
          // The first try is often only a wrong guess.
          job.hasConflicted = tries > 1;
          if (replies) job.finish(replies[index] as BatchReply);
          else if (job.isLate && unfinished.has(job)) job.finish(this.causeOfDelay(job));
        });
      }
      connection.release();
    } catch (error) {
      connection.release(true);
      for (const job of unfinished) job.finish(toStoreError(error));
    }
  }

  /** A stall of the app does not use up a job's time, so each try is given enough to arrive. */
  private renewDeadline(job: Job): number {
    const { timeout } = job.batch;
    const toArrive =
      REPLY_SHARE * timeout + Math.min(this.committer.roundTrip, 2 * REPLY_SHARE * timeout);
    job.deadline = Math.max(
      job.since + (SHARD_TIMEOUT_SHARE - REPLY_SHARE) * timeout,
      performance.now() + toArrive,
    );
    return job.deadline;
  }
}
