import { checkDuration, checkObject, checkTime } from "../config/checks";
import type { Declaration } from "../config/declaration";
import {
  buildOperation,
  type GrantOptions,
  type KeyOptions,
  type LimitOptions,
  type ReserveOptions,
} from "../config/operation";
import { type RuleOptions, toRule } from "../config/rule";
import type { Duration, NamespaceConfig, Override } from "../config/types";
import { refuses } from "../engine/apply";
import { blankVerdict } from "../engine/state";
import type { OperationKind, Verdict } from "../engine/types";
import { invalid } from "../errors";
import {
  checkConsumerName,
  type EntriesPage,
  type LedgerAction,
  type LedgerOutput,
  type Spender,
} from "../ledger/actions";
import { type Consumer, consume } from "../ledger/consume";
import type {
  Dimension,
  EntriesOptions,
  RangeOptions,
  TopOptions,
  UsageOptions,
} from "../ledger/options";
import type { RefundResult } from "../ledger/refunds";
import type { UsageRow } from "../ledger/usage";
import {
  type Grant,
  type GrantResult,
  type RevokeResult,
  toGrantResult,
  toGrants,
  toRevokeResult,
} from "./grants";
import { OpenReservation } from "./open-reservation";
import type { Pipeline } from "./pipeline/pipeline";
import { type Reservation, toReservation } from "./reservation";
import { type Result, toResult } from "./result";
import { sleep } from "./runtime";

export interface ChargeOptions extends LimitOptions, KeyOptions {
  cost: number;
}

export interface WaitOptions extends LimitOptions {
  /** The longest to wait. */
  timeout: Duration;
  /** Aborting rejects with its reason. */
  signal?: AbortSignal;
}

const onlyVerdict = (verdicts: Verdict[]) => verdicts[0] as Verdict;

function onlyResult(verdicts: Verdict[]): Result {
  return toResult(verdicts[0] as Verdict);
}

/** One policy, with a count for each identifier. Made by `lymit.namespace()`. */
export class Namespace {
  readonly name: string;
  readonly config: NamespaceConfig;
  /** One verdict serves every `limit` in memory, since each becomes a result at once. */
  private readonly reusable: Verdict;

  /** @internal */
  constructor(
    /** @internal */
    readonly declaration: Declaration,
    /** @internal */
    readonly pipeline: Pipeline,
  ) {
    this.name = declaration.name;
    this.config = declaration.config;
    this.reusable = blankVerdict(declaration.base, 0);
    declaration.isTheApps = true;
    pipeline.ledgers.declare(declaration);
  }

  /**
   * Spends `cost` if all of it fits.
   *
   * @example
   * const { success, retryAfter } = await api.limit(user.id);
   */
  limit(identifier: string, options?: LimitOptions): Promise<Result> {
    try {
      const operation = buildOperation("limit", this.declaration, identifier, options);
      const { direct } = this.pipeline;
      if (direct) return Promise.resolve(toResult(direct.applyAlone(operation, this.reusable)));
      return Promise.resolve(this.pipeline.run([operation], onlyResult));
    } catch (error) {
      return Promise.reject(error);
    }
  }

  /**
   * Holds the worst case until the real cost is known.
   *
   * @example
   * const reservation = await tokens.reserve(user.id, { cost: 4000 });
   * if (reservation.success) await reservation.settle(await callModel());
   */
  async reserve(identifier: string, options?: ReserveOptions): Promise<Reservation> {
    const operation = buildOperation("reserve", this.declaration, identifier, options);
    const answer = this.pipeline.run([operation], onlyVerdict);
    const verdict = answer instanceof Promise ? await answer : answer;
    return toReservation(new OpenReservation(this.pipeline, operation, verdict, !refuses(verdict)));
  }

  /** Records what is already spent. It is never refused, and may leave a debt. */
  async charge(identifier: string, options: ChargeOptions): Promise<Result> {
    if (options?.cost === undefined) throw invalid("cost", undefined, "charge(id, { cost })");
    const operation = buildOperation("charge", this.declaration, identifier, options);
    return toResult(await this.pipeline.writes.add(operation).verdict);
  }

  /** Like `limit`, but waits for room. Refuses, uncharged, once it is plain that none will come. */
  async wait(identifier: string, options: WaitOptions): Promise<Result> {
    checkObject("options", options);
    const { timeout, signal, ...rest } = options;
    const deadline = Date.now() + checkDuration("timeout", timeout, 0);
    const operation = buildOperation("limit", this.declaration, identifier, rest);
    for (;;) {
      signal?.throwIfAborted();
      const maxDelay = Math.max(deadline - Date.now(), 0);
      const call = [{ ...operation, maxDelay, counting: "ifAdmitted" as const }];
      const verdicts = await this.pipeline.run(call, (given) => given);
      const result = onlyResult(verdicts);
      if (result.delay) await sleep(result.delay, signal);
      if (result.retryAfter === undefined || result.retryAfter > deadline - Date.now()) {
        if (!result.success) this.pipeline.countRefusal(call, verdicts);
        return result;
      }
      await sleep(result.retryAfter, signal);
    }
  }

