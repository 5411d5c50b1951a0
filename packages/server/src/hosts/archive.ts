import type {
  ForgottenEntry,
  MovedDraft,
  MovedEntry,
  MovedRecord,
  MovedTotal,
} from "@lymit/admin-api";
import type { Offset } from "@lymit/sdk/internal";

export interface Page<Item> {
  items: Item[];
  /** Absent on the last page. One before it may be empty. */
  cursor?: string;
}

export const ARCHIVE_PAGE = 1000;

/** All that one scope has stored, in forms that every store shares. Each write can be repeated. */
export interface Archive {
  /** An estimate. */
  countRecords(): Promise<number>;
  /** Those whose keys begin with `start`. */
  readRecords(start: string, cursor?: string): Promise<Page<MovedRecord>>;
  findMissing(keys: string[]): Promise<string[]>;
  /** Resolves with how many it left alone, since they hold something other than a copy from `origin`. */
  writeRecords(records: MovedRecord[], origin: number, overwrite: boolean): Promise<number>;
  /** By consumer. */
  readOffsets(log: string, partition: number): Promise<Record<string, Offset>>;
  /** They are of one log. It appends those that are past the last position that it has had from `source`. */
  writeEntries(entries: MovedEntry[], source: string): Promise<void>;
  forgetEntries(entries: ForgottenEntry[]): Promise<void>;
  readTotals(cursor?: string): Promise<Page<MovedTotal>>;
  /** One of zeros is removed. */
  writeTotals(totals: MovedTotal[]): Promise<void>;
  readDrafts(cursor?: string): Promise<Page<MovedDraft>>;
  writeDrafts(drafts: MovedDraft[]): Promise<void>;
}

export function groupBy<Item, Key>(items: Item[], keyOf: (item: Item) => Key): [Key, Item[]][] {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return [...groups];
}

/** Reads the first of several parts that has more, such as shards or nodes. */
export async function readInTurn<Item>(
  parts: number,
  cursor = "0 ",
  read: (part: number, cursor?: string) => Promise<Page<Item>>,
): Promise<Page<Item>> {
  const part = Number.parseInt(cursor, 10);
  const page = await read(part, cursor.slice(cursor.indexOf(" ") + 1) || undefined);
  if (page.cursor) return { items: page.items, cursor: `${part} ${page.cursor}` };
  return { items: page.items, cursor: part + 1 < parts ? `${part + 1} ` : undefined };
}
