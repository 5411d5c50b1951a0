// What the page for one customer needs, and no count holds: their last tier, and their refusals.

import { mask, type Refusal } from "@lymit/admin-api";
import type { LimitOptions } from "@lymit/sdk";
import { DAY, type DeclaredOperation, type Verdict } from "@lymit/sdk/internal";
import type { Caller } from "../decisions/authenticate";
import type { AnalyticsStore, ListUpdate, Scope } from "../host";
import { reasonOf } from "./feed-sample";
import { nameKey, nameList, optionsList, refusalsList } from "./tables";

/** For each report, of each kind. Options that are left out are taken at the next call. */
const MOST_NOTED = 1000;
const REFUSALS_KEPT = 20;
const REFUSALS_KEPT_FOR = 7 * DAY;
/** Another process may have noted other options since, so they are noted again after this long. */
const NOTE_AGAIN_AFTER = 30_000;
const MOST_REMEMBERED = 50_000;
/** A count that is spent is what gets looked up, so its options outlast it by this much. */
const OPTIONS_KEPT_FOR = 7 * DAY;

type StoredRefusal = Refusal & { sharedKey?: string };

interface NotedRefusal {
  caller: Caller;
  operation: DeclaredOperation;
  verdict: Verdict;
  count: number;
}

/** One scope's traces, in one process. */
export class Traces {
  private options = new Map<string, ListUpdate>();
  private refusals = new Map<string, Map<string, NotedRefusal>>();
  /** By namespace and identifier, the call whose options were last noted. */
  private readonly noted = new Map<string, Map<string, DeclaredOperation>>();
  private notedCount = 0;
  private notedSince = 0;
  private notedRevision = 0;

  constructor(readonly scope: Scope) {}

  noteOptions(operation: DeclaredOperation, verdict: Verdict, now: number, revision: number): void {
    const { policy, identifier, anchor } = operation;
    const { namespace, declaration, tier, override, namedZone: timeZone } = policy;
    const isBare = tier === undefined && !override && !timeZone && anchor === 0;
    // A bare call may be a downgrade, but only where calls have had options.
    if (isBare && declaration.tiers.size === 0 && !this.noted.has(namespace)) return;
    if (this.options.size >= MOST_NOTED && verdict.fits) return;
    if (
      now - this.notedSince > NOTE_AGAIN_AFTER ||
      this.notedCount >= MOST_REMEMBERED ||
      revision !== this.notedRevision
    ) {
      for (const each of this.noted.values()) each.clear();
      [this.notedCount, this.notedSince, this.notedRevision] = [0, now, revision];
    }
    const noted = this.noted.get(namespace) ?? new Map<string, DeclaredOperation>();
    const last = noted.get(identifier);
    if ((last && hasSameOptions(last, operation)) || this.options.size >= 2 * MOST_NOTED) return;
    this.noted.set(namespace, noted.set(identifier, operation));
    this.notedCount++;
    const options: LimitOptions = { tier, override, timeZone, anchor: anchor || undefined };
    const list = optionsList(this.scope, namespace, identifier);
    const keepFor =
      Math.min(Math.max(verdict.reset - verdict.now, 0), 366 * DAY) + OPTIONS_KEPT_FOR;
    const items = isBare ? [] : [JSON.stringify(options)];
    this.options.set(list, { list, keepFor, size: items.length, items });
  }

  /** Those of one report and one namespace become one entry, with the last one's reason. */
  noteRefusal(identifier: string, refusal: NotedRefusal): void {
    const own = this.refusals.get(identifier) ?? new Map<string, NotedRefusal>();
    if (own.size === 0 && this.refusals.size >= MOST_NOTED) return;
    const { namespace } = refusal.operation.policy;
    const earlier = own.get(namespace);
    const count = refusal.count + (earlier?.count ?? 0);
    own.set(namespace, { ...(earlier && refusal.verdict.fits ? earlier : refusal), count });
    this.refusals.set(identifier, own);
  }

  /** Gives what has been noted since it was last called. */
  take(): ListUpdate[] {
    const refusals = [...this.refusals].map(([identifier, own]) => ({
      list: refusalsList(this.scope, identifier),
      keepFor: REFUSALS_KEPT_FOR,
      size: REFUSALS_KEPT,
      items: [...own.values()].map((refusal) => JSON.stringify(toEntry(identifier, refusal))),
    }));
    const shared = [...this.refusals].flatMap(([identifier, own]) =>
      [...own.values()]
        .map(({ operation }) => operation.identifier)
        .filter((each) => each !== identifier),
    );
    const names = [...new Set(shared)].map((name) => ({
      list: nameList(this.scope, nameKey(name)),
      keepFor: REFUSALS_KEPT_FOR,
      size: 1,
      items: [JSON.stringify(name)],
    }));
    const options = [...this.options.values()];
    [this.options, this.refusals] = [new Map(), new Map()];
    return [...options, ...names, ...refusals];
  }
}

function hasSameOptions(a: DeclaredOperation, b: DeclaredOperation): boolean {
  const [one, other] = [a.policy, b.policy];
  return (
    a.anchor === b.anchor &&
    one.tier === other.tier &&
    one.namedZone === other.namedZone &&
    (one.override === other.override ||
      JSON.stringify(one.override) === JSON.stringify(other.override))
  );
}

function toEntry(
  identifier: string,
  { caller, operation, verdict, count }: NotedRefusal,
): StoredRefusal {
  const isShared = operation.identifier !== identifier;
  return {
    at: verdict.now,
    namespace: operation.policy.namespace,
    count,
    ...reasonOf(caller, operation, verdict),
    needed: operation.minCost,
    sharedWith: isShared ? mask(operation.identifier) : undefined,
    sharedKey: isShared ? nameKey(operation.identifier) : undefined,
  };
}

/** The options of the identifier's last call in a namespace. */
export async function readOptions(
  analytics: AnalyticsStore,
  scope: Scope,
  namespace: string,
  identifier: string,
): Promise<LimitOptions> {
  const [items] = await analytics.readLists([optionsList(scope, namespace, identifier)]);
  return JSON.parse(items?.at(-1) ?? "{}");
}

export async function readRefusals(
  analytics: AnalyticsStore,
  scope: Scope,
  identifier: string,
): Promise<Refusal[]> {
  const [items] = await analytics.readLists([refusalsList(scope, identifier)]);
  // A report that was sent again may have left copies.
  const stored = [...new Set(items)].map((item): StoredRefusal => JSON.parse(item));
  const keys = [...new Set(stored.flatMap(({ sharedKey }) => sharedKey ?? []))];
  const names =
    keys.length > 0 ? await analytics.readLists(keys.map((key) => nameList(scope, key))) : [];
  return stored
    .map(({ sharedKey, ...refusal }) =>
      sharedKey
        ? { ...refusal, sharedWith: JSON.parse(names[keys.indexOf(sharedKey)]?.[0] ?? '""') }
        : refusal,
    )
    .reverse()
    .sort((a, b) => b.at - a.at);
}
