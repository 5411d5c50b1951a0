import {
  admitWaiting,
  type Claim,
  refuses,
  reportError,
  sleep,
  type Verdict,
} from "@lymit/sdk/internal";
import type { CallEstimate } from "../estimate/call";
import type { Account } from "./account";
import { type Admit, admitAll } from "./admit";
import { Quote } from "./quote";

/** How long a call waits for other calls to give back what they hold. */
const LONGEST_WAIT = 30_000;
const SHORTEST_PAUSE = 20;
const LONGEST_PAUSE = 1000;
/** Calls that begin within this many ms have started together. */
const TOGETHER = 10;
/** With room for this many worst cases, a call takes its own at once. */
const PLENTY = 8;

export interface AcquireOptions {
  /** Aborting it ends a wait, and rejects with its reason. */
  signal(): AbortSignal | undefined;
  /** Takes the first step in place of `admitAll`. */
  admit?: Admit;
  /** Told before each wait, to give back whatever else the same request holds. */
  onWait?(): void;
}

/** What one model call holds of each of its budgets. */
export class Reservation {
  private quotes: Quote[] = [];
  private isClosed = false;
  /** Once the store has admitted the call, what more it reserves is no new decision. */
  private wasAdmitted = false;
  private countRefusal: (() => void) | undefined;

  constructor(readonly accounts: Account[]) {}

  /** Reserves for the call, waiting if need be. Resolves with the verdicts that refuse it, if any do. */
  async acquire(
    call: CallEstimate,
    { signal, onWait, admit = (claims) => admitWaiting(admitAll, claims, signal) }: AcquireOptions,
  ): Promise<Verdict[] | undefined> {
    const startedAt = Date.now();
    let isWaiting = false;
    // What the request holds does not name the model, as this call's lapse must.
    for (const account of this.accounts) {
      if (!account.isRecorded || account.isPaced || account.reserved === 0) continue;
      this.wasAdmitted = true;
      account.release();
    }
    for (let isFirstTry = true; ; isFirstTry = false) {
      const waited = Date.now() - startedAt;
      const isLastTry = waited >= LONGEST_WAIT;
      if (isWaiting && !isLastTry) {
        onWait?.();
        const pause = Math.min(Math.max(waited / 4, SHORTEST_PAUSE), LONGEST_PAUSE);
        // Waiters that woke together would only crowd each other out again.
        await this.peekAfter(
          Math.min(pause * (0.5 + Math.random()), LONGEST_WAIT - waited),
          signal,
        );
        isWaiting = this.crowdedOut.length > 0;
        continue;
      }

      this.quotes = this.accounts.map((account) => new Quote(account, call));
      const heldBefore = this.accounts.some(({ reserved, isBinding }) => isBinding && reserved > 0);
      const sharing = isFirstTry && this.quotes.some(({ shared, wanted }) => shared < wanted);
      const refusals = await this.reserveFirst(sharing ? "shared" : "wanted", admit);
      if (!refusals && sharing && (await this.share(signal))) return undefined;
      const mayGo = () => this.crowdedOut.length === 0 || (isLastTry && call.possibleInput === 0);
      if (!refusals && mayGo()) {
        if (sharing) await this.topUp(({ wantedOrHalf }) => wantedOrHalf);
        await this.topUp((each) => (each.account.reserved < each.enough ? each.mostOfTheRest : 0));
        // Another call may have taken the rest first.
        if (mayGo()) return undefined;
      }

      const { crowdedOut } = this;
      isWaiting = !refusals?.some((each) => !crowdedOut.some(({ verdict }) => verdict === each));
      this.pause();
      // The store judged only the part on top of what was held, so its wait may be too short.
      if (isWaiting ? !isLastTry : heldBefore) continue;
      if (refusals) this.countRefusal?.();
      return refusals ?? crowdedOut.map(refuseForNow);
    }
  }

  /** Whether the call may not fit, by the store's latest word or for lack of one. */
  get isShort(): boolean {
    return this.quotes.some(({ account, enough }) => account.available < enough);
  }

  /** The output, up to `most`, that what is held pays for. `atBest` is with all that the budgets have left. */
  output(most: number, atBest = false): number {
    let output = most;
    for (const quote of this.quotes) {
      const { isBinding, reserved, available, heldByOthers } = quote.account;
      if (isBinding)
        output = quote.affordableOutput(atBest ? available + heldByOthers : reserved, output);
    }
    return output;
  }

