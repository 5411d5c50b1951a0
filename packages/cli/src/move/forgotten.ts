// Forgetting a person leaves a mark, with a hash of their name and the time. For each source, the
// target keeps which marks it has dealt with, so a run knows who has since been forgotten at one end.

import { ownerOf, readRow } from "@lymit/sdk/internal";
import { FORGOTTEN, FORGOTTEN_FOR, markKey, markReceipt, nameKey } from "@lymit/server/admin";
import { without } from "./contents";
import type { End } from "./ends";
import type { Job } from "./job";
import { forEachPartition, isCopyFrom, requestsOf } from "./pages";

/** When a person was last forgotten at each end, or 0. */
interface Times {
  source: number;
  target: number;
}

const DEALT_WITH = `${FORGOTTEN}both`;
/** A move has forgotten them here, and a move from here must pass that on. */
const PASSED_ON = `${FORGOTTEN}moved`;

export const isForgottenMark = (key: string) => key.startsWith(`#${FORGOTTEN}`);

/** By what follows `start` in their names. */
async function marksOf(end: End, kind: string, start = "") {
  const keyStart = `#${kind}"${start}`;
  const marks = new Map<string, { amount: number; takenAt: number }>();
  for await (const page of end.contents.records(keyStart))
    for (const { key, value } of page)
      marks.set(key.slice(keyStart.length, key.indexOf('":')), {
        amount: Number(value?.amount),
        takenAt: Number(value?.takenAt),
      });
  return marks;
}

/** Every name in what the target has of its own, as opposed to copies. */
async function forEachOwnName({ from, to, namespaces }: Job, visit: (name: string) => void) {
  const visitRow = ({ identifier, user }: { identifier: string; user?: string }) =>
    [identifier, user ?? identifier].forEach(visit);
  for await (const page of to.contents.records())
    for (const { key, origin } of page) if (origin !== from.origin) visit(ownerOf(key));
  for await (const page of to.contents.totals())
    page.filter(({ group }) => !isCopyFrom(from, group)).forEach(visitRow);
  for (const [log, { base }] of namespaces)
    if (base.history !== undefined)
      await forEachPartition(to, async (partition) => {
        for await (const page of to.contents.entries(log, partition))
          page.filter((row) => readRow(row).origins.length === 0).forEach(visitRow);
      });
}

function noteIfIn(hashes: Set<string>, name: string, found: Set<string>): boolean {
  const isIn = hashes.has(nameKey(name));
  if (isIn) found.add(name);
  return isIn;
}

/** The people who have been forgotten since the last run, by the hashes of their names. */
export class Forgotten {
  private readonly times = new Map<string, Times>();
  private readonly onlyAtSource = new Set<string>();
  private readonly lastAtTarget = new Set<string>();
  /** The names of those whom the target has forgotten, and the source still has. */
  private readonly leftOut = new Set<string>();

  constructor(private readonly job: Job) {}

  /** Names those who must be forgotten at the target before anything is copied. */
  async compare(isFirstRun: boolean): Promise<void> {
    const { from, to } = this.job;
    const [atSource, passedOn, atTarget, dealtWith] = await Promise.all([
      marksOf(from, FORGOTTEN),
      marksOf(from, PASSED_ON),
      marksOf(to, FORGOTTEN),
      marksOf(to, DEALT_WITH, `${from.origin} `),
    ]);
    for (const [hash, mark] of passedOn)
      if (mark.amount > (atSource.get(hash)?.amount ?? 0)) atSource.set(hash, mark);
    for (const hash of new Set([...atSource.keys(), ...atTarget.keys()])) {
      const [source = 0, target = 0] = [atSource, atTarget].map((each) => each.get(hash)?.amount);
      const isNewAtSource = source !== 0 && source !== dealtWith.get(hash)?.amount;
      const isNewAtTarget = target !== 0 && target !== dealtWith.get(hash)?.takenAt;
      if (isNewAtSource || isNewAtTarget) this.times.set(hash, { source, target });
      // They may have come back to the source before the target forgot them.
      if (isNewAtTarget && (!isNewAtSource || target > source)) this.lastAtTarget.add(hash);
      // Before the first run, nothing at the target can have come from the source.
      if (isNewAtSource && !isNewAtTarget && !isFirstRun) this.onlyAtSource.add(hash);
    }
    if (this.onlyAtSource.size > 0) await this.checkTarget();
  }

  /** Gives the source without those whom the target has forgotten, so that no run brings them back. */
  async start(): Promise<End> {
    const { from } = this.job;
    await this.save((hash) => !this.lastAtTarget.has(hash));
    if (this.lastAtTarget.size === 0) return from;
    const contents = without(from.contents, (name) =>
      noteIfIn(this.lastAtTarget, name, this.leftOut),
    );
    return { ...from, contents };
  }

  /** Call it once the whole source has been read. */
  async finish(): Promise<void> {
    await this.save((hash) => this.lastAtTarget.has(hash));
    this.job.copied.toForget.source = [...this.leftOut].sort();
  }

  /** Their copies go by themselves. What the target has of its own may be from after they came back. */
  private async checkTarget(): Promise<void> {
    const { to, overwrite, copied, report } = this.job;
    report("Looking for people who were forgotten", 0);
    const names = new Set<string>();
    await forEachOwnName(this.job, (name) => noteIfIn(this.onlyAtSource, name, names));
    if (!overwrite) copied.toForget.target = [...names].sort();
    if (!overwrite || names.size === 0) return;
    for (const identifier of names) await to.call("customers/forget", { identifier });
    const atTarget = await marksOf(to, FORGOTTEN);
    for (const hash of this.onlyAtSource)
      (this.times.get(hash) as Times).target = atTarget.get(hash)?.amount ?? 0;
  }

  /** Someone who remains at the source is not dealt with, so each run names them again. */
  private async save(isDue: (hash: string) => boolean): Promise<void> {
    const { from, to } = this.job;
    const remaining = new Set([...this.leftOut].map(nameKey));
    const marks = [...this.times]
      .filter(([hash]) => isDue(hash) && !remaining.has(hash))
      .flatMap(([hash, { source, target }]) => {
        const value = markReceipt(source, Math.max(source, target) + FORGOTTEN_FOR, target);
        const keys = [markKey(DEALT_WITH, `${from.origin} ${hash}`)];
        if (this.onlyAtSource.has(hash)) keys.unshift(markKey(PASSED_ON, hash));
        return keys.map((key) => ({ key, value }));
      });
    for (const records of requestsOf(marks))
      await to.call("move/write-records", { records, origin: from.origin, overwrite: true });
  }
}
