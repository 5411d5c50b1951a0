import type { SharedStore } from "@lymit/sdk/engine";
import { checkObject, invalid, MAX_BATCH_SIZE } from "@lymit/sdk/internal";
import { Shard } from "./shard";
import { applyOnObjects, ledgerOnObjects } from "./shard-client";

/** Export it from your Worker, and bind it as a Durable Object with SQLite. */
// Its type is left plain, so that an app needs no particular copy of Cloudflare's types.
export const LymitShard = Shard as new (state: never, env: never) => object;

/** The binding of `LymitShard`, such as `env.LYMIT`. */
export interface ShardBinding {
  idFromName(name: string): unknown;
  get(id: never, options?: never): unknown;
}

export interface DurableObjectStoreOptions {
  /** How many objects hold the counts. Default 16. Changing it leaves the counts and grants behind. */
  shards?: number;
  /** The region for them, such as `"weur"`. It counts only when an object is first used. */
  locationHint?: string;
}

const MAX_SHARDS = 256;

/**
 * Counts in this Worker's own Durable Objects, with no server.
 *
 * @example
 * export { LymitShard } from "@lymit/server/durable-object";
 * const lymit = new Lymit({ store: durableObjectStore(env.LYMIT) });
 */
export function durableObjectStore(
  binding: ShardBinding,
  options: DurableObjectStoreOptions = {},
): SharedStore {
  checkObject("durableObjectStore's options", options, ["shards", "locationHint"]);
  const { shards = 16, locationHint } = options;
  if (typeof binding?.idFromName !== "function")
    throw invalid(
      "durableObjectStore's binding",
      binding,
      "the Durable Object binding of LymitShard, such as env.LYMIT",
    );
  if (!Number.isInteger(shards) || shards < 1 || shards > MAX_SHARDS)
    throw invalid("shards", shards, `a whole number from 1 to ${MAX_SHARDS}`);
  if (locationHint !== undefined && !/^[a-z]{2,4}(-[a-z]+)?$/.test(locationHint))
    throw invalid(
      "locationHint",
      locationHint,
      `one of Cloudflare's regions, such as "weur" or "enam"`,
    );
  const objects = binding as unknown as DurableObjectNamespace<Shard>;
  const placement = { locationHint: locationHint as DurableObjectLocationHint | undefined };
  const ids: DurableObjectId[] = [];
  function stubOf(index: number) {
    // The name is part of the stored format.
    ids[index] ??= objects.idFromName(`lymit/${index}`);
    return objects.get(ids[index], placement);
  }
  return {
    batchSize: MAX_BATCH_SIZE,
    ledger: ledgerOnObjects(shards, stubOf),
    send: (batch) => applyOnObjects(batch, shards, stubOf),
  };
}
