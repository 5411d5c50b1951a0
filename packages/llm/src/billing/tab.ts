import type { LymitError } from "@lymit/sdk";
import {
  admit,
  type Claim,
  deciderOf,
  type Hold,
  inBackground,
  isOutage,
  type Refusal,
  refusalOf,
} from "@lymit/sdk/engine";
import { addUsage, toUsage, type Usage, usageOf, usageWithin } from "../usage/usage";
import { Account, type TokenLimit } from "./account";
import { affordableOutput, costOf, knownModel, type Plan, priced } from "./plan";
import type { Reason, Spend } from "./spend";

export interface Settlement {
  namespace: string;
  identifier: string;
  reserved: number;
  charged: number;
  reason: Reason;
  /** Absent when nothing is known of it. */
  usage?: Usage;
}

export type OnSettle = (settlement: Settlement) => unknown;

/** How long the end of a response waits for reports and upstream calls that are still open. */
const GRACE = 1000;
/** How much longer a serverless host is kept for them. Workers allow 30 s in all. */
const LATE_FIGURES = 20_000;

/** Lymit's own quota is not the caller's fault, so it must not take the app down. */
export function followsFailMode(error: LymitError): boolean {
  return isOutage(error) || error.code === "quota_exceeded";
}

export function claimFor(
  { namespace, identifier, tier, anchor }: TokenLimit,
  cost: number,
  minCost: number,
): Claim {
  return {
    kind: "reserve",
    namespace,
    identifier,
    options: { cost, minCost: Math.min(minCost, cost), tier, anchor },
  };
}

/** One call's part in the bill. Until it has a `spend`, it counts at what was reserved for it. */
interface Entry {
  reserved: number[];
  spend?: Spend;
}

const LEAST_KNOWN_FIRST: Reason[] = ["reservation", "counted", "usage", "error"];

/**
 * The token costs of one request, over all of its budgets. Usage comes from the first source that
 * gave any: reports, then upstream calls, then the response.
 */
export class Tab {
  /** The output that every budget has reserved for, for each choice. */
  maxOutputTokens: number;
  private readonly accounts: Account[];
  private readonly own: Entry;
  private readonly reports: Entry[] = [];
  private readonly calls: Entry[] = [];
  /** How many reports and calls have yet to give their figure. */
  private open = 0;
  private onAllFinished: (() => void) | undefined;
  private toppingUp: Promise<unknown> = Promise.resolve();
  private landing: Promise<unknown> | undefined;
  private reportsGiven = 0;
  private clientLeft = false;
  private closed = false;

  /** `holds` are the reservations already made for `plan`, one for each limit. */
  constructor(
    limits: TokenLimit[],
    holds: Hold[],
    readonly plan: Plan,
    private readonly onSettle: OnSettle | undefined,
  ) {
    this.accounts = limits.map((limit) => new Account(limit));
    for (const [index, hold] of holds.entries()) this.accounts[index]?.add(hold);
    this.own = { reserved: this.accounts.map(({ reserved }) => reserved) };
    const affordable = holds.map(({ granted }, index) =>
      affordableOutput(plan, granted, limits[index]?.price),
    );
    const output = Math.min(plan.outputTokens, ...affordable);
    this.maxOutputTokens = Math.max(Math.floor(output / plan.choices), Math.min(output, 1));
  }

  report(given: unknown): void {
    const add = (value: unknown) => {
      const usage =
        typeof value === "number" ? this.split(value) : toUsage(value, knownModel(this.plan));
      if (usage)
        this.reports.push({ reserved: this.own.reserved, spend: { reason: "usage", usage } });
    };
    // An AI SDK result holds a promise of its usage.
    const inner = usageWithin(given);
    const pending = [given, inner].find(
      (value) => typeof (value as PromiseLike<unknown>)?.then === "function",
    );
    this.open++;
    this.reportsGiven++;
    if (!pending) {
      add(given);
      return this.finishOne();
    }
    void Promise.resolve(pending)
      .then(add)
      .catch(() => {})
      .then(() => this.finishOne());
  }

  /** Reserves what an upstream call needs beyond what is held. Gives a way to say what it cost. */
  openCall(plan: Plan): Promise<Refusal | ((spend: Spend) => void)> {
    // One at a time, so that two calls cannot both count on the same spare units.
    const opened = this.toppingUp.then(() => this.topUp(plan));
    this.toppingUp = opened.catch(() => {});
    return opened;
  }

