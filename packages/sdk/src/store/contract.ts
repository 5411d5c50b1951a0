import type { Declaration, DeclaredPolicy } from "../config/declaration";
import type { Operation, Policy, Verdict } from "../engine/types";
import type { LymitError } from "../errors";
import type { LedgerStore } from "../ledger/contract";

/** One operation of any kind, or several requests that pass or fail together. */
export type Call<P extends Policy = Policy> = Operation<P>[];

/**
 * A client sends one batch at a time on each of its channels, and numbers them from 1. A store
 * then needs to keep only the latest reply of a channel.
 */
export interface Channel {
  id: string;
  sequence: number;
}

export interface Batch<P extends Policy = Policy> {
  /** The same on every attempt. A store that has seen it repeats its reply. */
  id: string;
  channel?: Channel;
  /** When it was first sent, by the sender's best guess at the store's clock. */
  sentAt: number;
  /** How long the sender waits for each attempt, in ms. */
  timeout: number;
  calls: Call<P>[];
}

/** A verdict for each operation of a call, or why that call alone failed. */
export type CallReply = (
  | { verdicts: Verdict[]; error?: undefined }
  | { verdicts?: undefined; error: LymitError }
) & {
  /** Set if an earlier copy of the batch had decided it, so that a server counts it once. */
  replayed?: boolean;
};

export interface BatchReply {
  /** The store's clock. */
  now: number;
  /** One for each call. Absent if the batch was stale, and so nothing was applied. */
  calls?: CallReply[];
}

/** A store that keeps entries has one of these. One that has neither takes no `history`. */
interface Recording {
  readonly ledger?: LedgerStore;
  /** For a server, which runs the ledger's actions itself. */
  askLedger?(
    declaration: Declaration,
    action: string,
    input: object,
    signal: AbortSignal,
  ): Promise<unknown>;
}

/** A store in this process, which decides at once. */
export interface LocalStore extends Recording {
  applyCall(call: Call): Verdict[];
  /** For one request, which it never fails. It may fill in `reusable` and not make a verdict. */
  applyAlone?(operation: Operation, reusable: Verdict): Verdict;
}

/** A store across a network. The client batches, times out and retries for it. */
export interface SharedStore extends Recording {
  /** The most operations worth sending together. */
  readonly batchSize: number;
  /** Whether it keeps figures, and so is told of the refusals that it has not seen. */
  readonly keepsFigures?: boolean;
  /** Applies each call atomically, in order, and the batch once. */
  send(
    batch: Batch<DeclaredPolicy>,
    attempt: { readonly signal: AbortSignal },
  ): Promise<BatchReply>;
  /** Told when an attempt has timed out, since its connection may be dead. It may give the cause. */
  onTimeout?(): LymitError | undefined;
}

export type Store = LocalStore | SharedStore;

export const MAX_TIMEOUT = 30_000;

/** How far from `sentAt` a batch is accepted: two attempts, and room for a slow path. */
export function batchLifetime(timeout: number): number {
  return 2 * timeout + 3000;
}
