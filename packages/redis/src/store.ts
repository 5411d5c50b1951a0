import { LymitError } from "@lymit/sdk";
import {
  Announcements,
  applyOnShards,
  type Batch,
  type BatchReply,
  checkObject,
  invalid,
  type LedgerStore,
  NONE,
  refuses,
  replyKey,
  type SharedStore,
  shardOf,
} from "@lymit/sdk/internal";
import type { RedisClient } from "./clients";
import { decodeReply, encodeRequest } from "./codec";
import { isFull, isSharded, offline } from "./errors";
import { redisLedger } from "./ledger";
import { HASH_TAGS } from "./protocol";
import { routerOf } from "./router";

export interface RedisStoreOptions {
  /** Begins every key. Default `"lymit"`. */
  prefix?: string;
  /** For tests: a clock in Unix ms, in place of Redis's own. */
  now?: () => number;
}

export interface RedisStore extends SharedStore {
  readonly ledger: LedgerStore;
  send(batch: Batch): Promise<BatchReply>;
}

/** Small enough that Redis works on one batch while Node prepares the next. */
const BATCH_SIZE = 64;

/**
 * Counts in Redis or Valkey, on one node, behind Sentinel, or on a Cluster.
 *
 * @example
 * const lymit = new Lymit({ store: redisStore(new Redis(process.env.REDIS_URL)) });
 */
export function redisStore(client: RedisClient, options: RedisStoreOptions = {}): RedisStore {
  checkObject("redisStore's options", options, ["prefix", "now"]);
  const { prefix = "lymit", now } = options;
  if (typeof prefix !== "string" || !/^[^{}]+$/.test(prefix)) {
    throw invalid("prefix", prefix, "a string with no braces, since Lymit sets its own hash tags");
  }
  const router = routerOf(client);
  const prefixes = Array.from({ length: HASH_TAGS }, (_, tag) => `${prefix}:{${tag}}:`);
  const prefixOf = (identifier: string) => prefixes[shardOf(identifier, HASH_TAGS)] as string;

  const clock = () => (now ? Math.floor(now()) : NONE);

  const announcements = new Announcements();

  function run(batch: Batch, tag: number, isDryRun: boolean): Promise<BatchReply> {
    const due = isDryRun ? undefined : announcements.dueIn(batch);
    const input = encodeRequest(
      batch,
      clock(),
      prefixes[tag] + replyKey(batch),
      prefixOf,
      isDryRun,
      due,
    );
    return router.run(tag, input, (bytes) => {
      const reply = decodeReply(batch, bytes);
      if (due && reply.calls) announcements.markSaved(due);
      return reply;
    });
  }

  /** A refusal needs no write, so a full Redis still gives those. The other calls fail. */
  async function refuseIfFull(batch: Batch, tag: number, error: LymitError): Promise<BatchReply> {
    if (!isFull(error) || batch.calls.length === 0) throw error;
    const { now, calls } = await run(batch, tag, true);
    return {
      now,
      calls: calls?.map((reply) => (reply.verdicts?.some(refuses) ? reply : { error })),
    };
  }

  function applySharded(batch: Batch): Promise<BatchReply> {
    const unanswered = new Set<number>();
    const apply = (part: Batch, tag: number) =>
      run(part, tag, false).catch((error) => refuseIfFull(part, tag, error));
    return applyOnShards(batch, {
      count: HASH_TAGS,
      send(tag, parts) {
        unanswered.add(tag);
        return Promise.all(parts.map((part) => apply(part, tag))).finally(() =>
          unanswered.delete(tag),
        );
      },
      timedOut() {
        for (const tag of unanswered) router.reconnect(tag);
        return new LymitError("timeout", "A shard of Redis did not answer in time.");
      },
    });
  }

  return {
    batchSize: router.isSharded ? 8 * BATCH_SIZE : BATCH_SIZE,
    ledger: redisLedger(router, prefixes, clock),
    send(batch) {
      if (router.isSharded) return applySharded(batch);
      return run(batch, 0, false).catch((error: LymitError) => {
        if (!isSharded(error)) return refuseIfFull(batch, 0, error);
        router.isSharded = true;
        return applySharded(batch);
      });
    },
    onTimeout() {
      if (!router.isSharded) router.reconnect(0);
      return router.given.isOffline() ? offline() : undefined;
    },
  };
}