  /** The response has ended, at this cost by its own account. Resolves when all has landed. */
  async close(spend: Spend, clientLeft = false): Promise<void> {
    this.clientLeft = clientLeft;
    this.own.spend = spend;
    if (this.open > 0) await this.allFinished(GRACE);
    this.closed = true;
    this.landing = this.settle(true);
    if (this.open > 0) await this.allFinished(LATE_FIGURES);
    await this.landing;
  }

  private allFinished(within: number): Promise<void> {
    return new Promise((resolve) => {
      const timer = inBackground(setTimeout(resolve, within));
      this.onAllFinished = () => resolve(clearTimeout(timer));
    });
  }

  private split(total: number): Usage | undefined {
    if (!(total >= 0 && total < Infinity)) return undefined;
    const input = Math.min(this.reports.length === 0 ? this.plan.inputTokens : 0, total);
    return usageOf(input, total - input, knownModel(this.plan));
  }

  private finishOne(): void {
    this.open--;
    if (this.closed) this.landing = Promise.all([this.landing, this.settle(false)]);
    if (this.open === 0) this.onAllFinished?.();
  }

  private async topUp(plan: Plan): Promise<Refusal | ((spend: Spend) => void)> {
    const needs = this.accounts.map((account, index) => {
      const { price } = account.limit;
      const spare = Math.max(account.reserved + account.charged - this.total(this.calls, index), 0);
      const [most, least] = [plan.outputTokens, plan.leastOutputTokens].map((output) =>
        costOf(plan, output, price),
      ) as [number, number];
      return {
        account,
        most,
        spare,
        claim: claimFor(account.limit, most - spare, Math.max(least - spare, 0)),
      };
    });
    const short = needs.filter(({ most, spare }) => most > spare || most === 0);
    if (short.length > 0) {
      const claims = short.map(({ claim }) => claim);
      const { success, verdicts, holds } = await admit(
        deciderOf(claims.map(({ namespace }) => namespace)),
        claims,
        followsFailMode,
      );
      if (!success) return refusalOf(verdicts);
      for (const [index, need] of short.entries()) {
        const hold = holds[index] as Hold;
        need.account.add(hold);
        need.spare += hold.granted;
      }
    }
    const call: Entry = { reserved: needs.map(({ most, spare }) => Math.min(most, spare)) };
    this.calls.push(call);
    this.open++;
    return (spend) => {
      call.spend = spend;
      this.finishOne();
    };
  }

  private total(entries: Entry[], index: number): number {
    const price = this.accounts[index]?.limit.price;
    let units = 0;
    let unpriced = 0;
    for (const { reserved, spend } of entries) {
      const held = reserved[index] as number;
      const known = spend?.usage && priced(spend.usage, price);
      if (!spend || spend.reason === "reservation") units += Math.max(held, known ?? 0);
      else if (known !== undefined) units += known;
      else if (spend.reason !== "error") unpriced = Math.max(unpriced, held);
    }
    return units + unpriced;
  }

  private billed(): Entry[] {
    // After failed calls, a response with no tokens in it is an apology and not an unknown format.
    const callsSayMore =
      this.calls.some(({ spend }) => spend?.reason !== "error") || !this.own.spend?.usage;
    const observed = this.calls.length > 0 && callsSayMore ? this.calls : [this.own];
    if (this.reports.length === 0) return observed;
    // Or leaving early, which loses the answer's report, would cost only an earlier small one.
    const lostOne = this.clientLeft && this.reports.length < this.reportsGiven;
    return lostOne && this.total(observed, 0) > this.total(this.reports, 0)
      ? observed
      : this.reports;
  }

  /** After the first time, `onSettle` hears only of what is charged on top. */
  private async settle(first: boolean): Promise<void> {
    const entries = this.billed();
    const reasons = entries.map(({ spend }) => spend?.reason ?? "reservation");
    const usages = entries.flatMap(({ spend }) => spend?.usage ?? []);
    const usage = usages.length > 0 ? usages.reduce(addUsage) : undefined;
    const settling = this.accounts.map(async (account, index) => {
      const { namespace, identifier, price } = account.limit;
      const { reserved, charged: before } = account;
      const landed = account.settleAt(this.total(entries, index));
      const charged = account.charged - before;
      const priceFailed = usages.some((each) => priced(each, price) === undefined);
      const reason = priceFailed
        ? "reservation"
        : (LEAST_KNOWN_FIRST.find((each) => reasons.includes(each)) as Reason);
      try {
        if (first || charged > 0)
          await this.onSettle?.({
            namespace: namespace.name,
            identifier,
            reserved,
            charged,
            reason,
            usage,
          });
      } catch (error) {
        console.error("[lymit] onSettle failed:", error);
      }
      await landed;
    });
    await Promise.all(settling);
  }
}
