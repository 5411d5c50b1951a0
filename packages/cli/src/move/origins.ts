// Data never goes back to a store that it came from. That store may still hold what has been billed
// or forgotten since. So each target keeps a mark for every store that its data has been in.

import { MAX_TIME } from "@lymit/sdk/internal";
import type { End } from "./ends";
import { markReceipt } from "./pages";

const keyOf = ({ origin }: End) => `#moved"${origin}":lymit:move`;

export const isOriginMark = (key: string) => key.startsWith('#moved"');

export async function markOrigins(from: End, to: End, keys = [keyOf(from)]): Promise<void> {
  if (keys.length === 0) return;
  const records = keys.map((key) => ({ key, value: markReceipt(0, MAX_TIME) }));
  await to.call("move/write-records", { records, origin: from.origin, overwrite: true });
}

export async function refuseMoveBack(from: End, to: End): Promise<void> {
  const missing = await from.call("move/find-missing", { keys: [keyOf(to)] });
  if (missing.keys.length === 0)
    throw new Error(
      "The source was copied from this target, which may still have what has been billed or forgotten since. Move back to a new --to-prefix or --to-schema, or to a new --project.",
    );
}
