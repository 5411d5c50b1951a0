import { applyOne, applyTogether } from "./apply";
import { blankOutcome, blankState } from "./state";
import type { Book, Operation, Outcome, State } from "./types";

// V8 lays out an object by the first numbers that it holds, and changing that later can leave every
// new outcome on a slow path for good. So show it fractions once, before any real one is made.
Object.assign(blankOutcome(undefined as never, 0.5), {
  remaining: 0.5,
  retryAfter: 0.5,
  granted: 0.5,
  held: 0.5,
  delay: 0.5,
});

const scratchStates: State[] = [];

/** Applies a call: one operation of any kind, or several requests that pass or fail together. */
export function applyCall(book: Book, call: Operation[], now: number): Outcome[] {
  const outcomes = call.map(({ policy }) => blankOutcome(policy, now));
  while (scratchStates.length < call.length) scratchStates.push(blankState());
  if (call.length > 1) applyTogether(book, call, call.length, now, scratchStates, outcomes);
  else applyOne(book, call[0] as Operation, now, scratchStates[0] as State, outcomes[0] as Outcome);
  return outcomes;
}
