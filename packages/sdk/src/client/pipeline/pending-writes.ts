import { type DeclaredOperation, newReceiptId } from "../../config/operation";
import { SETTLED_GRACE } from "../../engine/constants";
import type { Verdict } from "../../engine/types";
import { isOutage, LymitError } from "../../errors";
import { afterThisTurn, pauseInBackground, waitAtMost } from "../runtime";
import { Outbox } from "./outbox";
import type { Pipeline } from "./pipeline";

/** How long anyone waits for a write through an outage. Workers allow 30 s after a response. */
export const WRITE_WAIT = 25_000;

/** A closing response waits for the app's callbacks, one of which may itself be flushing. */
const CLOSING_WAIT = 5000;

const DONE = Promise.resolve();

/** A settle or a charge on its way to the store. */
export interface PendingWrite {
  /** After the first attempt: degraded if that failed. */
  verdict: Promise<Verdict>;
  /** The same, where it needed no waiting. */
  known?: Verdict;
  /** When the store has it, or it has waited `WRITE_WAIT` in the outbox. Never rejects. */
  done: Promise<unknown>;
}

export interface WriteOptions {
  /** Whether it is as good as a plain charge, since the store knows nothing of its receipt. */
  canMerge?: boolean;
  /** For how many ms a store would know that it has had this already. Default a day. */
  safeFor?: number;
  /** Whether it is for a call on a budget that the fail mode decided. */
  wasLocal?: boolean;
}

export function finishedWrite(verdict: Verdict): PendingWrite {
  return { verdict: Promise.resolve(verdict), done: DONE };
}

/** Sends what has been spent down the pipeline, and to the outbox if there is an outage. */
export class PendingWrites {
  readonly outbox: Outbox;
  private readonly firstAttempts = new Set<Promise<unknown>>();
  private readonly callbacks = new Set<Promise<unknown>>();
  private readonly closingResponses = new Map<Promise<unknown>, () => void>();

  constructor(
    private readonly pipeline: Pipeline,
    timeout: number,
  ) {
    this.outbox = new Outbox(pipeline, timeout);
  }

  add(
    operation: DeclaredOperation,
    { canMerge, safeFor, wasLocal }: WriteOptions = {},
  ): PendingWrite {
    const { pipeline, outbox } = this;
    const isCharge = operation.kind === "charge" && operation.receiptId === 0;
    const degrade = (error: LymitError) => {
      pipeline.monitor.failed(error, 0);
      return pipeline.fallback.decide([operation], error)[0] as Verdict;
    };
    if ((isCharge || canMerge) && operation.key === undefined && outbox.isCrowdedFor(operation))
      return {
        verdict: Promise.resolve(degrade(outbox.cause)),
        done: bounded(outbox.merge(operation)),
      };

    // Its budget stays local while it is in the outbox, so no later call can overtake it.
    if (wasLocal && pipeline.monitor.downFor >= 0) {
      const done = bounded(outbox.keep(operation, outbox.cause, undefined, safeFor));
      return { verdict: Promise.resolve(degrade(outbox.cause)), done };
    }

    // With a receipt, the store counts a charge once however often it is sent.
    if (isCharge && !pipeline.isLocal) operation.receiptId = newReceiptId();
    const first = pipeline.runOrFail([operation]);
    if (!(first instanceof Promise))
      return {
        verdict: Promise.resolve(first),
        known: first,
        done: this.afterCallbacks(first) ?? DONE,
      };

    let rest: Promise<unknown> | undefined;
    const reportIfUnknown = (verdict: Verdict) => {
      if (verdict.isUnknown && operation.takenAt > 0)
        pipeline.onError(unknownReservation(operation));
    };
    const verdict = first.then(
      (answer) => {
        reportIfUnknown(answer);
        rest = this.afterCallbacks(answer);
        return answer;
      },
      (error: LymitError) => {
        if (!isOutage(error)) throw error;
        rest = bounded(outbox.keep(operation, error, reportIfUnknown, safeFor));
        return degrade(error);
      },
    );
    return { verdict, done: track(this.firstAttempts, verdict).then(() => rest) };
  }

