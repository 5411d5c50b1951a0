import { ALGORITHMS, NONE } from "./constants";
import { lapseHeld } from "./held";
import { followLastGiven } from "./last-given";
import { copyLog } from "./log";
import { creditsIn, repayDebt } from "./spending";
import type {
  Algorithm,
  Details,
  HeldAmounts,
  Operation,
  Policy,
  Rule,
  State,
  StateStorage,
  Verdict,
  Wallet,
} from "./types";
import { advanceWallet, editPledge } from "./wallet";

export function blankState(): State {
  return {
    expiresAt: 0,
    time: 0,
    amount: 0,
    carry: 0,
    log: undefined,
    holds: undefined,
    operation: undefined as never,
    wallet: undefined,
    ownsWallet: false,
    endsAt: 0,
  };
}

export function blankVerdict(policy: Policy, now: number): Verdict {
  return {
    policy,
    fits: true,
    remaining: 0,
    reset: now,
    retryAfter: NONE,
    granted: 0,
    held: 0,
    delay: 0,
    now,
    details: undefined,
  };
}

/** Readies a verdict to be filled in again. `reportState` sets the rest. */
export function beginVerdict(verdict: Verdict, policy: Policy, now: number): Verdict {
  verdict.policy = policy;
  verdict.now = now;
  verdict.fits = true;
  verdict.retryAfter = NONE;
  verdict.granted = 0;
  verdict.delay = 0;
  verdict.details = undefined;
  return verdict;
}

export function detailsOf(verdict: Verdict): Details {
  verdict.details ??= { credits: 0, reached: 0, owed: 0 };
  return verdict.details;
}

function underRule(
  operation: Operation,
  { algorithm, limit, rate, overage, until }: Rule,
  now: number,
): Operation {
  if (
    now >= until ||
    ALGORITHMS[algorithm] !== operation.policy.algorithm ||
    operation.kind === "inspect"
  )
    return operation;
  const policy = { ...operation.policy };
  if (limit !== NONE) policy.limit = limit;
  if (rate !== NONE) policy.rate = rate;
  if (overage !== NONE) policy.overage = overage;
  return { ...operation, policy };
}

function underWallet(
  storage: StateStorage,
  asked: Operation,
  state: State,
  now: number,
): Operation {
  const { tier, window, rule } = state.wallet as Wallet;
  const operation =
    tier === undefined && window === undefined
      ? asked
      : followLastGiven(storage, asked, state, now);
  return rule === undefined ? operation : underRule(operation, rule, now);
}

/** Loads a working copy and brings it up to now. Nothing is stored until it is saved. */
export function openState(
  storage: StateStorage,
  algorithm: Algorithm,
  asked: Operation,
  state: State,
  clock: number,
): void {
  storage.load(asked, state);
  const { wallet } = state;
  const now = wallet !== undefined && wallet.time > clock ? wallet.time : clock;
  const operation = wallet === undefined ? asked : underWallet(storage, asked, state, now);
  state.operation = operation;
  state.ownsWallet = false;
  const isPlaced = operation.anchor !== 0 || operation.boundaries !== undefined;
  const isNew =
    now >= (isPlaced && algorithm.endOf ? algorithm.endOf(operation, state) : state.expiresAt);
  if (isNew) {
    state.expiresAt = now;
    state.time = now;
    state.amount = 0;
    state.carry = 0;
    state.log = undefined;
    state.holds = undefined;
  }
  const time = now > state.time ? now : state.time;
  algorithm.advance(operation.policy, state, time, isNew, operation);
  state.time = time;
  const { holds } = state;
  // A slot has nothing to refund, and its lease may be renewed after it has run out.
  if (holds !== undefined && !algorithm.leases) refundLapsed(algorithm, state, holds);
  if (wallet !== undefined && isDue(wallet, time)) openWallet(algorithm, state, wallet);
}

function isDue({ changesAt, pledges, debt }: Wallet, time: number): boolean {
  return time >= changesAt || pledges !== undefined || debt !== undefined;
}

function refundLapsed(algorithm: Algorithm, state: State, holds: HeldAmounts): void {
  const lapses = lapseHeld(state, holds);
  if (lapses === undefined) return;
  let isCopied = false;
  for (const { refund, takenAt } of lapses) {
    if (refund > 0) {
      // A store may have lent its own log.
      if (!isCopied) copyLog(state);
      isCopied = true;
      algorithm.refund(state.operation.policy, state, refund, takenAt);
    }
  }
}

function openWallet(algorithm: Algorithm, state: State, { changesAt }: Wallet): void {
  if (state.time >= changesAt) advanceWallet(state);
  // The two lists are equal. As one object, they stay so.
  if (state.holds !== undefined)
    state.holds = editPledge(state, state.holds.epoch)?.holds ?? state.holds;
  if (state.wallet?.debt !== undefined) repayDebt(algorithm, state);
}

export function saveWallet(storage: StateStorage, { operation, wallet }: State): void {
  storage.saveWallet(operation, wallet?.expiresAt === 0 ? undefined : wallet);
}

export function saveState(storage: StateStorage, state: State): void {
  storage.save(state.operation, state);
  if (state.ownsWallet) saveWallet(storage, state);
}

/** Fills in what every verdict tells of the state. */
export function reportState(
  algorithm: Algorithm,
  state: State,
  available: number,
  verdict: Verdict,
): void {
  const { wallet, holds } = state;
  const { policy } = state.operation;
  verdict.remaining = available > 0 ? available : 0;
  verdict.reset = algorithm.windowEnd?.(policy, state) ?? state.expiresAt;
  verdict.held = holds === undefined ? 0 : algorithm.held(policy, state, holds);
  if (wallet !== undefined || policy.overage > 0) reportCredit(algorithm, state, verdict);
}

function reportCredit(algorithm: Algorithm, state: State, verdict: Verdict): void {
  const { wallet } = state;
  const { policy } = state.operation;
  if (policy.overage > 0)
    detailsOf(verdict).overage = creditsIn(algorithm, state) - Math.max(wallet?.credits ?? 0, 0);
  if (wallet === undefined) return;
  if (wallet.rule !== undefined || state.operation.kind === "inspect") {
    verdict.policy = policy;
    detailsOf(verdict).hasNumbers = true;
  }
  if (!algorithm.takesGrants) return;
  verdict.held += wallet.held;
  if (wallet.credits <= 0) return;
  const details = detailsOf(verdict);
  details.credits = wallet.credits;
  details.expiring = wallet.expiring;
}
