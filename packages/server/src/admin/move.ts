import type { MovedRecord } from "@lymit/admin-api";
import type { StoredValue } from "@lymit/sdk/engine";
import { checkConsumerName, inNewestForm, MAX_PAGE } from "@lymit/sdk/internal";
import { type AdminContext, type Handlers, scopeOf } from "./context";

type Where = Parameters<typeof scopeOf>[1];

const archiveOf = ({ catalog, host }: AdminContext, where: Where) =>
  host.counters.archive(scopeOf(catalog, where));
const ledgerOf = ({ catalog, host }: AdminContext, where: Where) =>
  host.counters.ledger(scopeOf(catalog, where));
const DONE = { done: true } as const;

export const moveHandlers = {
  "move/describe": async (context, input) => ({
    records: await archiveOf(context, input).countRecords(),
    partitions: ledgerOf(context, input).partitions,
  }),

  async "move/read-records"(context, input) {
    const { items, cursor } = await archiveOf(context, input).readRecords(
      input.start ?? "",
      input.cursor,
    );
    const upgraded = (value: MovedRecord["value"]) =>
      inNewestForm(value as unknown as StoredValue) as unknown as MovedRecord["value"];
    return { items: items.map((each) => ({ ...each, value: upgraded(each.value) })), cursor };
  },

  "move/find-missing": async (context, input) => ({
    keys: await archiveOf(context, input).findMissing(input.keys),
  }),

  "move/write-records": async (context, input) => ({
    kept: await archiveOf(context, input).writeRecords(
      input.records,
      input.origin,
      input.overwrite,
    ),
  }),

  async "move/read-log"(context, input) {
    const { log, partition, after } = input;
    const ledger = ledgerOf(context, input);
    const offsets = await archiveOf(context, input).readOffsets(log, partition);
    const { head } = await ledger.ask(partition, "offset", { log, consumer: "" });
    const rows = await ledger.ask(partition, "log", { log, after, through: head, limit: MAX_PAGE });
    return { items: rows.map((row) => ({ ...row, log })), head, offsets };
  },

  async "move/write-log"(context, input) {
    await archiveOf(context, input).writeEntries(input.entries, input.source);
    return DONE;
  },

  async "move/forget-entries"(context, input) {
    await archiveOf(context, input).forgetEntries(input.entries);
    return DONE;
  },

  async "move/write-offsets"(context, input) {
    const { log, moved, keepFor } = input;
    const [ledger, consumer] = [ledgerOf(context, input), checkConsumerName(input.consumer)];
    async function write(partition: number): Promise<void> {
      const { offset = { position: 0, taken: [], holder: "", until: 0 } } = await ledger.ask(
        partition,
        "offset",
        { log, consumer },
      );
      const next = { ...offset, holder: crypto.randomUUID(), moved: { ...offset.moved, ...moved } };
      if (
        !(await ledger.ask(partition, "commit", {
          log,
          consumer,
          replaces: offset.holder,
          offset: next,
          keepFor,
        }))
      )
        return write(partition);
    }
    await Promise.all(
      Array.from({ length: ledger.partitions }, (_, partition) => write(partition)),
    );
    return DONE;
  },

  "move/read-totals": (context, input) => archiveOf(context, input).readTotals(input.cursor),

  async "move/write-totals"(context, input) {
    await archiveOf(context, input).writeTotals(input.totals);
    return DONE;
  },

  "move/read-drafts": (context, input) => archiveOf(context, input).readDrafts(input.cursor),

  async "move/write-drafts"(context, input) {
    await archiveOf(context, input).writeDrafts(input.drafts);
    return DONE;
  },
} satisfies Partial<Handlers>;
