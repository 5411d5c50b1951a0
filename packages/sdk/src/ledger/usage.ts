import type { Answer } from "./contract";
import { type Dimension, dayText } from "./options";
import { readGroup } from "./rows";

/** A dimension is null for the charges that do not have it. */
export type UsageRow<By extends Dimension = never> = {
  [Name in By]: Name extends "day" ? string : string | null;
} & { amount: number; calls: number };

/** Sums daily totals by these dimensions: the earliest day first, and within a day the highest amount. */
export function sumUsage(totals: Answer<"totals">, by: Dimension[]): UsageRow<Dimension>[] {
  const rows = new Map<string, UsageRow<Dimension>>();
  for (const { day, user, group, amount, calls } of totals) {
    // A move that is run again can leave one at nothing.
    if (amount === 0 && calls === 0) continue;
    const { model, tags = {} } = readGroup(group);
    const values = by.map((name) => {
      if (name === "day") return dayText(day);
      if (name === "user" || name === "model") return (name === "user" ? user : model) ?? null;
      return Object.hasOwn(tags, name.slice(4)) ? tags[name.slice(4)] : null;
    });
    const key = JSON.stringify(values);
    const row =
      rows.get(key) ??
      ({
        ...Object.fromEntries(by.map((name, place) => [name, values[place]])),
        amount: 0,
        calls: 0,
      } as UsageRow<Dimension>);
    row.amount += amount;
    row.calls += calls;
    rows.set(key, row);
  }
  return [...rows]
    .sort(
      ([keyA, a], [keyB, b]) =>
        (a.day ?? "").localeCompare(b.day ?? "") || b.amount - a.amount || (keyA < keyB ? -1 : 1),
    )
    .map(([, row]) => row);
}
