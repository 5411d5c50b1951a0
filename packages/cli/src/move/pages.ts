import type { End } from "./ends";

const PARTITIONS_TOGETHER = 4;
/** Well inside what a server takes in one request. */
const MOST_BYTES = 1_000_000;
const MOST_ITEMS = 5000;

/** Reads each page while the one before it is being used. */
export async function* pagesOf<Item>(
  read: (from: { cursor?: string }) => Promise<{ items: Item[]; cursor?: string }>,
): AsyncGenerator<Item[]> {
  for (let next = read({}); ; ) {
    const { items, cursor } = await next;
    if (cursor !== undefined) {
      next = read({ cursor });
      // It is awaited later, or never if a write fails first.
      next.catch(() => {});
    }
    yield items;
    if (cursor === undefined) return;
  }
}

/** Splits items into requests. There is none for no items. */
export function* requestsOf<Item>(items: Item[]): Generator<Item[]> {
  if (
    items.length <= 1 ||
    (items.length <= MOST_ITEMS && JSON.stringify(items).length <= MOST_BYTES)
  ) {
    if (items.length > 0) yield items;
    return;
  }
  const half = items.length >> 1;
  yield* requestsOf(items.slice(0, half));
  yield* requestsOf(items.slice(half));
}

/** The partitions of a ledger are apart, so several are worked on at once. */
export async function forEachPartition(
  end: End,
  work: (partition: number, of: number) => Promise<void>,
): Promise<void> {
  const { partitions } = end;
  let next = 0;
  async function worker() {
    while (next < partitions) await work(next++, partitions);
  }
  await Promise.all(Array.from({ length: PARTITIONS_TOGETHER }, worker));
}

/** The JSON of an entry, a total's labels or a draft, with its source at the end. */
export const marked = (json: string, source: string, position = 0) =>
  `${json === "null" ? "[null,null" : json.slice(0, -1)},["${source}",${position}]]`;

/** The source that `marked` has put at the end, if any. */
export const sourceOf = (json: string) => /,\["(\d+\.\d+)",\d+\]\]$/.exec(json)?.[1];

export const isCopyFrom = ({ origin }: End, json: string) =>
  sourceOf(json)?.startsWith(`${origin}.`) === true;
