import { LymitError } from "@lymit/sdk";
import {
  applyOnShards,
  type Batch,
  type BatchReply,
  type LedgerStore,
  type QueryName,
} from "@lymit/sdk/internal";
import { packBatches, unpackReplies } from "./shard-wire";

interface ObjectError {
  retryable?: boolean;
  overloaded?: boolean;
}

function overloaded(): LymitError {
  return new LymitError("overloaded", "A shard is overloaded. Its calls were not decided.");
}

/** For calls that are safe to repeat. `call` must make a new stub, as a failed one stays broken. */
export async function withOneRetry<Result>(call: () => Promise<Result>): Promise<Result> {
  try {
    return await call();
  } catch (error) {
    if ((error as ObjectError).overloaded) throw overloaded();
    if (!(error as ObjectError).retryable) throw error;
    return call();
  }
}

export function ledgerOnObjects(
  partitions: number,
  stubOf: (index: number) => { askLedger(name: QueryName, query: string): Promise<string> },
): LedgerStore {
  return {
    partitions,
    ask: async (index, name, query) =>
      JSON.parse(await withOneRetry(() => stubOf(index).askLedger(name, JSON.stringify(query)))),
  };
}

export function applyOnObjects(
  batch: Batch,
  count: number,
  stubOf: (index: number) => { applyBatches(packed: string): Promise<string> },
): Promise<BatchReply> {
  return applyOnShards(batch, {
    count,
    timedOut: overloaded,
    async send(index, batches) {
      const packed = packBatches(batches);
      let tries = 0;
      const text = await withOneRetry(() => {
        tries++;
        return stubOf(index).applyBatches(packed);
      });
      const replies = unpackReplies(text, batches);
      // What our own first try decided has not been counted yet.
      if (tries > 1)
        for (const call of replies.flatMap(({ calls = [] }) => calls)) call.replayed = false;
      return replies;
    },
  });
}
