import type { Dimension } from "@lymit/sdk";
import { ENTRY_KINDS } from "@lymit/sdk/internal";
import * as v from "valibot";
import { Time } from "./documents";
import { Ranked } from "./reports";

// What the ledger is asked and answers, on the routes of an API key and on the admin's.

const text = v.optional(v.string());
const Limit = v.optional(v.pipe(v.number(), v.integer(), v.minValue(1), v.maxValue(1000)));
const identifier = v.string("Use a string");
const range = {
  from: v.optional(Time),
  to: v.optional(v.pipe(Time, v.description("The first moment to leave out"))),
};

export const Entry = v.object({
  id: v.string(),
  at: Time,
  kind: v.picklist(ENTRY_KINDS),
  identifier: v.string(),
  amount: v.number(),
  allowance: v.number(),
  credits: v.number(),
  overage: v.number(),
  remaining: v.number(),
  user: text,
  tags: v.optional(v.record(v.string(), v.string())),
  model: text,
  usage: v.optional(v.record(v.string(), v.unknown())),
  exact: v.optional(v.boolean()),
  responseId: text,
  cost: v.optional(v.pipe(v.number(), v.description("The price before markup"))),
  key: text,
  expiresAt: v.optional(Time),
  threshold: v.optional(v.number()),
  limit: v.optional(v.number()),
  reset: v.optional(Time),
});
export type Entry = v.InferOutput<typeof Entry>;

const By = v.pipe(
  v.array(v.string()),
  v.description("Of day, model, user and tag:<name>"),
) as v.GenericSchema<Dimension[]>;
const sums = { amount: v.number(), calls: v.number() };

export const ledgerRoutes = {
  entries: {
    summary: "A page of an identifier's entries, newest first",
    fields: { identifier, ...range, limit: Limit, cursor: text },
    output: v.object({ entries: v.array(Entry), cursor: text }),
  },
  usage: {
    summary: "An identifier's spending over whole days in UTC",
    fields: { identifier, ...range, by: v.optional(By) },
    output: v.object({ usage: v.array(v.looseObject(sums)) }),
  },
  top: {
    summary: "Who has spent the most, over whole days in UTC",
    fields: { ...range, limit: Limit },
    output: v.object({ top: v.array(Ranked) }),
  },
  days: {
    summary: "Everyone's spending by day, and what its model calls cost before markup",
    fields: range,
    output: v.object({ days: v.array(v.object({ day: v.string(), ...sums, cost: v.number() })) }),
  },
  refund: {
    summary: "Give an entry's call back to where it came from, once",
    fields: { identifier, entry: v.string("Use a string") },
    output: v.object({ refunded: v.number(), repeated: v.boolean() }),
  },
};

export const exportFields = { ...range, cursor: text };
