import { useRef, useState } from "react";
import type { Purchase } from "../lib/payments";

const TIMEOUT = 15_000;

export type CheckoutStatus = "idle" | "paying" | "paid" | "failed";

export function useCheckout(onPaid: () => void) {
  const [status, setStatus] = useState<CheckoutStatus>("idle");
  // A checkout that seemed to fail may have gone through, so another try has the same key.
  const order = useRef<{ purchase: Purchase; key: string }>(undefined);

  async function buy(purchase: Purchase) {
    if (order.current?.purchase !== purchase)
      order.current = { purchase, key: crypto.randomUUID() };
    setStatus("paying");
    const response = await fetch("/api/checkout", {
      method: "POST",
      headers: { "idempotency-key": order.current.key },
      body: purchase,
      signal: AbortSignal.timeout(TIMEOUT),
    }).catch(() => undefined);
    if (!response?.ok) return setStatus("failed");
    order.current = undefined;
    setStatus("paid");
    onPaid();
  }

  return { status, buy };
}
