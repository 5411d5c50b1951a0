import { formatAmount } from "@lymit/react";
import type { MouseEvent } from "react";
import type { Purchase } from "../lib/payments";
import { CREDIT_PACK, PLANS, type Plan } from "../lib/plans";
import { useCheckout } from "./use-checkout";

const PROGRESS = { idle: "", paying: "Checking out…", paid: "Done. Thank you.", failed: "" };

/** On a phone the sidebar scrolls, and its end may be hidden. */
function reveal(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: "nearest" });
}

export function PlanPicker({ limit, onPaid }: { limit: number; onPaid(): void }) {
  const { status, buy } = useCheckout(onPaid);
  const isPaying = status === "paying";
  function choose({ detail: clicks }: MouseEvent, purchase: Purchase) {
    // A quick checkout is over before the second half of a double-click.
    if (clicks <= 1) void buy(purchase);
  }
  return (
    <section aria-label="Plans" className="plans">
      <h2>Plan</h2>
      {Object.entries(PLANS).map(([plan, allowance]) => (
        <button
          key={plan}
          type="button"
          className="plan"
          aria-pressed={allowance === limit}
          disabled={isPaying || allowance === limit}
          onClick={(event) => choose(event, plan as Plan)}
        >
          <strong>{plan}</strong> {formatAmount(allowance, "usd")} a month
        </button>
      ))}
      <button type="button" disabled={isPaying} onClick={(event) => choose(event, "pack")}>
        Buy {formatAmount(CREDIT_PACK, "usd")} of credit
      </button>
      <p role="status" className="note">
        {PROGRESS[status]}
      </p>
      {status === "failed" && (
        <p role="alert" ref={reveal}>
          The checkout failed. Try again: you will not pay twice.
        </p>
      )}
    </section>
  );
}
