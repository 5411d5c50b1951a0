import { judge, take } from "./admit";
import { algorithms } from "./algorithms";
import { renew, settle, undo } from "./amend";
import { beginOutcome, openState, reportState } from "./state";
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

/** Applies one operation at `now`, and fills in `outcome`. `state` is scratch space. */
export function applyOne(
  book: Book,
  operation: Operation,
  now: number,
  state: State,
  outcome: Outcome,
): Outcome {
  const policy = operation.policy;
  const algorithm = algorithms[policy.algorithm];
  beginOutcome(outcome, policy, now);
  if (operation.kind !== "limit" && !isRequest(operation))
    return amend(book, algorithm, operation, state, outcome);

  openState(book, algorithm, operation, state, now);
  const available = algorithm.available(policy, state);
  if (!judge(algorithm, operation, state, available, 0, outcome)) return outcome;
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
  if (kind === "reset") book.erase(operation);
  openState(book, algorithm, operation, state, outcome.now);
  if (kind === "renew") renew(book, algorithm, operation, state);
  else if (kind === "undo") undo(book, algorithm, operation, state);
  else if (kind !== "reset") outcome.granted = settle(book, algorithm, operation, state);
  reportState(algorithm, state, algorithm.available(operation.policy, state), outcome);
  return outcome;
}

function sharesKey(a: Operation, b: Operation): boolean {
  return a.identifier === b.identifier && a.policy.namespace === b.policy.namespace;
}

function anySharesKey(call: Operation[], size: number): boolean {
  for (let place = 1; place < size; place++) {
    const operation = call[place] as Operation;
    for (let earlier = 0; earlier < place; earlier++) {
      const other = call[earlier] as Operation;
      if (other.identifier === operation.identifier && sharesKey(other, operation)) return true;
    }
  }
  return false;
}

/** What the rest of a call wants from the same count. */
function wantedAlongside(
  call: Operation[],
  outcomes: Outcome[],
  size: number,
  place: number,
): number {
  const operation = call[place] as Operation;
  let wanted = 0;
  for (let index = 0; index < size; index++) {
    const other = call[index] as Operation;
    if (
      index !== place &&
      sharesKey(other, operation) &&
      other.policy.shape === operation.policy.shape
    ) {
      wanted += Math.max(other.minCost, index < place ? (outcomes[index] as Outcome).granted : 0);
    }
  }
  return wanted;
}

/**
 * Applies the first `size` requests of `call`, all or none, and fills in their `outcomes`.
 * `states` is scratch space, one for each.
 */
export function applyTogether(
  book: Book,
  call: Operation[],
  size: number,
  now: number,
  states: State[],
  outcomes: Outcome[],
): void {
  let admitted = true;
  const shared = anySharesKey(call, size);
  for (let place = 0; place < size; place++) {
    const operation = call[place] as Operation;
    const policy = operation.policy;
    const algorithm = algorithms[policy.algorithm];
    const state = states[place] as State;
    const outcome = beginOutcome(outcomes[place] as Outcome, policy, now);
    const alongside = shared ? wantedAlongside(call, outcomes, size, place) : 0;
    openState(book, algorithm, operation, state, now);
    // Until it is reported, `remaining` keeps what was available, which saves working it out again.
    outcome.remaining = algorithm.available(policy, state);
    const fits = judge(algorithm, operation, state, outcome.remaining, alongside, outcome);
    if (!(fits || policy.shadow) || operation.kind === "probe") admitted = false;
  }

  // Where two share a key, each must see what the other took, and report after both.
  for (let pass = 0; pass < (shared ? 2 : 1); pass++) {
    for (let place = 0; place < size; place++) {
      const outcome = outcomes[place] as Outcome;
      if (outcome.fits) {
        const operation = call[place] as Operation;
        const algorithm = algorithms[operation.policy.algorithm];
        const state = states[place] as State;
        if (shared) openState(book, algorithm, operation, state, now);
        if (!admitted) outcome.granted = 0;
        else if (pass === 0) take(book, algorithm, operation, state, outcome);
        const left = shared
          ? algorithm.available(operation.policy, state)
          : outcome.remaining - outcome.granted;
        reportState(algorithm, state, left, outcome);
      }
    }
  }
}
