import { CONSUMER_GRACE, TOTALS_TTL } from "../../engine/constants";
import type { LedgerStorage } from "../../engine/types";
import type {
  Answer,
  EntryWrite,
  Offset,
  Partition,
  PlacedRow,
  Query,
  Row,
  Sums,
} from "../../ledger/contract";
import { dayOf, entryWrites, rowOf } from "../../ledger/rows";

/** For each namespace. Past these the oldest go, whatever its history. */
const MOST_ENTRIES = 100_000;
const MOST_TOTALS = 100_000;

type Kept = PlacedRow & { expiresAt: number };
type Total = Answer<"totals">[number];

function add(sum: Sums, { amount, calls, cost }: Sums): void {
  sum.amount += amount;
  sum.calls += calls;
  sum.cost += cost;
}

class Log {
  head = 0;
  /** The position of the oldest row. None is missing after it. */
  first = 1;
  readonly rows = new Map<number, Kept>();
  /** In the order of their times. */
  readonly byIdentifier = new Map<string, Kept[]>();
  readonly offsets = new Map<string, Offset>();
  readonly drafts = new Map<string, Row & { dueAt: number }>();
  /** By day, by identifier, and then by user and group. */
  private readonly totals = new Map<number, Map<string, Map<string, Total>>>();
  private totalCount = 0;

  append({ at, identifier, user, body, expiresAt, total }: EntryWrite, now: number): void {
    const row = { at, identifier, user, body, expiresAt, position: ++this.head };
    const own = this.byIdentifier.get(identifier) ?? [];
    own.splice(own.findLastIndex((each) => each.at <= at) + 1, 0, row);
    this.byIdentifier.set(identifier, own);
    this.rows.set(row.position, row);
    if (total) add(this.totalOf(row, total.group, now), total);
    this.trim(now);
  }

  *totalsIn(
    { fromDay, toDay }: Query<"days">,
    only?: string,
  ): Generator<[identifier: string, total: Total]> {
    for (const [day, identifiers] of this.totals) {
      if (day < fromDay || day >= toDay) continue;
      for (const identifier of only === undefined ? identifiers.keys() : [only])
        for (const total of identifiers.get(identifier)?.values() ?? []) yield [identifier, total];
    }
  }

  private totalOf({ at, identifier, user }: Row, group: string, now: number): Total {
    const [day, key] = [dayOf(at), `${group} ${user ?? ""}`];
    const known = this.totals.get(day)?.get(identifier)?.get(key);
    if (known) return known;
    if (++this.totalCount > MOST_TOTALS || !this.totals.has(day)) this.trimTotals(now);
    const identifiers = this.totals.get(day) ?? new Map();
    const total = { day, user, group, amount: 0, calls: 0, cost: 0 };
    this.totals.set(
      day,
      identifiers.set(identifier, (identifiers.get(identifier) ?? new Map()).set(key, total)),
    );
    return total;
  }

  private trimTotals(now: number): void {
    for (const [day, identifiers] of [...this.totals].sort(([a], [b]) => a - b)) {
      if (day >= dayOf(now - TOTALS_TTL) && this.totalCount <= MOST_TOTALS) return;
      for (const { size } of identifiers.values()) this.totalCount -= size;
      this.totals.delete(day);
    }
  }

  private trim(now: number): void {
    for (let row = this.rows.get(this.first); row; row = this.rows.get(++this.first)) {
      if (this.rows.size <= MOST_ENTRIES && this.isKept(row, now)) return;
      this.rows.delete(row.position);
      const own = this.byIdentifier.get(row.identifier) as Kept[];
      if (own.length === 1) this.byIdentifier.delete(row.identifier);
      else if (own[0] === row) own.shift();
      else own.splice(own.indexOf(row), 1);
    }
  }

  private isKept({ expiresAt, position }: Kept, now: number): boolean {
    if (expiresAt > now) return true;
    return (
      expiresAt + CONSUMER_GRACE > now &&
      [...this.offsets.values()].some((offset) => offset.position < position)
    );
  }
}

/** The entries of a memory store. */
export class MemoryLedger implements Partition {
  private readonly logs = new Map<string, Log>();

  constructor(private readonly clock: () => number) {}

  /** Takes each of the engine's writes at once. */
  readonly storage: LedgerStorage = {
    append: (operation, entry) => {
      const now = this.clock();
      for (const write of entryWrites(operation, entry, now))
        this.open(write.log).append(write, now);
    },
    saveDraft: (operation, dueAt, draft) => {
      this.open(operation.policy.namespace).drafts.set(`${dueAt} ${draft.call}`, {
        ...rowOf(operation, draft),
        dueAt,
      });
    },
    dropDraft: ({ policy }, dueAt, call) => {
      this.open(policy.namespace).drafts.delete(`${dueAt} ${call}`);
    },
  };

  due({ log, limit }: Query<"due">) {
    const now = this.clock();
    const drafts = [...this.open(log).drafts.values()].filter(({ dueAt }) => dueAt <= now);
    return { now, drafts: drafts.sort((a, b) => a.dueAt - b.dueAt).slice(0, limit) };
  }

  entries({ log, identifier, from, before: [time, position], limit }: Query<"entries">) {
    const own = this.open(log).byIdentifier.get(identifier) ?? [];
    const end =
      own.findLastIndex((row) => row.at < time || (row.at === time && row.position < position)) + 1;
    return own
      .slice(Math.max(end - limit, 0), end)
      .filter(({ at }) => at >= from)
      .reverse();
  }

  log({ log, after, through, limit }: Query<"log">) {
    const { rows, first, head } = this.open(log);
    const start = Math.max(after + 1, first);
    const length = Math.min(Math.min(through, head) - start + 1, limit);
    return Array.from({ length }, (_, index) => rows.get(start + index) as Kept);
  }

  totals(query: Query<"totals">) {
    return [...this.open(query.log).totalsIn(query, query.identifier)].map(([, total]) => ({
      ...total,
    }));
  }

  top(query: Query<"top">) {
    const sums = new Map<string, number>();
    for (const [identifier, { amount }] of this.open(query.log).totalsIn(query))
      sums.set(identifier, (sums.get(identifier) ?? 0) + amount);
    return [...sums].flatMap(([identifier, amount]) => (amount > 0 ? { identifier, amount } : []));
  }

  days(query: Query<"days">) {
    return [...this.open(query.log).totalsIn(query)].map(([, total]) => ({ ...total }));
  }

  offset({ log, consumer }: Query<"offset">) {
    const { head, offsets } = this.open(log);
    return { now: this.clock(), head, offset: offsets.get(consumer) };
  }

  commit({ log, consumer, replaces, offset }: Query<"commit">) {
    const { offsets } = this.open(log);
    const isAllowed = [offset.holder, replaces].includes(offsets.get(consumer)?.holder ?? replaces);
    if (isAllowed) offsets.set(consumer, offset);
    return isAllowed;
  }

  private open(name: string): Log {
    const log = this.logs.get(name) ?? new Log();
    this.logs.set(name, log);
    return log;
  }
}
