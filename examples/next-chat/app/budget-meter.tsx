import type { Allowance, Budget } from "@lymit/middleware-next";
import { useEffect, useState } from "react";

/** Looks again whenever the chat's `status` changes. */
export function BudgetMeter({ status }: { status: string }) {
  const [tokens, setTokens] = useState<Allowance>();
  useEffect(() => {
    if (status === "submitted") return;
    const controller = new AbortController();
    fetch("/api/budget", { signal: controller.signal })
      .then((response) => response.json())
      .then(({ limits }: Budget) =>
        setTokens(limits.find(({ namespace }) => namespace === "tokens")),
      )
      .catch(() => {});
    return () => controller.abort();
  }, [status]);

  if (!tokens) return null;
  return (
    <label className="budget">
      <meter value={tokens.remaining} max={tokens.limit} />
      {tokens.remaining} of {tokens.limit} tokens left today
      {tokens.held ? `, and ${tokens.held} held` : ""}
    </label>
  );
}
