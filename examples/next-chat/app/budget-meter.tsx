import { type Allowance, formatAmount } from "@lymit/react";
import Link from "next/link";
import { LEAST_ANSWER, modelFor } from "../lib/plans";

export function BudgetMeter({ monthly }: { monthly: Allowance }) {
  const { limit, remaining, credits = 0, held = 0, reset, unit } = monthly;
  const shown = (amount: number) => formatAmount(amount, unit);
  const left = remaining - credits;
  const renews = new Date(reset).toLocaleDateString(undefined, { day: "numeric", month: "long" });
  return (
    <section aria-label="Budget">
      <h2>This month</h2>
      <p>
        <strong>{shown(left)}</strong> of {shown(limit)} left
      </p>
      <meter
        aria-label="Allowance left"
        value={left}
        max={limit}
        low={0.2 * limit}
        optimum={limit}
      />
      {held > 0 && <p>{shown(held)} is held for this answer.</p>}
      {credits > 0 && <p>And {shown(credits)} of credit, which never expires.</p>}
      <p className="note">
        Renews on {renews}.{" "}
        <Link href="/usage" target="_blank">
          See your usage
        </Link>
      </p>
      {modelFor(monthly) === "gpt-4o-mini" && remaining + held >= LEAST_ANSWER && (
        <p className="note">You are past 80%, so a lighter model is answering.</p>
      )}
    </section>
  );
}
