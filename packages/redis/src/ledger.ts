import type { LymitError } from "@lymit/sdk";
import type {
  Answer,
  LedgerStore,
  PlacedRow,
  Query,
  QueryName,
  Row,
  Sums,
} from "@lymit/sdk/internal";
import { toOffset } from "@lymit/sdk/internal";
import { isSharded } from "./errors";
import { dueKey, entriesKey, logKey, spanOf, topKey, totalsKey } from "./ledger-keys";
import type { Router } from "./router";

/** The lines of one string that the script gives. */
type Lines = string[];

interface Codec<Name extends QueryName> {
  keys(query: Query<Name>): string[];
  read(found: Lines[], now: number): Answer<Name>;
}

const nameIn = (line = "") => (line ? (JSON.parse(line) as string) : undefined);

export function toRow([, , at, identifier, user, body = ""]: Lines): Row {
  return { at: Number(at), identifier: nameIn(identifier) as string, user: nameIn(user), body };
}

const toPlacedRows = (found: Lines[]) =>
  found.map((lines): PlacedRow => ({ ...toRow(lines), position: Number(lines[0]) }));

const toSums = ([amount, calls, cost]: Lines): Sums => ({
  amount: Number(amount),
  calls: Number(calls),
  cost: Number(cost),
});

function spansOf({ fromDay, toDay }: Query<"days">): number[] {
  const first = spanOf(fromDay);
  return Array.from(
    { length: Math.max(spanOf(toDay - 1) - first, 0) + 1 },
    (_, index) => first + index,
  );
}

const topKeys = (query: Query<"days">) => spansOf(query).map((span) => topKey(query.log, span));
const logAlone = ({ log }: { log: string }) => [logKey(log)];

const CODECS: { [Name in QueryName]: Codec<Name> } = {
  due: {
    keys: ({ log }) => [dueKey(log)],
    read: (found, now) => ({
      now,
      drafts: found.map((lines) => ({
        ...toRow(lines),
        dueAt: Number.parseInt(lines[0] as string, 10),
      })),
    }),
  },
  entries: {
    keys: ({ log, identifier }) => [logKey(log), entriesKey(log, identifier)],
    read: toPlacedRows,
  },
  log: { keys: logAlone, read: toPlacedRows },
  totals: {
    keys: (query) => spansOf(query).map((span) => totalsKey(query.log, query.identifier, span)),
    read: (found) =>
      found.map((lines) => ({
        ...toSums(lines),
        day: Number(lines[3]),
        user: nameIn(lines[4]),
        group: lines[5] as string,
      })),
  },
  top: {
    keys: topKeys,
    read: (found) =>
      found
        .map((lines) => ({ identifier: nameIn(lines[3]) as string, amount: Number(lines[0]) }))
        .filter(({ amount }) => amount > 0),
  },
  days: {
    keys: topKeys,
    read: (found) => found.map((lines) => ({ ...toSums(lines), day: Number(lines[3]) })),
  },
  offset: {
    keys: logAlone,
    read(found, now) {
      const [head, text] = found.flat();
      return {
        now,
        head: Number(head),
        offset: text ? toOffset(JSON.parse(text)) : undefined,
      };
    },
  },
  commit: { keys: logAlone, read: (found) => found.length > 0 },
};

/** These are asked of every hash tag at once, and take little time, so on one node they go as one command. */
const QUICK: QueryName[] = ["due", "offset", "commit"];

interface Asked {
  tag: number;
  keys: string[];
  query: object;
  resolve(found: Lines[], now: number): void;
  reject(error: unknown): void;
}

/** `prefixes` has one for each hash tag. */
export function redisLedger(router: Router, prefixes: string[], clock: () => number): LedgerStore {
  const waiting: Asked[] = [];

  function run(together: Asked[]): void {
    const keys = together.flatMap((each) => each.keys);
    const request = JSON.stringify(
      together.map((each) => ({ ...each.query, size: each.keys.length })),
    );
    const input = { keys, settings: String(clock()), request, isDryRun: false, isQuery: true };
    router.run((together[0] as Asked).tag, input, String).then(
      (reply) => {
        const [now, ...answers] = reply.split("\f");
        for (const [place, text] of answers.entries())
          together[place]?.resolve(
            text ? text.split("\r").map((each) => each.split("\n")) : [],
            Number(now),
          );
      },
      (error: LymitError) => {
        const wasUnknown = isSharded(error) && (together.length > 1 || !router.isSharded);
        if (wasUnknown) router.isSharded = true;
        for (const each of together) {
          if (wasUnknown) run([each]);
          else each.reject(error);
        }
      },
    );
  }

  return {
    partitions: prefixes.length,
    ask: (tag, name, query) =>
      new Promise((resolve, reject) => {
        const codec = CODECS[name];
        const asked: Asked = {
          tag,
          keys: codec.keys(query).map((key) => prefixes[tag] + key),
          query: { ...query, name, identifier: undefined },
          resolve: (found, now) => resolve(codec.read(found, now)),
          reject,
        };
        if (router.isSharded || !QUICK.includes(name)) run([asked]);
        else if (waiting.push(asked) === 1) queueMicrotask(() => run(waiting.splice(0)));
      }),
  };
}
