import { type DeclaredOperation, newReceiptId } from "../../config/operation";
import { isRequest, refuses } from "../../engine/apply";
import type { FailMode, Verdict } from "../../engine/types";
import { callbackError, isOutage, type LymitError, toLymitError } from "../../errors";
import type { LocalStore, Store } from "../../store/contract";
import { isDecision } from "../decisions";
import { keyErrorOf } from "../grants";
import type { ErrorHandler } from "../report";
import type { Telemetry } from "../telemetry";
import { type OnThreshold, thresholdEvents } from "../thresholds";
import { Batcher } from "./batcher";
import { Fallback } from "./fail-mode";
import { Ledgers } from "./ledgers";
import { LocalHolds } from "./local-holds";
import { OutageMonitor } from "./outage-monitor";
import { PendingWrites } from "./pending-writes";
import { RefusalCache } from "./refusal-cache";
import { RefusalReporter } from "./refusal-reporter";
import { RetryingTransport } from "./retrying-transport";
import type { DeclaredCall, Stage } from "./stage";

export interface PipelineOptions {
  store: Store;
  timeout: number;
  failMode: FailMode | undefined;
  cacheRefusals: boolean;
  onError: ErrorHandler;
  onThreshold?: OnThreshold;
  telemetry?: Telemetry;
}

/**
 * The route that every call takes: fail mode, refusal cache, batching, retry, store. A store in
 * this process needs only the first and the last.
 */
export class Pipeline {
  readonly fallback: Fallback;
  readonly writes: PendingWrites;
  readonly ledgers: Ledgers;
  readonly localHolds = new LocalHolds((reserve) => this.runOrFail([reserve]));
  readonly monitor = new OutageMonitor();
  readonly onError: ErrorHandler;
  readonly telemetry: Telemetry | undefined;
  readonly reporter: RefusalReporter | undefined;
  /** The store in this process, if no stage has anything to do for a `limit`. */
  readonly direct: Required<LocalStore> | undefined;
  private readonly onThreshold: OnThreshold | undefined;
  private readonly local: LocalStore | undefined;
  private readonly stages: Stage | undefined;

  constructor(options: PipelineOptions) {
    const { store, timeout } = options;
    this.onThreshold = options.onThreshold;
    this.telemetry = options.telemetry;
    this.fallback = new Fallback(options.failMode);
    this.writes = new PendingWrites(this, timeout);
    this.onError = options.onError;
    this.ledgers = new Ledgers({
      ...{ store, onError: this.onError, onThreshold: this.onThreshold },
      apply: async (operations) => Promise.all(operations.map((each) => this.runOrFail([each]))),
      track: (work) => this.writes.awaitCallback(work),
    });
    if (!("send" in store)) {
      this.local = store;
      if (store.applyAlone && !this.telemetry && !this.onThreshold)
        this.direct = store as Required<LocalStore>;
      return;
    }
    const batcher = new Batcher(new RetryingTransport(store, timeout), store.batchSize);
    const reporter = store.keepsFigures ? new RefusalReporter(batcher) : undefined;
    const onRepeat = (call: DeclaredCall, verdicts: Verdict[]) => {
      if (call[0]?.counting === undefined && isDecision(call)) reporter?.add(call, verdicts);
    };
    const next = reporter ?? batcher;
    this.reporter = reporter;
    this.stages = options.cacheRefusals ? new RefusalCache(next, reporter && onRepeat) : next;
  }

  get isLocal(): boolean {
    return this.local !== undefined;
  }

  /**
   * Gives what `finish` makes of a call's verdicts: at once if a store in this process has decided,
   * and otherwise as a promise. The fail mode decides after an error that `degradesOn` accepts, and
   * any other error rejects.
   */
  run<T>(
    call: DeclaredCall,
    finish: (verdicts: Verdict[]) => T,
    degradesOn: (error: LymitError) => boolean = isOutage,
  ): T | Promise<T> {
    if (this.telemetry) finish = observed(this.telemetry, call, finish);
    if (!this.local) return this.send(call, finish, degradesOn);
    let verdicts: Verdict[];
    try {
      verdicts = this.local.applyCall(call);
    } catch (error) {
      return this.degrade(call, toLymitError(error), degradesOn).then(finish);
    }
    this.noteAnswer(call, verdicts);
    return finish(verdicts);
  }

  /** Like `run`, but without the fail mode, so that every error rejects. */
  runOrFail(call: DeclaredCall): Verdict | Promise<Verdict> {
    const operation = call[0] as DeclaredOperation;
    const answer = this.run(
      call,
      ([verdict]) => verdict as Verdict,
      () => false,
    );
    if (operation.key === undefined) return answer;
    return Promise.resolve(answer).then((verdict) => {
      const error = keyErrorOf(operation, verdict);
      if (error) throw error;
      return verdict;
    });
  }

  /** For room that has been made by other means than a call. */
  forgetRefusal(identifier: string): void {
    if (this.stages instanceof RefusalCache) this.stages.forget(identifier);
  }

