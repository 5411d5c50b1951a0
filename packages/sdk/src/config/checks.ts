import { DAY, MAX_TIME } from "../engine/constants";
import { badRequest, invalid, show } from "../errors";
import type { FailMode } from "./types";

export const MAX_AMOUNT = 1e12;
const MAX_IDENTIFIER_LENGTH = 256;

const UNITS: Record<string, number> = { ms: 1, s: 1e3, m: 6e4, h: 36e5, d: DAY, w: 7 * DAY };

export function checkAmount(field: string, value: unknown, least = 0): number {
  if (Number.isInteger(value) && (value as number) >= least && (value as number) <= MAX_AMOUNT) {
    return value as number;
  }
  throw invalid(field, value, `a whole number from ${least} to 10^12`);
}

/** A duration in ms. */
export function checkDuration(field: string, value: unknown, least = 1): number {
  let ms = value;
  const parts =
    typeof value === "string" &&
    /^ {0,4}(\d{0,20}\.?\d{1,20}) {0,4}(ms|[smhdw]|(?:second|minute|hour|day|week)s?) {0,4}$/i.exec(
      value,
    );
  if (parts) {
    const word = parts[2] as string;
    const unit = word.length > 2 ? word.charAt(0).toLowerCase() : word;
    if (unit === "M")
      throw invalid(field, value, `"m" for minutes or "1mo" for a month: "M" is ambiguous`);
    // "1.1s" is 1100.0000000000002 in binary.
    ms = Number((Number(parts[1]) * (UNITS[unit.toLowerCase()] as number)).toPrecision(15));
  }
  if (Number.isInteger(ms) && (ms as number) >= least && (ms as number) <= 366 * DAY) {
    return ms as number;
  }
  throw invalid(
    field,
    value,
    `whole milliseconds or a duration such as "30s" or "1h", up to 366 days`,
  );
}

/** A time in Unix ms. */
export function checkTime(field: string, value: unknown): number {
  const time = value instanceof Date ? value.getTime() : value;
  if (typeof time !== "number" || !(Math.abs(time) <= MAX_TIME))
    throw invalid(field, time, "a Date or Unix milliseconds");
  // As milliseconds, these all fall before 1974. A Date at midnight may be meant as a day of the month.
  if (time >= 1e8 && time < 1e11 && !(value instanceof Date && time % DAY === 0))
    throw badRequest(`${field} is ${time}, which looks like Unix seconds. Multiply it by 1000.`);
  return Math.floor(time);
}

export function checkKey(value: unknown): string {
  if (typeof value === "string" && /^[^\p{Cc}\p{Cs}]{1,256}$/u.test(value)) return value;
  throw badRequest("key is not valid. Use 1 to 256 printable characters, such as an event's id.");
}

export function isValidIdentifier(value: unknown): value is string {
  if (typeof value !== "string" || value === "") return false;
  // Characters are code points, so an emoji counts once.
  return (
    value.length <= MAX_IDENTIFIER_LENGTH ||
    (value.length <= 2 * MAX_IDENTIFIER_LENGTH && [...value].length <= MAX_IDENTIFIER_LENGTH)
  );
}

/** The message never quotes the identifier, since errors end up in logs. */
export function checkIdentifier(value: unknown): string {
  if (isValidIdentifier(value)) return value;
  const found =
    typeof value === "string" ? `${value.length} characters long` : `of type ${typeof value}`;
  throw badRequest(`identifier is ${found}. Use a string of 1 to 256 characters.`);
}

export function checkFailMode(field: string, value: unknown): FailMode | undefined {
  if (value === undefined || value === "open" || value === "closed" || value === "local") {
    return value;
  }
  throw invalid(field, value, `"open", "closed" or "local"`);
}

/** An object with none but the `known` fields, so that a typo cannot pass for a default. */
export function checkObject(
  name: string,
  value: unknown,
  known?: readonly string[],
): Record<string, unknown> {
  if (typeof value !== "object" || value === null || Array.isArray(value)) {
    throw invalid(name, value, "an object");
  }
  if (known) {
    for (const field in value) {
      if (known.includes(field)) continue;
      throw badRequest(`${name} has an unknown field ${show(field)}. Use ${known.join(", ")}.`);
    }
  }
  return value as Record<string, unknown>;
}
