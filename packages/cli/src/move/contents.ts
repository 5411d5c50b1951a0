import { MAX_PAGE, ownerOf } from "@lymit/sdk/internal";
import type { ActionInput, ActionName, ActionOutput } from "@lymit/server/admin";
import { pagesOf } from "./pages";

/** Calls an admin route in one end's project. Those on counts are for its mode too. */
export type Call = <Name extends ActionName>(
  name: Name,
  input: Omit<ActionInput<Name>, "mode">,
) => Promise<ActionOutput<Name>>;

export type Override = Pick<
  ActionInput<"overrides/set">,
  "namespace" | "tier" | "identifier" | "numbers" | "expiresAt"
>;

type Pages<Name extends `move/read-${string}` & ActionName> = AsyncIterable<
  ActionOutput<Name>["items"]
>;

/** What one end has stored. */
export interface Contents {
  /** With `start`, only those whose keys begin with it. */
  records(start?: string): Pages<"move/read-records">;
  missing(keys: string[]): Promise<string[]>;
  entries(log: string, partition: number): Pages<"move/read-log">;
  totals(): Pages<"move/read-totals">;
  drafts(): Pages<"move/read-drafts">;
  overrides(): Promise<Override[]>;
}

const OVERRIDES_PAGE = 5000;

/** A store with no server has no overrides. */
export function contentsOf(call: Call, isDirect: boolean): Contents {
  return {
    records: (start) => pagesOf((at) => call("move/read-records", { ...at, start })),
    missing: async (keys) => (await call("move/find-missing", { keys })).keys,
    entries: (log, partition) =>
      pagesOf(async ({ cursor = "0" }) => {
        const { items } = await call("move/read-log", { log, partition, after: Number(cursor) });
        const isLast = items.length < MAX_PAGE;
        return { items, cursor: isLast ? undefined : String(items.at(-1)?.position) };
      }),
    totals: () => pagesOf((at) => call("move/read-totals", at)),
    drafts: () => pagesOf((at) => call("move/read-drafts", at)),
    async overrides() {
      const found: ActionOutput<"overrides/list">["overrides"] = [];
      for (let total = isDirect ? 0 : 1; found.length < total; ) {
        const page = await call("overrides/list", { offset: found.length, count: OVERRIDES_PAGE });
        found.push(...page.overrides);
        total = page.overrides.length > 0 ? page.total : 0;
      }
      return found.map(({ namespace, tier, identifier, numbers, expiresAt }) => ({
        namespace,
        tier,
        identifier,
        numbers,
        expiresAt,
      }));
    },
  };
}

async function* mapPages<Item>(pages: AsyncIterable<Item[]>, map: (page: Item[]) => Item[]) {
  for await (const page of pages) yield map(page);
}

/** The contents without the entries that come after `heads`, which has each log's by partition. */
export const upTo = (all: Contents, heads: Map<string, number[]>): Contents => ({
  ...all,
  entries(log, partition) {
    const head = heads.get(log)?.[partition] ?? 0;
    const pages = all.entries(log, partition);
    return mapPages(pages, (page) => page.filter(({ position }) => position <= head));
  },
});

/** The contents as they would be, had these people been forgotten there. */
export function without(all: Contents, isForgotten: (name: string) => boolean): Contents {
  const isKept = (name: string | undefined) => name === undefined || !isForgotten(name);
  const rowsWithout =
    (unnamed = () => ({})) =>
    <Row extends { identifier: string; user?: string }>(rows: Row[]) =>
      rows
        .filter(({ identifier }) => isKept(identifier))
        .map((row) => (isKept(row.user) ? row : { ...row, user: undefined, ...unnamed() }));
  let slot = 0;
  return {
    records: (start) =>
      mapPages(all.records(start), (page) => page.filter(({ key }) => isKept(ownerOf(key)))),
    async missing(keys) {
      const missing = new Set(await all.missing(keys));
      return keys.filter((key) => missing.has(key) || !isKept(ownerOf(key)));
    },
    entries: (log, partition) => mapPages(all.entries(log, partition), rowsWithout()),
    // A total that loses its user must not replace one that never had a user.
    totals: () =>
      mapPages(
        all.totals(),
        rowsWithout(() => ({ slot: ++slot })),
      ),
    drafts: () => mapPages(all.drafts(), rowsWithout()),
    overrides: async () => (await all.overrides()).filter(({ identifier }) => isKept(identifier)),
  };
}
