import type { DeclaredPolicy } from "../config/declaration";
import { LymitError, toLymitError } from "../errors";
import {
  type Answer,
  type Batch,
  batchLifetime,
  type Call,
  type Reply,
  type SharedStore,
} from "../stores/store";

function isWorthRetrying(answer: Answer | undefined): boolean {
  return !Array.isArray(answer) && (answer?.code === "network_error" || answer?.code === "timeout");
}

/** Gets a batch to a store exactly once: the id, the timeout, and the one retry. */
export class Courier {
  /** The store's clock minus ours. */
  private skew = 0;

  constructor(
    private readonly store: SharedStore,
    readonly timeout: number,
  ) {}

  /** Calls `receive` once for each call, as soon as its answer is final. Never rejects. */
  async deliver(
    calls: Call<DeclaredPolicy>[],
    receive: (index: number, answer: Answer) => void,
  ): Promise<void> {
    const batch = this.stamp(calls);
    const startedAt = batch.sentAt - this.skew;
    const attempt = () =>
      this.attempt(batch, startedAt).catch((error) => calls.map(() => toLymitError(error)));

    const retried: number[] = [];
    (await attempt()).forEach((answer: Answer, index) => {
      if (isWorthRetrying(answer)) retried.push(index);
      else receive(index, answer);
    });
    if (retried.length === 0) return;
    const answers = await attempt();
    for (const index of retried) receive(index, answers[index] as Answer);
  }

  ping(): Promise<unknown> {
    return this.send(this.stamp([]));
  }

  private stamp(calls: Call<DeclaredPolicy>[]): Batch<DeclaredPolicy> {
    return {
      id: crypto.randomUUID(),
      sentAt: Date.now() + this.skew,
      timeout: this.timeout,
      calls,
    };
  }

  private async attempt(batch: Batch<DeclaredPolicy>, startedAt: number): Promise<Answer[]> {
    let { answers } = await this.send(batch);
    // Our clock was off. Dating the batch anew is safe while any earlier copy is still remembered.
    if (!answers && Date.now() - startedAt < batchLifetime(this.timeout) - this.timeout) {
      batch.sentAt = Date.now() + this.skew;
      answers = (await this.send(batch)).answers;
    }
    if (!answers) throw new LymitError("internal", "The store refused a call as too old to apply.");
    return answers;
  }

  private send(batch: Batch<DeclaredPolicy>): Promise<Reply> {
    return new Promise((resolve, reject) => {
      const controller = new AbortController();
      const sent = this.store.send(batch, controller);
      const timer = setTimeout(() => {
        reject(new LymitError("timeout", `The store did not answer in ${batch.timeout} ms.`));
        controller.abort();
      }, batch.timeout);
      sent.then(
        (reply) => {
          clearTimeout(timer);
          if (!reply.answers) this.skew = reply.now - Date.now();
          resolve(reply);
        },
        (error) => {
          clearTimeout(timer);
          reject(error);
        },
      );
    });
  }
}
