import type { DeclaredOperation } from "../../config/operation";
import type { CallReply } from "../../store/contract";

export type DeclaredCall = DeclaredOperation[];

/** One step on a call's way to the store. It takes a callback, to spare each call a promise. */
export interface Stage {
  /** Calls `onReply` exactly once, and never throws. */
  send(call: DeclaredCall, onReply: (reply: CallReply) => void): void;
}