  /** Gives a fresh allowance, and leaves grants alone. Throws if the store cannot be reached. */
  async reset(identifier: string, options: KeyOptions = {}): Promise<void> {
    const operation = buildOperation("reset", this.declaration, identifier, options);
    const { details } = await this.pipeline.runOrFail([operation]);
    if (!details?.skipped) this.pipeline.fallback.local.forget(operation);
  }

  /**
   * Adds credit that is spent once the allowance is. It happens once for each `key`, and throws if
   * the store cannot be reached, so let a webhook fail and be sent again.
   *
   * @example
   * await monthly.grant(user.id, { amount: usd(10), key: event.id });
   */
  async grant(identifier: string, options: GrantOptions): Promise<GrantResult> {
    return toGrantResult(await this.runOnGrants("grant", identifier, options));
  }

  /** The grants that have anything left or held, in the order that they are spent. */
  async grants(identifier: string): Promise<Grant[]> {
    return toGrants(await this.runOnGrants("grants", identifier));
  }

  /** Takes back what is left of a grant. */
  async revoke(identifier: string, options: Required<KeyOptions>): Promise<RevokeResult> {
    return toRevokeResult(await this.runOnGrants("revoke", identifier, options));
  }

  /**
   * Gives one identifier its own numbers, in place of every other layer's. `null` removes them. A
   * server has its own rules, so use its admin routes there.
   *
   * @example
   * await api.setRule(user.id, { limit: 0 }, { expiresAt: tomorrow });
   */
  async setRule(
    identifier: string,
    numbers: Override | null,
    options: RuleOptions = {},
  ): Promise<void> {
    const { expiresAt } = checkObject("options", options, ["expiresAt"]);
    const operation = buildOperation("rule", this.declaration, identifier, { cost: 0 });
    if (numbers !== null) operation.rule = toRule(this.declaration, numbers, expiresAt);
    await this.pipeline.runOrFail([operation]);
  }

  /** With `history`: a page of the changes to a count, newest first. */
  entries(identifier: string, options: EntriesOptions = {}): Promise<EntriesPage> {
    return this.askLedger("entries", options, { identifier });
  }

  /**
   * With `history`: spending over whole days in UTC, from totals that are kept for 25 months.
   *
   * @example
   * const rows = await monthly.usage(team.id, { from: monthStart, by: ["day", "model"] });
   */
  async usage<By extends Dimension = never>(
    identifier: string,
    options: UsageOptions<By> = {},
  ): Promise<UsageRow<By>[]> {
    return (await this.askLedger("usage", options, { identifier })).usage as UsageRow<By>[];
  }

  /** With `history`: who has spent the most, over whole days in UTC. */
  async top(options: TopOptions = {}): Promise<Spender[]> {
    return (await this.askLedger("top", options)).top;
  }

  /** With `history`: gives the call of an entry back to where it came from, once. */
  async refund(identifier: string, options: { entry: string }): Promise<RefundResult> {
    const result = await this.askLedger("refund", options, { identifier });
    this.pipeline.forgetRefusal(identifier);
    return result;
  }

  /**
   * With `history`: gives the handler each entry that this name has not taken, in batches, and
   * resolves when none is left. Delivery is at least once, and in order for each identifier.
   */
  async consume(name: string, handler: Consumer): Promise<void> {
    const consumer = checkConsumerName(name);
    if (typeof handler !== "function") throw invalid("consume's handler", handler, "a function");
    await this.askLedger("sweep", {});
    await consume(this.pipeline.ledgers.of(this.declaration), this.name, { consumer }, handler);
  }

  private async askLedger<Action extends LedgerAction>(
    action: Action,
    options: object,
    whose?: object,
  ): Promise<LedgerOutput<Action>> {
    const input: Record<string, unknown> = { ...checkObject("options", options), ...whose };
    // A Date would reach a server as text.
    for (const field of ["from", "to"] satisfies (keyof RangeOptions)[])
      if (input[field] instanceof Date) input[field] = checkTime(field, input[field]);
    return this.pipeline.ledgers.of(this.declaration)(action, input);
  }

  private runOnGrants(
    kind: OperationKind,
    identifier: string,
    options: Partial<GrantOptions> = {},
  ) {
    return this.pipeline.runOrFail([buildOperation(kind, this.declaration, identifier, options)]);
  }
}
