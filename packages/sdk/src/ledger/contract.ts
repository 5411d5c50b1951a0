// What a store keeps for `history`, and the plain reads that the ledger is built on.

/** An entry, or a draft of one, as a store keeps it. */
export interface Row {
  at: number;
  identifier: string;
  /** Apart from the rest, so that a person can be forgotten. */
  user?: string;
  body: string;
}

/** `position` rises with each entry of a log, in one partition. */
export type PlacedRow = Row & { position: number };

export interface Sums {
  amount: number;
  calls: number;
  cost: number;
}

export interface EntryWrite extends Row {
  /** Its namespace. A threshold is also written to that namespace's `thresholdLog`. */
  log: string;
  expiresAt: number;
  /** What it adds to its day's total for its user, and for the model and tags in `group`. */
  total?: Sums & { group: string };
}

export interface DraftWrite {
  namespace: string;
  dueAt: number;
  call: number;
  /** Undefined drops it. */
  row: Row | undefined;
}

/** What to add to one row of the totals in SQL. */
export interface TotalChange extends Sums {
  log: string;
  day: number;
  identifier: string;
  /** Stands for the member and the labels in the table's key, which they are too long for. */
  slot: number;
  member: string | null;
  labels: string;
}

export interface LedgerWrites {
  entries: EntryWrite[];
  drafts: DraftWrite[];
  /** Changes to totals that no entry goes with. */
  totals?: TotalChange[];
}

/** How far a consumer has come: every entry up to `position`, and those after it that are in `taken`. */
export interface Progress {
  position: number;
  taken: number[];
  /** When it first began to send each entry, by position, of which it does not know the outcome. */
  sent?: Record<string, number>;
}

/** How far a consumer has come in one partition. */
export interface Offset extends Progress {
  /** What it had taken in each partition that entries were moved from. */
  moved?: Record<string, Progress>;
  /** Names the last lease, which holds `until` then. */
  holder: string;
  until: number;
}

/** Days are counted from the Unix epoch, in UTC. `to` and `toDay` are the first that is left out. */
interface Days {
  fromDay: number;
  toDay: number;
}

/** Each read or write of one log in one partition, as what it is asked and what it gives. */
export interface Queries {
  /** The drafts that are due, the earliest first. */
  due: [{ limit: number }, { now: number; drafts: (Row & { dueAt: number })[] }];
  /** By time and then by position, the newest first, from just before `before`. */
  entries: [
    { identifier: string; from: number; before: [at: number, position: number]; limit: number },
    PlacedRow[],
  ];
  /** In the order of their positions. */
  log: [{ after: number; through: number; limit: number }, PlacedRow[]];
  totals: [Days & { identifier: string }, (Sums & { day: number; user?: string; group: string })[]];
  /** The highest sums first. */
  top: [Days & { limit: number }, { identifier: string; amount: number }[]];
  days: [Days, (Sums & { day: number })[]];
  /** No entry can appear at or before `head` any more. */
  offset: [{ consumer: string }, { now: number; head: number; offset?: Offset }];
  /** Saves it if the stored holder is its own or `replaces`, where `""` is none. */
  commit: [{ consumer: string; replaces: string; offset: Offset; keepFor: number }, boolean];
}

export type QueryName = keyof Queries;
export type Query<Name extends QueryName> = Queries[Name][0] & { log: string };
export type Answer<Name extends QueryName> = Queries[Name][1];

export type Partition = {
  [Name in QueryName]: (query: Query<Name>) => Answer<Name> | Promise<Answer<Name>>;
};

/** An identifier's entries are in the partition that `shardOf` gives. */
export interface LedgerStore {
  readonly partitions: number;
  ask<Name extends QueryName>(
    partition: number,
    name: Name,
    query: Query<Name>,
  ): Promise<Answer<Name>>;
}

export function askPartition<Name extends QueryName>(
  partition: Partition,
  name: Name,
  query: Query<Name>,
) {
  return partition[name](query) as Answer<Name> | Promise<Answer<Name>>;
}

export function singlePartition(partition: Partition): LedgerStore {
  return { partitions: 1, ask: async (_, name, query) => askPartition(partition, name, query) };
}

/** For an offset that Lua has written, in which an empty list is an object. */
export function toOffset(stored: unknown): Offset {
  const withList = <Each extends Progress>(each: Each) => ({
    ...each,
    taken: Object.values(each.taken),
  });
  const { moved, ...offset } = withList(stored as Offset);
  return moved
    ? {
        ...offset,
        moved: Object.fromEntries(
          Object.entries(moved).map(([source, each]) => [source, withList(each)]),
        ),
      }
    : offset;
}

/** No namespace has this character. */
export const thresholdLog = (namespace: string) => `${namespace}!`;
