// Each copy of an entry, a total or a draft names its source at the end of its JSON. So a second run
// replaces the first one's copies, and the target's own history stays beside them.

import { CONSUMER_GRACE, MAX_PAGE, thresholdLog } from "@lymit/sdk/internal";
import type { ActionInput } from "@lymit/server/admin";
import type { End } from "./ends";
import type { Job } from "./job";
import { pagesOf, requestsOf } from "./pages";

type Moved = ActionInput<"move/write-offsets">["moved"];

const marked = (json: string, source: string, position = 0) =>
  `${json === "null" ? "[null,null" : json.slice(0, -1)},["${source}",${position}]]`;
const marksOf = (json: string) => /(,\["\d+\.\d+",\d+\])*\]$/.exec(json)?.[0] ?? "";
const hasBeenAt = ({ origin }: End, json: string) => marksOf(json).includes(`["${origin}.`);
const isCopyFrom = ({ origin }: End, json: string) =>
  new RegExp(`,\\["${origin}\\.\\d+",\\d+\\]\\]$`).test(json);

/** So that nothing is billed again at the target. They go ahead of their entries. */
async function copyOffsets({ from, to }: Job, log: string, partitions: number, history: number) {
  const consumers = new Map<string, Moved>();
  for (let partition = 0; partition < partitions; partition++) {
    const { offsets } = await from.call("move/read-log", {
      log,
      partition,
      after: Number.MAX_SAFE_INTEGER,
    });
    for (const [consumer, { position, taken, moved }] of Object.entries(offsets))
      consumers.set(consumer, {
        ...moved,
        ...consumers.get(consumer),
        [`${from.origin}.${partition}`]: { position, taken },
      });
  }
  for (const [consumer, moved] of consumers)
    await to.call("move/write-offsets", {
      log,
      consumer,
      moved,
      keepFor: history + CONSUMER_GRACE,
    });
}

async function copyPartition(
  { from, to, copied }: Job,
  log: string,
  partition: number,
  history: number,
) {
  const source = `${from.origin}.${partition}`;
  async function read({ cursor = "0" }) {
    const { items } = await from.call("move/read-log", { log, partition, after: Number(cursor) });
    return { items, cursor: items.length < MAX_PAGE ? undefined : String(items.at(-1)?.position) };
  }
  for await (const page of pagesOf(read)) {
    const copies = page
      .filter(({ body }) => !hasBeenAt(to, body))
      .map((entry) => ({
        ...entry,
        body: marked(entry.body, source, entry.position),
        expiresAt: entry.at + history,
      }));
    for (const entries of requestsOf(copies)) await to.call("move/write-log", { entries, source });
    if (!log.endsWith("!")) copied.entries += copies.length;
  }
}

export async function copyEntries(job: Job): Promise<void> {
  const { partitions } = await job.from.call("move/describe", {});
  for (const {
    name,
    base: { history },
  } of job.namespaces.values()) {
    if (history === undefined) continue;
    for (const log of [thresholdLog(name), name]) {
      await copyOffsets(job, log, partitions, history);
      for (let partition = 0; partition < partitions; partition++) {
        if (log === name) job.report(`Copying the entries of ${name}`, partition / partitions);
        await copyPartition(job, log, partition, history);
      }
    }
  }
}

export async function copyTotals({ from, to, copied, report }: Job): Promise<void> {
  for await (const page of pagesOf((at) => to.call("move/read-totals", at))) {
    const earlier = page.filter(({ group }) => isCopyFrom(from, group));
    for (const totals of requestsOf(
      earlier.map((each) => ({ ...each, amount: 0, calls: 0, cost: 0 })),
    ))
      await to.call("move/write-totals", { totals });
  }
  for await (const page of pagesOf((at) => from.call("move/read-totals", at))) {
    const copies = page
      .filter(({ group }) => !hasBeenAt(to, group))
      .map(({ slot, ...total }) => ({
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
  for await (const page of pagesOf((at) => to.call("move/read-drafts", at))) {
    const earlier = page.filter(({ body }) => isCopyFrom(from, body));
    for (const drafts of requestsOf(earlier.map((each) => ({ ...each, isDropped: true }))))
      await to.call("move/write-drafts", { drafts });
  }
  for await (const page of pagesOf((at) => from.call("move/read-drafts", at))) {
    const copies = page.map((each) => ({ ...each, body: marked(each.body, `${from.origin}.0`) }));
    for (const drafts of requestsOf(copies)) await to.call("move/write-drafts", { drafts });
  }
}
