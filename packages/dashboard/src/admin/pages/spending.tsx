// What the ledger has on one identifier in one namespace.

import type { Entry } from "@lymit/admin-api";
import { formatAmount } from "@lymit/sdk/internal";
import { useState } from "preact/hooks";
import { Badge, Card, Empty, Table } from "../../ui/controls";
import { useQuery } from "../api";
import { ChangeButton } from "../change";
import { refund } from "../changes/counts";
import type { NamespaceView } from "../changes/overrides";
import { DayChart, MonthControl, useMonth } from "../months";
import { Bar, Loaded, When } from "../parts";

const PAGE_SIZE = 10;
const MOST_SHARES = 6;
const READ_EVERY = 5000;
const SPENDS = ["charge", "lapse", "correction", "refund"];

interface Props {
  view: NamespaceView;
  identifier: string;
}

type Row = { amount: number; calls: number } & Record<string, unknown>;

function Shares({
  title,
  rows,
  by,
  unit,
}: {
  title: string;
  rows: Row[];
  by: string;
  unit?: string;
}) {
  const sums = new Map<unknown, number>();
  for (const row of rows) sums.set(row[by], (sums.get(row[by]) ?? 0) + row.amount);
  const ranked = [...sums].sort(([, a], [, b]) => b - a);
  const shares = ranked.slice(0, MOST_SHARES).map(([name, amount]) => ({
    label:
      name === null ? (
        <span class="muted">None given</span>
      ) : (
        <code class="identifier">{String(name)}</code>
      ),
    amount,
  }));
  const others = ranked.slice(MOST_SHARES);
  if (others.length > 0)
    shares.push({
      label: <span class="muted">{formatAmount(others.length)} more</span>,
      amount: others.reduce((sum, [, amount]) => sum + amount, 0),
    });
  const most = Math.max(...shares.map(({ amount }) => amount));
  return (
    <div class="stack">
      <h3>{title}</h3>
      <ol class="ranking">
        {shares.map(({ label, amount }, place) => (
          <li key={place}>
            {label}
            {formatAmount(amount, unit)}
            <Bar share={Math.max(amount, 0) / most} tone="accent" />
          </li>
        ))}
      </ol>
    </div>
  );
}

function Subject({ entry }: { entry: Entry }) {
  const { kind, model, user, usage, exact, key, tags = {}, threshold } = entry;
  const facts = [
    usage &&
      `${formatAmount(Number(usage.inputTokens))} in, ${formatAmount(Number(usage.outputTokens))} out`,
    user,
    ...Object.entries(tags).map(([name, value]) => `${name}: ${value}`),
    key,
    threshold && `${Math.round(100 * threshold)}% reached`,
  ].filter(Boolean);
  return (
    <div>
      {(kind !== "charge" || !model) && (
        <Badge tone={kind === "lapse" ? "warn" : "plain"}>{kind}</Badge>
      )}{" "}
      {model && <code class="identifier">{model}</code>}{" "}
      {exact === false && <Badge tone="warn">estimate</Badge>}
      {facts.length > 0 && <p class="muted identifier">{facts.join(" · ")}</p>}
    </div>
  );
}

function payersOf({ kind, allowance, credits, overage }: Entry, unit: string | undefined): string {
  const parts = SPENDS.includes(kind)
    ? Object.entries({ allowance, credits, overage }).filter(([, part]) => part !== 0)
    : [];
  return parts
    .map(([name, part]) => (parts.length > 1 ? `${formatAmount(part, unit)} ${name}` : name))
    .join(", ");
}

function Entries({ view, identifier, from, to }: Props & { from: number; to: number }) {
  const { project, mode, namespace, unit } = view;
  const [cursors, setCursors] = useState<string[]>([]);
  const input = {
    project,
    mode,
    namespace,
    identifier,
    from,
    to,
    limit: PAGE_SIZE,
    cursor: cursors.at(-1),
  };
  return (
    <Loaded query={useQuery("ledger/entries", input, READ_EVERY)}>
      {({ entries, cursor }) =>
        entries.length === 0 ? null : (
          <>
            <Table
              headings={["When", "What", "Amount", "Paid by", "Left", ""]}
              rows={entries.map((entry) => [
                entry.id,
                <When time={entry.at} seconds />,
                <Subject entry={entry} />,
                entry.kind === "reset" || entry.kind === "threshold"
                  ? ""
                  : formatAmount(entry.amount, unit),
                <span class="muted">{payersOf(entry, unit)}</span>,
                formatAmount(entry.remaining, unit),
                (entry.kind === "charge" || entry.kind === "lapse") && entry.amount > 0 && (
                  <ChangeButton class="quiet" change={() => refund(view, entry)}>
                    Refund
                  </ChangeButton>
                ),
              ])}
            />
            {(cursor || cursors.length > 0) && (
              <div class="row">
                <button
                  type="button"
                  disabled={cursors.length === 0}
                  onClick={() => setCursors(cursors.slice(0, -1))}
                >
                  Newer
                </button>
                <button
                  type="button"
                  disabled={!cursor}
                  onClick={() => cursor && setCursors([...cursors, cursor])}
                >
                  Older
                </button>
              </div>
            )}
          </>
        )
      }
    </Loaded>
  );
}

export function Spending({ view, identifier }: Props) {
  const { project, mode, namespace, unit } = view;
  const month = useMonth();
  const { from, to } = month;
  const query = useQuery(
    "ledger/usage",
    { project, mode, namespace, identifier, from, to, by: ["day", "model", "user"] },
    READ_EVERY,
  );
  return (
    <Card
      title={`Spending in ${namespace}`}
      note="By day in UTC, with each change to their count."
      actions={<MonthControl month={month} />}
    >
      <Loaded query={query}>
        {({ usage }) =>
          usage.length === 0 ? (
            <Empty title="Nothing spent">No charge is on record for this month.</Empty>
          ) : (
            <>
              <DayChart month={month} rows={usage} unit={unit} />
              <div class="pair">
                <Shares title="By model" rows={usage} by="model" unit={unit} />
                <Shares title="By member" rows={usage} by="user" unit={unit} />
              </div>
            </>
          )
        }
      </Loaded>
      <Entries key={from} view={view} identifier={identifier} from={from} to={to} />
    </Card>
  );
}
