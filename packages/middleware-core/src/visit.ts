import { type Ending, Meter, spendOf, type Tab } from "@lymit/llm/billing";
import { type Hold, toLymitError } from "@lymit/sdk/engine";

/** A request that holds slots or tokens, from its admission to the end of its response. */
export class Visit {
  /** Resolves when all is settled, for a serverless host to wait on. */
  readonly settled: Promise<unknown>;
  private finish: ((work: Promise<unknown>) => void) | undefined;
  private meter: Meter | undefined;
  private status: number | undefined;

  constructor(
    private readonly slots: Hold[],
    private readonly tab: Tab | undefined,
  ) {
    this.settled = new Promise((resolve) => {
      this.finish = resolve;
    });
  }

  get readsResponse(): boolean {
    return this.tab !== undefined;
  }

  respond(status: number, header: (name: string) => unknown): void {
    this.status = status;
    if (!this.tab) return;
    const type = String(header("content-type") ?? "");
    // Plain text is the model's own, and a user can have it write anything, even an envelope.
    const isPlainText = /^text\/(?!event-stream)/i.test(type) && !header("x-vercel-ai-data-stream");
    if (!isPlainText) this.meter = new Meter(type);
  }

  chunk(bytes: Uint8Array): void {
    this.meter?.push(bytes);
  }

  /** Frees the slots and settles the tokens. Only the first ending counts. */
  end(ending: Ending): void {
    const { finish, tab, status } = this;
    if (!finish) return;
    this.finish = undefined;
    const work: Promise<unknown>[] = this.slots.map((hold) => {
      const { verdict, done } = hold.settle(0);
      return verdict.then(
        () => done,
        (error) => hold.decider.onError(toLymitError(error)),
      );
    });
    // With no response yet, an exception made nothing, but a client that left may have cut off a model.
    const ok = status === undefined ? ending !== "broke" : status < 400;
    if (tab)
      work.push(
        tab.close(
          spendOf(tab.plan, this.meter?.finish(ending === "whole"), ok, ending),
          ending === "left",
        ),
      );
    this.meter = undefined;
    finish(Promise.all(work));
  }

  /** For a request that never reached its handler. */
  abandon(): void {
    this.end("broke");
  }
}