  /** Counts the refusal of an attempt that was not to be counted, since no other will follow it. */
  countRefusal(attempt: DeclaredCall, verdicts: Verdict[]): void {
    // A probe of a cost that is not yet known would pass for a peek.
    const call = attempt.map((operation) => ({
      ...operation,
      cost: operation.cost || 1,
      counting: undefined,
    }));
    this.telemetry?.startCall(call)?.(verdicts);
    if (!verdicts[0]?.degraded) this.reporter?.add(call, verdicts);
  }

  private noteAnswer(call: DeclaredCall, verdicts: Verdict[]): void {
    this.monitor.succeeded();
    if (this.onThreshold) this.tellThresholds(call, verdicts);
    if (this.ledgers.isInUse)
      for (const { policy } of call) this.ledgers.noteUse(policy.declaration);
  }

  /** The call does not wait for the app's handler, but `flush` does. */
  private tellThresholds(call: DeclaredCall, verdicts: Verdict[]): void {
    if (!verdicts.some(({ details }) => details?.reached)) return;
    call.forEach(({ policy }, place) => {
      if (policy.history && verdicts[place]?.details?.reached)
        this.ledgers.deliverThresholds(policy.declaration);
    });
    for (const event of thresholdEvents(call, verdicts)) {
      const told = Promise.resolve(event).then(this.onThreshold);
      this.writes.awaitCallback(
        told.catch((error) => this.onError(callbackError("onThreshold", error))),
      );
    }
  }

  private send<T>(
    call: DeclaredCall,
    finish: (verdicts: Verdict[]) => T,
    degradesOn: (error: LymitError) => boolean,
  ): Promise<T> {
    const { outbox } = this.writes;
    const isBudget = call.some(asksBudget);
    if (isBudget) {
      for (const operation of call) if (operation.isBudget) makeCorrectable(operation);
      if (degradesOn(outbox.cause) && this.isAhead(call, outbox)) {
        outbox.resume();
        return this.decideLocally(call, degradesOn).then(finish);
      }
      for (const operation of call) this.localHolds.sendAheadOf(operation);
    }
    return new Promise((resolve) =>
      this.stages?.send(call, ({ verdicts, error }) => {
        if (error) return resolve(this.degrade(call, error, degradesOn).then(finish));
        this.noteAnswer(call, verdicts);
        outbox.resume();
        // While it was on its way, an earlier call may have timed out and been admitted here.
        const isOvertaken =
          isBudget && (this.isAhead(call, outbox) || this.isAhead(call, this.localHolds));
        if (isOvertaken && degradesOn(outbox.cause) && !verdicts.some(refuses))
          return resolve(this.decideLocally(call, degradesOn).then(finish));
        this.observe(call, verdicts);
        resolve(finish(verdicts));
      }),
    );
  }

  private decideLocally(call: DeclaredCall, degradesOn: (error: LymitError) => boolean) {
    return this.degrade(call, this.writes.outbox.cause, degradesOn, this.monitor.downFor >= 0);
  }

  /** Whether this process has spent of a budget without the store, which would admit as much again. */
  private isAhead(
    call: DeclaredCall,
    unsent: { has(operation: DeclaredOperation): boolean },
  ): boolean {
    const { cause } = this.writes.outbox;
    return call.some(
      (operation) => unsent.has(operation) && this.fallback.modeOf(operation, cause) === "local",
    );
  }

  /** Keeps each budget's figure for an outage, unless that lacks some of what this process has spent. */
  observe(call: DeclaredCall, verdicts: Verdict[]): void {
    const { local } = this.fallback;
    for (let place = 0; place < call.length; place++) {
      const operation = call[place] as DeclaredOperation;
      if (
        local.follows(operation) &&
        operation.kind !== "lapse" &&
        operation.kind !== "rule" &&
        !this.writes.outbox.has(operation) &&
        !this.localHolds.has(operation)
      )
        local.observe(operation, verdicts[place] as Verdict);
    }
  }

  private async degrade(
    call: DeclaredCall,
    error: LymitError,
    degradesOn: (error: LymitError) => boolean,
    isDown = true,
  ): Promise<Verdict[]> {
    if (!degradesOn(error)) throw error;
    this.onError(error);
    if (isDown) this.monitor.failed(error);
    const verdicts = this.fallback.decide(call, error);
    const isAdmitted = !verdicts.some(refuses);
    call.forEach((operation, place) => {
      if (operation.kind === "limit" && operation.isProvisional)
        this.writes.correct(
          operation,
          isAdmitted && verdicts[place]?.fits ? operation.cost : 0,
          error,
        );
    });
    return verdicts;
  }
}

const asksBudget = (operation: DeclaredOperation) => operation.isBudget && isRequest(operation);

/** With a receipt, a spend can be put right if its reply never comes. */
function makeCorrectable(operation: DeclaredOperation): void {
  if (operation.kind !== "limit" || operation.cost === 0) return;
  operation.receiptId = newReceiptId();
  operation.isProvisional = true;
}

function observed<T>(telemetry: Telemetry, call: DeclaredCall, finish: (verdicts: Verdict[]) => T) {
  const end = telemetry.startCall(call);
  return (verdicts: Verdict[]) => {
    end?.(verdicts);
    return finish(verdicts);
  };
}
