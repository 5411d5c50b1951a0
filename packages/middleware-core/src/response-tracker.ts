import {
  type Cost,
  type Ending,
  maxHoldOf,
  runUnder,
  type Scope,
  type StreamWatcher,
} from "@lymit/llm/internal";
import type { Namespace } from "@lymit/sdk";
import {
  awaitClosing,
  callbackError,
  inBackground,
  isStoreDown,
  type OpenReservation,
  type Refusal,
  refusalOf,
  reportError,
  type Verdict,
  waitAtMost,
} from "@lymit/sdk/internal";
import type { Handle } from "./handle";
import { Hold, isRunningLow } from "./hold";
import { andThen } from "./maybe";
import type { Limit, MaybePromise } from "./options";
import {
  chargesAnyResponse,
  findsEveryCall,
  type HeaderReader,
  watchResponse,
} from "./presumption";

const LONGEST_FREEZE_DELAY = 3000;

type TrackedRule = Pick<Limit<never>, "namespace" | "countIf">;

/** A request that holds slots or tokens, from its admission to the end of its response. */
export class ResponseTracker {
  /** Resolves when all is settled, for a serverless host to wait on. */
  readonly settled: Promise<unknown>;
  /** Whether the host freezes the process as the response ends, so that the end must wait. */
  holdsEnd = false;
  /** Undefined until the response begins, and for a client that has left before that. */
  status: number | undefined;
  private watcher: StreamWatcher<Uint8Array> | undefined;
  private finish: ((work: MaybePromise<unknown>) => void) | undefined;
  private presumedCost: Cost | undefined;
  private isAbandoned = false;
  private readonly isLow: boolean;

  constructor(
    private readonly handle: Handle,
    readonly method: string,
    private readonly rules: readonly TrackedRule[],
    /** For each rule, what it holds of a slot or under `countIf`. */
    private readonly reservations: (OpenReservation | undefined)[],
    readonly scope: Scope | undefined,
  ) {
    this.isLow = scope !== undefined && isRunningLow(scope);
    this.settled = new Promise((resolve) => (this.finish = resolve));
  }

  get hasEnded(): boolean {
    return !this.finish;
  }

  /** Whether the response is to be shown to `see`, as a call that Lymit could not hold by itself. */
  get readsResponse(): boolean {
    const { scope, watcher } = this;
    return Boolean(watcher && (scope?.isPresumed || scope?.hasOpenCall("unseen")));
  }

  /** Runs the app's code, so that its model calls find the request's scope. */
  readonly run = <Result>(work: () => Result): Result =>
    this.scope ? runUnder(this.scope, work) : work();

  /** If Lymit has refused one of the handler's model calls, that refusal, for the client. */
  takeRefusal(verdicts = this.scope?.refused?.refusals): Refusal | undefined {
    if (!verdicts) return undefined;
    this.handle.showRefusals(verdicts);
    return refusalOf(verdicts);
  }

  /** The response's head is ready. Gives a `Hold` if it must wait for one. */
  respond(status: number, header: HeaderReader): Hold | undefined {
    const { scope, method } = this;
    if (this.hasEnded) return undefined;
    this.status = status;
    if (scope?.opening && !findsEveryCall())
      this.watcher = watchResponse(
        scope.opening,
        method,
        status,
        header,
        (cost) => (this.presumedCost = cost),
      );
    return scope && Hold.for(scope, status, header, this.isLow);
  }

  /** The response was held, and is to be replaced because of these verdicts. */
  replaceWith(verdicts: Verdict[]): Refusal {
    (this.scope as Scope).finalRefusals = verdicts;
    this.status = 429;
    this.end("aborted");
    return this.takeRefusal(verdicts) as Refusal;
  }

  see(bytes: Uint8Array) {
    return this.readsResponse ? this.watcher?.chunk(bytes) : undefined;
  }

  /** The handler threw. A redirect that is thrown comes with its `status`, and counts as returned. */
  threw(status?: number): void {
    if (status !== undefined) this.respond(status, () => undefined);
    this.end(status === undefined ? "errored" : "completed");
  }

  /** Frees the slots and settles the tokens. Only the first ending counts. */
  end(ending: Ending): void {
    const { finish, scope } = this;
    if (!finish) return;
    const status = this.status ?? (ending === "errored" ? 500 : undefined);
    const watcher = this.readsResponse ? this.watcher : undefined;
    this.finish = this.watcher = undefined;
    if (ending === "aborted") this.handle.abort();
    if (status === undefined && chargesAnyResponse())
      this.presumedCost = scope?.opening?.costOf(undefined, ending);
    // Slots and tokens settle in one turn, so that they travel to the store together.
    const settle = () =>
      Promise.all([
        ...this.reservations.map((each, place) =>
          each?.close(this.counts(place, status) ? each.granted : 0),
        ),
        scope?.close(this.presumedCost, (status ?? 0) >= 400),
      ]);
    finish(andThen(watcher?.end(ending), settle));
    const stopCalls = () => {
      for (const call of scope?.open ?? []) call.stop();
    };
    awaitClosing(this.namespace, this.settled, stopCalls);
    if (!scope?.open.size) return;
    // An answer that nobody reads to its end would stay open for good.
    const timer = inBackground(setTimeout(stopCalls, maxHoldOf(scope)));
    void this.settled.then(() => clearTimeout(timer));
  }

  /** Once it has ended, waits for the settle. In an outage that goes with a later request. */
  async beforeFreeze(): Promise<void> {
    if (this.hasEnded && !isStoreDown(this.namespace))
      await waitAtMost(this.settled, LONGEST_FREEZE_DELAY);
  }

  /** For a request that never reached its handler. */
  abandon(): void {
    this.isAbandoned = true;
    this.end("errored");
  }

  /** Any of the request's, to reach their client. */
  private get namespace(): Namespace {
    return (this.rules[0] as TrackedRule).namespace;
  }

  /** A client that leaves before its status is known is counted, or leaving would be a way round. */
  private counts(place: number, status: number | undefined): boolean {
    const { countIf, namespace } = this.rules[place] as TrackedRule;
    if (!countIf || this.isAbandoned) return false;
    try {
      return status === undefined || Boolean(countIf(status));
    } catch (error) {
      reportError(namespace, callbackError("countIf", error));
      return true;
    }
  }
}
