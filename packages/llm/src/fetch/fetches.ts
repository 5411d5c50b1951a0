// The ways to get a `fetch` that meters. They differ only in which scopes they charge.

import { currentScopes, requireContext, scopesAround, shared } from "../scope/context";
import { type BudgetOptions, checkBudget } from "../scope/job";
import { type Fetch, Scope } from "../scope/scope";
import { globalFetch, meterFetch } from "./meter-fetch";
import { OutgoingRequest } from "./outgoing-request";

function wiring(fetch: Fetch): Fetch {
  shared().isWired = true;
  return fetch;
}

// A bundler drops this from an app that does not use it, so it is a fact about the app's code.
/**
 * A `fetch` for any provider's SDK, which charges the request or the `withBudget` that each call
 * runs under. Outside any, it is the global `fetch`.
 *
 * @example
 * export const openai = new OpenAI({ fetch: lymitFetch });
 */
export const lymitFetch: Fetch = /* @__PURE__ */ wiring(async (input, init) => {
  requireContext("lymitFetch");
  const scopes = currentScopes();
  const send = scopes.find(({ settings }) => settings.fetch)?.settings.fetch ?? globalFetch;
  return meterFetch(scopes, new OutgoingRequest(input, init), { send });
});

/**
 * A `fetch` that charges these limits, wherever it is called. Over budget, it answers 429 itself
 * and calls nothing.
 *
 * @example
 * const openai = new OpenAI({ fetch: meteredFetch({ namespace: daily, identifier: job.userId }) });
 */
export function meteredFetch(options: BudgetOptions): Fetch {
  const [limits, { fetch: send = globalFetch, ...settings }] = checkBudget("meteredFetch", options);
  return (input, init) =>
    meterFetch(
      new Scope(limits, settings, scopesAround(limits)).chain,
      new OutgoingRequest(input, init),
      { send },
    );
}
