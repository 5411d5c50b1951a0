// A store has a new origin under another host name, or when it is restored elsewhere. A move only
// reads its source and cannot give it an id, so the store is known by its history.

import { readRow } from "@lymit/sdk/internal";
import type { End } from "./ends";
import type { Total } from "./lapses";
import { forEachPartition, marked, sourceOf } from "./pages";

/** How many of the totals that came from one origin are looked for at the source. */
const SAMPLE = 1000;

/** Whether the target has a copy of one of the source's oldest entries. */
async function hasSameEntries(from: End, to: End, log: string): Promise<boolean> {
  const nameOf = (row: Parameters<typeof readRow>[0], position?: number) =>
    JSON.stringify([position, { ...readRow({ ...row, user: undefined }), origins: undefined }]);
  const oldest = new Set<string>();
  await forEachPartition(from, async (partition) => {
    const { items } = await from.call("move/read-log", { log, partition, after: 0 });
    for (const row of items) oldest.add(nameOf(row, row.position));
  });
  let isFound = false;
  await forEachPartition(to, async (partition) => {
    for await (const page of to.contents.entries(log, partition))
      isFound ||= page.some((row) => oldest.has(nameOf(row, readRow(row).origins.at(-1)?.[1])));
  });
  return isFound;
}

const nameOfTotal = ({ log, day, identifier, user, amount, calls, cost }: Total, group: string) =>
  JSON.stringify([log, day, identifier, user, group, amount, calls, cost]);

/** Totals outlive entries. Two stores may share one by chance, so most of a sample must match. */
async function hasSameTotals(from: End, to: End): Promise<boolean> {
  const samples = new Map<string, { names: Set<string>; found: number }>();
  for await (const page of to.contents.totals())
    for (const copy of page) {
      const source = sourceOf(copy.group);
      if (source === undefined) continue;
      const sample = samples.get(source) ?? { names: new Set(), found: 0 };
      samples.set(source, sample);
      if (sample.names.size < SAMPLE) sample.names.add(nameOfTotal(copy, copy.group));
    }
  if (samples.size === 0) return false;
  for await (const page of from.contents.totals())
    for (const total of page)
      for (const [source, sample] of samples)
        if (sample.names.has(nameOfTotal(total, marked(total.group, source, total.slot))))
          sample.found++;
  return [...samples.values()].some(({ names, found }) => found > names.size / 2);
}

/** Whether the target has had this source's history under another origin. */
export async function isSameStore(from: End, to: End, logs: string[]): Promise<boolean> {
  for (const log of logs) if (await hasSameEntries(from, to, log)) return true;
  return hasSameTotals(from, to);
}
