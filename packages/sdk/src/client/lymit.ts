import { checkAmount, checkDuration, checkFailMode, checkObject } from "../config/checks";
import { Declaration } from "../config/declaration";
import type { LimitOptions, ReserveOptions } from "../config/operation";
import type { Duration, FailMode, LymitConfig, NamespaceConfig } from "../config/types";
import { badRequest, invalid } from "../errors";
import { MAX_TIMEOUT, type Store } from "../store/contract";
import { type RemoteOptions, remoteStore } from "../store/remote";
import { type Admission, admit, checkNamespaces } from "./admission";
import { Namespace } from "./namespace";
import { type OpenReservation, settlement } from "./open-reservation";
import { WRITE_WAIT } from "./pipeline/pending-writes";
import { Pipeline } from "./pipeline/pipeline";
import { contained, type ErrorHandler, logSparingly } from "./report";
import { type GroupReservation, toReservation } from "./reservation";
import { parseReservationId } from "./reservation-id";
import { type GroupResult, type Result, toGroupResult, toResult } from "./result";
import type { Telemetry } from "./telemetry";
import type { OnThreshold } from "./thresholds";

export interface LymitOptions extends RemoteOptions {
  /** Where to count, in place of a Lymit server: `memoryStore()` or `redisStore(client)`. */
  store?: Store;
  /** For each of the two attempts. Default `"1s"`, at most `"30s"`. */
  timeout?: Duration;
  /** By default, money and a model's tokens are `"local"`, and other limits are `"open"`. */
  failMode?: FailMode;
  /** Told of each call that the store failed. By default it logs, at most twice a minute. */
  onError?: ErrorHandler;
  /** Told when settled spending reaches one of a config's `thresholds`. */
  onThreshold?: OnThreshold;
  /** Whether to repeat a refusal for up to a second without asking the store. Default true. */
  cacheRefusals?: boolean;
  /** `openTelemetry(api)`, from `@lymit/sdk/opentelemetry`. */
  telemetry?: Telemetry;
}

export interface LimitRequest extends LimitOptions {
  namespace: Namespace;
  identifier: string;
}

export type ReserveRequest = LimitRequest & ReserveOptions;

const OPTIONS = [
  "apiKey",
  "baseUrl",
  "binding",
  "fetch",
  "store",
  "timeout",
  "failMode",
  "onError",
  "onThreshold",
  "cacheRefusals",
  "telemetry",
];

function storeFor(options: LymitOptions): Store {
  const { store } = options;
  if (store === undefined) return remoteStore(options);
  if (options.apiKey !== undefined) throw badRequest("Both apiKey and store are given. Use one.");
  if ("send" in Object(store) || "applyCall" in Object(store)) return store;
  throw invalid("store", store, "memoryStore() or redisStore(client)");
}

/**
 * A client of one store.
 *
 * @example
 * const lymit = new Lymit({ apiKey: process.env.LYMIT_API_KEY });
 * const api = lymit.namespace("api", { algorithm: "slidingWindow", limit: 100, window: "1m" });
 */
export class Lymit {
  private readonly pipeline: Pipeline;

  constructor(options: LymitOptions = {}) {
    checkObject("Lymit's options", options, OPTIONS);
    for (const field of ["fetch", "onError", "onThreshold"] as const) {
      const value = options[field];
      if (value !== undefined && typeof value !== "function")
        throw invalid(field, value, "a function");
    }
    const timeout = checkDuration("timeout", options.timeout ?? 1000);
    if (timeout > MAX_TIMEOUT) throw invalid("timeout", options.timeout, "at most 30 s");
    const { telemetry } = options;
    if (telemetry !== undefined && typeof telemetry?.startCall !== "function")
      throw invalid("telemetry", telemetry, "what openTelemetry(api) returns");
    this.pipeline = new Pipeline({
      store: storeFor(options),
      timeout,
      failMode: checkFailMode("failMode", options.failMode),
      cacheRefusals: options.cacheRefusals ?? true,
      onError: contained(options.onError ?? logSparingly()),
      onThreshold: options.onThreshold,
      telemetry,
    });
  }

  /** Declares a policy. A mistake in `config` throws here, not on the first request. */
  namespace(name: string, config: NamespaceConfig): Namespace {
    return new Namespace(new Declaration(name, config), this.pipeline);
  }

  /** Declares every namespace of a config. */
  namespaces<Name extends string>(config: LymitConfig<Name>): Record<Name, Namespace> {
    checkObject("config", config, ["namespaces"]);
    const entries = Object.entries(checkObject("config.namespaces", config.namespaces));
    return Object.fromEntries(
      entries.map(([name, each]) => [name, this.namespace(name, each as NamespaceConfig)]),
    ) as Record<Name, Namespace>;
  }

  /** Charges every limit or none. List the narrowest first: a user before their workspace. */
  async limitAll(requests: readonly LimitRequest[]): Promise<GroupResult> {
    const { verdicts } = await this.admit("limit", requests);
    return toGroupResult(verdicts, verdicts.map(toResult));
  }

  /** Reserves from every limit or none. */
  async reserveAll(requests: readonly ReserveRequest[]): Promise<GroupReservation> {
    const { verdicts, reservations } = await this.admit("reserve", requests);
    const results = (reservations as OpenReservation[]).map(toReservation);
    const settle = async (actuals: readonly number[]) => {
      if (!Array.isArray(actuals) || actuals.length !== results.length) {
        throw badRequest(`settle() needs ${results.length} actual costs, one for each limit.`);
      }
      for (const actual of actuals) checkAmount("actual", actual);
      return Promise.all(results.map((each, index) => each.settle(actuals[index])));
    };
    return {
      ...toGroupResult(verdicts, results),
      settle,
      cancel: () => settle(results.map(() => 0)),
    };
  }

  /** Settles a reservation that another process made. */
  async settle(reservationId: string, actual: number): Promise<Result> {
    const { reserve, takenAt } = parseReservationId(reservationId);
    const write = this.pipeline.writes.add(settlement(reserve, takenAt, actual));
    return toResult(await write.verdict);
  }

  /**
   * Waits for responses that are closing, and for the settles and charges that are on their way.
   * Call it before exiting. After `timeout` (default 25 s) it tells `onError` what is left. With
   * `exiting`, model calls that outlive their response are charged for what they have used so far.
   */
  async flush(options: { timeout?: Duration; exiting?: boolean } = {}): Promise<void> {
    return this.pipeline.writes.flush(
      checkDuration("timeout", options?.timeout ?? WRITE_WAIT),
      options?.exiting === true,
    );
  }

  private admit(
    kind: "limit" | "reserve",
    requests: readonly ReserveRequest[],
  ): Admission | Promise<Admission> {
    if (!Array.isArray(requests)) throw invalid("The list of limits", requests, "an array");
    if (requests.length === 0) return { success: true, verdicts: [], reservations: [] };
    checkNamespaces(requests.map((request) => request?.namespace));
    if (requests[0]?.namespace.pipeline !== this.pipeline) {
      throw badRequest("These namespaces are from another Lymit client. Call that one.");
    }
    return admit(
      requests.map(({ namespace, identifier, ...options }) => ({
        kind,
        namespace,
        identifier,
        options,
      })),
    );
  }
}
