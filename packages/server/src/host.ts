import type { Mode, Project } from "@lymit/admin-api";
import type { Batch, BatchReply, Channel, LedgerStore, Policy } from "@lymit/sdk/internal";

import type { Archive } from "./hosts/archive";

/** One set of counters. Projects never share one, nor do a project's test and live keys. */
export interface Scope {
  project: Project;
  mode: Mode;
}

export interface CounterStore {
  apply(scope: Scope, batch: Batch): Promise<BatchReply>;
  ledger(scope: Scope): LedgerStore;
  archive(scope: Scope): Archive;
  /** Drops every identifier's count in a policy's namespace. Grants and open reservations stay. */
  clear(scope: Scope, policy: Policy): Promise<void>;
  /** Deletes every count, grant, receipt and entry of an identifier, and its name in others' entries. */
  forget(scope: Scope, identifier: string): Promise<void>;
  /** How many counts each namespace keeps. A host may estimate a large number. */
  countKeys(scope: Scope): Promise<Record<string, number>>;
}

/** A document's key, and its JSON or null if it is deleted. */
export type Change = [key: string, json: string | null];

export interface ChangePage {
  /** Whether these follow on from the revision asked about. If not, a copy must start over. */
  continues: boolean;
  changes: [revision: number, ...Change][];
}

export const CHANGE_PAGE_SIZE = 5000;
/** Deletions are kept for this many revisions. A copy that is further behind starts over. */
export const TOMBSTONE_REVISIONS = 10_000;
export const AUDIT_ENTRIES = 5000;

/** Projects, keys and overrides. Each write takes a higher revision than any before it. */
export interface DocumentStore {
  changesSince(revision: number): Promise<ChangePage>;
  /**
   * Every document that is not an override, and the overrides under `keys`. A host whose processes
   * start often has this, so that the first decisions need not wait for a whole copy.
   */
  lookUp?(keys: string[]): Promise<Change[]>;
  /** For documents that are a view of the counts' store: reads them again, with these identifiers' rules. */
  load?(identifiers: string[]): Promise<void>;
  /** Writes the changes and the audit entry together, unless a document has the key `unlessExists`. */
  commit(changes: Change[], auditEntry?: string, unlessExists?: string): Promise<boolean>;
  /**
   * Deletes documents and leaves no tombstone, since a key may name a person. If any was there, it
   * writes `marker` as the only revision that a copy can follow on from, so every copy starts over.
   */
  erase(keys: string[], marker: Change): Promise<void>;
  /** Newest first. */
  auditLog(): Promise<string[]>;
}

export interface TableUpdate {
  table: string;
  /** How long the table outlives its last write, in ms. */
  keepFor: number;
  /** The most fields to keep. The smallest go first. */
  size: number;
  counts: [field: string, amount: number][];
}

export interface ListUpdate {
  list: string;
  /** How long the list outlives its last write, in ms. */
  keepFor: number;
  /** The most items to keep. The oldest go first, and 0 deletes the list. */
  size: number;
  items: string[];
}

/** What one process has seen since its last report. */
export interface Report {
  /** A report is sent until it is acknowledged, and a store adds each sequence number once. */
  channel: Channel;
  tables: TableUpdate[];
  lists: ListUpdate[];
  feedPage?: string;
}

export const FEED_PAGES = 100;
/** How long a store remembers a channel's last report. */
export const CHANNEL_KEPT_FOR = 86_400_000;

/** Analytics: tables of sums, lists about single identifiers, and the last pages of the feed. */
export interface AnalyticsStore {
  /** Resolves once the report is saved. */
  add(report: Report): Promise<void>;
  read(tables: string[]): Promise<[field: string, amount: number][][]>;
  /** Oldest first. */
  readLists(lists: string[]): Promise<string[][]>;
  feedSince(cursor: number): Promise<{ cursor: number; pages: string[] }>;
  /** Takes a field out of the tables, deletes the lists, and replaces pages of the feed. */
  erase(
    field: string,
    tables: string[],
    lists: string[],
    pages: [old: string, next: string][],
  ): Promise<void>;
}

/** Where a server keeps its data. The rest of it is the same everywhere. */
export interface Host {
  name: "cloudflare" | "node" | "direct";
  /** What to call its store, when that fails. */
  storeName: string;
  counters: CounterStore;
  documents: DocumentStore;
  analytics: AnalyticsStore;
  close?(): void;
}

/** Keeps work alive after the response. */
export type Defer = (work: Promise<unknown>) => void;

/** A setting of a store under which it would lose data. */
export interface SettingProblem {
  /** Whether counts can be lost with no failure at all. */
  isSevere: boolean;
  detail: string;
  fix: string;
}
