import { type Duration, type LimitOptions, LymitError, type Namespace } from "@lymit/sdk";
import { badRequest, invalid, isSameClient, MAX_AMOUNT, show, traitsOf } from "@lymit/sdk/internal";
import { type Usage, usageOf } from "../usage/usage";

/** Turns tokens into a budget's own units, such as millionths of a dollar. */
export type Price = ((usage: Usage) => number) & {
  /** Whether some model costs nothing, so that a request may be served on a spent budget. */
  hasFreeModel?: boolean;
  /** What the provider's price has been multiplied by. An entry's `cost` is without it. */
  markup?: number;
};

export class PriceError extends LymitError {}

/** One budget that calls are charged to. */
export interface TokenLimit extends Omit<LimitOptions, "cost"> {
  namespace: Namespace;
  identifier: string;
  price?: Price;
  /** How long a call may wait for room, before it is refused. */
  wait?: Duration;
  /** Keeps its name and numbers out of refusals. */
  hidden?: boolean;
}

export function checkTokenLimit({
  namespace,
  price,
}: Pick<TokenLimit, "namespace" | "price">): void {
  const { name, config } = namespace;
  if (price !== undefined && typeof price !== "function")
    throw invalid("price", price, "a function");
  if (traitsOf(config).leases)
    throw badRequest(`${name} limits concurrency, so it cannot be charged tokens.`);
  // Each token would be charged as a millionth of a dollar.
  if (config.unit === "usd" && !price)
    throw badRequest(`${name} is in dollars, so it needs a price, such as modelPrices().`);
}

/** Whether two limits draw on the same count. */
export function isSameCount(a: TokenLimit, b: TokenLimit): boolean {
  return (
    a.identifier === b.identifier &&
    a.namespace.name === b.namespace.name &&
    isSameClient(a.namespace, b.namespace)
  );
}

/** What the usage costs in the limit's units, rounded up. Throws a `LymitError` if `price` fails. */
export function priceOf({ price, namespace }: TokenLimit, usage: Usage): number {
  if (!price) return Math.min(usage.totalTokens, MAX_AMOUNT);
  try {
    const units = price(usage);
    if (typeof units !== "number" || !(units >= 0 && units < Infinity))
      throw new Error(`It returned ${show(units)}, and must return a number of 0 or more.`);
    // Or 0.07 × 100 would round up to 8.
    const rounded = Number.isInteger(units) ? units : Math.ceil(Number(units.toPrecision(15)));
    return Math.min(rounded, MAX_AMOUNT);
  } catch (cause) {
    const model =
      usage.model === undefined ? "a call with no model" : `the model ${show(usage.model)}`;
    const reason = show(cause instanceof Error ? cause.message : cause);
    const message = `The price of ${namespace.name} failed for ${model}: ${reason}`;
    // The mistake is the app's, so its client must not be told that the request was bad.
    throw new PriceError("bad_request", message, { status: 500, cause });
  }
}

/** Whether a request that names this model, or none, may cost the limit nothing. */
export function mayBeFree({ price }: TokenLimit, model: string | undefined): boolean {
  const isFree = (named: string | undefined) => {
    try {
      return price?.(usageOf(1000, 1000, { model: named })) === 0;
    } catch {
      return false;
    }
  };
  return price?.hasFreeModel || isFree(undefined) || isFree(model);
}
