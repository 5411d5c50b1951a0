import { estimateTokens } from "../estimate/text";
import { isObject } from "../json";
import { type Reading, textOf } from "./events";
import { toUsage, type Usage } from "./usage";

/** Text is counted in pieces of about this length, and then let go. */
const TEXT_PIECE = 8192;

/** What the events of one response add up to. */
export class Transcript {
  /** Whether any event was in a provider's envelope. */
  recognised = false;
  finished = false;
  failed = false;
  hidden = false;
  steps = 0;
  model: string | undefined;
  /** Characters that were in no provider's envelope. */
  foreign = 0;
  /** How many events each one read stands for, where a long stream is sampled. */
  weight = 1;
  private totals: Record<string, unknown> | undefined;
  private totalsAreOpening = false;
  private text = "";
  private textTokens = 0;
  private tokenEvents = 0;

  clone(): Transcript {
    return Object.assign(new Transcript(), this);
  }

  add(reading: Reading): void {
    this.recognised = true;
    this.failed ||= reading.failed === true;
    this.hidden ||= reading.hidden === true;
    if (reading.step) this.steps++;
    if (typeof reading.model === "string" && reading.model) this.model = reading.model;
    if (toUsage(reading.usage) && isObject(reading.usage)) {
      // Totals are overwritten, never added. Anthropic sends only the fields that changed.
      const changed = Object.entries(reading.usage).filter(([, value]) => value !== null);
      this.totals = { ...this.totals, ...Object.fromEntries(changed) };
      this.totalsAreOpening = reading.opening === true;
    }
    const text = reading.output === undefined ? "" : textOf(reading.output);
    // With several choices, one can finish while others go on.
    if (reading.finished || text) this.finished = reading.finished === true;
    if (!text) return;
    if (reading.tokenByToken) this.tokenEvents += this.weight;
    this.text += text;
    if (this.text.length > TEXT_PIECE) this.countText();
  }

  /** Call before `weight` changes. */
  countText(): void {
    this.textTokens += this.weight * estimateTokens(this.text);
    this.text = "";
  }

  /** The latest totals, final or not. */
  get reported(): Usage | undefined {
    return toUsage(this.totals, this.model);
  }

  /** `whole` is whether the response came to its own end. */
  finalUsage(whole: boolean): Usage | undefined {
    return !this.totalsAreOpening && (this.finished || whole) ? this.reported : undefined;
  }

  get outputSeen(): number {
    this.countText();
    const { textTokens, tokenEvents } = this;
    // Counting events is exact, unless something on the way has joined or split them.
    const tokenByToken = tokenEvents >= 0.6 * textTokens && tokenEvents <= 2 * textTokens;
    return Math.round(tokenByToken ? tokenEvents : textTokens);
  }
}
