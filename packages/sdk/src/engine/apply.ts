import { judge, take } from "./admit";
import { algorithms } from "./algorithms";
import { renew, settle, undo } from "./amend";
import { blankOutcome, blankState, openState, reportState } from "./state";
import type { Algorithm, Book, Operation, Outcome, State } from "./types";

/** Whether an operation asks for room, and so can be refused. */
export function isRequest(operation: Operation): boolean {
  const kind = operation.kind;
  return kind === "limit" || kind === "reserve" || kind === "probe";
}

/** Whether an outcome stops its call. In shadow mode none does. */
export function refuses(outcome: Outcome): boolean {
  return !outcome.fits && !outcome.policy.shadow;
}

/** Applies one operation at `now`. `state` is scratch space, and can be used again at once. */
export function applyOne(book: Book, operation: Operation, now: number, state: State): Outcome {
  const policy = operation.policy;
  const algorithm = algorithms[policy.algorithm];
  const outcome = blankOutcome(policy, now);
  if (operation.kind === "reset") book.erase(operation);
  openState(book, algorithm, operation, state, now);
  if (!isRequest(operation)) return amend(book, algorithm, operation, state, outcome);

  const available = algorithm.available(policy, state);
  judge(algorithm, operation, state, available, 0, outcome);
  if (!outcome.fits) return outcome;
  if (operation.kind === "probe") outcome.granted = 0;
  else take(book, algorithm, operation, state, outcome);
  reportState(algorithm, state, available - outcome.granted, outcome);
  return outcome;
}

function amend(
  book: Book,
  algorithm: Algorithm,
  operation: Operation,
  state: State,
  outcome: Outcome,
): Outcome {
  const kind = operation.kind;
  if (kind === "renew") renew(book, algorithm, operation, state);
  else if (kind === "undo") undo(book, algorithm, operation, state);
  else if (kind !== "reset") outcome.granted = settle(book, algorithm, operation, state);
  reportState(algorithm, state, algorithm.available(operation.policy, state), outcome);
  return outcome;
}

interface Candidate {
  operation: Operation;
  algorithm: Algorithm;
  state: State;
  outcome: Outcome;
  /** Whether another operation of the call draws on the same count. */
  shared: boolean;
}

function sharesCount(a: Operation, b: Operation): boolean {
  return (
    a.identifier === b.identifier &&
    a.policy.namespace === b.policy.namespace &&
    a.policy.shape === b.policy.shape
  );
}

/** Applies a call: one operation of any kind, or several requests that pass or fail together. */
export function applyCall(book: Book, call: Operation[], now: number): Outcome[] {
  if (call.length === 1) return [applyOne(book, call[0] as Operation, now, blankState())];

  const candidates: Candidate[] = [];
  const outcomes: Outcome[] = [];
  let admitted = true;
  for (const operation of call) {
    const algorithm = algorithms[operation.policy.algorithm];
    const state = blankState();
    const outcome = blankOutcome(operation.policy, now);
    let alongside = 0;
    let shared = false;
    for (let index = 0; index < call.length; index++) {
      const other = call[index] as Operation;
      if (index === outcomes.length || !sharesCount(operation, other)) continue;
      shared = true;
      alongside += Math.max(other.minCost, outcomes[index]?.granted ?? 0);
    }
    openState(book, algorithm, operation, state, now);
    const available = algorithm.available(operation.policy, state);
    judge(algorithm, operation, state, available, alongside, outcome);
    if (refuses(outcome) || operation.kind === "probe") admitted = false;
    candidates.push({ operation, algorithm, state, outcome, shared });
    outcomes.push(outcome);
  }

  for (const { operation, algorithm, state, outcome, shared } of candidates) {
    if (!admitted || !outcome.fits) {
      outcome.granted = 0;
      continue;
    }
    if (shared) openState(book, algorithm, operation, state, now);
    take(book, algorithm, operation, state, outcome);
  }

  for (const { operation, algorithm, state, outcome, shared } of candidates) {
    if (!outcome.fits) continue;
    if (shared) openState(book, algorithm, operation, state, now);
    reportState(algorithm, state, algorithm.available(operation.policy, state), outcome);
  }
  return outcomes;
}
