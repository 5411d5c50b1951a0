import type { Labels } from "@lymit/sdk";
import {
  checkAmount,
  checkLabels,
  checkObject,
  reportError,
  type Verdict,
  waitAtMost,
} from "@lymit/sdk/internal";
import type { Cost } from "../budget/cost";
import { isSameCount, priceOf, type TokenLimit } from "../budget/limit";
import { type CallListener, ModelCall, type Source } from "../budget/model-call";
import { pastCall } from "../estimate/call";
import { text } from "../json";
import { usageOf } from "../usage/usage";
import { type Callbacks, Settlements, tellUsage } from "./notifier";
import { notYetCharged, type Report, readReport } from "./reports";

/** How many ended calls are kept to compare reports with, however long a job runs. */
const MOST_CALLS = 1000;
/** How long the end of a request waits for open calls and promised reports, to tell of them together. */
const GRACE = 1000;
/** How much longer a serverless host is kept for a promised report. Workers allow 30 s in all. */
const LATE_REPORTS = 20_000;

export type Fetch = (input: string | URL | Request, init?: RequestInit) => Promise<Response>;

export interface ScopeSettings extends Callbacks, Labels {
  /** The output that a stream with no cap reserves at first. */
  outputAllowance?: number;
  /** What makes the calls. Default the global `fetch`. */
  fetch?: Fetch;
}

/** How an app adds to the bill of a request or a job. */
export interface Bill {
  /** Says what a call that Lymit cannot see used: a number, a response or its usage, or a promise of one. */
  readonly report: (usage: unknown, options?: { model?: string }) => void;
  /** Adds a fee, in each budget's own units. */
  readonly charge: (amount: number) => void;
}

/** A call has the user and the tags of every scope that it is in. The inner ones' win. */
export function withLabels(limit: TokenLimit, scopes: readonly Scope[]): TokenLimit {
  if (limit.namespace.config.history === undefined) return limit;
  const all = [limit, ...scopes.map(({ settings }) => settings)];
  const tags = Object.assign({}, ...all.map((each) => each.tags).reverse());
  return { ...limit, ...checkLabels({ user: all.find(({ user }) => user)?.user, tags }) };
}

/** Each count of these scopes once. */
export function limitsOf(scopes: readonly Scope[]): TokenLimit[] {
  const all: TokenLimit[] = [];
  for (const { limits } of scopes)
    for (const limit of limits) if (!all.some((each) => isSameCount(each, limit))) all.push(limit);
  return all.map((limit) => withLabels(limit, scopes));
}

/** The budgets of a request or a job, and the model calls that add up to its bill. */
export class Scope implements CallListener {
  /** This scope and those around it, which are charged too. */
  readonly chain: Scope[];
  /** Holds what a request reserves before its handler runs, for its first call that writes text. */
  opening: ModelCall | undefined;
  /** Whether no such call has come, so that the request may itself be one. */
  isPresumed = true;
  /** When its request ended. */
  endedAt: number | undefined;
  /** The latest call to be refused, unless its SDK has tried it again. */
  refused: ModelCall | undefined;
  finalRefusals: Verdict[] | undefined;
  /** The latest call that writes text to begin, or to be refused. */
  latest: ModelCall | undefined;
  /** Keeps a serverless host running for work that begins after the request has ended. */
  keepAlive: ((work: Promise<unknown>) => void) | undefined;
  readonly open = new Set<ModelCall>();
  readonly ended = new Set<ModelCall>();
  private readonly promisedReports = new Set<Promise<unknown>>();
  private readonly callbacks = new Set<Promise<unknown>>();
  private readonly settlements: Settlements | undefined;

  constructor(
    readonly limits: TokenLimit[],
    readonly settings: ScopeSettings,
    around: readonly Scope[],
  ) {
    this.chain = [this, ...around];
    this.settlements = settings.onSettle && new Settlements(limits, settings.onSettle);
  }

  report(value: unknown, options: { model?: string } = {}): void {
    const model = text(checkObject("report()'s options", options, ["model"]).model);
    const reports = readReport(value);
    // An open call may be the one that it describes.
    if (Array.isArray(reports) && this.open.size === 0) return this.take(reports, model);
    const taken = Promise.all([reports, this.openCallsEnded()])
      // A promise rejects when its call has failed, and the app hears of that itself.
      .then(([resolved]) => this.take(resolved, model), Boolean)
      .catch((error) => reportError((this.limits[0] as TokenLimit).namespace, error));
    this.track(this.promisedReports, taken);
  }

  charge(amount: number): void {
    this.add({ reason: "usage", usage: usageOf(0, 0), fee: checkAmount("amount", amount) });
  }

