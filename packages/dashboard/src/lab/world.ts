import {
  applyCall,
  bareOperation,
  type Operation,
  type Policy,
  type Receipt,
  readRecord,
  type StateRecord,
  type StateStorage,
  type StateView,
  type Verdict,
  viewState,
  writeRecord,
} from "@lymit/sdk/internal";

/** How long a request takes to reach the limiter, and its answer to return, in the lab's ms. */
export const TRAVEL = 550;
const STREAM_TIME = 4000;
const KEPT = 50;
export const USER = "you";

export interface Trace {
  operation: Operation;
  /** The count when it was last written, as the request found it, and as it left it. */
  saved: StateView | undefined;
  before: StateView;
  after: StateView;
  verdict: Verdict;
}

export interface Flight {
  id: number;
  firedAt: number;
  trace?: Trace;
  /** In LLM mode, once admitted. */
  stream?: { tokens: number; startsAt: number; endsAt: number; settlement?: Trace };
}

/** One user's count, the requests on their way to it, and a clock that can be stopped or hurried. */
export class World {
  now = Math.floor(Date.now() / 60_000) * 60_000;
  /** Newest first. */
  flights: Flight[] = [];
  private fired = 0;
  private record: StateRecord | undefined;
  private saved: StateView | undefined;
  private readonly receipts = new Map<number, Receipt | undefined>();
  private readonly agenda: { at: number; run(): void }[] = [];
  private readonly storage: StateStorage = {
    load: ({ policy }, state) => readRecord(this.record, policy.shape, state),
    save: ({ policy }, state) => {
      this.record = writeRecord(this.record, policy.shape, state);
    },
    // The lab gives no grants, so a wallet could only note a debt that nothing repays.
    saveWallet() {},
    ledger: { append() {}, saveDraft() {}, dropDraft() {} },
    erase: () => {
      this.record = undefined;
    },
    loadReceipt: ({ receiptId }) => this.receipts.get(receiptId),
    saveReceipt: ({ receiptId }, receipt) => this.receipts.set(receiptId, receipt),
  };

  constructor(
    readonly policy: Policy,
    readonly cost: number,
    readonly llm: boolean,
  ) {}

  /** What the engine would say to a request now. */
  look(): { view: StateView; verdict: Verdict } {
    const probe = bareOperation("probe", this.policy, USER, this.cost);
    return {
      view: viewState(this.storage, probe, this.now),
      verdict: applyCall(this.storage, [probe], this.now)[0] as Verdict,
    };
  }

  fire(): void {
    const flight: Flight = { id: ++this.fired, firedAt: this.now };
    const isOver = ({ firedAt, stream }: Flight) =>
      firedAt + 2 * TRAVEL < this.now && (!stream || stream.settlement);
    this.flights = [flight, ...this.flights.filter((each, index) => index < KEPT || !isOver(each))];
    this.schedule(this.now + TRAVEL, () => this.arrive(flight));
  }

  /** Each event happens at its own time, however long the step. */
  advance(ms: number): void {
    const until = this.now + ms;
    for (let next = this.agenda[0]; next && next.at <= until; next = this.agenda[0]) {
      this.agenda.shift();
      this.now = next.at;
      next.run();
    }
    this.now = until;
  }

  private schedule(at: number, run: () => void): void {
    this.agenda.splice(this.agenda.findLastIndex((event) => event.at <= at) + 1, 0, { at, run });
  }

  private arrive(flight: Flight): void {
    const operation = {
      ...bareOperation(this.llm ? "reserve" : "limit", this.policy, USER, this.cost),
      receiptId: flight.id,
    };
    flight.trace = this.decide(operation);
    if (!this.llm || !flight.trace.verdict.fits) return;
    // Most answers are shorter than their reservation, and a few run over.
    const share = 0.2 + 0.9 * Math.random() ** 2;
    const startsAt = this.now + flight.trace.verdict.delay;
    const stream: Flight["stream"] = {
      tokens: Math.ceil(this.cost * share),
      startsAt,
      endsAt: startsAt + Math.ceil(STREAM_TIME * (0.5 + share)),
    };
    flight.stream = stream;
    this.schedule(stream.endsAt, () => {
      stream.settlement = this.decide({ ...operation, kind: "settle", cost: stream.tokens });
    });
  }

  private decide(operation: Operation): Trace {
    const { storage, now, saved } = this;
    const before = viewState(storage, operation, now);
    const verdict = applyCall(storage, [operation], now)[0] as Verdict;
    const after = viewState(storage, operation, now);
    if (verdict.fits) this.saved = after;
    return { operation, saved, before, after, verdict };
  }
}
