import type { DeclaredOperation } from "../../config/operation";
import { refuses } from "../../engine/apply";
import type { Refused, Verdict } from "../../engine/types";
import { isOutage } from "../../errors";
import type { CallReply } from "../../store/contract";
import { isolatesRequests, sleep } from "../runtime";
import type { DeclaredCall, Stage } from "./stage";

/** Reports this far apart go with another call, at no further trip. */
const LEAST_GAP = 500;
/** Longer than a refusal is cached, so that a flood's own next call takes them along. */
const LONGEST_GAP = 1500;
const MAX_WAITING = 10_000;

/** Tells a server of the refusals that it did not count, as probes that each stand for many. */
export class RefusalReporter implements Stage {
  private waiting = new Map<string, DeclaredCall>();
  private readonly sending = new Set<Promise<unknown>>();
  private sentAt = -Infinity;
  private due: Promise<void> | undefined;

  constructor(private readonly next: Stage) {}

  send(call: DeclaredCall, onReply: (reply: CallReply) => void): void {
    if (this.waiting.size > 0 && Date.now() - this.sentAt >= LEAST_GAP) void this.flush();
    this.next.send(call, onReply);
  }

  add(call: DeclaredCall, verdicts: Verdict[]): void {
    const probes = this.keep(call, (place) => Number(refuses(verdicts[place] as Verdict)));
    verdicts.forEach(({ fits, remaining, retryAfter, held, details }, place) => {
      if (fits) return;
      const refusal: Refused = [
        remaining,
        retryAfter,
        held,
        details?.credits ?? 0,
        details?.owed ?? 0,
      ];
      const { cost, minCost } = call[place] as DeclaredOperation;
      Object.assign(probes[place] as DeclaredOperation, { cost, minCost, refusal });
    });
    if (Date.now() - this.sentAt >= LONGEST_GAP) void this.flush();
    else if (!isolatesRequests) void this.sent();
  }

  /** Resolves once what is waiting now has been sent. Never rejects. */
  sent(): Promise<unknown> | undefined {
    if (this.waiting.size === 0) return this.sending.size > 0 ? this.flush() : undefined;
    // On Workers a timer ends with its request, so each needs its own.
    if (isolatesRequests) return this.flushWhenDue();
    this.due ??= this.flushWhenDue();
    return this.due;
  }

  /** Sends them now. Never rejects. */
  flush(): Promise<unknown> {
    const reports = [...this.waiting.values()];
    if (reports.length > 0) {
      [this.waiting, this.sentAt] = [new Map(), Date.now()];
      const sent = Promise.all(reports.map((report) => this.report(report)));
      this.sending.add(sent);
      void sent.then(() => this.sending.delete(sent));
    }
    return Promise.all(this.sending);
  }

  private async flushWhenDue(): Promise<void> {
    const { sentAt } = this;
    await sleep(Math.min(Math.max(sentAt + LONGEST_GAP - Date.now(), 0), LONGEST_GAP));
    this.due = undefined;
    if (this.sentAt === sentAt) await this.flush();
    else if (!isolatesRequests) void this.sent();
  }

  private report(probes: DeclaredCall): Promise<void> {
    return new Promise((resolve) =>
      this.next.send(probes, ({ error }) => {
        if (error && isOutage(error))
          this.keep(probes, (place) => probes[place]?.counting as number);
        resolve();
      }),
    );
  }

  private keep(call: DeclaredCall, refusalsAt: (place: number) => number): DeclaredCall {
    let key = "";
    for (const { policy, identifier } of call) key += `${policy.namespace} ${identifier}\n`;
    const probes = this.waiting.get(key) ?? call.map(toProbe);
    if (this.waiting.size < MAX_WAITING) this.waiting.set(key, probes);
    probes.forEach((probe, place) => {
      probe.counting = (probe.counting as number) + refusalsAt(place);
    });
    return probes;
  }
}

function toProbe(operation: DeclaredOperation): DeclaredOperation {
  return { ...operation, kind: "probe", receiptId: 0, counting: 0, note: undefined };
}
