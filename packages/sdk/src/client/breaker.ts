import type { LymitError } from "../errors";
import { pauseInBackground } from "./runtime";

const FAILURES_TO_OPEN = 2;
/** How long one failure is believed. On Workers the probes stop when their request ends. */
const EVIDENCE_LASTS = 1900;
const PROBE_GAP = 250;
const STOP_PROBING_AFTER = 60_000;

/** Spares calls the timeout while the store is known to hang, and probes until it is back. */
export class Breaker {
  private failures = 0;
  private error: LymitError | undefined;
  private openUntil = 0;
  private lastAsked = 0;
  private probeRun = 0;

  constructor(private readonly probe: () => Promise<unknown>) {}

  /** The error to answer with at once, if the store is down. */
  outage(): LymitError | undefined {
    if (this.error === undefined) return undefined;
    this.lastAsked = Date.now();
    return this.lastAsked < this.openUntil ? this.error : undefined;
  }

  succeeded(): void {
    this.failures = 0;
    this.error = undefined;
  }

  /** For slow failures only. A quick one costs callers nothing. */
  failed(error: LymitError): void {
    if (++this.failures < FAILURES_TO_OPEN) return;
    const wasOpen = this.outage() !== undefined;
    this.error = error;
    this.lastAsked = Date.now();
    this.openUntil = this.lastAsked + EVIDENCE_LASTS;
    if (!wasOpen) void this.keepProbing(++this.probeRun);
  }

  private async keepProbing(run: number): Promise<void> {
    while (Date.now() - this.lastAsked < STOP_PROBING_AFTER) {
      await pauseInBackground(PROBE_GAP);
      if (this.error === undefined || run !== this.probeRun) return;
      try {
        await this.probe();
        return this.succeeded();
      } catch {
        this.openUntil = Date.now() + EVIDENCE_LASTS;
      }
    }
  }
}
