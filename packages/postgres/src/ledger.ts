import {
  DAY,
  keyEndOf,
  type LedgerStore,
  type LedgerWrites,
  memberText,
  type Partition,
  type SqlValue,
  singlePartition,
  sleep,
  sqlLedger,
  type TotalChange,
  toSpender,
  totalChanges,
} from "@lymit/sdk/internal";
import type { Database } from "./database";
import { toStoreError } from "./errors";
import { CLOCK } from "./schema";

/** Beside those that decide calls. However many read, the app keeps the rest of its pool. */
const MAX_CONNECTIONS = 2;
const WRITERS_PAUSE = 5;

/** The first day of the month that holds `day`, or of one so many months on. */
function firstDayOf(day: number, months = 0): number {
  const date = new Date(day * DAY);
  return Date.UTC(date.getUTCFullYear(), date.getUTCMonth() + months) / DAY;
}

/** No field has a raw tab or line break, since each is a number, a plain name or JSON. */
const line = (...fields: SqlValue[]) => fields.join("\t");

/** In one order, so that no two statements can deadlock. */
const sorted = (lines: string[]) => lines.sort().join("\n");

function monthLines(totals: TotalChange[], prefix: string): string {
  const days = new Map<number, Map<string, number>>();
  for (const { log, day, identifier, amount } of totals) {
    const [amounts, first] = [days.get(day) ?? new Map<string, number>(), firstDayOf(day)];
    const key = line(day - first + 1, prefix + log, first, identifier);
    days.set(day, amounts.set(key, (amounts.get(key) ?? 0) + amount));
  }
  return [...days.values()]
    .map((amounts) => sorted([...amounts].map((each) => line(...each))))
    .join("\r");
}

/** What `lymit_record` takes, with a form feed between its parts. */
export function ledgerText(
  { entries, drafts, totals: more = [] }: LedgerWrites,
  prefix: string,
): string {
  const totals = [...totalChanges(entries), ...more];
  const [added, dropped]: [string[], string[]] = [[], []];
  for (const { namespace, dueAt, call, row } of drafts) {
    const name = line(prefix + namespace, dueAt, call);
    if (row)
      added.push(line(name, row.at, keyEndOf(row.identifier), memberText(row.user), row.body));
    else dropped.push(name);
  }
  return [
    entries
      .map((each) =>
        line(
          each.at,
          each.expiresAt,
          prefix + each.log,
          keyEndOf(each.identifier),
          memberText(each.user),
          each.body,
        ),
      )
      .join("\n"),
    sorted(
      totals.map((each) =>
        line(
          prefix + each.log,
          each.day,
          each.identifier,
          each.slot,
          each.amount,
          each.calls,
          each.cost,
          each.member,
          each.labels,
        ),
      ),
    ),
    monthLines(totals, prefix),
    added.join("\n"),
    dropped.join("\n"),
  ].join("\f");
}

/** The SQL for what a row of `lymit_months` has on these days, for each month that they touch. */
function amountsByMonth(fromDay: number, toDay: number): [firstDay: number, amount: string][] {
  const months: [number, string][] = [];
  for (let first = firstDayOf(fromDay); first < toDay; first = firstDayOf(first, 1)) {
    const places = Array.from({ length: firstDayOf(first, 1) - first }, (_, index) => index + 1);
    const isInside = (place: number) => first + place > fromDay && first + place <= toDay;
    const [inside, outside] = [places.filter(isInside), places.filter((place) => !isInside(place))];
    const isMost = inside.length > outside.length;
    const terms = [
      isMost ? "amount" : "0",
      ...(isMost ? outside : inside).map((place) => `days[${place}]`),
    ];
    months.push([first, terms.join(isMost ? " - " : " + ")]);
  }
  return months;
}

export function postgresLedger(
  database: Database,
  schema: string,
  prefix: string,
  now: (() => number) | undefined,
): LedgerStore {
  const turns = Array.from({ length: MAX_CONNECTIONS }, (): Promise<unknown> => Promise.resolve());
  function query(text: string, ...values: SqlValue[]): Promise<SqlValue[][]> {
    const rows = (turns.shift() as Promise<unknown>).then(() =>
      database.query<SqlValue[]>(text, ...values),
    );
    turns.push(rows.catch(() => {}));
    return rows.catch((error) => Promise.reject(toStoreError(error)));
  }

  /** A position is drawn before its commit, so a later one can be visible first. Its writer holds this lock until then. */
  async function waitForWriters(): Promise<void> {
    const writers = `SELECT virtualtransaction FROM pg_locks WHERE relation = '${schema}.lymit_entries'::regclass
      AND database = (SELECT oid FROM pg_database WHERE datname = current_database()) AND mode = 'RowExclusiveLock'`;
    for (let waitingFor = (await query(writers)).flat(); waitingFor.length > 0; ) {
      await sleep(WRITERS_PAUSE);
      waitingFor = (await query(writers)).flat().filter((each) => waitingFor.includes(each));
    }
  }

  const top: Partition["top"] = async ({ log, fromDay, toDay, limit }) => {
    const months = amountsByMonth(fromDay, toDay).map(
      ([first, amount]) =>
        `SELECT identifier, ${amount} AS amount FROM ${schema}.lymit_months WHERE log = $1 AND first_day = ${first}`,
    );
    if (months.length === 0) return [];
    const all = `(${months.join(" UNION ALL ")}) AS months`;
    const sums =
      months.length === 1
        ? all
        : `(SELECT identifier, sum(amount) AS amount FROM ${all} GROUP BY identifier) AS sums`;
    const rows = await query(
      `SELECT * FROM ${sums} WHERE amount > 0 ORDER BY amount DESC, identifier LIMIT $2`,
      prefix + log,
      limit,
    );
    return rows.map(toSpender);
  };

  const clock = () => `${now ? Math.floor(now()) : CLOCK}::bigint`;
  return singlePartition({
    ...sqlLedger({ query, tables: `${schema}.lymit_`, logs: prefix, clock, waitForWriters }),
    top,
  });
}
