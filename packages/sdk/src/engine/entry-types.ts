import type { ENTRY_KINDS } from "./constants";
import type { Operation } from "./types";

export type EntryKind = (typeof ENTRY_KINDS)[number];

/** What an operation says of itself, for its entry. The engine reads only the cost, the markup and whether it has a usage. */
export interface Note {
  user?: string;
  tags?: Record<string, string>;
  model?: string;
  usage?: Record<string, number | string | boolean>;
  exact?: boolean;
  responseId?: string;
  /** The price before markup. */
  cost?: number;
  /** For a model call: what its cost is multiplied by. */
  markup?: number;
}

/** What one grant paid, or overage if its id is `OVERAGE_ID`. It is negative for what came back. */
export interface Payment {
  id: number;
  key: string;
  amount: number;
  expiresAt: number;
}

export interface DatedPayment extends Payment {
  at: number;
}

/** An entry as the engine writes it. */
export interface RawEntry {
  kind: EntryKind;
  at: number;
  amount: number;
  /** The allowance's part of `amount` is what these leave. */
  payments: Payment[];
  remaining: number;
  cost: number;
  /** The receipt id that the entries of one call share, or 0. */
  call: number;
  /** Whether a later entry may be of the same call. */
  mayChange: boolean;
  /** Of its policy, which tells a refund the count. */
  period: number;
  note?: Note;
  alert?: { threshold: number; limit: number; reset: number };
}

/** What to give back for one call. */
export interface Refund {
  /** What it took of the allowance, and of each other payer, and when. */
  parts: { at: number; amount: number }[];
  payments: DatedPayment[];
}

/**
 * A lapse or an expiry happens with no operation. So its entry is kept as a draft, which is named
 * by when it is due and by its `call`, and a `lapse` operation records it.
 */
export interface LedgerStorage {
  append(operation: Operation, entry: RawEntry): void;
  saveDraft(operation: Operation, dueAt: number, draft: RawEntry): void;
  dropDraft(operation: Operation, dueAt: number, call: number): void;
}
