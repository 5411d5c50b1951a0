import { statSync } from "node:fs";
import Papa from "papaparse";
import { readText, withoutBom } from "../project/files";
import { readCost, readIdentifier, readTime, type TimeOptions } from "./cells";
import { type Columns, columnsOf } from "./columns";
import { Traffic } from "./traffic";

/** About ten million rows, and within what one string can hold. */
const MAX_BYTES = 500_000_000;
/** How far down a header is looked for, past titles and notes. */
const HEADER_WITHIN = 50;
const DELIMITERS = [",", ";", "\t", "|"];
const NO_HEADER: Columns = { time: 0, identifier: 1, cost: undefined, tier: undefined };

export interface LogOptions extends TimeOptions {
  cost?: number;
  tier?: string;
}

/** One pass over a log. `offset` is where the row being read starts, for errors and progress. */
class LogReader {
  readonly traffic = new Traffic();
  offset = 0;
  hasCosts = false;

  constructor(
    private readonly text: string,
    private readonly options: LogOptions,
    private readonly onProgress: (share: number) => void,
  ) {}

  readJsonLines(): void {
    const layouts = new Map<string, Columns | undefined>();
    for (const line of this.text.split("\n")) {
      const row = line.trim();
      if (row && !/^(#|\/\/)/.test(row)) {
        const record = parseRecord(row);
        const keys = Object.keys(record);
        const layout = keys.join();
        if (!layouts.has(layout)) layouts.set(layout, columnsOf(keys));
        const columns = layouts.get(layout);
        if (!columns)
          throw new Error("it has no time and identifier. Give each line both of those fields.");
        this.add(Object.values(record), columns, false);
      }
      this.offset += line.length + 1;
    }
  }

  readCsv(): void {
    const { delimiter, columns, headings, start } = this.findHeader();
    this.offset = start;
    Papa.parse<string[]>(this.text.slice(start), {
      delimiter,
      newline: "\n",
      step: ({ data: cells, errors, meta }) => {
        if (errors[0])
          throw new Error(
            "a quote is not closed, or is out of place. Write a quote inside a value as two.",
          );
        const isFiller =
          cells.every((cell) => !cell.trim()) ||
          (cells[0]?.startsWith("#") && (columns.time === 0 || cells.length < headings.length));
        const repeatsHeader =
          cells[0] === headings[0] && cells[1] === headings[1] && start > 0 && columnsOf(cells);
        if (
          cells.length > headings.length &&
          !isFiller &&
          cells.slice(headings.length).join("").trim()
        ) {
          throw new Error(
            `it has ${cells.length} values, not ${headings.length}. Put quotes round any value with "${delimiter}" in it.`,
          );
        }
        if (!isFiller && !repeatsHeader) this.add(cells, columns, delimiter === ";");
        this.offset = start + meta.cursor;
      },
    });
  }

  private findHeader() {
    for (const line of this.text.split("\n", HEADER_WITHIN)) {
      for (const delimiter of DELIMITERS) {
        const headings = Papa.parse<string[]>(line, { delimiter }).data[0] ?? [];
        const named = columnsOf(headings);
        if (named)
          return { delimiter, columns: named, headings, start: this.offset + line.length + 1 };
        if (
          /^\s*\d/.test(headings[0] ?? "") &&
          headings.length > 1 &&
          headings.length <= 3 &&
          this.offset === this.text.search(/^[^#\s]/m)
        ) {
          return {
            delimiter,
            columns: { ...NO_HEADER, cost: headings.length > 2 ? 2 : undefined },
            headings,
            start: this.offset,
          };
        }
      }
      this.offset += line.length + 1;
    }
    this.offset = 0;
    throw new Error("no header was found. Begin with a row such as: time,identifier,cost");
  }

  private add(cells: unknown[], columns: Columns, decimalComma: boolean): void {
    const { options, traffic } = this;
    const tier = columns.tier === undefined ? undefined : String(cells[columns.tier] ?? "").trim();
    this.hasCosts ||= columns.cost !== undefined;
    traffic.add(
      readTime(cells[columns.time as number], options),
      readIdentifier(cells[columns.identifier as number]),
      columns.cost === undefined
        ? (options.cost ?? 1)
        : readCost(cells[columns.cost], decimalComma),
      tier || options.tier,
    );
    if (traffic.times.length % 20_000 === 0) this.onProgress(this.offset / this.text.length);
  }
}

function parseRecord(row: string): Record<string, unknown> {
  try {
    const record = JSON.parse(row);
    if (record?.constructor === Object) return record;
  } catch {
    // The message below says more than the parser's.
  }
  throw new Error("it is not a JSON object. Put one whole object on each line.");
}

/** Reads a CSV or JSON Lines log. An error names the line and the cause. */
export function readLog(path: string, options: LogOptions, onProgress: (share: number) => void) {
  if ((statSync(path, { throwIfNoEntry: false })?.size ?? 0) > MAX_BYTES)
    throw new Error(`${path} is over 500 MB. Replay a part of it.`);
  const text = withoutBom(readText(path)).replace(/\r\n?/g, "\n");
  const reader = new LogReader(text, options, onProgress);
  try {
    const firstRow = /^[ \t]*([^#/\s])/m.exec(text)?.[1];
    if (firstRow === "{" || firstRow === "[") reader.readJsonLines();
    else if (firstRow) reader.readCsv();
  } catch (error) {
    throw new Error(
      `${path}, line ${text.slice(0, reader.offset).split("\n").length}: ${(error as Error).message}`,
    );
  }
  if (reader.traffic.times.length === 0) throw new Error(`${path} has no requests in it.`);
  return reader;
}
