import type { DeclaredOperation } from "../../config/operation";
import { stateKey } from "../../store/keys";

export interface LocalHold {
  reserve: DeclaredOperation;
  /** Whether the store may have got it. */
  wasSent: boolean;
  isOpen: boolean;
  lapsesAt: number;
}

/** The open reservations on budgets that this process admitted by itself, until the store has them too. */
export class LocalHolds {
  private readonly holds = new Map<string, Set<LocalHold>>();

  constructor(private readonly send: (reserve: DeclaredOperation) => unknown) {}

  has(operation: DeclaredOperation): boolean {
    return this.holds.size > 0 && this.holds.has(stateKey(operation));
  }

  add(hold: LocalHold): void {
    const key = stateKey(hold.reserve);
    if (hold.isOpen) this.holds.set(key, (this.holds.get(key) ?? new Set()).add(hold));
  }

  close(hold: LocalHold): void {
    const key = stateKey(hold.reserve);
    hold.isOpen = false;
    if (this.holds.get(key)?.delete(hold) && this.holds.get(key)?.size === 0)
      this.holds.delete(key);
  }

  /** A store that has one already takes nothing more for it. */
  sendAheadOf(request: DeclaredOperation): void {
    if (!this.has(request)) return;
    const key = stateKey(request);
    const holds = this.holds.get(key) ?? [];
    this.holds.delete(key);
    for (const hold of holds) {
      // One that was never settled has lapsed, and must not be kept for good.
      if (Date.now() > hold.lapsesAt) continue;
      hold.wasSent = true;
      Promise.resolve(this.send(hold.reserve)).catch(() => this.add(hold));
    }
  }
}
