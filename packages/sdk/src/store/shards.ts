import { startTimeout } from "../client/runtime";
import { traitsOf } from "../engine/algorithms/index";
import { refuses } from "../engine/apply";
import type { Operation, Verdict } from "../engine/types";
import { type LymitError, toLymitError } from "../errors";
import type { Batch, BatchReply, Call, CallReply } from "./contract";
import { receiptIdFrom, shardOf } from "./keys";

export interface Shards {
  count: number;
  /** Applies batches on one shard, each once, and replies to each. */
  send(shard: number, batches: Batch[]): Promise<BatchReply[]>;
  /** What to report for the calls of a shard that has not replied in time. */
  timedOut(): LymitError;
}

/** The share of the sender's timeout to wait, so that one slow shard fails only its own calls. */
export const SHARD_TIMEOUT_SHARE = 0.8;
const PINGED_SHARDS = 8;

/** Yields each part to send, and is given that part's verdicts. */
type Steps = Generator<{ shard: number; call: Call }, Verdict[], Verdict[]>;

/** A limit that may draw on grants, or is on record, needs a receipt id to be undone, and a retry needs the same one. */
function undoable(operation: Operation, name: string): Operation {
  const { kind, policy } = operation;
  if (kind !== "limit" || !(traitsOf(policy).takesGrants || policy.history)) return operation;
  return { ...operation, receiptId: operation.receiptId || receiptIdFrom(name) };
}

/**
 * A call whose limits live on several shards. They are charged in the order listed, and taken
 * back if a later one refuses: for a moment that can refuse too much, but never admit too much.
 */
function* chargeInOrder(asked: Call, shardOfEach: number[], id: string): Steps {
  const call = asked.map((operation, place) => undoable(operation, `${id}.${place}`));
  const verdicts: Verdict[] = [];
  const charged: number[] = [];
  let refused = false;
  for (const shard of new Set(shardOfEach)) {
    const places = [...shardOfEach.keys()].filter((place) => shardOfEach[place] === shard);
    const part = places.map((place): Operation => {
      const operation = call[place] as Operation;
      return refused ? { ...operation, kind: "probe" } : operation;
    });
    const partVerdicts = yield { shard, call: part };
    for (const [index, place] of places.entries()) verdicts[place] = partVerdicts[index] as Verdict;
    refused ||= partVerdicts.some(refuses);
    if (!refused) charged.push(...places);
  }
  if (!refused) return verdicts;

  for (const place of charged) {
    const { fits, granted, now, reset, details } = verdicts[place] as Verdict;
    const operation = call[place] as Operation;
    if (!fits || (granted === 0 && operation.kind !== "reserve")) continue;
    const undo: Operation = {
      ...operation,
      kind: "undo",
      cost: granted,
      takenAt: now,
      takenUntil: reset,
    };
    const undone = (yield { shard: shardOfEach[place] as number, call: [undo] })[0] as Verdict;
    // A threshold is reached only once, so it is told a little early rather than never.
    if (details?.reached)
      undone.details = { credits: 0, owed: 0, ...undone.details, reached: details.reached };
    verdicts[place] = undone;
  }
  return verdicts;
}

/** Whether a batch is one step of a longer call, whose later steps depend on its reply. */
export function isStep({ id }: Batch): boolean {
  return id.includes(".");
}

interface ShardRequest {
  batch: Batch;
  onReplies(replies: CallReply[]): void;
}

function addTo<Item>(lists: Map<number, Item[]>, shard: number, item: Item): void {
  if (!lists.get(shard)?.push(item)) lists.set(shard, [item]);
}

/**
 * Applies a batch across shards, with one `send` per shard in each round. Every part's id follows
 * from the batch's, so a retry through any process replays what was done and finishes the rest.
 */
export async function applyOnShards(batch: Batch, shards: Shards): Promise<BatchReply> {
  const replies: CallReply[] = [];
  let nextRound = new Map<number, ShardRequest[]>();

  function advance(index: number, steps: Steps, count: number, last?: CallReply): void {
    const { done, value } = steps.next(last?.verdicts ?? []);
    if (done) {
      replies[index] = { ...last, verdicts: value, error: undefined };
      return;
    }
    const id = `${batch.id}.${index}.${count}`;
    addTo(nextRound, value.shard, {
      batch: { ...batch, id, channel: undefined, calls: [value.call] },
      onReplies([reply]) {
        // After a failure nothing is taken back: a retry may yet finish the call.
        if (reply?.verdicts) advance(index, steps, count + 1, reply);
        else replies[index] = reply as CallReply;
      },
    });
  }

  const singleShardCalls = new Map<number, number[]>();
  batch.calls.forEach((call, index) => {
    const shardOfEach = call.map(({ identifier }) => shardOf(identifier, shards.count));
    const first = shardOfEach[0] as number;
    if (shardOfEach.every((shard) => shard === first)) addTo(singleShardCalls, first, index);
    else advance(index, chargeInOrder(call, shardOfEach, `${batch.id}.${index}`), 0);
  });
  // An empty batch asks whether any of the store is up.
  const pinged = batch.calls.length === 0 ? Math.min(shards.count, PINGED_SHARDS) : 0;
  for (let shard = 0; shard < pinged; shard++) singleShardCalls.set(shard, []);
  for (const [shard, indexes] of singleShardCalls) {
    addTo(nextRound, shard, {
      batch: { ...batch, calls: indexes.map((index) => batch.calls[index] as Call) },
      onReplies(received) {
        for (const [place, index] of indexes.entries())
          replies[index] = received[place] as CallReply;
      },
    });
  }

  let cancelDeadline = () => {};
  const deadline = new Promise<never>((_, reject) => {
    cancelDeadline = startTimeout(batch.timeout * SHARD_TIMEOUT_SHARE, () =>
      reject(shards.timedOut()),
    );
  });
  let now: number | undefined;
  let staleAt: number | undefined;
  let failure: LymitError | undefined;

  async function send([shard, requests]: [number, ShardRequest[]]): Promise<void> {
    try {
      const batches = requests.map((request) => request.batch);
      const received = await Promise.race([shards.send(shard, batches), deadline]);
      for (const [index, reply] of received.entries()) {
        now = reply.now;
        if (reply.calls) requests[index]?.onReplies(reply.calls);
        else staleAt = now;
      }
    } catch (thrown) {
      const error = toLymitError(thrown);
      failure = error;
      for (const request of requests) request.onReplies(request.batch.calls.map(() => ({ error })));
    }
  }

  while (nextRound.size > 0) {
    const round = [...nextRound];
    nextRound = new Map();
    await Promise.all(round.map(send));
  }
  cancelDeadline();
  if (now === undefined) throw failure;
  return staleAt === undefined ? { now, calls: replies } : { now: staleAt };
}
