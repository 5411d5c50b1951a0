// A mock of a payment provider, which delivers each event twice, as a real one may.

import type { Plan } from "./plans";

export type Purchase = Plan | "pack";

export interface PaymentEvent {
  id: string;
  customer: string;
  purchase: Purchase;
  /** In Unix seconds, as Stripe has it. */
  created: number;
}

const shared = globalThis as { webhookSecret?: string };
shared.webhookSecret ??= crypto.randomUUID();

export const { webhookSecret } = shared;

/** A checkout that is repeated with the same key is the same event. */
export function deliveriesOf(customer: string, purchase: Purchase, key: string): RequestInit[] {
  const event: PaymentEvent = {
    id: `evt_${key}`,
    customer,
    purchase,
    created: Math.floor(Date.now() / 1000),
  };
  const delivery = {
    method: "POST",
    headers: { "x-webhook-secret": webhookSecret },
    body: JSON.stringify(event),
  };
  return [delivery, delivery];
}
