import { detailsOf } from "./state";
import type { Algorithm, State, Verdict } from "./types";
import { editWallet, sumUp } from "./wallet";

/** Marks the thresholds that settled spending has newly reached, and puts them in the verdict. */
export function noteThresholds(algorithm: Algorithm, state: State, verdict: Verdict): void {
  const { policy } = state.operation;
  const { thresholds } = policy;
  if (thresholds === undefined || policy.limit === 0) return;
  const held = state.holds === undefined ? 0 : algorithm.held(policy, state, state.holds);
  const share = (policy.limit - algorithm.available(policy, state) - held) / policy.limit;
  const alerted = state.wallet?.alert?.threshold ?? 0;
  let bit = 1;
  for (const threshold of thresholds) {
    if (threshold > alerted && threshold <= share) {
      detailsOf(verdict).reached += bit;
      const wallet = editWallet(state);
      wallet.alert = { threshold, until: algorithm.windowEnd?.(policy, state) ?? state.expiresAt };
      sumUp(wallet);
    }
    bit *= 2;
  }
}
