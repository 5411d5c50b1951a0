// `streamText` gives its response before it calls the model. If that call is refused, the client
// should get a 429 and not a 200 with an error inside. So such a response waits for the verdict.

import { type ModelCall, type Scope, shared } from "@lymit/llm/internal";
import { nextTurn, sleep, type Verdict } from "@lymit/sdk/internal";
import type { HeaderReader } from "./presumption";

/** On a budget that is running low, how long to wait for a call that has not begun. */
const LONGEST_HOLD = 2000;
/** A response that has written this much is an answer already. */
const MOST_BYTES = 1024;
const POLL_EVERY = 10;
/** Compression works on other threads, so what the handler has written may show this much later. */
const LONGEST_LAG = 2000;

/** A long prompt, and the longest. In dollars, a token is taken to cost five millionths. */
const [LOW, HIGH, USD_A_TOKEN] = [32_000, 200_000, 5];

const decoder = new TextDecoder();

/** Whether so little is left that a chat's history may not fit. Ask before the handler runs. */
export function isRunningLow({ opening, limits }: Scope): boolean {
  if (opening && opening.accounts.length < limits.length) return true;
  return (opening?.accounts ?? []).some(({ isBinding, available, policy }) => {
    const scale = policy.unit === "usd" ? USD_A_TOKEN : 1;
    const half = policy.limit / 2 || Infinity;
    return isBinding && available < Math.min(Math.max(half, scale * LOW), scale * HIGH);
  });
}

const isDeciding = ({ stage }: ModelCall) => stage === "reserving" || stage === "waiting";
const isAnswering = ({ latest }: Scope) =>
  latest?.estimate.streams === true && !isDeciding(latest) && !latest.refusals;

/** A response whose head is kept back. Its runner shows it what the handler writes meanwhile. */
export class Hold {
  hasEnded = false;
  hasFailed = false;
  private bytes = 0;
  private sinceRefusal = "";
  private readonly until: number;
  private lag: number;

  /** Undefined for a response that no refusal could spoil. */
  static for(scope: Scope, status: number, header: HeaderReader, isLow: boolean): Hold | undefined {
    const type = String(header("content-type"));
    const isStream = status === 200 && !/[/+](json|html)\b/.test(type);
    if (!isStream || isAnswering(scope)) return undefined;
    return new Hold(scope, type, isLow, Boolean(header("content-encoding")));
  }

  private constructor(
    private readonly scope: Scope,
    private readonly type: string,
    isLow: boolean,
    isEncoded: boolean,
  ) {
    this.lag = isEncoded ? LONGEST_LAG : 0;
    this.until = isLow && shared().isWired ? Date.now() + LONGEST_HOLD : 0;
  }

  get isFull(): boolean {
    return this.bytes >= MOST_BYTES;
  }

  chunk(chunk: Uint8Array | string): undefined {
    this.bytes += chunk.length;
    if (this.scope.latest?.refusals)
      this.sinceRefusal += typeof chunk === "string" ? chunk : decoder.decode(chunk);
  }

  end(): void {
    this.hasEnded = true;
  }

  /** Resolves with the verdicts to answer with in its place, if any. `read` is told if it must wait. */
  async wait(read?: () => void): Promise<Verdict[] | undefined> {
    const { scope } = this;
    await nextTurn();
    if (!this.isInDoubt()) return undefined;
    read?.();
    await nextTurn();
    while (this.isInDoubt()) {
      const { latest } = scope;
      await sleep(POLL_EVERY);
      if (this.hasFailed) return scope.refused?.refusals;
      // By now its SDK would have tried again, or the handler would have turned to another model.
      if (!latest?.refusals || latest !== scope.latest || !this.isInDoubt()) continue;
      if (this.lag <= 0 || this.hasEnded) return latest.refusals;
      this.lag -= POLL_EVERY;
    }
    return undefined;
  }

  /** Whether the handler has met a refusal with words of its own, and not with an error event. */
  private get hasFallback(): boolean {
    const { sinceRefusal: text } = this;
    if (!this.type.includes("event-stream")) return text !== "";
    return /\p{L} \p{L}|\P{ASCII}/u.test(text) && !/error/i.test(text);
  }

  private isInDoubt(): boolean {
    const { scope } = this;
    const { latest, open, ended } = scope;
    if (this.hasFailed) return scope.refused !== undefined;
    if (isAnswering(scope) || scope.hasOpenCall("unseen")) return false;
    if (latest?.refusals) {
      // A side call that is refused does not spoil the answer of another.
      const hasAnswer = [...open, ...ended].some(({ estimate }) => estimate.kind === "text");
      return !this.hasFallback && (latest.estimate.streams === true || !hasAnswer);
    }
    if (this.hasEnded) return false;
    if (latest && isDeciding(latest) && latest.reservation.isShort) return true;
    return !this.isFull && Date.now() < this.until;
  }
}
