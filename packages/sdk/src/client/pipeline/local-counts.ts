import { bareOperation, type DeclaredOperation, newReceiptId } from "../../config/operation";
import { isOnGrants } from "../../engine/apply";
import type { Expiring, Operation, OperationKind, Policy, Verdict } from "../../engine/types";
import type { Call, LocalStore } from "../../store/contract";
import { memoryStore } from "../../store/memory/store";

/** For each namespace. */
const MOST_IDENTIFIERS = 100_000;

/** What the store last said of one budget. */
interface Figure {
  /** What was left of the allowance. Undefined if only its grants have been seen. */
  left: number | undefined;
  overage: number | undefined;
  credits: number;
  expiring: Expiring | undefined;
  seenAt: number;
  policy: Policy;
  /** Whether a server's overrides had changed those numbers. */
  isOverridden: boolean;
  /** Whether the local count has started from it. */
  isInUse: boolean;
}

/** Two generations, so that the identifiers which have been quiet longest are let go. */
type Figures = { young: Map<string, Figure>; old?: Map<string, Figure> };

/** The store will write the entries, and has had some of the overage. */
function localPolicy(policy: Policy, figure: Figure | undefined): Policy {
  const overage = Math.min(figure?.overage ?? Infinity, policy.overage);
  return policy.history || overage < policy.overage
    ? { ...policy, overage, history: undefined }
    : policy;
}

/** Counts in this process while the store cannot. A budget goes on from its last figure. */
export class LocalCounts {
  private store: LocalStore | undefined;
  /** Where the clock stands while a count is being started. */
  private pinnedTime: number | undefined;
  private readonly figures = new Map<string, Figures>();

  /** Whether it is on a budget. A namespace becomes one when it is used as a token limit. */
  follows({ isBudget, policy }: DeclaredOperation): boolean {
    return isBudget || (this.figures.size > 0 && this.figures.has(policy.namespace));
  }

  /** Notes what the store has answered for a budget. */
  observe(operation: Operation, { remaining, details, policy }: Verdict): void {
    const { identifier } = operation;
    const figures: Figures = this.figures.get(policy.namespace) ?? { young: new Map() };
    if (figures.young.size === 0) this.figures.set(policy.namespace, figures);
    const credits = details?.credits ?? 0;
    const { expiring, overage = 0 } = details ?? {};
    const figure: Figure = {
      left: remaining - credits - overage,
      overage,
      credits,
      expiring,
      seenAt: Date.now(),
      policy,
      isOverridden: policy !== operation.policy,
      isInUse: false,
    };
    if (isOnGrants(operation))
      Object.assign(figure, { left: undefined, overage: undefined }, this.figureOf(operation), {
        credits,
        expiring,
        isInUse: false,
      });
    if (figures.young.set(identifier, figure).size < MOST_IDENTIFIERS / 2) return;
    [figures.old, figures.young] = [figures.young, new Map()];
  }

  knows(operation: Operation): boolean {
    return this.figureOf(operation) !== undefined;
  }

  /** Empty if the local store is too full to record a charge. */
  apply(call: DeclaredOperation[]): Verdict[] {
    try {
      return this.run(call.map((operation) => this.prepare(operation)));
    } catch {
      return [];
    } finally {
      this.pinnedTime = undefined;
    }
  }

  forget(reset: Operation): void {
    this.store?.applyCall([
      { ...reset, policy: localPolicy(reset.policy, undefined), key: undefined },
    ]);
  }

  private figureOf({ policy, identifier }: Operation): Figure | undefined {
    const figures = this.figures.get(policy.namespace);
    return figures?.young.get(identifier) ?? figures?.old?.get(identifier);
  }

  private run(call: Call): Verdict[] {
    this.store ??= memoryStore({
      maxKeys: MOST_IDENTIFIERS,
      now: () => this.pinnedTime ?? Date.now(),
    });
    return this.store.applyCall(call);
  }

  private prepare(asked: DeclaredOperation): Operation {
    const figure = this.figureOf(asked);
    const policy = localPolicy(figure?.isOverridden ? figure.policy : asked.policy, figure);
    const operation = { ...asked, policy, takenAt: 0 };
    if (!figure) return operation;
    if (!figure.isInUse) this.startFrom(figure, operation);
    if (asked.reserved === undefined) return operation;
    // A reservation that the store took is in the figure already, so only the difference counts.
    const more = asked.cost - asked.reserved;
    return {
      ...operation,
      kind: more < 0 ? "undo" : "charge",
      cost: Math.abs(more),
      receiptId: 0,
      takenAt: figure.seenAt,
    };
  }

  /** As of when it was seen, so that a window which has ended since gives its new allowance. */
  private startFrom(figure: Figure, { policy: asked, identifier, anchor }: Operation): void {
    const policy = (figure.left ?? 0) > asked.limit ? localPolicy(figure.policy, figure) : asked;
    const run = (kind: OperationKind, cost: number, more?: Partial<Operation>) =>
      this.run([{ ...bareOperation(kind, policy, identifier, cost), anchor, ...more }])[0];
    const { left = policy.limit, credits, expiring, seenAt } = figure;
    figure.isInUse = true;
    this.pinnedTime = seenAt;
    run("reset", 0);
    for (const { key } of run("grants", 0)?.details?.grants ?? []) run("revoke", 0, { key });
    if (left < policy.limit) run("charge", policy.limit - left);
    const grant = (amount: number, expiresAt?: number, receiptId = newReceiptId()) =>
      amount > 0 && run("grant", amount, { receiptId, key: String(receiptId), expiresAt });
    if (expiring) grant(expiring.amount, expiring.until);
    grant(credits - (expiring?.amount ?? 0));
    this.pinnedTime = undefined;
  }
}
