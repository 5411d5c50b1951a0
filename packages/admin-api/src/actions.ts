import * as v from "valibot";
import {
  AuditEntry,
  Config,
  DEFAULT_PROJECT,
  Key,
  LocationHint,
  Mode,
  Numbers,
  Plan,
  Project,
  Shards,
  Slug,
  Target,
  Time,
} from "./documents";
import { Entry, exportFields, ledgerRoutes } from "./ledger";
import { moveActions } from "./move";
import {
  Amount,
  Customer,
  Doubt,
  Feed,
  Granted,
  ListedOverride,
  NamespaceSummary,
  NumberInForce,
  Range,
  Ranked,
  Revoked,
  Standing,
  Status,
  WriteKey,
} from "./reports";

const inProject = { project: v.optional(Slug, DEFAULT_PROJECT) };
const inScope = {
  ...inProject,
  mode: v.optional(
    v.pipe(Mode, v.description("Default: live, unless only test keys have been used")),
  ),
};
const inNamespace = { ...inScope, namespace: v.string() };
const range = v.optional(Range, "5m");
const Name = v.optional(v.pipe(v.string(), v.maxLength(100)), "");
const Identifier = v.string("Use a string");
const whose = { mode: Mode, unit: v.optional(v.string()) };
const Done = v.object({ done: v.literal(true) });

const Offset = v.optional(v.pipe(v.number(), v.integer(), v.minValue(0)), 0);

const OverrideChange = v.strictObject({
  ...inProject,
  ...Target.entries,
  numbers: Numbers,
  expiresAt: v.optional(v.nullable(Time)),
  merge: v.optional(
    v.pipe(v.boolean(), v.description("Keep the numbers and the expiry that are not given")),
  ),
  replaces: v.optional(
    v.pipe(
      v.omit(Target, ["namespace"]),
      v.description("Another target, whose override moves here"),
    ),
  ),
});

/** One of the ledger's routes, on a namespace that the server knows. */
function onLedger<Fields extends v.ObjectEntries, Output extends v.ObjectEntries>(route: {
  summary: string;
  fields: Fields;
  output: { entries: Output };
}) {
  return {
    summary: route.summary,
    input: v.strictObject({ ...inNamespace, ...route.fields }),
    output: v.object({ ...route.output.entries, ...whose }),
  };
}

export interface Action {
  summary: string;
  input: v.GenericSchema;
  output: v.GenericSchema;
}

