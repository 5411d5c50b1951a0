import * as v from "valibot";

// What `lymit move` carries. Each store's own format is read and written by its server.

const Whole = v.pipe(v.number(), v.safeInteger());
const Name = v.pipe(v.string(), v.regex(/^[\w.-]{1,64}!?$/, "Use a namespace's name"));
const Cursor = v.optional(v.string());
const JsonLine = v.pipe(
  v.string(),
  v.check((text) => !/[\0\t\n\f\r]/.test(text), "Use JSON on one line"),
);

/** Stands for the store that a copy is from. */
export const Origin = v.pipe(Whole, v.minValue(1), v.maxValue(2 ** 26));

export const MovedRecord = v.object({
  key: v.pipe(JsonLine, v.regex(/^[#\w.-]/, "Use the key of a count or a receipt")),
  value: v.pipe(v.nullable(v.record(v.string(), v.unknown())), v.description("null deletes it")),
  origin: v.optional(v.pipe(Whole, v.description("Of a copy that nothing has changed since"))),
});
export type MovedRecord = v.InferOutput<typeof MovedRecord>;

const row = {
  log: Name,
  at: Whole,
  identifier: v.string(),
  user: v.optional(v.string()),
  body: JsonLine,
};

export const MovedEntry = v.object({ ...row, position: Whole, expiresAt: Whole });
export type MovedEntry = v.InferOutput<typeof MovedEntry>;

export const ForgottenEntry = v.object({
  log: Name,
  identifier: v.string(),
  position: Whole,
  isKept: v.pipe(v.boolean(), v.description("Whether it only loses its user")),
});
export type ForgottenEntry = v.InferOutput<typeof ForgottenEntry>;

export const MovedDraft = v.object({
  ...row,
  dueAt: Whole,
  call: Whole,
  isDropped: v.optional(v.boolean()),
});
export type MovedDraft = v.InferOutput<typeof MovedDraft>;

export const MovedTotal = v.object({
  log: Name,
  day: Whole,
  identifier: v.string(),
  user: v.optional(v.string()),
  group: JsonLine,
  slot: v.optional(v.pipe(Whole, v.description("Tells apart totals that have the same labels"))),
  amount: Whole,
  calls: Whole,
  cost: Whole,
});
export type MovedTotal = v.InferOutput<typeof MovedTotal>;

const pageOf = <Item extends v.GenericSchema>(item: Item) =>
  v.object({ items: v.array(item), cursor: Cursor });
const listOf = <Item extends v.GenericSchema>(item: Item) =>
  v.pipe(v.array(item), v.maxLength(5000));
const Done = v.object({ done: v.literal(true) });
const Progress = v.object({
  position: Whole,
  taken: v.array(Whole),
  sent: v.optional(v.record(v.string(), Whole)),
});

export function moveActions<Scope extends v.ObjectEntries>(inScope: Scope) {
  const action = <Fields extends v.ObjectEntries, Output extends v.GenericSchema>(
    summary: string,
    fields: Fields,
    output: Output,
  ) => ({
    summary: `For lymit move: ${summary}`,
    input: v.strictObject({ ...inScope, ...fields }),
    output,
  });
  return {
    "move/describe": action(
      "about how many records there are, and how the ledger is split",
      {},
      v.object({ records: Whole, partitions: Whole }),
    ),
    "move/read-records": action(
      "a page of counts and receipts",
      { cursor: Cursor, start: v.optional(v.pipe(JsonLine, v.description("Of their keys"))) },
      pageOf(MovedRecord),
    ),
    "move/find-missing": action(
      "which of these keys have nothing",
      { keys: listOf(JsonLine) },
      v.object({ keys: v.array(v.string()) }),
    ),
    "move/write-records": action(
      "save copies, where there is nothing or only an earlier copy",
      { records: listOf(MovedRecord), origin: Origin, overwrite: v.boolean() },
      v.object({ kept: v.pipe(Whole, v.description("How many had other data, and were left")) }),
    ),
    "move/read-log": action(
      "a page of one partition's entries, with how far each consumer has come",
      { log: Name, partition: Whole, after: Whole },
      v.object({
        items: v.array(v.omit(MovedEntry, ["expiresAt"])),
        head: v.pipe(Whole, v.description("The position of the partition's newest entry")),
        offsets: v.record(
          v.string(),
          v.object({ ...Progress.entries, moved: v.optional(v.record(v.string(), Progress)) }),
        ),
      }),
    ),
    "move/write-log": action(
      "append the entries that have not yet come from this source",
      {
        entries: listOf(MovedEntry),
        source: v.pipe(v.string(), v.regex(/^[\w.]{1,32}$/, "Use an origin and a partition")),
      },
      Done,
    ),
    "move/forget-entries": action(
      "remove copies of entries, or their user",
      { entries: listOf(ForgottenEntry) },
      Done,
    ),
    "move/write-offsets": action(
      "say what a consumer has taken of the entries that were moved",
      { log: Name, consumer: v.string(), moved: v.record(v.string(), Progress), keepFor: Whole },
      Done,
    ),
    "move/read-totals": action("a page of daily totals", { cursor: Cursor }, pageOf(MovedTotal)),
    "move/write-totals": action("set daily totals", { totals: listOf(MovedTotal) }, Done),
    "move/read-drafts": action(
      "a page of lapses and expiries to come",
      { cursor: Cursor },
      pageOf(MovedDraft),
    ),
    "move/write-drafts": action("add or drop those", { drafts: listOf(MovedDraft) }, Done),
  };
}
