import { sleep } from "./client/runtime";
import { checkObject } from "./config/checks";
import { DAY } from "./engine/constants";
import { badRequest, invalid } from "./errors";
import type { Consumer, Delivery } from "./ledger/consume";
import type { Entry } from "./ledger/entry";

interface MeterEvent {
  event_name: string;
  identifier: string;
  timestamp: number;
  payload: Record<string, string>;
}

/** The part of the `stripe` package's client that is used. */
export interface StripeClient {
  billing: { meterEvents: { create(event: MeterEvent): Promise<unknown> } };
}

export interface StripeMeterOptions {
  /** The meter's event name. It must sum raw events. */
  eventName: string;
  /** Stripe's id for an identifier, or null for one that is not billed. */
  customer(identifier: string): string | null | undefined | Promise<string | null | undefined>;
  /** What to send for an entry that spends. Default its `overage`. Nothing is sent for 0. */
  value?(entry: Entry): number | Promise<number>;
  /** Asked of an event that may have arrived over a day ago, which Stripe would no longer know again. */
  hasArrived?(identifier: string, entry: Entry): boolean | Promise<boolean>;
}

const SPENDING = ["charge", "lapse", "correction", "refund"];
/** Well within Stripe's 100 requests a second, which is also the limit on its Connect calls. */
const CUSTOMERS_AT_ONCE = 8;
/** Stripe closes an invoice an hour after its period, and never bills an event that is dated in a closed one. */
const OLDEST = 50 * 60_000;
/** Stripe knows an event's identifier for at least a day. The rest is time for the call. */
const REMEMBERED = DAY - 600_000;
const MOST_TRIES = 4;

function isDuplicate(error: unknown): boolean {
  const { statusCode, code, message } = Object(error);
  return (
    statusCode === 400 && (code === "duplicate_meter_event" || /already exists/i.test(message))
  );
}

/** Another consumer may be sending for the same customer, and the `stripe` client does not retry every such refusal. */
async function send(stripe: StripeClient, event: MeterEvent, refused: () => void): Promise<void> {
  for (let tries = 1; ; tries++) {
    try {
      return void (await stripe.billing.meterEvents.create(event));
    } catch (error) {
      if (isDuplicate(error)) return;
      const { statusCode } = Object(error);
      // The client retries by itself, so a 409 or a 429 may follow a try that did arrive.
      if ([400, 401, 402, 403, 404].includes(statusCode)) refused();
      if (tries === MOST_TRIES || ![409, 429].includes(statusCode)) throw error;
      await sleep(100 * 2 ** tries * Math.random());
    }
  }
}

function refuseToGuess(identifier: string, { at }: Entry): never {
  throw badRequest(
    `The meter event ${identifier}, of ${new Date(at).toISOString()}, was sent over a day ago with no answer, so sending it again could bill it twice. Look for it in Stripe, then give stripeMeter hasArrived: (identifier) => true or false.`,
  );
}

/** Stripe takes at most 15 digits, and no exponent. */
function valueText(value: unknown): string {
  if (typeof value !== "number" || !(Math.abs(value) < 1e15))
    throw invalid("What value() returned", value, "a number");
  return value.toLocaleString("en", { useGrouping: false, maximumSignificantDigits: 15 });
}

/**
 * A consumer that sends entries to a Stripe meter, each under its own id, so that none is billed twice.
 *
 * @example
 * await monthly.consume("stripe", stripeMeter(stripe, { eventName: "overage", customer: stripeIdOf }));
 */
export function stripeMeter(stripe: StripeClient, options: StripeMeterOptions): Consumer {
  if (typeof stripe?.billing?.meterEvents?.create !== "function")
    throw invalid(
      "stripeMeter's client",
      stripe,
      "new Stripe(key), from version 15 of the stripe package or later",
    );
  checkObject("stripeMeter's options", options, ["eventName", "customer", "value", "hasArrived"]);
  const {
    eventName,
    customer,
    value = (entry) => entry.overage,
    hasArrived = refuseToGuess,
  } = options;
  if (typeof eventName !== "string" || eventName === "")
    throw invalid("eventName", eventName, "the meter's event name");
  for (const [field, given] of Object.entries({ customer, value, hasArrived }))
    if (typeof given !== "function") throw invalid(field, given, "a function");

  async function customerOf(identifier: string): Promise<string | null> {
    const id = await customer(identifier);
    if (id === null || (typeof id === "string" && id !== "")) return id;
    throw badRequest(
      "customer() gave no id for an identifier that has something to bill. Return Stripe's id, or null to bill nobody.",
    );
  }

  async function isKnownToHaveArrived(identifier: string, entry: Entry): Promise<boolean> {
    const answer = await hasArrived(identifier, entry);
    if (typeof answer !== "boolean") throw invalid("hasArrived's answer", answer, "true or false");
    return answer;
  }

  async function bill(id: string, entry: Entry, amount: string, delivery: Delivery): Promise<void> {
    const identifier = `lymit-${entry.id}`;
    const sending = await delivery.sending(entry);
    if (!sending) return;
    if (sending.sinceFirst < REMEMBERED || !(await isKnownToHaveArrived(identifier, entry))) {
      const now = Date.now();
      const timestamp = Math.floor(
        (entry.at > now - OLDEST ? Math.min(entry.at, now) : now) / 1000,
      );
      const payload = { stripe_customer_id: id, value: amount };
      await send(
        stripe,
        { event_name: eventName, identifier, timestamp, payload },
        sending.refused,
      );
    }
    // It is saved with the next event's start, or when the batch ends.
    delivery.taken(entry).catch(() => {});
  }

  return async (entries, delivery) => {
    const customers = new Map<string, Promise<string | null>>();
    const queues = new Map<string, [Entry, string][]>();
    const failures: unknown[] = [];
    for (const entry of entries.filter(({ kind }) => SPENDING.includes(kind))) {
      const amount = await value(entry);
      if (amount === 0) continue;
      const text = valueText(amount);
      const finding = customers.get(entry.identifier) ?? customerOf(entry.identifier);
      customers.set(entry.identifier, finding);
      const id = await finding.catch((error) => void failures.push(error));
      if (id && !queues.get(id)?.push([entry, text])) queues.set(id, [[entry, text]]);
    }
    // Stripe allows one call at a time for a customer.
    const waiting = [...queues];
    async function work(): Promise<void> {
      for (let next = waiting.shift(); next; next = waiting.shift()) {
        try {
          for (const [entry, amount] of next[1]) await bill(next[0], entry, amount, delivery);
        } catch (error) {
          failures.push(error);
        }
      }
    }
    await Promise.all(Array.from({ length: CUSTOMERS_AT_ONCE }, work));
    if (failures.length > 0) throw failures[0];
  };
}
