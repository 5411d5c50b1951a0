import Papa from "papaparse";
import { inert } from "../terminal/output";

/** Dollars to the last digit, which a spreadsheet reads as a number. */
class Dollars {
  constructor(private readonly millionths: number) {}

  toString(): string {
    const digits = String(Math.abs(this.millionths)).padStart(7, "0");
    return `${this.millionths < 0 ? "-" : ""}${digits.slice(0, -6)}.${digits.slice(-6)}`;
  }
}

export type Cell = string | number | boolean | Dollars | null | undefined;

export function amountCell(amount: number | undefined, unit: string | undefined): Cell {
  return unit === "usd" && amount !== undefined ? new Dollars(amount) : amount;
}

/** A spreadsheet would run the first of these as a formula, and round or reformat the others. */
const NOT_PLAIN_TEXT = /^\s*[=+\-@＝＋－＠']|^[\d\s.,:/e%$()-]+$|^(true|false)$/i;

/** Users' text, as a cell that a spreadsheet leaves as text. */
export function textCell(text: string | null | undefined): Cell {
  if (text === undefined || text === null) return text;
  return (NOT_PLAIN_TEXT.test(text) ? "'" : "") + inert(text);
}

export function csvLines(rows: Cell[][]): string {
  // Where the separator is a semicolon, a cell that is not quoted would be split at one.
  return rows.length === 0
    ? ""
    : `${Papa.unparse(rows, { quotes: (cell) => typeof cell === "string" })}\r\n`;
}
