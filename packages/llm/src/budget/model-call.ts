import { reportError, sleep, type Verdict } from "@lymit/sdk/internal";
import { type CallEstimate, LONG_ANSWER } from "../estimate/call";
import { MAX_OUTPUT } from "../providers";
import type { Measurement, StreamMeter } from "../usage/measurement";
import { addUsage, type Usage } from "../usage/usage";
import { Account } from "./account";
import { type Amendments, type ProviderError, retryAfterRefusal } from "./amendments";
import { type Cost, costOf, type Ending, NOTHING } from "./cost";
import { isSameCount, priceOf, type TokenLimit } from "./limit";
import type { StreamWatcher } from "./relay";
import { type AcquireOptions, Reservation } from "./reservation";
import { StreamGuard } from "./stream-guard";

const MOST_ATTEMPTS = 6;

/** Lymit sent the call itself, only noticed or presumed it, or was told of it by the app. */
export type Source = "seen" | "unseen" | "reported";

/** A scope, as a call knows it. */
export interface CallListener {
  /** Why its client was refused in the end, after which no call is worth making. */
  readonly finalRefusals?: Verdict[];
  /** The call may now take what the request has reserved. */
  handOver(call: ModelCall): void;
  /** It has reached a new stage, or its charge has been corrected. */
  callChanged(call: ModelCall): void;
}

/** How an entrance sends a call: through `fetch`, or to a model of the AI SDK. */
export interface Transport<Reply> {
  signal: AbortSignal | null | undefined;
  send(amendments: Amendments): Promise<Reply>;
  /** What the provider said, if this reply or this thrown error is its refusal. */
  errorOf(outcome: { reply: Reply } | { thrown: unknown }): Promise<ProviderError | undefined>;
}

/**
 * The life of one model call, however Lymit knows of it. It is reserved, sent, metered and settled.
 * One that Lymit does not send joins at a later stage.
 */
export class ModelCall {
  stage: "reserving" | "waiting" | "sending" | "answering" | "ended" = "reserving";
  /** Why it was refused, if it was. */
  refusals: Verdict[] | undefined;
  /** Undefined until it ends, and for a call that was never sent or is not billed. */
  cost: Cost | undefined;
  /** The tokens of an unseen call that reports have told of since. */
  reportedTokens = 0;
  /** The output that is reserved for. */
  allowance = 0;
  readonly accounts: Account[];
  readonly reservation: Reservation;
  amendments: Amendments = {};
  private ending: { done: Promise<void>; resolve(): void } | undefined;
  private meter: Pick<StreamMeter<unknown>, "finish"> | undefined;
  private startedAt = Date.now();
  private ownId: string | undefined;

  constructor(
    private readonly listeners: readonly CallListener[],
    limits: TokenLimit[],
    public estimate: CallEstimate,
    readonly source: Source = "seen",
  ) {
    this.accounts = limits.map((limit) => new Account(limit));
    this.reservation = new Reservation(this.accounts);
  }

  /** A background call goes by the provider's id, so that any process can correct its charge. */
  get id(): string {
    this.ownId ??= (this.cost?.isBackground && this.cost.responseId) || crypto.randomUUID();
    return this.ownId;
  }

  /** Resolves when it has ended. */
  get done(): Promise<void> {
    let resolve = () => {};
    this.ending ??= { done: new Promise((resolver) => (resolve = resolver)), resolve };
    if (this.stage === "ended") this.ending.resolve();
    return this.ending.done;
  }

  get isGuess(): boolean {
    return this.cost?.reason === "counted" || this.cost?.reason === "reservation";
  }

  accountOf(limit: TokenLimit): Account | undefined {
    return this.accounts.find((account) => isSameCount(account.limit, limit));
  }

  /** Resolves with the verdicts that refuse it, or else once it is this call's turn to be sent. */
  async reserve(options: AcquireOptions): Promise<Verdict[] | undefined> {
    const { reservation, estimate } = this;
    for (const listener of this.listeners) listener.handOver(this);
    this.reach("reserving");
    try {
      const onWait = () => this.reach("waiting");
      this.refusals =
        this.listeners.find(({ finalRefusals }) => finalRefusals)?.finalRefusals ??
        (await reservation.acquire(estimate, { ...options, onWait }));
      if (this.refusals) this.finish(undefined);
      else this.allowance = reservation.output(estimate.output.wanted);
      this.startedAt = Date.now();
      return this.refusals;
    } catch (error) {
      this.finish(undefined);
      throw error;
    }
  }

