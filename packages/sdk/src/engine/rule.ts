// A block or a raise for one identifier. It is in the wallet, which every call reads anyway.

import { recordWallet } from "./entries";
import { saveWallet } from "./state";
import type { Operation, State, StateStorage, Verdict, Wallet } from "./types";
import { openWalletAlone, sumUp } from "./wallet";

/** Saves the operation's rule in place of any other. With none, it removes the rule. */
export function saveRule(
  storage: StateStorage,
  operation: Operation,
  state: State,
  verdict: Verdict,
): void {
  openWalletAlone(storage, operation, state, verdict.now);
  const wallet = state.wallet as Wallet;
  wallet.rule = operation.rule;
  sumUp(wallet);
  saveWallet(storage, state);
  recordWallet(storage, state, wallet.credits);
  verdict.remaining = 0;
  verdict.reset = verdict.now;
  verdict.held = 0;
}
