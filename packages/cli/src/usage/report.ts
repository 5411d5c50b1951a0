import { once } from "node:events";
import type { Dimension } from "@lymit/sdk";
import { formatAmount } from "@lymit/sdk/internal";
import type { ActionOutput } from "@lymit/server/admin";
import type { AdminOptions } from "../define";
import { admin } from "../lazy";
import { inert, print, table, wantsJson, when } from "../terminal/output";
import { amountCell, type Cell, csvLines, textCell } from "./csv";

export interface UsageOptions extends AdminOptions {
  from?: string;
  to?: string;
  by?: string;
  entries?: boolean;
  csv?: boolean;
  top?: number;
}

type Target = AdminOptions & { namespace: string; from?: number; to?: number };
type Page = ActionOutput<"ledger/entries">;
type Entry = Page["entries"][number];

const NOTHING = "Nothing is on record for that time.";
/** A table is measured before it is printed, so it cannot go on for ever. */
const MOST_IN_TABLE = 1000;
const AMOUNTS = ["amount", "allowance", "credits", "overage", "remaining", "cost"] as const;
const TOKENS = ["inputTokens", "cachedInputTokens", "outputTokens"];
const COLUMNS = [
  "id",
  "at",
  "kind",
  "identifier",
  "user",
  "model",
  "unit",
  ...AMOUNTS,
  ...TOKENS,
  "exact",
  "responseId",
  "key",
  "tags",
];

function timeOf(flag: string, text: string | undefined): number | undefined {
  if (text === undefined) return undefined;
  const [, day = "", clock, zone] =
    /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d[\d:.]*)(Z|[+-]\d\d:\d\d)?)?$/.exec(text) ?? [];
  const time = Date.parse(`${day}T${clock ?? "00:00"}${zone ?? "Z"}`);
  // Date takes 30 February for a day in March.
  if (time >= 0 && new Date(day).toISOString().startsWith(day)) return time;
  throw new Error(`${flag} is not a date. Use one such as 2027-01-31, or 2027-01-31T09:00+01:00.`);
}

async function write(text: string): Promise<void> {
  if (!process.stdout.write(text)) await once(process.stdout, "drain");
}

async function* pagesOf(target: Target, identifier: string | undefined): AsyncGenerator<Page> {
  let cursor: string | undefined;
  do {
    const page: Page = await (identifier === undefined
      ? admin("ledger/export", { ...target, cursor })
      : admin("ledger/entries", { ...target, identifier, cursor, limit: 1000 }));
    yield page;
    cursor = page.cursor;
  } while (cursor);
}

function csvRow(entry: Entry, unit: string | undefined): Cell[] {
  const { id, at, kind, identifier, user, model, usage, exact, responseId, key, tags } = entry;
  return [
    ...[
      textCell(id),
      new Date(at).toISOString(),
      kind,
      ...[identifier, user, model, unit].map(textCell),
    ],
    ...AMOUNTS.map((field) => amountCell(entry[field], unit)),
    ...TOKENS.map((field) => (typeof usage?.[field] === "number" ? usage[field] : undefined)),
    ...[exact, ...[responseId, key, tags && JSON.stringify(tags)].map(textCell)],
  ];
}

/** CSV and JSON are written a page at a time, so memory stays level. */
async function listEntries(pages: AsyncGenerator<Page>, isCsv: boolean): Promise<void> {
  const rows: string[][] = [];
  let [isFirst, isCut] = [true, false];
  for await (const { entries, unit } of pages) {
    if (isCsv)
      await write(
        csvLines([...(isFirst ? [COLUMNS] : []), ...entries.map((each) => csvRow(each, unit))]),
      );
    else if (wantsJson)
      await write(entries.map((each) => `${inert(JSON.stringify(each))}\n`).join(""));
    else
      for (const { id, at, kind, identifier, user = "", model = "", amount } of entries)
        rows.push([id, when(at), kind, identifier, user, model, formatAmount(amount, unit)]);
    isFirst = false;
    isCut = rows.length > MOST_IN_TABLE;
    if (isCut) break;
  }
  if (isCsv || wantsJson) return;
  console.log(
    table(
      ["ENTRY", "WHEN", "KIND", "IDENTIFIER", "USER", "MODEL", "AMOUNT"],
      rows.slice(0, MOST_IN_TABLE),
      NOTHING,
    ),
  );
  if (isCut) console.log("There are more. Narrow the dates, or use --csv or --json.");
}

function printSums(
  result: { unit?: string },
  names: string[],
  rows: Record<string, unknown>[],
  isCsv: boolean,
) {
  const cellOf = (row: Record<string, unknown>, name: string) => {
    const value = row[name] as string | number | null;
    if (name === "amount") return (isCsv ? amountCell : formatAmount)(value as number, result.unit);
    return isCsv && name !== "day" && typeof value === "string" ? textCell(value) : (value ?? "");
  };
  const cells = rows.map((row) => names.map((name) => cellOf(row, name)));
  if (isCsv) return write(csvLines([names, ...cells]));
  print(
    result,
    table(
      names.map((name) => name.toUpperCase()),
      cells as string[][],
      NOTHING,
    ),
  );
}

export async function report(
  namespace: string,
  identifier: string | undefined,
  options: UsageOptions,
) {
  const { from, to, by, entries, csv = false, top, ...scope } = options;
  const target = { ...scope, namespace, from: timeOf("--from", from), to: timeOf("--to", to) };
  if (csv && wantsJson) throw new Error("Both --csv and --json are given. Use one.");
  if (by !== undefined && identifier === undefined)
    throw new Error("--by splits one identifier's spending. Name the identifier.");
  if (top !== undefined && identifier !== undefined)
    throw new Error("--top ranks everyone. Leave the identifier out.");
  const isSummed = (by ?? top) !== undefined;
  if (entries && isSummed)
    throw new Error("--entries lists each one, and sums none. Leave out --by or --top.");
  if (entries || (csv && !isSummed)) return listEntries(pagesOf(target, identifier), csv);
  if (identifier === undefined) {
    const result = await admin("ledger/top", { ...target, limit: top ?? 20 });
    return printSums(result, ["identifier", "amount"], result.top, csv);
  }
  const names = (by ?? "day,model").split(",").map((name) => name.trim()) as Dimension[];
  const result = await admin("ledger/usage", { ...target, identifier, by: names });
  return printSums(result, [...names, "amount", "calls"], result.usage, csv);
}