  /**
   * Sends it, and again if the provider refuses what Lymit wrote into it. If it throws, it has ended.
   * Gives undefined if it is refused after all, since it can be neither capped nor paid for.
   */
  async send<Reply>(transport: Transport<Reply>): Promise<Reply | undefined> {
    const { signal } = transport;
    try {
      const delay = Math.max(...this.accounts.map(({ verdict }) => verdict?.delay ?? 0));
      if (delay > 0) await sleep(delay, signal ?? undefined);
      signal?.throwIfAborted();
      this.amendments = { cap: this.capToWrite(), asksForUsage: this.estimate.mustAskForUsage };
      this.reach("sending");
      for (let attempt = 1; ; attempt++) {
        const { amendments } = this;
        this.startedAt = Date.now();
        const outcome = await transport.send(amendments).then(
          (reply) => ({ reply }),
          (thrown: unknown) => ({ thrown }),
        );
        const mayRetry = (amendments.cap || amendments.asksForUsage) && attempt < MOST_ATTEMPTS;
        const error = mayRetry && (await transport.errorOf(outcome));
        const retry = error && retryAfterRefusal(amendments, error, this.estimate);
        if (retry) {
          const isHeld = retry.cap || !amendments.cap || (await this.holdsWorstCase());
          this.amendments = isHeld ? retry : { ...retry, cap: retry.orElse };
          if (!isHeld && !retry.orElse) return this.refuseUncapped();
        } else if ("thrown" in outcome) throw outcome.thrown;
        else {
          this.reach("answering");
          return outcome.reply;
        }
      }
    } catch (error) {
      // A call that is stopped before it answers may have been generating all along.
      if (signal?.aborted) this.stop();
      else this.fail();
      throw error;
    }
  }

  /** Meters its answer, grows its reservation to match, and cuts it when the budget is gone. */
  watch<Chunk>(
    meter: StreamMeter<Chunk>,
    onEnd = (measurement: Measurement, ending: Ending) => this.end(measurement, ending),
  ): StreamWatcher<Chunk> {
    const guard = this.guard(meter);
    /** The usage that a cut stream ends with, which a report of it will repeat. */
    let told: Cost | undefined;
    const cut = (chunk: Chunk) =>
      meter.cut(chunk, (soFar) => {
        told = this.costOf(soFar, "aborted");
        return told.usage;
      });
    this.meter = meter;
    return {
      chunk(chunk) {
        meter.push(chunk);
        const mustEnd = guard?.mustEnd();
        if (typeof mustEnd !== "object") return mustEnd ? cut(chunk) : undefined;
        return mustEnd.then((isSpent) => (isSpent ? cut(chunk) : undefined));
      },
      end: (ending) =>
        told && this.source === "seen"
          ? this.finish(told)
          : onEnd(meter.finish(ending === "completed"), ending),
    };
  }

  costOf(measurement: Measurement | undefined, ending: Ending): Cost {
    const run = { ending, duration: Date.now() - this.startedAt, allowance: this.allowance };
    return costOf(this.estimate, run, measurement);
  }

  /** Settles it by its response. `measurement` is undefined if none came, or none can be read. */
  end(measurement: Measurement | undefined, ending: Ending): void {
    const { kind, model } = this.estimate;
    // An unknown endpoint with no model and no usage most likely stores something.
    const isBilled = kind !== "unknown" || model !== undefined || measurement?.usage;
    this.finish(isBilled ? this.costOf(measurement, ending) : undefined);
  }

  /** Settles it at what has been seen, without waiting for its end. */
  stop(): void {
    if (this.stage === "reserving" || this.stage === "waiting") this.finish(undefined);
    else this.end(this.meter?.finish(false), "aborted");
  }

  /** The provider answered with an error, or could not be reached. */
  fail(): void {
    this.finish(NOTHING);
  }

  /** Settles it at this cost, or gives its reservation back. Only the first ending counts. */
  finish(cost: Cost | undefined): void {
    if (this.stage === "ended") return;
    this.cost = cost;
    this.meter = undefined;
    this.reservation.close();
    if (cost && cost !== NOTHING) for (const listener of this.listeners) listener.handOver(this);
    const totals = this.accounts.map((account) => cost && this.unitsOf(account, cost.usage));
    if (cost && totals.includes(undefined)) this.cost = { ...cost, reason: "reservation" };
    const isCorrectable = cost?.isBackground || (this.isGuess && this.source === "unseen");
    this.accounts.forEach((account, index) => {
      if (!cost) account.release();
      else
        account.settle(
          totals[index] ?? account.reserved,
          this.cost as Cost,
          isCorrectable ? this.id : undefined,
        );
    });
    this.reach("ended");
  }

