import type { Declaration } from "../config/declaration";
import { bareOperation, type DeclaredOperation } from "../config/operation";
import { SETTLED_GRACE } from "../engine/constants";
import type { Verdict } from "../engine/types";
import { shardOf } from "../store/keys";
import type { Answer, LedgerStore, PlacedRow, Queries, QueryName } from "./contract";
import { MAX_PAGE, type Range } from "./options";
import { readRow, type StoredEntry } from "./rows";

/** Applies each operation as a call of its own, and throws if any fails. */
export type Apply = (operations: DeclaredOperation[]) => Promise<Verdict[]>;

export type PlacedEntry = StoredEntry & Pick<PlacedRow, "position">;

const DRAFTS_TOGETHER = 32;

/** One namespace's ledger in one store. */
export class LedgerReader {
  readonly namespace: string;
  /** The store's clock, as of the last sweep. */
  now = 0;

  constructor(
    readonly store: LedgerStore,
    readonly declaration: Declaration,
    readonly apply: Apply,
  ) {
    this.namespace = declaration.name;
  }

  get history(): number {
    return this.declaration.base.history as number;
  }

  /** Asks the identifier's partition. */
  ask<Name extends QueryName>(
    identifier: string,
    name: Name,
    query: Queries[Name][0],
  ): Promise<Answer<Name>> {
    return this.store.ask(shardOf(identifier, this.store.partitions), name, {
      ...query,
      log: this.namespace,
    });
  }

  askAll<Name extends QueryName>(
    name: Name,
    query: Queries[Name][0],
    log = this.namespace,
  ): Promise<Answer<Name>[]> {
    return this.inEachPartition((partition) => this.store.ask(partition, name, { ...query, log }));
  }

  /** Puts on record the lapses and expiries that are due, for one identifier or for all. Every read begins so. */
  async sweep(identifier?: string): Promise<void> {
    if (identifier === undefined)
      await this.inEachPartition((partition) => this.sweepPartition(partition));
    else await this.sweepPartition(shardOf(identifier, this.store.partitions));
  }

  /** Newest first, of those within the history. */
  page(
    identifier: string,
    { from, to }: Range,
    limit: number,
    cursor?: [number, number],
  ): Promise<PlacedRow[]> {
    const before: [number, number] = cursor && cursor[0] < to ? cursor : [to, 0];
    return this.ask(identifier, "entries", {
      identifier,
      from: Math.max(from, this.now - this.history + 1),
      before,
      limit,
    });
  }

  async *each(identifier: string, range: Range): AsyncGenerator<PlacedEntry> {
    for (let last: PlacedRow | undefined; ; ) {
      const rows = await this.page(identifier, range, MAX_PAGE, last && [last.at, last.position]);
      for (const row of rows) yield { ...readRow(row), position: row.position };
      if (rows.length < MAX_PAGE) return;
      last = rows.at(-1);
    }
  }

  private inEachPartition<Result>(work: (partition: number) => Promise<Result>): Promise<Result[]> {
    return Promise.all(
      Array.from({ length: this.store.partitions }, (_, partition) => work(partition)),
    );
  }

  async sweepPartition(partition: number): Promise<void> {
    for (;;) {
      const { now, drafts } = await this.store.ask(partition, "due", {
        log: this.namespace,
        limit: DRAFTS_TOGETHER,
      });
      this.now = Math.max(this.now, now);
      if (drafts.length === 0) return;
      const verdicts = await this.apply(
        drafts.map((row) => this.lapseOf(readRow(row), row.dueAt, now)),
      );
      if (drafts.length < DRAFTS_TOGETHER || !verdicts.some(({ granted }) => granted > 0)) return;
    }
  }

  private lapseOf(
    { identifier, nonce: _, origins: __, note, ...draft }: StoredEntry,
    dueAt: number,
    now: number,
  ): DeclaredOperation {
    return {
      ...bareOperation("lapse", this.declaration.base, identifier, 0),
      receiptId: draft.kind === "lapse" ? draft.call : 0,
      takenUntil: dueAt,
      expiresAt: now + SETTLED_GRACE / 2,
      draft,
      note,
    };
  }
}