/** Each is `POST /admin/v1/<name>`, with JSON both ways, so that no identifier is ever in a URL. */
export const actions = {
  "status/get": {
    summary: "Whether the store works, and whether the quota is spent. It answers in an outage too",
    input: v.strictObject(inProject),
    output: Status,
  },

  "analytics/flush": {
    summary: "Save the figures that this process still holds",
    input: v.strictObject({}),
    output: Done,
  },

  "projects/list": {
    summary: "List projects, with this month's decisions",
    input: v.strictObject({}),
    output: v.object({
      projects: v.array(v.object({ ...Project.entries, decisionsThisMonth: v.number() })),
    }),
  },

  "projects/create": {
    summary: "Create a project, placed as the default one is unless it says otherwise",
    input: v.strictObject({
      id: Slug,
      plan: v.optional(v.nullable(Slug), null),
      shards: v.optional(Shards),
      locationHint: v.optional(LocationHint),
    }),
    output: Project,
  },

  "projects/set-plan": {
    summary: "Move a project to a plan, or to none",
    input: v.strictObject({ id: Slug, plan: v.nullable(Slug) }),
    output: Project,
  },

  "plans/list": {
    summary: "List plans",
    input: v.strictObject({}),
    output: v.object({ plans: v.array(Plan) }),
  },

  "plans/set": {
    summary: "Create or change a plan",
    input: Plan,
    output: Plan,
  },

  "keys/list": {
    summary: "List a project's keys",
    input: v.strictObject(inProject),
    output: v.object({ keys: v.array(Key) }),
  },

  "keys/create": {
    summary: "Create a key. This is the only time that it is shown",
    input: v.strictObject({
      ...inProject,
      mode: v.optional(Mode, "live"),
      name: Name,
      seed: v.optional(
        v.pipe(
          v.string(),
          v.minLength(32, "Use 32 or more random characters"),
          v.description("A random secret. A retry with the same one gives the same key"),
        ),
      ),
    }),
    output: v.object({ ...Key.entries, apiKey: v.string() }),
  },

  "keys/import": {
    summary: "Accept a test key that was made elsewhere, such as by lymit init",
    input: v.strictObject({ ...inProject, apiKey: v.string("Use a string"), name: Name }),
    output: Key,
  },

  "keys/revoke": {
    summary: "Revoke a key, on every process within 2 s",
    input: v.strictObject({ id: v.string() }),
    output: Key,
  },

  "namespaces/list": {
    summary: "List the namespaces that code has used, with their activity",
    input: v.strictObject({ ...inScope, range }),
    output: v.object({ mode: Mode, times: v.array(Time), namespaces: v.array(NamespaceSummary) }),
  },

  "namespaces/get": {
    summary: "One namespace: its numbers layer by layer, its activity and its heaviest identifiers",
    input: v.strictObject({ ...inNamespace, range, reveal: v.optional(v.boolean(), false) }),
    output: v.object({
      ...NamespaceSummary.entries,
      mode: Mode,
      times: v.array(Time),
      tiers: v.array(v.object({ tier: v.nullable(v.string()), numbers: v.array(NumberInForce) })),
      heaviest: v.array(Ranked),
      mostRefused: v.array(Ranked),
    }),
  },

  "namespaces/declare": {
    summary: "List a namespace before any traffic, as its first use would",
    input: v.strictObject({ ...inProject, mode: Mode, namespace: v.string(), config: Config }),
    output: Done,
  },

  "namespaces/forget": {
    summary:
      "Take a namespace off the list. Its counts and overrides stay, and it returns when used",
    input: v.strictObject(inNamespace),
    output: Done,
  },

  "counters/peek": {
    summary: "What an identifier has left, holds and owes. The tier and anchor default to its last",
    input: v.strictObject({
      ...inNamespace,
      identifier: Identifier,
      tier: v.optional(v.string()),
      anchor: v.optional(Time),
      timeZone: v.optional(v.string()),
    }),
    output: Standing,
  },

  "customers/get": {
    summary: "One identifier in every namespace, with its latest refusals",
    input: v.strictObject({ ...inScope, identifier: Identifier }),
    output: Customer,
  },

  "customers/forget": {
    summary:
      "Remove an identifier's counts, grants, entries, rules and traces, for live and test keys",
    input: v.strictObject({ ...inProject, identifier: Identifier }),
    output: v.object({ wasKnown: v.boolean(), rules: v.number(), grants: v.number() }),
  },

  "counters/reset": {
    summary: "Give a fresh allowance to one identifier, or with `all` to everyone. Grants stay",
    input: v.strictObject({
      ...inNamespace,
      identifier: v.optional(Identifier),
      all: v.optional(v.boolean(), false),
      key: v.optional(WriteKey),
    }),
    output: v.object({ mode: Mode, wasCounted: v.optional(v.boolean()) }),
  },

  "grants/create": {
    summary: "Add credit that is spent once the allowance is, once for each key",
    input: v.strictObject({
      ...inNamespace,
      identifier: Identifier,
      amount: Amount,
      key: WriteKey,
      expiresAt: v.optional(Time),
    }),
    output: v.object({ ...Granted.entries, ...whose }),
  },

  "grants/revoke": {
    summary: "Take back what is left of a grant",
    input: v.strictObject({ ...inNamespace, identifier: Identifier, key: WriteKey }),
    output: v.object({ ...Revoked.entries, ...whose }),
  },

  "ledger/entries": onLedger(ledgerRoutes.entries),
  "ledger/usage": onLedger(ledgerRoutes.usage),
  "ledger/top": onLedger({
    ...ledgerRoutes.top,
    fields: { ...ledgerRoutes.top.fields, reveal: v.optional(v.boolean(), true) },
  }),
  "ledger/days": onLedger(ledgerRoutes.days),
  "ledger/refund": onLedger(ledgerRoutes.refund),
  "ledger/export": onLedger({
    summary:
      "A page of everyone's entries, in the order written for each identifier. It may be empty before the last",
    fields: exportFields,
    output: v.object({ entries: v.array(Entry), cursor: v.optional(v.string()) }),
  }),

  "overrides/list": {
    summary: "List overrides: those of namespaces and tiers first, then rules, newest first",
    input: v.strictObject({
      ...inProject,
      namespace: v.optional(v.string()),
      search: v.optional(
        v.pipe(
          v.string("Use a string"),
          v.description("Only rules whose identifier contains this"),
        ),
      ),
      offset: Offset,
      count: v.optional(v.pipe(v.number(), v.integer(), v.minValue(1), v.maxValue(5000)), 100),
    }),
    output: v.object({ total: v.number(), overrides: v.array(ListedOverride) }),
  },

  "overrides/set": {
    summary: "Set the override of a namespace or a tier, or the rule for an identifier",
    input: OverrideChange,
    output: ListedOverride,
  },

  "overrides/check": {
    summary: "What overrides/set would save, and why that may not do what is meant",
    input: OverrideChange,
    output: v.object({ override: ListedOverride, doubts: v.array(Doubt) }),
  },

  "overrides/remove": {
    summary: "Remove an override or a rule",
    input: v.strictObject({ ...inProject, ...Target.entries }),
    output: Done,
  },

  "audit/list": {
    summary: "Admin changes to a project and to plans, newest first",
    input: v.strictObject({
      ...inProject,
      offset: Offset,
      count: v.optional(v.pipe(v.number(), v.integer(), v.minValue(1)), 200),
    }),
    output: v.object({ total: v.number(), entries: v.array(AuditEntry) }),
  },

  "feed/read": {
    summary: "A project's recent verdicts. Under load they are a sample, and the rest are counted",
    input: v.strictObject({
      ...inProject,
      after: v.optional(v.pipe(v.number(), v.safeInteger(), v.minValue(0)), 0),
      reveal: v.optional(v.boolean(), false),
    }),
    output: Feed,
  },

  ...moveActions(inScope),
} satisfies Record<string, Action>;

type Actions = typeof actions;

export type ActionName = keyof Actions;
export type ActionInput<Name extends ActionName> = v.InferInput<Actions[Name]["input"]>;
/** The input as the server has it, with its defaults filled in. */
export type ParsedInput<Name extends ActionName> = v.InferOutput<Actions[Name]["input"]>;
export type ActionOutput<Name extends ActionName> = v.InferOutput<Actions[Name]["output"]>;
