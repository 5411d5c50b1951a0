import { applyCall } from "../engine/call";
import { NONE } from "../engine/constants";
import { classifyBatch, NO_CHANNEL, replyTtl } from "../engine/deduplicate";
import type { LymitError } from "../errors";
import type { LedgerWrites } from "../ledger/contract";
import { LedgerWriter } from "../ledger/rows";
import { type Batch, type BatchReply, batchLifetime, type Call, type CallReply } from "./contract";
import { receiptKey, replyKey, stateKey } from "./keys";
import { type SavedReply, type Snapshot, Transaction, type Write } from "./transaction";
import { decodeReply, encodeReply } from "./wire";

export interface Execution {
  reply: BatchReply;
  /** To commit, all or none, before the reply is returned. */
  writes: Write[];
  /** What namespaces with `history` have put on record, to commit with them. */
  ledger?: LedgerWrites;
  /** Whether the batch had been applied before, so that this is its earlier reply. */
  replayed: boolean;
}

/** Every key that a batch may read or write, sorted, so that locks are taken in one order. */
export function batchKeys(batch: Batch): string[] {
  const keys = new Set([replyKey(batch)]);
  for (const operation of batch.calls.flat()) {
    keys.add(stateKey(operation));
    if (operation.receiptId !== 0) keys.add(receiptKey(operation));
  }
  return [...keys].sort();
}

/**
 * Decides a batch from the values of its `batchKeys`, at the store's time `now` in Unix ms. It
 * changes none of its arguments, so a store may run it again after a conflict. A call for which
 * `errorFor` gives an error fails with that, and the others go on.
 */
export function executeBatch(
  snapshot: Snapshot,
  batch: Batch,
  now: number,
  errorFor?: (call: Call) => LymitError | undefined,
): Execution {
  const key = replyKey(batch);
  const saved = snapshot.get(key) as SavedReply | undefined;
  const sequence = batch.channel?.sequence ?? NO_CHANNEL;
  const age = now - batch.sentAt;
  const lifetime = batchLifetime(batch.timeout);
  const status = classifyBatch(sequence, saved?.sequence ?? NONE, age, lifetime);
  if (status === "stale") return { reply: { now }, writes: [], replayed: false };
  if (status === "replay") {
    const body = { ...JSON.parse((saved as SavedReply).reply), replayed: true };
    return {
      reply: decodeReply(body, batch.calls) as BatchReply,
      writes: [],
      replayed: true,
    };
  }

  const ledger = new LedgerWriter(now);
  const transaction = new Transaction(snapshot, ledger);
  const calls = batch.calls.map((call): CallReply => {
    const error = errorFor?.(call);
    return error ? { error } : { verdicts: applyCall(transaction, call, now) };
  });
  const reply = { now, calls };
  transaction.put(key, {
    sequence,
    reply: JSON.stringify(encodeReply(reply, batch.calls)),
    expiresAt: now + replyTtl(sequence, age, lifetime),
  });
  const isRecorded = ledger.entries.length + ledger.drafts.length > 0;
  return {
    reply,
    writes: transaction.writes(),
    ledger: isRecorded ? ledger : undefined,
    replayed: false,
  };
}
