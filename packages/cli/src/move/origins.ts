// Data never goes back to a store that it came from. That store may still hold what has been billed
// or forgotten since. So each target keeps a mark for every store that its data has been in.

import { MAX_TIME } from "@lymit/sdk/internal";
import { markKey, markReceipt } from "@lymit/server/admin";
import type { End } from "./ends";

const keyOf = ({ origin }: End) => markKey("moved", String(origin));

export const isOriginMark = (key: string) => key.startsWith('#moved"');

export async function markOrigins(from: End, to: End, keys = [keyOf(from)]): Promise<void> {
  if (keys.length === 0) return;
  const records = keys.map((key) => ({ key, value: markReceipt(0, MAX_TIME) }));
  await to.call("move/write-records", { records, origin: from.origin, overwrite: true });
}

export const hasDataFrom = async (end: End, origin: End) =>
  (await end.contents.missing([keyOf(origin)])).length === 0;

export async function refuseMoveBack(from: End, to: End): Promise<void> {
  if (await hasDataFrom(from, to))
    throw new Error(
      "The source was copied from this target, which may still have what has been billed or forgotten since. Move back to a new --to-prefix or --to-schema, or to a new --project.",
    );
}
