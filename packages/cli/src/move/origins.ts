// Data reaches a store by one route, and never goes back. Otherwise its history would be there twice,
// with what has been billed or forgotten since. So each target keeps a mark for every store that its
// data has been in, and the mark is a copy from the source that brought that data.

import { MAX_TIME } from "@lymit/sdk/internal";
import { markKey, markReceipt } from "@lymit/server/admin";
import type { End } from "./ends";
import { requestsOf } from "./pages";
import { isSameStore } from "./same-store";

const KEY_START = '#moved"';
const keyOf = ({ origin }: End) => markKey("moved", String(origin));

export const isOriginMark = (key: string) => key.startsWith(KEY_START);

/** By the key of each mark, the source that it came from. */
async function originsOf(end: End): Promise<Map<string, number | undefined>> {
  const origins = new Map<string, number | undefined>();
  for await (const page of end.contents.records(KEY_START))
    for (const { key, origin } of page) origins.set(key, origin);
  return origins;
}

export interface Route {
  isFirstRun: boolean;
  /** Call it before anything is copied. */
  mark(): Promise<void>;
}

export async function checkRoute(from: End, to: End, logs: string[]): Promise<Route> {
  const [atSource, atTarget] = await Promise.all([originsOf(from), originsOf(to)]);
  if (atSource.has(keyOf(to)))
    throw new Error(
      "The source was copied from this target, which may still have what has been billed or forgotten since. Move back to a new --to-prefix or --to-schema, or to a new --project.",
    );

  const keys = [keyOf(from), ...atSource.keys()];
  const isFirstRun = !atTarget.has(keyOf(from));
  let isRepeat = keys.some((key) => atTarget.has(key) && atTarget.get(key) !== from.origin);
  if (isFirstRun && atTarget.size > 0) isRepeat ||= await isSameStore(from, to, logs);
  if (isRepeat)
    throw new Error(
      "The target already has this data from another --from, and would have its history twice. Use that --from again, or move to a new --to-prefix, --to-schema or --project.",
    );

  async function mark(): Promise<void> {
    const marks = keys.map((key) => ({ key, value: markReceipt(0, MAX_TIME) }));
    for (const records of requestsOf(marks))
      await to.call("move/write-records", { records, origin: from.origin, overwrite: true });
  }
  return { isFirstRun, mark };
}
