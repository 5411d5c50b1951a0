import { withBudget } from "@lymit/llm";
import { Lymit, memoryStore } from "@lymit/sdk";
import { afterAll, beforeAll, vi } from "vitest";
import { eventually } from "../support/processes.js";
import { startProvider } from "../support/provider/index.js";

export const words = (count) => "word ".repeat(count).trim();
export const wordsIn = (text) => text.split(" ").filter(Boolean).length;

/** A provider that runs for the whole file, and is filled in before its first test. */
export function useProvider(options) {
  const provider = {};
  beforeAll(async () => void Object.assign(provider, await startProvider(options)));
  afterAll(() => provider.close());
  return provider;
}

/** A new user with a budget of their own, on a store whose clock stands still until it is moved. */
export function newAccount(limit = 100_000, { config, store, ...more } = {}) {
  const user = crypto.randomUUID();
  const clock = { now: 0 };
  const [errors, events, settlements] = [[], [], []];
  const lymit = new Lymit({
    store: store ?? memoryStore({ now: () => clock.now }),
    onError: (error) => errors.push(error),
  });
  const namespace = lymit.namespace(
    "daily",
    config ?? { algorithm: "fixedWindow", limit, window: "1d" },
  );
  const callbacks = {
    onUsage: (event) => events.push(event),
    onSettle: (each) => settlements.push(each),
  };
  const options = { namespace, identifier: user, ...callbacks, ...more };

  async function standing() {
    // Under a higher ceiling, so that a debt shows too.
    const override = config ? undefined : { limit: 1e9 };
    const { limit, remaining, held = 0 } = await namespace.limit(user, { cost: 0, override });
    return { spent: limit - remaining, held };
  }

  return {
    ...{ user, clock, lymit, namespace, errors, events, settlements, options, standing },
    run: (job) => withBudget(options, job),
    /** For the middleware. */
    limits: { namespace, cost: "tokens", identify: () => ({ user }), ...callbacks, ...more },
    /** What is spent, once nothing is held. */
    async spent() {
      await eventually(async () => (await standing()).held === 0, 5000);
      return (await standing()).spent;
    },
  };
}

export const allOver = (provider, user) =>
  eventually(() => provider.callsOf(user).every(({ isOver }) => isOver));

/** Gathers Lymit's warnings for the whole file. Gives a function that finds those with some text. */
export function useWarnings() {
  const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
  afterAll(() => warn.mockRestore());
  return (text) => warn.mock.calls.map(String).filter((each) => each.includes(text));
}
