import type { ResponseTracker } from "./response-tracker";

/** After this many requests with nothing to charge, it is unlikely that all were cache hits. */
const REQUESTS = 20;

/** Warns once if a token limit goes on serving requests, and has never found a call in one. */
export function idleWarner(rules: readonly { cost: unknown; namespace: { name: string } }[]) {
  const names = rules.flatMap(({ cost, namespace }) => (cost === "tokens" ? namespace.name : []));
  let left = REQUESTS;
  return (tracker: ResponseTracker): void => {
    const { scope, method, settled } = tracker;
    if (!scope || left <= 0) return;
    void settled.then(() => {
      if (!scope.isPresumed || scope.ended.size > 0) left = 0;
      else if (method !== "GET" && (tracker.status ?? 500) < 400 && --left === 0)
        console.warn(
          `[lymit] The token limit on ${names.join(" and ")} has served ${REQUESTS} requests and found nothing to charge. If they call a model, make import "@lymit/llm/register" the app's first line, or report() the calls that do not use fetch.`,
        );
    });
  };
}
