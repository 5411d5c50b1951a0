// What can be asked of a ledger. A client runs these on its own store, and a server for its clients.

import { checkIdentifier, checkObject } from "../config/checks";
import type { Declaration } from "../config/declaration";
import { CONSUMER_GRACE, DAY } from "../engine/constants";
import { badRequest, invalid } from "../errors";
import { type LedgerStore, type Offset, type Progress, type Sums, thresholdLog } from "./contract";
import { type Entry, pairText, toEntry } from "./entry";
import {
  checkCursor,
  checkDimensions,
  checkLimit,
  checkRange,
  daysOf,
  dayText,
  MAX_PAGE,
} from "./options";
import { type Apply, LedgerReader } from "./reader";
import { refund } from "./refunds";
import { readRow } from "./rows";
import { sumUsage } from "./usage";

type Input = Record<string, unknown>;

export interface EntriesPage {
  entries: Entry[];
  /** Absent on the last page. */
  cursor?: string;
}

export interface Spender {
  identifier: string;
  amount: number;
}

export function checkConsumerName(name: unknown): string {
  if (typeof name === "string" && /^[\w.:-]{1,64}$/.test(name)) return name;
  throw invalid("The consumer's name", name, "1 to 64 of A-Z, a-z, 0-9, _ . : and -");
}

function checkWhole(field: string, value: unknown, most = Number.MAX_SAFE_INTEGER): number {
  if (Number.isInteger(value) && (value as number) >= 0 && (value as number) <= most)
    return value as number;
  throw invalid(field, value, `a whole number from 0 to ${most}`);
}

function checkProgress(given: unknown): Progress {
  const { position, taken, sent = {} } = checkObject("offset", given);
  if (!Array.isArray(taken) || taken.length > MAX_PAGE)
    throw invalid("taken", taken, `up to ${MAX_PAGE} positions`);
  return {
    position: checkWhole("position", position),
    taken: taken.map((each) => checkWhole("position", each)),
    sent: Object.fromEntries(
      Object.entries(checkObject("sent", sent))
        .slice(0, MAX_PAGE)
        .map(([each, at]) => [checkWhole("position", Number(each)), checkWhole("sent", at)]),
    ),
  };
}

function checkMoved(given: unknown): Offset["moved"] {
  if (given === undefined) return undefined;
  return Object.fromEntries(
    Object.entries(checkObject("moved", given)).map(([source, each]) => [
      checkConsumerName(source),
      checkProgress(each),
    ]),
  );
}

function checkOffset(given: unknown): Offset {
  const { holder, until, moved } = checkObject("offset", given);
  return {
    ...checkProgress(given),
    holder: checkConsumerName(holder),
    until: checkWhole("until", until),
    moved: checkMoved(moved),
  };
}

const logOf = ({ namespace }: LedgerReader, { thresholds }: Input) =>
  thresholds ? thresholdLog(namespace) : namespace;

const partitionOf = ({ store }: LedgerReader, { partition }: Input) =>
  checkWhole("partition", partition, store.partitions - 1);