  /**
   * For a `limit` on money that the fail mode has decided. The store may have had it, or may get it
   * yet, so this leaves its cost charged if it was admitted, and nothing if it was not.
   */
  correct(limit: DeclaredOperation, cost: number, cause: LymitError): void {
    const canMerge = this.pipeline.monitor.isSurelyDown;
    if (cost === 0 && canMerge) return;
    const charge = {
      ...limit,
      kind: "charge",
      cost,
      minCost: cost,
      isProvisional: false,
      counting: undefined,
    } as const;
    const safeFor = canMerge ? undefined : limit.policy.maxHold + SETTLED_GRACE;
    this.outbox.cause = cause;
    this.add(charge, { canMerge, safeFor, wasLocal: true }).verdict.catch(this.pipeline.onError);
  }

  /** Has `flush` wait for a response that has ended, and whose cost is still being worked out. */
  awaitClosing(work: Promise<unknown>, stopCalls: () => void): void {
    const remove = () => this.closingResponses.delete(work);
    this.closingResponses.set(work, stopCalls);
    work.then(remove, remove);
  }

  awaitCallback(work: Promise<unknown>): void {
    void track(this.callbacks, work);
  }

  /** So that a serverless host stays alive while the app is told of a threshold. */
  private afterCallbacks({ details }: Verdict): Promise<unknown> | undefined {
    return details?.reached ? waitAtMost(Promise.all(this.callbacks), CLOSING_WAIT) : undefined;
  }

  async flush(timeout: number, isExiting: boolean): Promise<void> {
    let isFlushed = false;
    await waitAtMost(
      this.allLanded(isExiting).then(() => (isFlushed = true)),
      timeout,
    );
    if (!isFlushed) this.pipeline.onError(this.unrecorded());
  }

  private unrecorded(): LymitError {
    const costs = new Map<string, number>();
    for (const { policy, cost } of this.outbox.entries.map(({ operation }) => operation))
      costs.set(policy.namespace, (costs.get(policy.namespace) ?? 0) + cost);
    const what = [...costs].map(([namespace, cost]) => `${cost} in ${namespace}`).join(", ");
    const message = `Costs${what && ` of ${what}`} are not recorded yet, and are lost if this process ends.`;
    if (!what && this.firstAttempts.size === 0)
      return new LymitError(
        "timeout",
        `${message} A model call or a callback has outlived its response.`,
      );
    const { cause } = this.outbox;
    return new LymitError(cause.code, `${message} ${cause.message}`, { cause });
  }

  private async allLanded(isExiting: boolean): Promise<void> {
    // Node says that a server has closed up to two turns before it tells the responses.
    for (let turn = 0; turn < 2; turn++) await new Promise<void>(afterThisTurn);
    if (isExiting) for (const stopCalls of this.closingResponses.values()) stopCalls();
    await waitAtMost(Promise.all(this.closingResponses.keys()), CLOSING_WAIT);
    await Promise.allSettled([...this.firstAttempts, this.pipeline.reporter?.flush()]);
    this.outbox.resume();
    await Promise.all(this.outbox.entries.map(({ landed }) => landed));
    this.pipeline.ledgers.deliverAllThresholds();
    await waitAtMost(Promise.all(this.callbacks), CLOSING_WAIT);
  }
}

/** Keeps `work` in the set until it has settled. What it returns never rejects. */
function track(set: Set<Promise<unknown>>, work: Promise<unknown>): Promise<unknown> {
  const remove = () => set.delete(work);
  set.add(work);
  return work.then(remove, remove);
}

/** One timer serves all the writes of a sum. */
const waits = new WeakMap<Promise<void>, Promise<void>>();

function bounded(landed: Promise<void> = DONE): Promise<void> {
  const wait = waits.get(landed) ?? Promise.race([landed, pauseInBackground(WRITE_WAIT)]);
  waits.set(landed, wait);
  return wait;
}

function unknownReservation({ cost, policy }: DeclaredOperation): LymitError {
  return new LymitError(
    "internal",
    `The store does not know an old reservation in ${policy.namespace} that cost ${cost}. Either it was settled before, or the store has lost data. If so, turn on its persistence.`,
  );
}
