// A call may leave out the tier, the anchor or the zone, as a webhook's `charge` often does. The
// wallet remembers the last ones, so that such a call spends no grant and moves no window.

import { followsAnchor, followsCallZone, longestLength } from "./algorithms/calendar";
import { CALENDAR_MONTH } from "./constants";
import type {
  Algorithm,
  LastTier,
  LastWindow,
  Operation,
  Policy,
  State,
  StateStorage,
  Wallet,
} from "./types";
import { editWallet, sumUp } from "./wallet";

/** A shorter limit is on requests, and is worth a wallet only where there is one already. */
const SHORTEST_REMEMBERED = 3_600_000;

/** Whether it closes a receipt on the count of the numbers that it gives, which `state` holds. */
function closesOwn(storage: StateStorage, asked: Operation, state: State): boolean {
  const receipt = asked.receiptId === 0 ? undefined : storage.loadReceipt(asked);
  if (receipt === undefined) return asked.kind === "undo";
  return state.expiresAt !== 0 && receipt.epoch === state.holds?.epoch;
}

/** A request follows the last tier only for a time, since one with no tier may be after a downgrade. */
function takesTier(storage: StateStorage, asked: Operation, state: State, now: number): boolean {
  const { kind, policy } = asked;
  const wallet = state.wallet as Wallet;
  const { tier } = wallet;
  if (tier === undefined || policy.numbers !== undefined) return false;
  const isRequest = kind === "limit" || kind === "reserve" || kind === "probe";
  const isPartOfRequest = isRequest || kind === "settle" || kind === "undo";
  if (policy.limit === 0 && policy.overage === 0 && isPartOfRequest) return false;
  if (tier.shape === policy.shape) {
    const isLower = tier.limit <= policy.limit && tier.rate <= policy.rate;
    if (isLower && tier.overage === policy.overage && kind !== "inspect") return false;
  } else if (tier.shape % 8 !== policy.shape % 8 || kind === "refund") return false;
  else if (kind === "settle" || kind === "undo" || kind === "charge")
    return !closesOwn(storage, asked, state);
  const hasCredit = wallet.credits + wallet.held > 0 || policy.overage > 0;
  return !isPartOfRequest || (hasCredit && now < tier.until);
}

function takesWindow({ policy, anchor }: Operation, window: LastWindow, now: number): boolean {
  if (window.period !== policy.period) return false;
  if (anchor !== window.anchor && followsAnchor(policy)) return anchor === 0;
  return window.isZoned && policy.isZoneGiven !== true && now < window.until;
}

/** Gives the operation, or a copy that has what it left out. `state` is left with that one's count. */
export function followLastGiven(
  storage: StateStorage,
  asked: Operation,
  state: State,
  now: number,
): Operation {
  const { expiresAt, tier, window } = state.wallet as Wallet;
  if (now >= expiresAt) return asked;
  let operation = asked;
  if (takesTier(storage, asked, state, now)) {
    const { limit, rate, period, shape, overage } = tier as LastTier;
    operation = { ...asked, policy: { ...asked.policy, limit, rate, period, shape, overage } };
    if (shape !== asked.policy.shape) storage.load(operation, state);
  }
  if (window === undefined || !takesWindow(operation, window, now)) return operation;
  operation = { ...operation, anchor: window.anchor };
  // In Lua, a field that is nil would not replace the one that was copied.
  operation.boundaries = window.boundaries;
  return operation;
}

/** How long a window lasts, or a bucket takes to fill. */
function spanOf({ limit, rate, period }: Policy): number {
  if (rate > 0) return Math.ceil(limit / rate) * period;
  return period > CALENDAR_MONTH ? period : longestLength(period);
}

/** Whether a store always knows the last tier of a count under this policy. */
export function remembersTier(policy: Policy): boolean {
  const { algorithm } = policy;
  return (
    (algorithm === "fixedWindow" || algorithm === "tokenBucket") &&
    spanOf(policy) >= SHORTEST_REMEMBERED
  );
}

/** Notes what an operation gives. It changes the wallet about once a window. */
export function rememberGiven(algorithm: Algorithm, asked: Operation, state: State): void {
  if (!algorithm.takesGrants || !algorithm.hasAllowance) return;
  const { policy, boundaries } = asked;
  const span = spanOf(policy);
  if (state.wallet === undefined && span < SHORTEST_REMEMBERED) return;
  // To the end of the next window. A bucket has none, so it is given as long again.
  const end = algorithm.windowEnd?.(policy, state);
  const needed = (end ?? state.time) + span;
  const until = end === undefined ? needed + span : needed;
  const { limit, rate, period, shape, overage, numbers } = policy;
  const [tier, window] = [state.wallet?.tier, state.wallet?.window];

  const isSameTier =
    tier?.limit === limit &&
    tier.rate === rate &&
    tier.period === period &&
    tier.overage === overage;
  if (numbers === "other" && !(isSameTier && tier.until >= needed))
    editWallet(state).tier = { limit, rate, period, shape, overage, until };
  else if (tier !== undefined && numbers !== "other") {
    const hasEnded = tier.until <= state.time && asked.kind !== "charge";
    if (numbers === "base" || hasEnded) editWallet(state).tier = undefined;
  }

  const anchor = asked.anchor !== 0 && followsAnchor(policy) ? asked.anchor : 0;
  const isZoned = boundaries !== undefined && followsCallZone(asked);
  // A call that took the last ones, in whole or in part, has nothing newer.
  if (
    (anchor !== 0 || isZoned) &&
    state.operation.anchor === asked.anchor &&
    state.operation.boundaries === boundaries
  ) {
    const isSame = window?.anchor === anchor && window.boundaries?.[2] === boundaries?.[2];
    if (!(isSame && window.period === period && window.until >= needed))
      editWallet(state).window = { anchor, boundaries, isZoned, period, until };
  }
  if (state.ownsWallet) sumUp(state.wallet as Wallet);
}
