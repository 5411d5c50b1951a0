import {
  badRequest,
  checkAmount,
  checkIdentifier,
  checkObject,
  deciderOf,
} from "@lymit/sdk/engine";
import type { TokenLimit } from "./billing/account";
import { DEFAULT_OUTPUT_ALLOWANCE, planOf } from "./billing/plan";
import { type OnSettle, Tab } from "./billing/tab";
import { callUpstream, type Fetch } from "./billing/upstream";

export type MeteredFetchOptions = (TokenLimit | { limits: TokenLimit[] }) & {
  /** Default the global `fetch`. */
  fetch?: Fetch;
  /** The output to reserve for a request that sets no cap. Default 1,024. */
  outputAllowance?: number;
  onSettle?: OnSettle;
};

const LIMIT_FIELDS = ["namespace", "identifier", "tier", "anchor", "price"];

/**
 * A `fetch` for any provider's SDK. Each call reserves from its request and settles from its
 * response. Over budget, it answers 429 itself and calls nothing.
 *
 * @example
 * const openai = new OpenAI({ fetch: meteredFetch({ namespace: daily, identifier: job.userId }) });
 */
export function meteredFetch(options: MeteredFetchOptions): Fetch {
  const { fetch, outputAllowance = DEFAULT_OUTPUT_ALLOWANCE, onSettle, ...rest } = options;
  if ("limits" in rest) checkObject("meteredFetch's options", rest, ["limits"]);
  const limits = "limits" in rest ? rest.limits : [rest];
  deciderOf(limits.map(({ namespace }) => namespace));
  for (const limit of limits) {
    checkIdentifier(checkObject("A limit of meteredFetch", limit, LIMIT_FIELDS).identifier);
    if (limit.namespace.config.algorithm === "concurrency") {
      throw badRequest(
        `${limit.namespace.name} limits concurrency, so it cannot be charged tokens.`,
      );
    }
  }
  const nothingYet = planOf({ inputTokens: 0 }, checkAmount("outputAllowance", outputAllowance));

  return (input, init) => {
    const tab = new Tab(limits, [], nothingYet, onSettle);
    return callUpstream(
      { fetch, tabs: [tab], onEnd: () => void tab.close({ reason: "error" }) },
      input,
      init,
    );
  };
}