  /** Holds what it can of this output, without waiting, and resolves with that. Never rejects. */
  async raise(outputTokens: number): Promise<number> {
    const wanted = (quote: Quote) => quote.costOf(outputTokens, quote.call.possibleInput);
    try {
      await this.topUp(wanted);
      // A store grants half of what is left of a cost that does not fit, so this asks for the rest.
      await this.topUp((quote) => Math.min(quote.account.available, wanted(quote)));
      return this.output(outputTokens);
    } catch (error) {
      // The answer is under way, and a fault that is not the user's must not cut it.
      reportError((this.accounts[0] as Account).limit.namespace, error);
      return outputTokens;
    }
  }

  /** The verdicts for a call that needs this much output, and could not raise it. */
  refusalsFor(outputTokens: number): Verdict[] {
    const short = this.quotes.filter(
      (quote) => quote.account.isBinding && quote.account.reserved < quote.costOf(outputTokens),
    );
    return short.map(({ account }) => {
      const { reset, now } = account.verdict as Verdict;
      return {
        ...refuseForNow(account),
        held: 0,
        remaining: account.available,
        retryAfter: Math.max(reset - now, LONGEST_PAUSE),
      };
    });
  }

  /** Gives back all but its place in a leaky bucket's queue. */
  pause(): void {
    for (const account of this.accounts) if (!account.isPaced) account.release();
  }

  /** From now on, a top-up that is still on its way is given back when it arrives. */
  close(): void {
    this.isClosed = true;
  }

  private get crowdedOut(): Account[] {
    return this.quotes.filter((quote) => quote.isCrowdedOut).map(({ account }) => account);
  }

  private reserveFirst(amount: "shared" | "wanted", admit: Admit) {
    this.wasAdmitted ||= this.accounts.some(({ reserved }) => reserved > 0);
    // A call of no size still asks, since a caller in debt or blocked is refused.
    const short = this.quotes.filter(
      (quote) => !quote.isFree && quote.account.reserved < (quote[amount] || 1),
    );
    const claims = short.map((each) =>
      each.account.claim(each[amount], each.least, each.lapseCost, each.model),
    );
    return short.length > 0 ? this.reserve(short, claims, admit) : undefined;
  }

  /**
   * Calls that start together, in any process, each hold the same small amount and then look at the
   * count. So each can work out its part of the rest. False if the call is alone, or must take turns.
   */
  private async share(signal: AcquireOptions["signal"]): Promise<boolean> {
    const tight = this.quotes.filter(
      ({ account, wanted }) => account.isBinding && account.available < PLENTY * wanted,
    );
    if (tight.length === 0) return false;
    await this.peekAfter(TOGETHER, signal);
    if (tight.every(({ account }) => account.heldByOthers === 0)) return false;
    // All of them must have looked before any takes more, or gives up.
    await sleep(TOGETHER, signal());
    if (tight.some(({ fairShare }) => fairShare === undefined)) return false;
    await this.topUp((quote) => (tight.includes(quote) && quote.fairShare) || quote.wanted);
    return true;
  }

  private async peekAfter(pause: number, signal: AcquireOptions["signal"]): Promise<void> {
    await sleep(pause, signal());
    await this.reserve(
      this.quotes,
      this.accounts.map(({ peek }) => peek),
      admitAll,
    );
  }

  /** Asks each budget apart, so that one that is spent does not keep the others from granting. */
  private topUp(totalOf: (quote: Quote) => number): Promise<unknown> | undefined {
    const asked: Promise<unknown>[] = [];
    for (const quote of this.quotes) {
      const { account, lapseCost } = quote;
      const total = this.isClosed || !account.isBinding ? 0 : totalOf(quote);
      const claim =
        total > account.reserved &&
        account.claim(total, account.reserved + 1, lapseCost, quote.model);
      if (claim) asked.push(this.reserve([quote], [claim], admitAll));
    }
    return asked.length > 0 ? Promise.all(asked) : undefined;
  }

  private async reserve(quotes: Quote[], claims: Claim[], admit: Admit) {
    for (const claim of claims) claim.counting = this.wasAdmitted ? "never" : "ifAdmitted";
    const { success, verdicts, reservations, countRefusal } = await admit(claims);
    this.countRefusal = countRefusal;
    quotes.forEach(({ account }, index) => {
      account.verdict = verdicts[index];
      const reservation = success && reservations[index];
      if (!reservation) return;
      this.wasAdmitted = true;
      if (this.isClosed) void reservation.release();
      else account.add(reservation);
    });
    return success ? undefined : verdicts.filter(refuses);
  }
}

/** Refuses a call that the store would admit, but that cannot run beside the others. */
function refuseForNow(account: Account): Verdict {
  account.verdict = { ...(account.verdict as Verdict), fits: false, retryAfter: LONGEST_PAUSE };
  return account.verdict;
}