export const ledgerActions = {
  async entries(
    reader: LedgerReader,
    { identifier: given, ...options }: Input,
  ): Promise<EntriesPage> {
    const [identifier, range] = [checkIdentifier(given), checkRange(options, "limit", "cursor")];
    const [limit, cursor] = [checkLimit(options.limit ?? 100), checkCursor(options.cursor)];
    await reader.sweep(identifier);
    const rows = await reader.page(identifier, range, limit + 1, cursor);
    const entries = rows.slice(0, limit).map((row) => toEntry(readRow(row)));
    const last = rows.length > limit && rows[limit - 1];
    return last ? { entries, cursor: pairText(last.at, last.position) } : { entries };
  },

  async usage(reader: LedgerReader, { identifier: given, ...options }: Input) {
    const [identifier, range, by] = [
      checkIdentifier(given),
      checkRange(options, "by"),
      checkDimensions(options.by),
    ];
    await reader.sweep(identifier);
    const totals = await reader.ask(identifier, "totals", {
      identifier,
      ...daysOf(range, reader.now),
    });
    return { usage: sumUsage(totals, by) };
  },

  async top(reader: LedgerReader, options: Input): Promise<{ top: Spender[] }> {
    const [range, limit] = [checkRange(options, "limit"), checkLimit(options.limit ?? 10)];
    await reader.sweep();
    const spenders = (await reader.askAll("top", { limit, ...daysOf(range, reader.now) })).flat();
    spenders.sort((a, b) => b.amount - a.amount || (a.identifier < b.identifier ? -1 : 1));
    return { top: spenders.slice(0, limit) };
  },

  /** Everyone's spending, and what it cost, by day. */
  async days(reader: LedgerReader, options: Input): Promise<{ days: (Sums & { day: string })[] }> {
    const range = checkRange(options);
    await reader.sweep();
    const sums = new Map<number, Sums>();
    for (const { day, amount, calls, cost } of (
      await reader.askAll("days", daysOf(range, reader.now))
    ).flat()) {
      const sum = sums.get(day) ?? { amount: 0, calls: 0, cost: 0 };
      sums.set(day, {
        amount: sum.amount + amount,
        calls: sum.calls + calls,
        cost: sum.cost + cost,
      });
    }
    return {
      days: [...sums]
        .sort(([a], [b]) => a - b)
        .map(([day, sum]) => ({ day: dayText(day), ...sum })),
    };
  },

  /** Everyone's entries, a partition at a time. A page before the last may be empty. */
  async export(reader: LedgerReader, options: Input): Promise<EntriesPage> {
    const { from, to } = checkRange(options, "cursor");
    const [partition, after] = checkCursor(options.cursor) ?? [0, 0];
    await reader.sweepPartition(partitionOf(reader, { partition }));
    const query = {
      log: reader.namespace,
      after,
      through: Number.MAX_SAFE_INTEGER,
      limit: MAX_PAGE,
    };
    const rows = await reader.store.ask(partition, "log", query);
    const entries = rows
      .filter(({ at }) => at >= Math.max(from, reader.now - reader.history + 1) && at < to)
      .map((row) => toEntry(readRow(row)));
    const last = rows[MAX_PAGE - 1];
    if (last) return { entries, cursor: pairText(partition, last.position) };
    return partition + 1 < reader.store.partitions
      ? { entries, cursor: pairText(partition + 1, 0) }
      : { entries };
  },

  refund(reader: LedgerReader, { identifier, ...options }: Input) {
    return refund(
      reader,
      checkIdentifier(identifier),
      checkObject("options", options, ["entry"]).entry,
    );
  },

  async sweep(reader: LedgerReader, _: Input) {
    await reader.sweep();
    return {};
  },

  /** For each partition, where its log ends, and how far a consumer has come. */
  async offsets(reader: LedgerReader, input: Input) {
    const consumer = checkConsumerName(input.consumer);
    return { offsets: await reader.askAll("offset", { consumer }, logOf(reader, input)) };
  },

  /** A page of a partition's log. `moved` says which entries were taken before a move, which are null, and which were being sent. */
  async log(
    reader: LedgerReader,
    input: Input,
  ): Promise<{ rows: [position: number, entry: Entry | null, sentAt?: number][] }> {
    const moved = checkMoved(input.moved) ?? {};
    const wasTaken = ([source, position]: [string, number]) =>
      position <= (moved[source]?.position ?? 0) || moved[source]?.taken.includes(position);
    const rows = await reader.store.ask(partitionOf(reader, input), "log", {
      log: logOf(reader, input),
      after: checkWhole("after", input.after),
      through: checkWhole("through", input.through),
      limit: checkLimit(input.limit),
    });
    return {
      rows: rows.map((row) => {
        const stored = readRow(row);
        if (stored.origins.some(wasTaken)) return [row.position, null];
        const sentAt = stored.origins
          .map(([source, at]) => moved[source]?.sent?.[at])
          .find(Boolean);
        return sentAt ? [row.position, toEntry(stored), sentAt] : [row.position, toEntry(stored)];
      }),
    };
  },

  async commit(reader: LedgerReader, input: Input) {
    const isSaved = await reader.store.ask(partitionOf(reader, input), "commit", {
      log: logOf(reader, input),
      consumer: checkConsumerName(input.consumer),
      replaces: input.replaces === "" ? "" : checkConsumerName(input.replaces),
      offset: checkOffset(input.offset),
      keepFor: reader.history + CONSUMER_GRACE + 2 * DAY,
    });
    return { isSaved };
  },
};

export type LedgerAction = keyof typeof ledgerActions;
export type LedgerOutput<Action extends LedgerAction> = Awaited<
  ReturnType<(typeof ledgerActions)[Action]>
>;

/** Runs an action on one namespace's ledger, wherever that is. */
export type AskLedger = <Action extends LedgerAction>(
  action: Action,
  input: Input,
) => Promise<LedgerOutput<Action>>;

export function checkHasHistory({ name, base }: Declaration): void {
  if (base.history === undefined)
    throw badRequest(
      `${name} keeps no entries. Give its config a history, such as history: "90d".`,
    );
}

export function ledgerOn(store: LedgerStore, declaration: Declaration, apply: Apply): AskLedger {
  return async (action, input) => {
    checkHasHistory(declaration);
    return ledgerActions[action](new LedgerReader(store, declaration, apply), input) as never;
  };
}
