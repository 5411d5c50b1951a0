import type { StreamMeter } from "../usage/measurement";

/** A rough count tops up this early, so that its error cannot take a stream past what is held. */
const ROUGH_MARGIN = 0.9;
const SMALLEST_TOP_UP = 1024;

/** How much a stream may generate. */
export interface Allowance {
  tokens(): number;
  /** Tries to raise it to this. Never rejects. */
  raiseTo(tokens: number): Promise<void>;
}

/** Tops a stream's reservation up as it goes, and says when the budget is gone. */
export class StreamGuard {
  private isExact = false;
  private isSpent = false;
  private seen = 0;
  /** What the latest chunk added, once the count is exact. The next is likely to add as much. */
  private step = 0;

  constructor(
    private readonly meter: StreamMeter<unknown>,
    private readonly allowance: Allowance,
  ) {}

  /** Call it after each chunk, and wait if it gives a promise, as it does to ask the store. */
  mustEnd(): boolean | Promise<boolean> {
    if (this.isSpent) return true;
    const before = this.seen;
    const isShort = this.isShort();
    if (this.isExact) this.step = this.seen - before;
    return isShort && this.topUp();
  }

  private isShort(): boolean {
    const allowed = this.allowance.tokens();
    const threshold = this.isExact ? allowed - this.step : ROUGH_MARGIN * allowed;
    this.seen = this.meter.outputTokens(this.isExact ? 0 : threshold);
    return this.seen > threshold || this.seen >= allowed;
  }

  private async topUp(): Promise<boolean> {
    const from = Math.max(this.allowance.tokens(), this.seen);
    const target = Math.ceil(from + Math.max(from / 4, SMALLEST_TOP_UP));
    await this.allowance.raiseTo(target);
    if (this.allowance.tokens() >= target) return false;
    this.isExact = true;
    this.meter.countExactly();
    this.isSpent = this.isShort();
    return this.isSpent;
  }
}
