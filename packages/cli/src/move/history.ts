// Each copy of an entry, a total or a draft names its source at the end of its JSON. So a second run
// replaces the first one's copies, and the target's own history stays beside them.

import { CONSUMER_GRACE, thresholdLog } from "@lymit/sdk/internal";
import type { ActionInput } from "@lymit/server/admin";
import { upTo } from "./contents";
import type { End } from "./ends";
import type { Job } from "./job";
import { copyOfDraft, Repeats, type Total } from "./lapses";
import { forEachPartition, isCopyFrom, marked, requestsOf } from "./pages";
import { forgetMissing, hasEntries, SourceEntries } from "./removed-entries";

type Moved = ActionInput<"move/write-offsets">["moved"];

const readEnd = (end: End, log: string, partition: number) =>
  end.call("move/read-log", { log, partition, after: Number.MAX_SAFE_INTEGER });

/** Gives the source without the entries that are yet to be made. */
export async function entriesSoFar({ from, namespaces }: Job): Promise<End> {
  const heads = new Map<string, number[]>();
  for (const { name, base } of namespaces.values())
    for (const log of base.history === undefined ? [] : [name, thresholdLog(name)]) {
      const ofLog: number[] = [];
      heads.set(log, ofLog);
      await forEachPartition(from, async (partition) => {
        ofLog[partition] = (await readEnd(from, log, partition)).head;
      });
    }
  return { ...from, contents: upTo(from.contents, heads) };
}

/** So that nothing is billed again at the target. They go ahead of their entries. */
async function copyOffsets({ from, to }: Job, log: string, history: number) {
  const consumers = new Map<string, Moved>();
  await forEachPartition(from, async (partition) => {
    const { offsets } = await readEnd(from, log, partition);
    for (const [consumer, { position, taken, sent, moved }] of Object.entries(offsets))
      consumers.set(consumer, {
        ...moved,
        ...consumers.get(consumer),
        [`${from.origin}.${partition}`]: { position, taken, sent },
      });
  });
  for (const [consumer, moved] of consumers)
    await to.call("move/write-offsets", {
      log,
      consumer,
      moved,
      keepFor: history + CONSUMER_GRACE,
    });
}

/** `repeats` is given for a namespace's own log, and not for that of its thresholds. */
async function copyLog(job: Job, log: string, history: number, repeats?: Repeats) {
  const { from, to, copied, report } = job;
  const present = new SourceEntries();
  const hasCopies = await hasEntries(to, log);
  await copyOffsets(job, log, history);
  await forEachPartition(from, async (partition, partitions) => {
    if (repeats) report(`Copying the entries of ${log}`, partition / partitions);
    const source = `${from.origin}.${partition}`;
    for await (const page of from.contents.entries(log, partition)) {
      for (const entry of page) present.add(source, entry);
      const copies = page
        .filter((entry) => repeats?.isNew(entry) ?? true)
        .map((entry) => ({
          ...entry,
          body: marked(entry.body, source, entry.position),
          expiresAt: entry.at + history,
        }));
      for (const entries of requestsOf(copies))
        await to.call("move/write-log", { entries, source });
      if (repeats) copied.entries += copies.length;
    }
  });
  if (hasCopies) await forgetMissing(job, log, present);
}

/** Gives the totals of the corrections that it has made. */
export async function copyEntries(job: Job): Promise<Total[]> {
  const totals: Total[] = [];
  for (const {
    name,
    base: { history },
  } of job.namespaces.values()) {
    if (history === undefined) continue;
    const repeats = new Repeats(job, name);
    job.report(`Copying the entries of ${name}`, 0);
    await repeats.readTarget();
    await copyLog(job, thresholdLog(name), history);
    await copyLog(job, name, history, repeats);
    totals.push(...(await repeats.correct(history)));
  }
  return totals;
}

export async function copyTotals(
  { from, to, copied, report }: Job,
  corrections: Total[],
): Promise<void> {
  for await (const page of to.contents.totals()) {
    const earlier = page.filter(({ group }) => isCopyFrom(from, group));
    for (const totals of requestsOf(
      earlier.map((each) => ({ ...each, amount: 0, calls: 0, cost: 0 })),
    ))
      await to.call("move/write-totals", { totals });
  }
  for (const totals of requestsOf(corrections)) await to.call("move/write-totals", { totals });
  for await (const page of from.contents.totals()) {
    const copies = page.map(({ slot, ...total }) => ({
      ...total,
      group: marked(total.group, `${from.origin}.0`, slot),
    }));
    for (const totals of requestsOf(copies)) await to.call("move/write-totals", { totals });
    copied.totals += copies.length;
    // There are no more totals than entries, while those are kept.
    report("Copying daily totals", copied.totals / (copied.entries || 1));
  }
}

/** Copies the lapses and expiries that are still to be put on record. */
export async function copyDrafts({ from, to }: Job): Promise<void> {
  for await (const page of to.contents.drafts()) {
    const earlier = page.filter(({ body }) => isCopyFrom(from, body));
    for (const drafts of requestsOf(earlier.map((each) => ({ ...each, isDropped: true }))))
      await to.call("move/write-drafts", { drafts });
  }
  for await (const page of from.contents.drafts()) {
    const copies = page.map((each) => copyOfDraft(from, each));
    for (const drafts of requestsOf(copies)) await to.call("move/write-drafts", { drafts });
  }
}