  /** Replaces a guess, or what was charged under a provider's `id` unless that `isNew`. A batch has many usages. */
  async correct(usages: Usage[], id = this.id, isNew = false): Promise<void> {
    const { model, provider } = this.cost?.usage ?? {};
    const known = usages.map((usage): Usage => ({ model, provider, ...usage }));
    const usage = known.length > 0 ? known.reduce(addUsage) : NOTHING.usage;
    const cost: Cost = { reason: "usage", usage, responseId: this.cost?.responseId ?? id };
    this.cost = cost;
    this.ownId = id;
    const corrected = this.accounts.map((account) => {
      const total = known.reduce(
        (sum, each) => sum + (this.unitsOf(account, each) ?? Number.NaN),
        0,
      );
      return (
        !Number.isNaN(total) &&
        (isNew ? account.chargeOnce(total, cost, id) : account.correct(total, cost, id))
      );
    });
    if ((await Promise.all(corrected)).includes(true)) this.reach("ended");
  }

  reach(stage: ModelCall["stage"]): void {
    if (this.stage === "ended" && stage !== "ended") return;
    this.stage = stage;
    for (const listener of this.listeners) listener.callChanged(this);
    if (stage === "ended") this.ending?.resolve();
  }

  private get worstCase(): number {
    return this.estimate.choices * (this.estimate.maxOutput ?? MAX_OUTPUT);
  }

  /** A stream whose output can be seen needs no cap, since it can be ended. */
  private async holdsWorstCase(): Promise<boolean> {
    if (this.estimate.isVisible) return true;
    this.allowance = await this.reservation.raise(this.worstCase);
    return this.allowance >= this.worstCase;
  }

  private refuseUncapped(): undefined {
    this.refusals = this.reservation.refusalsFor(this.worstCase);
    this.finish(undefined);
  }

  /** Undefined if the call cannot generate more than is reserved, or is not Lymit's to cut. */
  private guard(meter: StreamMeter<unknown>): StreamGuard | undefined {
    const { kind, maxOutput = Infinity, cap = Infinity, choices, isPresumed } = this.estimate;
    const most = choices * Math.min(this.amendments.cap?.tokens ?? Infinity, cap);
    const isCovered = this.allowance >= Math.min(most, choices * maxOutput);
    if (kind !== "text" || isCovered || !(this.source === "seen" || isPresumed)) return undefined;
    return new StreamGuard(meter, {
      tokens: () => (this.allowance >= most ? Infinity : this.allowance),
      raiseTo: async (tokens) => {
        this.allowance = await this.reservation.raise(Math.min(tokens, most));
      },
    });
  }

  /** Undefined where the request is safe as it stands. */
  private capToWrite(): Amendments["cap"] {
    const { isChangeable, isVisible, maxOutput = MAX_OUTPUT, choices, output } = this.estimate;
    // A stream's guard can only estimate, so near the end of a budget the provider does the counting.
    const safe = isVisible ? choices * Math.min(maxOutput, LONG_ANSWER) : output.wanted;
    const affordable = isVisible ? this.reservation.output(safe, true) : this.allowance;
    if (!isChangeable || affordable >= safe) return undefined;
    return { tokens: Math.floor(Math.max(affordable, output.smallest) / choices), name: "usual" };
  }

  /** Undefined if there is no price for the model that answered, nor for the one that was asked for. */
  private unitsOf({ limit }: Account, usage: Usage): number | undefined {
    if (this.cost === NOTHING || (usage.totalTokens === 0 && !usage.raw && !this.estimate.model))
      return this.cost?.fee ?? 0;
    const { model } = this.estimate;
    const isRenamed = limit.price && model && model !== usage.model;
    const tries = isRenamed
      ? [
          { ...usage, requestedModel: model },
          { ...usage, model },
        ]
      : [usage];
    for (const each of tries) {
      try {
        return priceOf(limit, each);
      } catch (error) {
        if (each === tries[0]) reportError(limit.namespace, error);
      }
    }
    return undefined;
  }
}
