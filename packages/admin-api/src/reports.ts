import * as v from "valibot";
import { Config, Mode, Slug, StoredOverride, Time } from "./documents";

// What the admin routes answer with, beyond the stored documents.

/** What can set a limit's numbers, in the order that they apply. Later wins. */
export const LAYER_NAMES = [
  "config",
  "namespace override",
  "tier",
  "tier override",
  "call",
  "identifier rule",
] as const;

export const Range = v.picklist(["5m", "1h", "24h"]);
export type Range = v.InferOutput<typeof Range>;

export const ListedOverride = v.object({
  ...StoredOverride.entries,
  status: v.picklist([
    "in force",
    "namespace not used yet",
    "not for this algorithm",
    "not in plan",
  ]),
});
export type ListedOverride = v.InferOutput<typeof ListedOverride>;

export const Result = v.object({
  success: v.boolean(),
  limit: v.number(),
  remaining: v.number(),
  credits: v.optional(v.pipe(v.number(), v.description("The part of remaining that is in grants"))),
  overage: v.optional(
    v.pipe(v.number(), v.description("The part of remaining that would be overage")),
  ),
  reset: Time,
  retryAfter: v.optional(v.pipe(v.number(), v.description("ms. Absent when waiting cannot help"))),
  held: v.optional(v.number()),
  delay: v.optional(v.number()),
  shadowed: v.optional(v.literal(true)),
});

export const Amount = v.pipe(v.number(), v.integer(), v.minValue(1), v.maxValue(1e12));
export const WriteKey = v.pipe(
  v.string("Use a string"),
  v.description("Names the write, so that it happens once"),
);

export const Grant = v.object({
  key: v.string(),
  amount: v.number(),
  remaining: v.number(),
  expiresAt: v.optional(Time),
});
export type Grant = v.InferOutput<typeof Grant>;

export const Granted = v.object({ credits: v.number(), repeated: v.boolean() });
export const Revoked = v.object({ credits: v.number(), revoked: v.number() });

const Counts = v.array(v.number());
const Means = v.array(v.nullable(v.number()));

export const Activity = v.object({
  admitted: Counts,
  refused: Counts,
  shadowed: Counts,
  failures: Counts,
  overQuota: v.pipe(Counts, v.description("Not decided, since the project's quota was spent")),
  cost: v.pipe(Counts, v.description("Charges less refunds, at the time of the charge")),
  latencyMs: Means,
  keys: Means,
});
export type Activity = v.InferOutput<typeof Activity>;

/** One of an algorithm's numbers: as the code has it, as it applies, and which layer set that. */
export const NumberInForce = v.object({
  field: v.string(),
  declared: v.number(),
  value: v.pipe(
    v.number(),
    v.description(
      "An amount, or a duration in ms. A window of 0 is one calendar month, and each further month takes 1 off that",
    ),
  ),
  layer: v.picklist(LAYER_NAMES),
});
export type NumberInForce = v.InferOutput<typeof NumberInForce>;

export const NamespaceSummary = v.object({
  name: v.string(),
  config: Config,
  declaredAt: Time,
  inForce: v.pipe(v.string(), v.description("The base numbers after overrides, in words")),
  overrides: v.number(),
  activity: Activity,
});
export type NamespaceSummary = v.InferOutput<typeof NamespaceSummary>;

export const Standing = v.object({
  ...Result.entries,
  mode: Mode,
  unit: v.optional(v.string()),
  tier: v.optional(v.string()),
  isTierUnknown: v.optional(
    v.pipe(
      v.boolean(),
      v.description("The store does not keep their tier here, so these are the base numbers"),
    ),
  ),
  isCounted: v.pipe(
    v.boolean(),
    v.description("Whether the app is known to count this identifier here"),
  ),
  owed: v.optional(v.pipe(v.number(), v.description("How far the count is past its ceiling"))),
  grants: v.optional(v.pipe(v.array(Grant), v.description("Absent if its algorithm takes none"))),
  numbers: v.array(NumberInForce),
});
export type Standing = v.InferOutput<typeof Standing>;

