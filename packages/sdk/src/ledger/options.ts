import { checkObject, checkTime } from "../config/checks";
import { isTagName } from "../config/note";
import { DAY, MAX_TIME, TOTALS_TTL } from "../engine/constants";
import { invalid } from "../errors";
import { readPair } from "./entry";
import { dayOf } from "./rows";

export interface RangeOptions {
  /** The first moment to include. Default the oldest that is kept. */
  from?: Date | number;
  /** The first moment to leave out. Default none. */
  to?: Date | number;
}

export interface TopOptions extends RangeOptions {
  /** Default 10, at most 1,000. */
  limit?: number;
}

export interface EntriesOptions extends RangeOptions {
  /** Default 100, at most 1,000. */
  limit?: number;
  /** From the page before. */
  cursor?: string;
}

export type Dimension = "day" | "model" | "user" | `tag:${string}`;

export interface UsageOptions<By extends Dimension = Dimension> extends RangeOptions {
  /** With none, the answer is one row for the whole range. */
  by?: readonly By[];
}

export const MAX_PAGE = 1000;
const MAX_DIMENSIONS = 19;

export interface Range {
  from: number;
  to: number;
}

/** Checks that `options` has no fields but a range and `others`, and gives that range. */
export function checkRange(options: unknown, ...others: string[]): Range {
  const given = checkObject("options", options, ["from", "to", ...others]);
  const from = checkTime("from", given.from ?? 0);
  const to = checkTime("to", given.to ?? MAX_TIME);
  if (to < from) throw invalid("to", to, `a time that is not before from, which is ${from}`);
  return { from, to };
}

export function checkLimit(limit: unknown): number {
  if (Number.isInteger(limit) && (limit as number) >= 1 && (limit as number) <= MAX_PAGE)
    return limit as number;
  throw invalid("limit", limit, `a whole number from 1 to ${MAX_PAGE}`);
}

export function checkCursor(cursor: unknown): [number, number] | undefined {
  const pair = readPair(cursor);
  if (pair || cursor === undefined || cursor === null) return pair;
  throw invalid("cursor", cursor, "the cursor of the page before");
}

export function checkDimensions(by: unknown = []): Dimension[] {
  const expected = `an array of "day", "model", "user" and "tag:<name>"`;
  if (!Array.isArray(by) || by.length > MAX_DIMENSIONS) throw invalid("by", by, expected);
  for (const each of by) {
    const isTag = typeof each === "string" && each.startsWith("tag:") && isTagName(each.slice(4));
    if (!isTag && !["day", "model", "user"].includes(each))
      throw invalid("An item of by", each, expected);
  }
  return by;
}

/** The days that a range touches, of those that have totals. */
export function daysOf({ from, to }: Range, now: number): { fromDay: number; toDay: number } {
  const fromDay = dayOf(Math.max(from, now - TOTALS_TTL));
  const toDay = from === to ? fromDay : Math.ceil(Math.min(to, now + DAY) / DAY);
  return { fromDay, toDay: Math.max(toDay, fromDay) };
}

/** Such as `2027-01-31`. */
export const dayText = (day: number) => new Date(day * DAY).toISOString().slice(0, 10);
