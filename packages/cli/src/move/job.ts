import type { Declaration } from "@lymit/sdk/internal";
import type { End } from "./ends";

export interface Copied {
  namespaces: number;
  /** Counts, with their debts and grants. */
  counts: number;
  /** The keys that were used, and the receipts of reservations. */
  keys: number;
  rules: number;
  entries: number;
  totals: number;
  /** What the target had of its own, and was left as it was. */
  kept: number;
  /** The first of those, each as `namespace:identifier`. */
  keptFor: string[];
  /** People who were forgotten at one end, by the end that still has them. */
  toForget: { source: string[]; target: string[] };
  /** Overrides that only a server can keep. */
  leftBehind: string[];
}

export interface Job {
  from: End;
  to: End;
  overwrite: boolean;
  namespaces: Map<string, Declaration>;
  copied: Copied;
  /** Says what is being done, and what share of that is. */
  report(step: string, share: number): void;
}
