import { checkRoom, take } from "./admit";
import { algorithms } from "./algorithms/index";
import { newEntry, recordWallet } from "./entries";
import { applyToGrants } from "./grants";
import { checkKey, rememberKey } from "./keyed";
import { recordLapse } from "./lapse";
import { refundCall } from "./refund";
import { saveRule } from "./rule";
import { renew, settle, undo } from "./settle";
import { availableIn, debtOf } from "./spending";
import { beginVerdict, detailsOf, openState, reportState, saveWallet } from "./state";
import type { Algorithm, Operation, State, StateStorage, Verdict } from "./types";
import { editWallet, sumUp } from "./wallet";

/** Whether an operation asks for room, and so can be refused. */
export function isRequest(operation: Operation): boolean {
  const kind = operation.kind;
  return kind === "limit" || kind === "reserve" || kind === "probe";
}

/** Whether a verdict stops its call. In shadow mode none does. */
export function refuses(verdict: Verdict): boolean {
  return !verdict.fits && !verdict.policy.shadow;
}

/**
 * Applies one operation at `now`, and fills in `verdict`. `state` is scratch space, unless
 * `isRepeat` says that the same request has just left it up to date.
 */
export function applyOne(
  storage: StateStorage,
  operation: Operation,
  now: number,
  state: State,
  verdict: Verdict,
  isRepeat?: boolean,
): Verdict {
  const policy = operation.policy;
  const algorithm = algorithms[policy.algorithm];
  beginVerdict(verdict, policy, now);
  if (operation.kind !== "limit" && !isRequest(operation))
    return applyChange(storage, algorithm, operation, state, verdict);

  if (isRepeat !== true) openState(storage, algorithm, operation, state, now);
  const available = availableIn(algorithm, state);
  if (!checkRoom(algorithm, state.operation, state, available, 0, verdict)) return verdict;
  if (operation.kind === "probe") verdict.granted = 0;
  else take(storage, algorithm, operation, state, verdict);
  reportState(algorithm, state, available - verdict.granted, verdict);
  return verdict;
}

/** Applies an operation that cannot be refused. */
function applyChange(
  storage: StateStorage,
  algorithm: Algorithm,
  operation: Operation,
  state: State,
  verdict: Verdict,
): Verdict {
  const kind = operation.kind;
  const hasKey = operation.key !== undefined && kind !== "revoke" && kind !== "grants";
  if (hasKey) checkKey(storage, operation, verdict);
  if (isOnGrants(operation)) applyToGrants(storage, algorithm, operation, state, verdict);
  else if (kind === "lapse") recordLapse(storage, algorithm, operation, state, verdict);
  else if (kind === "rule") saveRule(storage, operation, state, verdict);
  else changeCount(storage, algorithm, operation, state, verdict);
  if (hasKey && verdict.details?.skipped === undefined)
    rememberKey(storage, operation, verdict.now);
  return verdict;
}

export function isOnGrants({ kind }: Operation): boolean {
  return kind === "grant" || kind === "revoke" || kind === "grants";
}

function changeCount(
  storage: StateStorage,
  algorithm: Algorithm,
  operation: Operation,
  state: State,
  verdict: Verdict,
): void {
  const kind = verdict.details?.skipped === undefined ? operation.kind : "probe";
  if (kind === "reset") reset(storage, operation, state);
  openState(storage, algorithm, operation, state, verdict.now);
  if (kind === "reset" && operation.policy.history !== undefined)
    storage.ledger.append(operation, newEntry(state, "reset", 0, availableIn(algorithm, state)));
  if (kind === "renew") renew(storage, algorithm, state);
  else if (kind === "refund") verdict.granted = refundCall(storage, algorithm, state, verdict);
  else if (kind === "inspect") inspect(algorithm, state, verdict);
  else if (kind === "undo") undo(storage, algorithm, state, verdict);
  else if (kind !== "probe" && kind !== "reset")
    verdict.granted = settle(storage, algorithm, operation, state, verdict);
  reportState(algorithm, state, availableIn(algorithm, state), verdict);
}

function inspect(algorithm: Algorithm, state: State, verdict: Verdict): void {
  const details = detailsOf(verdict);
  details.rule = state.wallet?.rule;
  details.owed = debtOf(algorithm, state);
}

/** A fresh allowance has no debt and no overage, and has reached no threshold. */
function reset(storage: StateStorage, operation: Operation, state: State): void {
  storage.erase(operation);
  storage.load(operation, state);
  if (state.wallet === undefined) return;
  state.operation = operation;
  state.ownsWallet = false;
  state.time = state.wallet.time;
  const wallet = editWallet(state);
  wallet.debt = undefined;
  wallet.alert = undefined;
  wallet.overage = undefined;
  sumUp(wallet);
  saveWallet(storage, state);
  recordWallet(storage, state, wallet.credits);
}

function sharesKey(a: Operation, b: Operation): boolean {
  return a.identifier === b.identifier && a.policy.namespace === b.policy.namespace;
}

function anySharesKey(call: Operation[], size: number): boolean {
  for (let place = 1; place < size; place++) {
    const operation = call[place] as Operation;
    for (let earlier = 0; earlier < place; earlier++) {
      if (sharesKey(call[earlier] as Operation, operation)) return true;
    }
  }
  return false;
}

/** What the rest of a call wants from the same count. */
function wantedAlongside(
  call: Operation[],
  verdicts: Verdict[],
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
      wanted += Math.max(other.minCost, index < place ? (verdicts[index] as Verdict).granted : 0);
    }
  }
  return wanted;
}

/**
 * Applies the first `size` requests of `call`, all or none, and fills in their `verdicts`.
 * `states` is scratch space, one for each.
 */
export function applyTogether(
  storage: StateStorage,
  call: Operation[],
  size: number,
  now: number,
  states: State[],
  verdicts: Verdict[],
): void {
  let admitted = true;
  const shared = anySharesKey(call, size);
  for (let place = 0; place < size; place++) {
    const operation = call[place] as Operation;
    const policy = operation.policy;
    const algorithm = algorithms[policy.algorithm];
    const state = states[place] as State;
    const verdict = beginVerdict(verdicts[place] as Verdict, policy, now);
    const alongside = shared ? wantedAlongside(call, verdicts, size, place) : 0;
    openState(storage, algorithm, operation, state, now);
    const available = availableIn(algorithm, state);
    const fits = checkRoom(algorithm, state.operation, state, available, alongside, verdict);
    if (!(fits || policy.shadow) || operation.kind === "probe") admitted = false;
  }

  // Where two share a key, each must see what the other took, and report after both.
  for (let pass = 0; pass < (shared ? 2 : 1); pass++) {
    for (let place = 0; place < size; place++) {
      const verdict = verdicts[place] as Verdict;
      if (verdict.fits) {
        const operation = call[place] as Operation;
        const algorithm = algorithms[operation.policy.algorithm];
        const state = states[place] as State;
        if (shared) openState(storage, algorithm, operation, state, now);
        if (pass > 0 && verdict.details !== undefined) verdict.details.credits = 0;
        if (!admitted) verdict.granted = 0;
        else if (pass === 0) take(storage, algorithm, operation, state, verdict);
        reportState(algorithm, state, availableIn(algorithm, state), verdict);
      }
    }
  }
}
