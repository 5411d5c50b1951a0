import { checkTokenLimit } from "@lymit/llm/internal";
import {
  badRequest,
  checkAmount,
  checkDuration,
  checkNamespaces,
  checkObject,
  invalid,
  traitsOf,
} from "@lymit/sdk/internal";
import type { Limit, Options } from "./options";

const LIMIT_FIELDS = ["namespace", "by", "cost", "price", "override", "hidden", "wait", "countIf"];
const CALLBACKS = ["identify", "skip", "onLimit", "estimate", "onUsage", "onSettle"] as const;
const AMOUNTS = ["outputAllowance", "maxBodyBytes"] as const;
const SETTINGS = [...CALLBACKS, ...AMOUNTS, "headers", "trustProxy"];

/** From the narrowest. Limits are charged in this order, so a refused user spares the pools. */
const BREADTH = { user: 0, ip: 1, workspace: 2, tier: 3 };

/** A limit, checked and with its defaults. */
export interface Rule<Args extends unknown[]> extends Limit<Args> {
  by: NonNullable<Limit<Args>["by"]>;
  cost: NonNullable<Limit<Args>["cost"]>;
  takesSlot: boolean;
  /** In ms. */
  wait: number;
  /** Its place in the app's own list. */
  place: number;
}

function toRule<Args extends unknown[]>(limit: Limit<Args>, place: number): Rule<Args> {
  const { namespace, by = "user", cost = 1, price, override, hidden = false, countIf } = limit;
  checkNamespaces([namespace]);
  const takesSlot = traitsOf(namespace.config).leases;
  if (typeof by !== "function" && !Object.hasOwn(BREADTH, by)) {
    throw invalid("by", by, `"user", "workspace", "tier", "ip" or a function`);
  }
  if (typeof cost !== "function" && cost !== "tokens") checkAmount("cost", cost);
  if (cost === "tokens") checkTokenLimit(limit);
  else if (price !== undefined) throw invalid("price", price, `it on a limit with cost: "tokens"`);
  if (override !== undefined && typeof override !== "function")
    throw invalid("override", override, "a function that gives the numbers");
  if (typeof hidden !== "boolean") throw invalid("hidden", hidden, "true or false");
  const canRefund = cost !== "tokens" && !takesSlot && traitsOf(namespace.config).refunds;
  if (countIf !== undefined && typeof countIf !== "function")
    throw invalid("countIf", countIf, "a function of the status");
  if (countIf && !canRefund)
    throw badRequest(
      `countIf cannot go with tokens, a leaky bucket or concurrency. Take it off ${namespace.name}.`,
    );
  const wait = checkDuration("wait", limit.wait ?? 0, 0);
  return { namespace, by, cost, price, override, hidden, wait, countIf, takesSlot, place };
}

/** Checks a middleware's options, and gives its limits, narrowest first. */
export function rulesOf<Args extends unknown[]>(options: Options<Args>): Rule<Args>[] {
  const limits = options?.limits;
  checkObject("The middleware's options", options, [
    ...(limits ? ["limits"] : LIMIT_FIELDS),
    ...SETTINGS,
  ]);
  if (limits && !Array.isArray(limits)) throw invalid("limits", limits, "an array");
  for (const limit of limits ?? []) checkObject("A limit", limit, LIMIT_FIELDS);
  for (const name of CALLBACKS) {
    if (options[name] !== undefined && typeof options[name] !== "function")
      throw invalid(name, options[name], "a function");
  }
  for (const name of AMOUNTS) if (options[name] !== undefined) checkAmount(name, options[name]);
  const breadth = ({ by }: Rule<Args>) => (typeof by === "function" ? 0 : BREADTH[by]);
  return (limits ?? [options as Limit<Args>]).map(toRule).sort((a, b) => breadth(a) - breadth(b));
}
