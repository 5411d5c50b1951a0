import { reportError } from "@lymit/sdk/internal";
import type { CallEstimate } from "../estimate/call";
import { usageOf, withDetails } from "../usage/usage";
import type { Account } from "./account";
import { priceOf } from "./limit";

/** A call whose process dies is charged for its prompt, and for this much output at most. */
const OUTPUT_IF_LAPSED = 1024;
/** Where calls leave no more room than this beside what they hold, there is not enough for all. */
const LEAST_SHARE = 1.25;

/** A call's estimate in the units of one limit. Its amounts are those of `OutputRange`. */
export class Quote {
  readonly wanted: number;
  readonly enough: number;
  readonly shared: number;
  readonly least: number;
  readonly lapseCost: number;

  constructor(
    readonly account: Account,
    readonly call: CallEstimate,
  ) {
    const { limit, overage } = account.policy;
    const ceiling = limit + overage + (account.verdict?.details?.credits ?? 0);
    const { output, possibleInput, likelyInput = 0 } = call;
    const prompt = this.costOf(0);
    this.lapseCost = this.costOf(Math.min(output.wanted, OUTPUT_IF_LAPSED), likelyInput);
    if (account.isPaced) {
      // What a leaky bucket takes never comes back, and an overrun delays later calls anyway.
      this.wanted = this.lapseCost;
      this.enough = this.least = prompt;
    } else if (account.isPool) {
      this.least = Math.max(Math.min(this.costOf(output.enough), ceiling), prompt);
      this.wanted = this.enough = this.least;
    } else {
      // On a small ceiling, half of what the prompt leaves is as useful as an answer can be.
      const useful = Math.min(this.costOf(output.useful), Math.ceil((prompt + ceiling) / 2));
      this.least = Math.max(useful, this.costOf(output.smallest));
      this.enough = Math.max(this.costOf(output.enough, possibleInput), this.least);
      this.wanted = Math.max(this.costOf(output.wanted, possibleInput + likelyInput), this.enough);
    }
    this.shared =
      account.isBinding && output.shared
        ? Math.max(this.costOf(output.shared), this.least)
        : this.wanted;
  }

  /** The end user names a presumed call's model, and must not write in the ledger. */
  get model(): string | undefined {
    return this.call.isPresumed ? undefined : this.call.model;
  }

  /** At the dearest of its models. Throws if none has a price, since it must not go out at an unknown cost. */
  costOf(outputTokens: number, extraInput = 0): number {
    const { call } = this;
    const { limit } = this.account;
    const usage = usageOf(call.inputTokens + extraInput, outputTokens, call);
    if (!limit.price) return priceOf(limit, usage);
    if (call.writesCache) usage.cacheWriteTokens = usage.inputTokens;
    withDetails(usage, call.details);
    let [dearest, failure]: [number, unknown?] = [-1];
    for (const each of [usage, ...(call.otherModels ?? []).map((model) => ({ ...usage, model }))]) {
      try {
        dearest = Math.max(dearest, priceOf(limit, each));
      } catch (error) {
        failure ??= error;
      }
    }
    // A free model must not let in a fallback whose price is not known.
    if (dearest > 0 || (dearest === 0 && !failure)) return dearest;
    // The end user's body may name any model, and a stored prompt's is known only from its answer.
    if (call.isPresumed || call.model === undefined)
      return priceOf({ ...limit, price: undefined }, usage);
    throw reportError(limit.namespace, failure);
  }

  /** A call that costs a budget nothing is never refused by it, even in debt. */
  get isFree(): boolean {
    return this.wanted === 0 && this.account.limit.price !== undefined && !this.call.isPresumed;
  }

  /** The most output, up to `most`, that `units` pay for. */
  affordableOutput(units: number, most: number): number {
    // With less than enough the call runs alone, and input that may never come does not shorten it.
    const extraInput = units >= this.enough ? this.call.possibleInput : 0;
    if (this.costOf(most, extraInput) <= units) return most;
    let [low, high] = [0, most];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if (this.costOf(middle, extraInput) <= units) low = middle;
      else high = middle - 1;
    }
    return low;
  }

  /**
   * Whether it is other calls' reservations that leave too little, so that waiting may help. A call
   * goes ahead with less than enough only if it can take most of what there is. So no two of those
   * run at once, and input that nobody could size passes a budget by one call at most.
   */
  get isCrowdedOut(): boolean {
    const { isBinding, available, heldByOthers } = this.account;
    if (!isBinding || available >= this.enough || available + heldByOthers < this.least)
      return false;
    return available < this.least || available <= 2 * heldByOthers;
  }

  /**
   * What to hold in all, when the store has granted less than enough. The others may be streams,
   * which would be cut if this call left them no room to grow.
   */
  get mostOfTheRest(): number {
    const { available, heldByOthers } = this.account;
    const spare = this.call.possibleInput > 0 ? available : available - 2 * heldByOthers;
    return Math.min(available, this.wanted, spare > 0 ? spare : this.enough);
  }

  /** What it holds, and a part of the rest in proportion. Undefined if the rest is too little for all. */
  get fairShare(): number | undefined {
    const { available, reserved, heldByOthers } = this.account;
    const share = Math.floor((reserved * (available + heldByOthers)) / (reserved + heldByOthers));
    return share < Math.min(LEAST_SHARE * this.shared, this.wanted)
      ? undefined
      : Math.min(share, this.wanted);
  }

  /** All that it wants, or else half of what there is, which leaves room for other calls. */
  get wantedOrHalf(): number {
    const { available } = this.account;
    return available < this.wanted ? Math.floor(available / 2) : this.wanted;
  }
}
