import { isOutage, type LymitError, toLymitError } from "../errors";
import { pauseInBackground } from "./runtime";

/** How long a failed probe is believed. On Workers the probes stop when their request ends. */
const EVIDENCE_LASTS = 1900;
const PROBE_GAP = 250;
/** While calls keep coming, a probe that has hung this long is joined by another. */
const PROBE_PATIENCE = 1500;
const STOP_PROBING_AFTER = 60_000;

/**
 * Spares calls the timeout while the store is known to hang, and probes until it is back. Only a
 * probe opens it, since slow calls may all have been for one shard.
 */
export class Breaker {
  private error: LymitError | undefined;
  private openUntil = 0;
  private lastAsked = 0;
  /** When the current round of probes last showed life, or 0 if there is none. */
  private probedAt = 0;
  private round = 0;

  constructor(
    private readonly probe: () => Promise<unknown>,
    private readonly timeout: number,
  ) {}

  /** The error to answer with at once, if the store is down. */
  outage(): LymitError | undefined {
    if (this.error === undefined) return undefined;
    this.lastAsked = Date.now();
    return this.lastAsked < this.openUntil ? this.error : undefined;
  }

  succeeded(): void {
    this.error = undefined;
    this.probedAt = 0;
    this.round++;
  }

  /** For slow failures only. A quick one costs callers nothing. */
  failed(): void {
    this.lastAsked = Date.now();
    if (this.probedAt === 0 || this.lastAsked - this.probedAt > this.timeout + EVIDENCE_LASTS)
      void this.keepProbing(++this.round);
  }

  private async keepProbing(round: number): Promise<void> {
    while (round === this.round && Date.now() - this.lastAsked < STOP_PROBING_AFTER) {
      this.probedAt = Date.now();
      await pauseInBackground(this.error ? PROBE_GAP : 0);
      const probed = this.probe().then(
        () => this.succeeded(),
        (thrown) => {
          const error = toLymitError(thrown);
          // A refusal, such as of a revoked key, is an answer, and calls must get to see it.
          if (!isOutage(error)) this.succeeded();
          else if (round === this.round) this.error = error;
        },
      );
      const isBusy = this.error && Date.now() - this.lastAsked < EVIDENCE_LASTS;
      await (isBusy ? Promise.race([probed, pauseInBackground(PROBE_PATIENCE)]) : probed);
      this.openUntil = Date.now() + EVIDENCE_LASTS;
    }
  }
}