  handOver(call: ModelCall): void {
    const { opening } = this;
    if (!opening || call.estimate.kind !== "text") return;
    this.isPresumed = false;
    opening.allowance = 0;
    for (const account of opening.accounts) call.accountOf(account.limit)?.takeFrom(account);
  }

  callChanged(call: ModelCall): void {
    if (call.stage === "ended") return this.callEnded(call);
    // A call that waits for room must not be kept out by its own request.
    if (call.stage === "waiting") this.opening?.reservation.pause();
    if (this.open.has(call)) return;
    this.open.add(call);
    if (call.source === "seen" && call.estimate.kind === "text") this.latest = call;
    if (call.estimate.inputTokens === this.refused?.estimate.inputTokens) this.refused = undefined;
    if (this.endedAt) this.keepAlive?.(call.done.then(() => this.settled("landings")));
  }

  /** Its request has ended. `presumed` is its cost if it was itself a call. Never rejects. */
  async close(presumed: Cost | undefined, hasFailed: boolean): Promise<void> {
    const { opening, open, promisedReports, settlements } = this;
    this.endedAt = Date.now();
    if (open.size + promisedReports.size > 0)
      await waitAtMost(Promise.all([...promisedReports, this.openCallsEnded()]), GRACE);
    if (presumed && this.isPresumed && !this.hasOpenCall("unseen")) this.add(presumed, "unseen");
    this.opening = undefined;
    if (opening) settlements?.add(opening);
    this.track(this.callbacks, settlements?.tell(hasFailed ? "error" : "usage"));
    opening?.finish(undefined);
    if (open.size > 0) await this.openCallsEnded();
    await this.settled("landings", opening);
  }

  hasOpenCall(source: Source): boolean {
    for (const call of this.open)
      if (call.source === source && call.estimate.kind === "text") return true;
    return false;
  }

  /** Resolves when the app has been told of the calls that have ended, and their writes are this far. */
  async settled(writes: "answers" | "landings", more?: ModelCall): Promise<void> {
    if (this.promisedReports.size > 0)
      await waitAtMost(
        Promise.all(this.promisedReports),
        writes === "answers" ? GRACE : LATE_REPORTS,
      );
    while (this.callbacks.size > 0) await Promise.all(this.callbacks);
    for (const call of [...this.ended, more])
      for (const account of call?.accounts ?? []) for (const write of account[writes]) await write;
  }

  /** Replaces what was charged for a call, as `ModelCall.correct` does. */
  correct(call: ModelCall, ...correction: Parameters<ModelCall["correct"]>): void {
    this.track(this.callbacks, call.correct(...correction));
  }

  private openCallsEnded(): Promise<unknown> {
    return Promise.all([...this.open].map(({ done }) => done));
  }

  /** `work` must never reject. */
  private track(set: Set<Promise<unknown>>, work: Promise<unknown> | undefined): void {
    if (!work) return;
    set.add(work);
    void work.then(() => set.delete(work));
    if (this.endedAt && !this.opening) this.keepAlive?.(work);
  }

  private callEnded(call: ModelCall): void {
    const { ended, settlements } = this;
    this.open.delete(call);
    if (call.refusals) this.refused = this.latest = call;
    if (!call.cost) return;
    if (ended.add(call).size > MOST_CALLS) ended.delete(ended.keys().next().value as ModelCall);
    settlements?.add(call);
    this.track(this.callbacks, tellUsage(call, this.limits, this.settings.onUsage));
    // A request tells of all its calls together, when it ends.
    if (this.opening) return;
    this.track(this.callbacks, settlements?.tell());
    this.keepAlive?.(Promise.all(call.accounts.flatMap(({ landings }) => landings)));
  }

  private take(reports: Report[], model: string | undefined): void {
    for (const report of reports) {
      const calls = [...this.ended];
      const extra = notYetCharged(report, calls);
      if (!extra) continue;
      const guess = calls.findLast(({ source, isGuess }) => source === "unseen" && isGuess);
      const usage = { ...extra, model: model ?? extra.model ?? guess?.cost?.usage.model };
      // This throws to the app if there is no price.
      if (usage.totalTokens > 0) for (const limit of limitsOf(this.chain)) priceOf(limit, usage);
      if (guess) this.correct(guess, [usage]);
      else if (usage.totalTokens > 0) this.add({ reason: "usage", usage });
      else for (const scope of this.chain) scope.isPresumed = false;
    }
  }

  private add(cost: Cost, source: Source = "reported"): void {
    const estimate = pastCall(
      source === "unseen" || cost.usage.outputTokens > 0 ? "text" : "other",
    );
    new ModelCall(this.chain, limitsOf(this.chain), estimate, source).finish(cost);
  }
}
