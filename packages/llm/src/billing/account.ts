import type { LimitOptions, Namespace } from "@lymit/sdk";
import { buildOperation, type Hold, MAX_AMOUNT, toLymitError } from "@lymit/sdk/engine";
import type { Price } from "./plan";

/** One budget that calls are charged to. */
export interface TokenLimit {
  namespace: Namespace;
  identifier: string;
  tier?: LimitOptions["tier"];
  anchor?: LimitOptions["anchor"];
  price?: Price;
}

/** What one request has reserved from one budget, and been charged. */
export class Account {
  charged = 0;
  private holds: Hold[] = [];

  constructor(readonly limit: TokenLimit) {}

  /** What open reservations hold. */
  get reserved(): number {
    return this.holds.reduce((sum, { granted }) => sum + granted, 0);
  }

  add(hold: Hold): void {
    this.holds.push(hold);
  }

  /** Brings the charge up to `total`, and closes every reservation. It never goes back down. */
  settleAt(total: number): Promise<unknown> {
    const { namespace, identifier, tier, anchor } = this.limit;
    const { holds } = this;
    let owed = Math.min(Math.max(total - this.charged, 0), MAX_AMOUNT);
    this.charged += owed;
    this.holds = [];
    const recordings = holds.map((hold, index) => {
      const share = index === holds.length - 1 ? owed : Math.min(owed, hold.granted);
      owed -= share;
      return hold.settle(share);
    });
    if (owed > 0) {
      const charge = buildOperation("charge", namespace.declaration, identifier, {
        cost: owed,
        tier,
        anchor,
      });
      recordings.push(namespace.decider.record(charge));
    }
    const report = (error: unknown) => namespace.decider.onError(toLymitError(error));
    return Promise.all(recordings.flatMap(({ verdict, done }) => [verdict.catch(report), done]));
  }
}
