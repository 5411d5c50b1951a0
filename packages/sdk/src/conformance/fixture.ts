import { Lymit, type LymitOptions } from "../client/lymit";
import type { Namespace } from "../client/namespace";
import type { ThresholdEvent } from "../client/thresholds";
import type { NamespaceConfig } from "../config/types";
import { LymitError } from "../errors";
import type { SharedStore } from "../store/contract";

/** Client options for the store under test, which must take its time from `now`. */
export type Connect = (now: () => number) => LymitOptions | Promise<LymitOptions>;

/** Midnight UTC on a Monday that is the first of its month. */
export const START = Date.UTC(2100, 1, 1);

export type Case = (fixture: Fixture) => Promise<void>;

/** One case's client and clock. Its namespaces are its own, so a store need not be emptied. */
export class Fixture {
  now = START;
  /** How many of the next replies to lose, after the store has acted on them. */
  repliesToLose = 0;
  readonly thresholds: ThresholdEvent[] = [];
  /** How many of the next calls of `onThreshold` are to throw. */
  handlersToFail = 0;
  keepsEntries = false;
  lymit!: Lymit;
  private reject: (error: unknown) => void = () => {};
  /** Rejects when the store fails, which the client would hide behind its fail mode. */
  readonly failure = new Promise<never>((_, reject) => {
    this.reject = reject;
  });
  private readonly suffix = crypto.randomUUID();

  async open(connect: Connect): Promise<void> {
    const options = { ...(await connect(() => this.now)) };
    const { store, fetch: fetcher = fetch } = options;
    if (!store) options.fetch = async (url, init) => this.maybeLose(await fetcher(url, init));
    else if ("send" in store) options.store = this.lossy(store);
    this.keepsEntries = !store || store.ledger !== undefined;
    const onThreshold = (event: ThresholdEvent) => {
      if (this.handlersToFail-- > 0) throw new Error("The handler failed.");
      this.thresholds.push(event);
    };
    this.lymit = new Lymit({
      timeout: "20s",
      cacheRefusals: false,
      onError() {},
      ...options,
      onThreshold,
    });
  }

  declare(config: NamespaceConfig, name = "ns"): Namespace {
    return this.lymit.namespace(`${name}-${this.suffix}`, config);
  }

  private lossy(store: SharedStore): SharedStore {
    return {
      batchSize: store.batchSize,
      ledger: store.ledger,
      send: async (batch, attempt) =>
        this.maybeLose(await store.send(batch, attempt).catch((error) => this.fail(error))),
    };
  }

  private fail(error: unknown): never {
    this.reject(error);
    throw error;
  }

  private maybeLose<Reply>(reply: Reply): Reply {
    if (this.repliesToLose === 0) return reply;
    this.repliesToLose--;
    throw new LymitError("network_error", "The reply was lost.");
  }
}

export function same(actual: unknown, expected: unknown, what = "value"): void {
  const [got, wanted] = [JSON.stringify(actual), JSON.stringify(expected)];
  if (got !== wanted) throw new Error(`Expected ${what} to be ${wanted}, but it is ${got}.`);
}

/** Checks the fields that `expected` names, and that the store itself decided. */
export async function shows<Actual extends object>(
  pending: Actual | Promise<Actual>,
  expected: Partial<Actual>,
): Promise<Actual> {
  const actual = await pending;
  for (const [field, value] of Object.entries({ degraded: undefined, ...expected })) {
    same(actual[field as keyof Actual], value, `${field} of ${JSON.stringify(actual)}`);
  }
  return actual;
}

export async function refused(pending: Promise<unknown>, words: string): Promise<void> {
  const error = (await pending.then(
    () => undefined,
    (thrown) => thrown,
  )) as LymitError | undefined;
  same(
    [error?.code, error?.message.includes(words)],
    ["bad_request", true],
    `the error "${error?.message}"`,
  );
}

export function left(namespace: Namespace, identifier: string, remaining: number, held?: number) {
  return shows(namespace.limit(identifier, { cost: 0 }), { remaining, held });
}

/** Each algorithm that counts cost, at a pace too slow to matter unless the clock is moved. */
export function budgets(size: number) {
  return {
    fixedWindow: { algorithm: "fixedWindow", limit: size, window: "1h" },
    slidingWindow: { algorithm: "slidingWindow", limit: size, window: "1h" },
    slidingLog: { algorithm: "slidingLog", limit: size, window: "1h" },
    tokenBucket: {
      algorithm: "tokenBucket",
      capacity: size,
      refillRate: size || 1,
      interval: "1h",
    },
    leakyBucket: { algorithm: "leakyBucket", capacity: size, leakRate: size || 1, interval: "1h" },
  } as const satisfies Record<string, NamespaceConfig>;
}

export type Budget = (size: number) => NamespaceConfig;

export function forEachAlgorithm(
  cases: Record<string, (fixture: Fixture, budget: Budget) => Promise<void>>,
  except?: string,
): Record<string, Case> {
  const algorithms = Object.keys(budgets(1)) as (keyof ReturnType<typeof budgets>)[];
  return Object.fromEntries(
    algorithms
      .filter((algorithm) => algorithm !== except)
      .flatMap((algorithm) =>
        Object.entries(cases).map(([name, run]) => [
          `${algorithm}: ${name}`,
          (fixture: Fixture) => run(fixture, (size) => budgets(size)[algorithm]),
        ]),
      ),
  );
}
