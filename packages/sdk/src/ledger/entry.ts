import { MAX_TIME, OVERAGE_ID } from "../engine/constants";
import type { EntryKind, Note } from "../engine/types";
import type { StoredEntry } from "./rows";

export type { EntryKind };

/** One change to a count. It never changes. */
export interface Entry {
  id: string;
  /** Unix ms, by the store's clock. */
  at: number;
  kind: EntryKind;
  identifier: string;
  /** Negative for a refund, and for a correction that gives back. */
  amount: number;
  /** The parts of `amount`. A debt counts as the allowance's. */
  allowance: number;
  credits: number;
  overage: number;
  /** What was left afterwards. */
  remaining: number;
  user?: string;
  tags?: Record<string, string>;
  model?: string;
  usage?: EntryUsage;
  /** False for a guess. */
  exact?: boolean;
  /** The provider's id for the response. */
  responseId?: string;
  /** For a model call: its price before markup. */
  cost?: number;
  /** For a grant, a revoke or an expiry. */
  key?: string;
  expiresAt?: number;
  /** For a threshold: the share that was reached, of which ceiling, and when that resets. */
  threshold?: number;
  limit?: number;
  reset?: number;
}

/** A model call's usage, without the provider's own object. */
export type EntryUsage = Record<"inputTokens" | "outputTokens" | "totalTokens", number> &
  Partial<Note["usage"]>;

/** An id or a cursor is two numbers. */
export const pairText = (first: number, second: number) =>
  `${first.toString(36)}-${second.toString(36)}`;

export const idOf = ({ at, nonce }: StoredEntry) => pairText(at, nonce);

export function readPair(text: unknown): [at: number, other: number] | undefined {
  const parts = typeof text === "string" && /^([\da-z]{1,11})-([\da-z]{1,11})$/.exec(text);
  const pair = parts ? parts.slice(1).map((part) => Number.parseInt(part, 36)) : [];
  return pair.length === 2 && pair.every(Number.isSafeInteger)
    ? (pair as [number, number])
    : undefined;
}

export function toEntry(stored: StoredEntry): Entry {
  const { at, kind, identifier, amount, remaining, cost, payments, note = {}, alert } = stored;
  let [credits, overage] = [0, 0];
  for (const payment of payments) {
    if (payment.id === OVERAGE_ID) overage += payment.amount;
    else credits += payment.amount;
  }
  const allowance = amount - credits - overage;
  const entry: Entry = {
    id: idOf(stored),
    at,
    kind,
    identifier,
    amount,
    allowance,
    credits,
    overage,
    remaining,
    ...alert,
  };
  const { user, tags, model, usage, exact = false, responseId } = note;
  if (user !== undefined) entry.user = user;
  if (tags) entry.tags = tags;
  if (model !== undefined) entry.model = model;
  // A late settle writes the lapse too, and what it knows belongs to the correction.
  if (usage && kind !== "lapse") {
    Object.assign(entry, { usage, exact, cost });
    if (responseId !== undefined) entry.responseId = responseId;
  } else if (cost !== 0) Object.assign(entry, { exact: false, cost });
  const [grant] = kind === "grant" || kind === "revoke" || kind === "expire" ? payments : [];
  if (grant?.key) entry.key = grant.key;
  if (grant && kind === "grant" && grant.expiresAt < MAX_TIME) entry.expiresAt = grant.expiresAt;
  return entry;
}
