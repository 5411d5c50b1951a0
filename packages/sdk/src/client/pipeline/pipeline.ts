import { type DeclaredOperation, newReceiptId } from "../../config/operation";
import { refuses } from "../../engine/apply";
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
    this.monitor.succeeded();
    if (this.onThreshold) this.tellThresholds(call, verdicts);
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

  /** The call does not wait for the app's handler, but `flush` does. */
  private tellThresholds(call: DeclaredCall, verdicts: Verdict[]): void {
    if (!verdicts.some(({ details }) => details?.reached)) return;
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
    for (const operation of call) if (operation.isBudget) makeCorrectable(operation);
    return new Promise((resolve) =>
      this.stages?.send(call, ({ verdicts, error }) => {
        if (error) return resolve(this.degrade(call, error, degradesOn).then(finish));
        this.monitor.succeeded();
        this.writes.outbox.resume();
        for (let place = 0; place < call.length; place++)
          if (call[place]?.isBudget)
            this.fallback.local.observe(
              call[place] as DeclaredOperation,
              verdicts[place] as Verdict,
            );
        if (this.onThreshold) this.tellThresholds(call, verdicts);
        resolve(finish(verdicts));
      }),
    );
  }

  private async degrade(
    call: DeclaredCall,
    error: LymitError,
    degradesOn: (error: LymitError) => boolean,
  ): Promise<Verdict[]> {
    if (!degradesOn(error)) throw error;
    this.onError(error);
    this.monitor.failed(error);
    const verdicts = this.fallback.decide(call, error);
    const isAdmitted = !verdicts.some(refuses);
    call.forEach((operation, place) => {
      if (operation.kind === "limit" && operation.isProvisional)
        this.writes.correct(operation, isAdmitted && verdicts[place]?.fits ? operation.cost : 0);
    });
    return verdicts;
  }
}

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
