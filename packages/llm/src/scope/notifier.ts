import { telemetryOf } from "@lymit/sdk/internal";
import type { Cost, Reason } from "../budget/cost";
import type { TokenLimit } from "../budget/limit";
import type { ModelCall } from "../budget/model-call";
import { addUsage, type Usage } from "../usage/usage";

/** One model call, and what it was charged. */
export interface UsageEvent {
  /** An event that corrects an earlier one has the same id, and replaces it. */
  id: string;
  /** Unix ms. */
  at: number;
  model: string | undefined;
  usage: Usage;
  /** False for a guess. */
  exact: boolean;
  charges: { namespace: string; identifier: string; charged: number; remaining: number }[];
}

/** What one token limit was charged for a request, or for a call made outside one. */
export interface Settlement {
  namespace: string;
  identifier: string;
  reserved: number;
  charged: number;
  reason: Reason;
  /** Absent when nothing is known of it. */
  usage?: Usage;
}

export type OnUsage = (event: UsageEvent) => unknown;
export type OnSettle = (settlement: Settlement) => unknown;

export interface Callbacks {
  /** Told of each model call. */
  onUsage?: OnUsage;
  /** Told what each token limit was charged. */
  onSettle?: OnSettle;
}

/** A sum has the reason of its least known part. */
const LEAST_KNOWN_FIRST: Reason[] = ["reservation", "counted", "usage", "error"];

/** A counter cannot go back, so a call is measured once, whatever its scopes and corrections. */
const measured = new WeakSet<ModelCall>();

/** A callback that throws or rejects must not fail a call that has already been made. */
async function notify<Value>(name: string, callback: (value: Value) => unknown, value: Value) {
  try {
    await callback(value);
  } catch (error) {
    console.error(`[lymit] ${name} failed:`, error);
  }
}

/** Tells `onUsage` and telemetry of a charge, once the store has said what is left. Never rejects. */
export function tellUsage(call: ModelCall, limits: TokenLimit[], onUsage: OnUsage | undefined) {
  const { reason, isBackground, usage, fee } = call.cost as Cost;
  // A call that failed used nothing, and one in the background is told of when its result comes.
  if (reason === "error" || isBackground) return undefined;
  const exact = !call.isGuess;
  const telemetry = call.accounts.flatMap(({ limit }) => telemetryOf(limit.namespace) ?? []);
  if (telemetry.length > 0 && fee === undefined && !measured.has(call)) {
    measured.add(call);
    for (const each of new Set(telemetry)) each.recordUsage(usage, exact, call.estimate.operation);
  }
  if (!onUsage) return undefined;
  const event = { id: call.id, at: Date.now(), model: usage.model, usage, exact };
  const accounts = limits.flatMap((limit) => call.accountOf(limit) ?? []);
  const charges = accounts.map(async (account) => {
    const { limit, charged } = account;
    await Promise.all(account.answers);
    const remaining = account.settlement?.remaining ?? 0;
    return { namespace: limit.namespace.name, identifier: limit.identifier, charged, remaining };
  });
  return Promise.all(charges).then((all) => notify("onUsage", onUsage, { ...event, charges: all }));
}

/** Adds up charges for `onSettle`. */
export class Settlements {
  private calls = new Set<ModelCall>();
  private charged: number[] = [];

  constructor(
    private readonly limits: TokenLimit[],
    private readonly onSettle: OnSettle,
  ) {}

  add(call: ModelCall): void {
    this.calls.add(call);
    this.charged = this.limits.map(
      (limit, index) => (this.charged[index] ?? 0) + (call.accountOf(limit)?.change ?? 0),
    );
  }

  /** Tells of all that was added since it last did. `ifFree` is the reason for a sum of no calls. */
  tell(ifFree: Reason = "usage"): Promise<unknown> {
    const [calls, charged] = [[...this.calls], this.charged];
    [this.calls, this.charged] = [new Set(), []];
    const costs = calls.flatMap(({ cost }) => cost ?? []);
    const usages = costs.flatMap(({ reason, usage }) => (reason === "error" ? [] : usage));
    const reason = LEAST_KNOWN_FIRST.find((each) => costs.some(({ reason }) => reason === each));
    const told = this.limits.map((limit, index) =>
      notify("onSettle", this.onSettle, {
        namespace: limit.namespace.name,
        identifier: limit.identifier,
        reserved: calls.reduce((sum, call) => sum + (call.accountOf(limit)?.reserved ?? 0), 0),
        charged: charged[index] ?? 0,
        reason: reason ?? ifFree,
        usage: usages.length > 0 ? usages.reduce(addUsage) : undefined,
      }),
    );
    return Promise.all(told);
  }
}
