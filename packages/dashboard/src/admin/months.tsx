import { DAY, formatAmount } from "@lymit/sdk/internal";
import { useState } from "preact/hooks";
import { Plot } from "./charts";

const MONTHS_KEPT = 25;
const MONTH = new Intl.DateTimeFormat(undefined, {
  month: "long",
  year: "numeric",
  timeZone: "UTC",
});
const DATE = new Intl.DateTimeFormat(undefined, {
  month: "short",
  day: "numeric",
  timeZone: "UTC",
});

export interface Month {
  from: number;
  to: number;
  monthsAgo: number;
  choose(monthsAgo: number): void;
}

function startOf(monthsAgo: number): number {
  const now = new Date();
  return Date.UTC(now.getUTCFullYear(), now.getUTCMonth() - monthsAgo);
}

/** A calendar month in UTC, which begins as the present one. */
export function useMonth(): Month {
  const [monthsAgo, choose] = useState(0);
  return { from: startOf(monthsAgo), to: startOf(monthsAgo - 1), monthsAgo, choose };
}

export function MonthControl({ month }: { month: Month }) {
  return (
    <select
      aria-label="Month"
      value={month.monthsAgo}
      onChange={({ currentTarget }) => month.choose(Number(currentTarget.value))}
    >
      {Array.from({ length: MONTHS_KEPT }, (_, monthsAgo) => (
        <option key={monthsAgo} value={monthsAgo}>
          {MONTH.format(startOf(monthsAgo))}
        </option>
      ))}
    </select>
  );
}

export function DayChart({
  month,
  rows,
  unit,
}: {
  month: Month;
  rows: { day?: unknown; amount: number }[];
  unit?: string;
}) {
  const times = Array.from(
    { length: (month.to - month.from) / DAY },
    (_, index) => month.from + index * DAY,
  );
  const values = times.map(() => 0);
  for (const { day, amount } of rows) {
    const place = times.indexOf(Date.parse(String(day)));
    if (place >= 0) values[place] = (values[place] ?? 0) + amount;
  }
  return (
    <Plot
      title="Spending"
      times={times}
      series={[{ name: "", tone: "accent", values }]}
      format={(value) => formatAmount(value, unit)}
      caption={(time) =>
        time === undefined ? DATE.formatRange(month.from, month.to - 1) : DATE.format(time)
      }
    />
  );
}
