// An entry that has gone from the source, or has lost its user there, must do so in its copy too.

import { readRow } from "@lymit/sdk/internal";
import type { End } from "./ends";
import type { Job } from "./job";
import { forEachPartition, requestsOf } from "./pages";

const BLOCK = 1024;
const [GONE, WITHOUT_USER, WITH_USER] = [0, 1, 2];

/** What one log has at each position of each partition, in a byte for each. */
export class SourceEntries {
  private readonly blocks = new Map<string, Uint8Array>();

  add(source: string, { position, user }: { position: number; user?: string }): void {
    const name = `${source} ${Math.floor(position / BLOCK)}`;
    const block = this.blocks.get(name) ?? new Uint8Array(BLOCK);
    block[position % BLOCK] = user === undefined ? WITHOUT_USER : WITH_USER;
    this.blocks.set(name, block);
  }

  at(source: string, position: number): number {
    return this.blocks.get(`${source} ${Math.floor(position / BLOCK)}`)?.[position % BLOCK] ?? GONE;
  }
}

export async function hasEntries(end: End, log: string): Promise<boolean> {
  for (let partition = 0; partition < end.partitions; partition++)
    if ((await end.call("move/read-log", { log, partition, after: 0 })).items.length > 0)
      return true;
  return false;
}

export function forgetMissing(
  { from, to }: Job,
  log: string,
  present: SourceEntries,
): Promise<void> {
  return forEachPartition(to, async (partition) => {
    for await (const page of to.contents.entries(log, partition)) {
      const forgotten = page.flatMap((row) => {
        const { identifier, user, position } = row;
        const [source = "", place = 0] = readRow(row).origins.at(-1) ?? [];
        const [origin, sourcePartition] = source.split(".").map(Number);
        // A correction that a move has made names a call in place of a partition.
        if (origin !== from.origin || Number(sourcePartition) >= from.partitions) return [];
        const state = present.at(source, place);
        if (state === WITH_USER || (state === WITHOUT_USER && user === undefined)) return [];
        return { log, identifier, position, isKept: state !== GONE };
      });
      for (const entries of requestsOf(forgotten))
        await to.call("move/forget-entries", { entries });
    }
  });
}
