// Takes a forgotten person out of the analytics. Other processes may still hold traces of them. The
// one that forgets waits for the reports that are due, and one whose report is late erases it itself.

import type { Project } from "@lymit/admin-api";
import { DAY } from "@lymit/sdk/internal";
import type { AnalyticsStore, Report, Scope } from "../host";
import type { FeedPage } from "./feed-sample";
import {
  erasuresTable,
  forgottenList,
  HOUR,
  nameKey,
  nameList,
  optionsList,
  refusalsList,
  topTable,
} from "./tables";

/** How long a process may take to send a report that is due. */
export const REPORT_MARGIN = 300;
const FORGOTTEN_KEPT = 5000;
/** How far the clocks of two processes may differ. */
const CLOCK_MARGIN = 5000;

export interface ErasureScope {
  scope: Scope;
  namespaces: string[];
}

function addOnce(analytics: AnalyticsStore, updates: Pick<Report, "tables" | "lists">) {
  return analytics.add({ channel: { id: crypto.randomUUID(), sequence: 1 }, ...updates });
}

/** Tells late reports whom to erase, without naming them. */
export function announceErasure(
  analytics: AnalyticsStore,
  project: Project,
  identifiers: string[],
): Promise<void> {
  const items = identifiers.map((identifier) => JSON.stringify([nameKey(identifier), Date.now()]));
  const lists = [{ list: forgottenList(project), keepFor: DAY, size: FORGOTTEN_KEPT, items }];
  return addOnce(analytics, { tables: [], lists });
}

/** Has open feeds start over. */
export function countErasure(analytics: AnalyticsStore, project: Project): Promise<void> {
  return addOnce(analytics, {
    tables: [{ table: erasuresTable(project), keepFor: DAY, size: 1, counts: [["count", 1]] }],
    lists: [],
  });
}

/** Call it for one identifier at a time, since each rewrites the same pages of the feed. */
export async function eraseTraces(
  analytics: AnalyticsStore,
  { scope, namespaces }: ErasureScope,
  identifier: string,
): Promise<void> {
  // A top list is kept for two hours after its own has ended.
  const tables = namespaces.flatMap((name) =>
    [0, 1, 2, 3].flatMap((hours) =>
      (["spent", "refused"] as const).map((ranking) =>
        topTable(scope, name, ranking, Date.now() - hours * HOUR),
      ),
    ),
  );
  const lists = [
    refusalsList(scope, identifier),
    nameList(scope, nameKey(identifier)),
    ...namespaces.map((name) => optionsList(scope, name, identifier)),
  ];
  const pages = (await analytics.feedSince(0)).pages.flatMap((old): [string, string][] => {
    const page: FeedPage = JSON.parse(old);
    const events = page.events.filter(
      (each) => each.identifier !== identifier || each.project !== scope.project.id,
    );
    return events.length < page.events.length ? [[old, JSON.stringify({ ...page, events })]] : [];
  });
  await analytics.erase(JSON.stringify(identifier), tables, lists, pages);
}

function identifiersIn({ tables, lists, feedPage }: Report): Set<string> {
  // An identifier is JSON, in a field, at the end of a list's name, or as the item of a name's list.
  const quoted = [
    ...tables.flatMap(({ counts }) => counts.map(([field]) => field)),
    ...lists.map(({ list, items }) => /".*/s.exec(list)?.[0] ?? items[0] ?? ""),
  ].filter((text) => text.startsWith('"'));
  const { events }: Pick<FeedPage, "events"> = JSON.parse(feedPage ?? '{"events":[]}');
  return new Set([
    ...quoted.map((text): string => JSON.parse(text)),
    ...events.map(({ identifier }) => identifier),
  ]);
}

/** Erases those in a saved report who have been forgotten since it began, at `since`. */
export async function eraseFromLateReport(
  analytics: AnalyticsStore,
  report: Report,
  since: number,
  scopes: ErasureScope[],
): Promise<void> {
  const lists = await analytics.readLists(scopes.map(({ scope }) => forgottenList(scope.project)));
  for (const [place, each] of scopes.entries()) {
    const keys = new Set(
      (lists[place] ?? [])
        .map((item): [key: string, at: number] => JSON.parse(item))
        .flatMap(([key, at]) => (at >= since - CLOCK_MARGIN ? key : [])),
    );
    if (keys.size === 0) continue;
    const forgotten = [...identifiersIn(report)].filter((name) => keys.has(nameKey(name)));
    for (const identifier of forgotten) await eraseTraces(analytics, each, identifier);
    if (forgotten.length > 0) await countErasure(analytics, each.scope.project);
  }
}
