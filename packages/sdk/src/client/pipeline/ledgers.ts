import type { Declaration } from "../../config/declaration";
import { badRequest, callbackError, LymitError, toLymitError } from "../../errors";
import { type AskLedger, checkHasHistory, ledgerOn } from "../../ledger/actions";
import { type Consumer, consume } from "../../ledger/consume";
import type { Apply } from "../../ledger/reader";
import type { Store } from "../../store/contract";
import type { ErrorHandler } from "../report";
import { inBackground, isolatesRequests, pauseInBackground, withTimeout } from "../runtime";
import type { OnThreshold, ThresholdEvent } from "../thresholds";

const UPKEEP_EVERY = 60_000;
const FIRST_RETRY = 1000;
const READ_TIMEOUT = 30_000;

/** On these hosts a client may last for only one request, and each must not begin with the upkeep. */
const isolateUpkeeps = new Map<string, number>();

export interface LedgersOptions {
  store: Store;
  apply: Apply;
  onError: ErrorHandler;
  onThreshold: OnThreshold | undefined;
  /** Has `flush` wait for this work, which never rejects. */
  track(work: Promise<unknown>): void;
}

/**
 * A client's way to its namespaces' ledgers. While one is in use, it also records the lapses that
 * are due, and delivers the thresholds that other processes have left.
 */
export class Ledgers {
  /** Whether any namespace has `history`. */
  isInUse = false;
  private readonly alerting = new Map<string, Declaration>();
  /** When each namespace's upkeep is next due. */
  private readonly upkeeps = isolatesRequests ? isolateUpkeeps : new Map<string, number>();
  private readonly deliveries = new Map<string, { last: Promise<void>; isQueued: boolean }>();

  constructor(private readonly options: LedgersOptions) {}

  declare(declaration: Declaration): void {
    const { name, base } = declaration;
    const { store, onThreshold } = this.options;
    if (base.history === undefined) return;
    if (!store.ledger && !store.askLedger)
      throw badRequest(
        `${name} has a history, but this store keeps no entries. Take it off, or use one of Lymit's own stores.`,
      );
    this.isInUse = true;
    if (base.thresholds && onThreshold) this.alerting.set(name, declaration);
    else if (!this.upkeeps.has(name)) this.upkeeps.set(name, Date.now() + UPKEEP_EVERY);
  }

  of(declaration: Declaration): AskLedger {
    const { store, apply } = this.options;
    return async (action, input): Promise<never> => {
      checkHasHistory(declaration);
      const controller = new AbortController();
      const answer = store.ledger
        ? ledgerOn(store.ledger, declaration, apply)(action, input)
        : store.askLedger?.(declaration, action, input, controller.signal);
      return withTimeout<never>(answer as Promise<never>, READ_TIMEOUT, () => {
        controller.abort();
        return new LymitError("timeout", `The store did not answer in ${READ_TIMEOUT} ms.`);
      }).catch<never>((error) => Promise.reject(toLymitError(error)));
    };
  }

  /** Told of each call that the store has answered. */
  noteUse(declaration: Declaration): void {
    const { name, base } = declaration;
    if (base.history === undefined || Date.now() < (this.upkeeps.get(name) ?? 0)) return;
    this.upkeeps.set(name, Date.now() + UPKEEP_EVERY);
    // The next one makes up for one that fails.
    this.of(declaration)("sweep", {}).catch(() => {});
    if (this.alerting.has(name)) this.deliverThresholds(declaration);
  }

  deliverAllThresholds(): void {
    for (const declaration of this.alerting.values()) this.deliverThresholds(declaration);
  }

  /** One delivery runs at a time, and one more waits, since the first may have passed the newest. */
  deliverThresholds(declaration: Declaration, retryAfter = FIRST_RETRY): void {
    const { name } = declaration;
    const delivery = this.deliveries.get(name) ?? { last: Promise.resolve(), isQueued: false };
    if (delivery.isQueued) return;
    delivery.isQueued = true;
    delivery.last = delivery.last.then(async () => {
      delivery.isQueued = false;
      try {
        await consume(
          this.of(declaration),
          name,
          { consumer: "onThreshold", thresholds: true },
          this.tell,
          pauseInBackground,
        );
      } catch (error) {
        this.options.onError(toLymitError(error));
        if (retryAfter < UPKEEP_EVERY)
          inBackground(
            setTimeout(() => this.deliverThresholds(declaration, 4 * retryAfter), retryAfter),
          );
      }
    });
    this.deliveries.set(name, delivery);
    this.options.track(delivery.last);
  }

  /** An event that the app fails on holds back only its own identifier's. */
  private readonly tell: Consumer = async (entries, { namespace, taken }) => {
    const failures = new Map<string, unknown>();
    for (const entry of entries) {
      const { identifier, threshold, limit, remaining, reset } = entry;
      if (failures.has(identifier)) continue;
      try {
        await this.options.onThreshold?.({
          namespace,
          identifier,
          threshold,
          limit,
          remaining,
          reset,
        } as ThresholdEvent);
      } catch (error) {
        failures.set(identifier, error);
        continue;
      }
      await taken(entry);
    }
    for (const error of failures.values()) throw callbackError("onThreshold", error);
  };
}
