// What the ledger has on everyone in one namespace.

import { formatAmount } from "@lymit/sdk/internal";
import { Card, Empty } from "../../ui/controls";
import { useQuery } from "../api";
import type { NamespaceView } from "../changes/overrides";
import { sum } from "../charts";
import { DayChart, MonthControl, useMonth } from "../months";
import { Loaded, Ranking } from "../parts";

const READ_EVERY = 15_000;

function Margin({ amount, cost, unit }: { amount: number; cost: number; unit?: string }) {
  const share =
    amount > 0 ? `, ${Math.round((100 * (amount - cost)) / amount)}% of what was charged` : "";
  return (
    <div class="stack">
      <h3>Margin</h3>
      <p>
        <span class="figure">{formatAmount(amount - cost, unit)}</span>
        {share}
      </p>
      <p class="muted">
        {formatAmount(amount, unit)} was charged, after refunds. Its model calls cost{" "}
        {formatAmount(cost, unit)} before markup.
      </p>
    </div>
  );
}

export function Revenue({
  view: { project, mode, namespace, unit },
  isMasked,
  actions,
}: {
  view: NamespaceView;
  isMasked: boolean;
  actions?: preact.ComponentChildren;
}) {
  const month = useMonth();
  const input = { project, mode, namespace, from: month.from, to: month.to };
  const [byDay, costliest] = [
    useQuery("ledger/days", input, READ_EVERY),
    useQuery("ledger/top", input, READ_EVERY),
  ];
  const controls = (
    <div class="row">
      {actions}
      <MonthControl month={month} />
    </div>
  );
  return (
    <Card
      title={`Spending in ${namespace}`}
      note="From the ledger, by day in UTC."
      actions={controls}
    >
      <Loaded query={byDay}>
        {({ days }) => {
          if (days.length === 0)
            return <Empty title="Nothing spent">No charge is on record for this month.</Empty>;
          const cost = sum(days.map((day) => day.cost));
          return (
            <>
              <DayChart month={month} rows={days} unit={unit} />
              <div class="pair">
                <Loaded query={costliest}>
                  {({ top }) => (
                    <Ranking
                      title="Costliest customers"
                      ranked={top}
                      tone="good"
                      unit={unit}
                      isMasked={isMasked}
                    />
                  )}
                </Loaded>
                {cost > 0 && unit !== "tokens" && (
                  <Margin amount={sum(days.map((day) => day.amount))} cost={cost} unit={unit} />
                )}
              </div>
            </>
          );
        }}
      </Loaded>
    </Card>
  );
}
