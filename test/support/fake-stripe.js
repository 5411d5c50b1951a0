import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import Stripe from "stripe";
import { listen } from "./http.js";

const DAY = 86_400_000;
const FAULTS = { error: [500, "Something went wrong."], refused: [403, "Not allowed."] };

export const stripeAt = (port, options) =>
  new Stripe("sk_test_fake", {
    host: "127.0.0.1",
    port,
    protocol: "http",
    telemetry: false,
    ...options,
  });

/**
 * Stripe's meter events, as it documents them: a duplicate is a 400, identifiers last a day, and a
 * customer has one call at a time. `fault(event)` may give "error", "refused", or "lost" to lose the reply.
 */
export async function startFakeStripe() {
  const [seenAt, busy] = [new Map(), new Set()];
  const fake = { events: [], duplicates: 0, collisions: 0, skew: 0, fault: () => undefined };

  async function take(event) {
    const now = Date.now() + fake.skew;
    if (!/^-?\d{1,15}(\.\d+)?$/.test(event.value) || event.identifier.length > 100)
      return [400, "Invalid value."];
    if (1000 * event.timestamp < now - 35 * DAY || 1000 * event.timestamp > now + 300_000)
      return [400, "Invalid timestamp."];
    if (busy.has(event.customer)) {
      fake.collisions++;
      return [429, "Another request for this customer is in progress."];
    }
    busy.add(event.customer);
    await sleep(1);
    busy.delete(event.customer);
    if (seenAt.get(event.identifier) > now - DAY) {
      fake.duplicates++;
      return [400, `An event already exists with identifier ${event.identifier}.`];
    }
    seenAt.set(event.identifier, now);
    fake.events.push(event);
    return [200];
  }

  const server = await listen(async (request, response) => {
    const form = new URLSearchParams(await text(request).catch(() => ""));
    const event = {
      name: form.get("event_name"),
      identifier: form.get("identifier") ?? "",
      timestamp: Number(form.get("timestamp")),
      customer: form.get("payload[stripe_customer_id]"),
      value: form.get("payload[value]"),
    };
    const fault = fake.fault(event);
    const [status, message] = FAULTS[fault] ?? (await take(event));
    if (fault === "lost") return response.destroy();
    response.writeHead(status, {
      "content-type": "application/json",
      "stripe-should-retry": "false",
    });
    const error = { type: status === 500 ? "api_error" : "invalid_request_error", message };
    response.end(JSON.stringify(status === 200 ? { object: "billing.meter_event" } : { error }));
  });
  const port = Number(new URL(server.url).port);
  const totalOf = (customer) =>
    fake.events.reduce(
      (sum, each) => sum + (each.customer === customer ? Number(each.value) : 0),
      0,
    );
  return Object.assign(fake, { port, totalOf, stripe: stripeAt(port), close: server.close });
}
