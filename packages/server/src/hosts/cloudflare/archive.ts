// A project's archive, across its shards.

import { ownerOf, shardOf } from "@lymit/sdk/internal";
import { type Archive, groupBy, readInTurn } from "../archive";

type Ask = <Name extends keyof Archive>(
  shard: number,
  name: Name,
  ...args: Parameters<Archive[Name]>
) => ReturnType<Archive[Name]>;

export function archiveOnObjects(
  shards: number,
  stubOf: (shard: number) => { askArchive(name: string, args: string): Promise<string> },
): Archive {
  const ask = (async (shard, name, ...args) =>
    JSON.parse(await stubOf(shard).askArchive(name, JSON.stringify(args)))) as (
    ...args: Parameters<Ask>
  ) => unknown as Ask;
  const split = <Item, Result>(
    items: Item[],
    whose: (item: Item) => string,
    send: (shard: number, own: Item[]) => Promise<Result>,
  ) =>
    Promise.all(
      groupBy(items, (item) => shardOf(whose(item), shards)).map(([shard, own]) =>
        send(shard, own),
      ),
    );
  const identifierOf = ({ identifier }: { identifier: string }) => identifier;
  const sum = (numbers: number[]) => numbers.reduce((a, b) => a + b, 0);

  return {
    countRecords: async () =>
      sum(
        await Promise.all(Array.from({ length: shards }, (_, shard) => ask(shard, "countRecords"))),
      ),
    readRecords: (start, cursor) =>
      readInTurn(shards, cursor, (shard, own = "") => ask(shard, "readRecords", start, own)),
    readTotals: (cursor) =>
      readInTurn(shards, cursor, (shard, own = "") => ask(shard, "readTotals", own)),
    readDrafts: (cursor) =>
      readInTurn(shards, cursor, (shard, own = "") => ask(shard, "readDrafts", own)),
    readOffsets: (log, shard) => ask(shard, "readOffsets", log, shard),
    findMissing: async (keys) =>
      (await split(keys, ownerOf, (shard, own) => ask(shard, "findMissing", own))).flat(),
    writeRecords: async (records, ...how) =>
      sum(
        await split(
          records,
          ({ key }) => ownerOf(key),
          (shard, own) => ask(shard, "writeRecords", own, ...how),
        ),
      ),
    writeEntries: async (entries, source) =>
      void (await split(entries, identifierOf, (shard, own) =>
        ask(shard, "writeEntries", own, source),
      )),
    forgetEntries: async (entries) =>
      void (await split(entries, identifierOf, (shard, own) => ask(shard, "forgetEntries", own))),
    writeTotals: async (totals) =>
      void (await split(totals, identifierOf, (shard, own) => ask(shard, "writeTotals", own))),
    writeDrafts: async (drafts) =>
      void (await split(drafts, identifierOf, (shard, own) => ask(shard, "writeDrafts", own))),
  };
}