export const Refusal = v.object({
  at: Time,
  namespace: v.string(),
  count: v.number(),
  why: v.string(),
  rule: v.optional(v.string()),
  needed: v.optional(v.number()),
  sharedWith: v.optional(
    v.pipe(
      v.string(),
      v.description(
        "The identifier that had no room, if it was another. Empty once that is forgotten",
      ),
    ),
  ),
});
export type Refusal = v.InferOutput<typeof Refusal>;

export const Customer = v.object({
  mode: Mode,
  namespaces: v.array(
    v.object({
      ...Standing.entries,
      name: v.string(),
      identifier: v.pipe(
        v.string(),
        v.description("The name that they are counted by here, which may be an alias"),
      ),
      config: Config,
      isUsed: v.pipe(
        v.boolean(),
        v.description("Whether anything is kept for this identifier here"),
      ),
      overrides: v.pipe(v.array(ListedOverride), v.description("Those that reach this identifier")),
    }),
  ),
  credits: v.pipe(
    v.array(v.object({ namespace: v.string(), amount: v.number(), unit: v.optional(v.string()) })),
    v.description("What forgetting them would take, under any of their names"),
  ),
  refusals: v.pipe(v.array(Refusal), v.description("Newest first")),
  aliases: v.pipe(
    v.array(v.string()),
    v.description("Other names that the middleware has counted them by"),
  ),
});
export type Customer = v.InferOutput<typeof Customer>;

/** A reason why an override may not do what was meant, and what would. */
export const Doubt = v.object({
  text: v.string(),
  trimmed: v.optional(v.pipe(v.string(), v.description("The target without its spaces"))),
  needsReset: v.optional(v.picklist(["one", "all"])),
  losesRule: v.optional(v.literal(true)),
  tiersLeftOut: v.optional(v.array(v.string())),
  tierChanges: v.optional(
    v.pipe(v.string(), v.description("What the same numbers would do to those tiers")),
  ),
  isUncounted: v.optional(v.literal(true)),
});
export type Doubt = v.InferOutput<typeof Doubt>;

export const Status = v.object({
  store: v.picklist(["ok", "failing"]),
  storeName: v.string(),
  isDirect: v.pipe(
    v.boolean(),
    v.description("Whether this is an app's own store, with no server"),
  ),
  notInPlan: v.pipe(
    v.array(v.string()),
    v.description("The namespaces whose every call the project's plan refuses"),
  ),
  othersOverQuota: v.pipe(v.array(Slug), v.description("The other projects whose quota is spent")),
  failModes: v.pipe(
    v.record(v.string(), v.string()),
    v.description("Of the namespaces whose config sets one"),
  ),
  spentQuota: v.optional(v.object({ plan: Slug, decisions: v.number(), turnedAway: v.number() })),
});
export type Status = v.InferOutput<typeof Status>;

export const Ranked = v.object({ identifier: v.string(), amount: v.number() });
export type Ranked = v.InferOutput<typeof Ranked>;

export const FeedEvent = v.object({
  at: Time,
  project: Slug,
  mode: Mode,
  namespace: v.string(),
  identifier: v.string(),
  verdict: v.picklist(["admitted", "refused", "shadowed", "recorded"]),
  why: v.string(),
  rule: v.optional(v.pipe(v.string(), v.description("What set its numbers, if not the config"))),
  count: v.optional(
    v.pipe(v.number(), v.description("How many refusals it stands for, if not one")),
  ),
});
export type FeedEvent = v.InferOutput<typeof FeedEvent>;

export const Feed = v.object({
  cursor: v.pipe(v.number(), v.description("Pass as `after` to get what follows")),
  erasures: v.pipe(
    v.number(),
    v.description("When it changes, someone has been forgotten, so drop what you have kept"),
  ),
  events: v.array(FeedEvent),
  unlisted: v.object({ admitted: v.number(), refused: v.number() }),
});
export type Feed = v.InferOutput<typeof Feed>;
