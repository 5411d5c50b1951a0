import type { FailMode } from "../engine/types";

export type { FailMode };

type Unit = "ms" | "s" | "m" | "h" | "d" | "w" | "MS" | "Ms" | "mS" | "S" | "H" | "D" | "W";

/** Milliseconds, or a number and a unit: `"500ms"`, `"30s"`, `"10m"`, `"1h"`, `"1d"`, `"1w"`. */
export type Duration = number | `${number}${"" | " "}${Unit}`;

/** Calendar months or years, such as `"1mo"`, `"3mo"` and `"1y"`. */
export type Months = `${number}${"mo" | "y"}`;

export interface WindowNumbers<Window = Duration> {
  /** The most that one identifier may spend in a window. 0 blocks. */
  limit: number;
  window: Window;
}

export interface FixedWindowNumbers extends WindowNumbers<Duration | Months> {
  /** How far a window may run past its allowance and the grants. Default 0. */
  overage?: number;
}

export interface TokenBucketNumbers {
  /** The most that the bucket holds. It starts full. 0 blocks. */
  capacity: number;
  /** What it gains each `interval`, continuously. */
  refillRate: number;
  interval: Duration;
}

export interface LeakyBucketNumbers {
  /** The longest that the queue may grow. 0 blocks. */
  capacity: number;
  /** What drains each `interval`, at an even pace. */
  leakRate: number;
  interval: Duration;
}

export interface ConcurrencyNumbers {
  /** How many slots one identifier may hold at once. 0 blocks. */
  limit: number;
  /** How long a dead holder keeps its slot. Default `"60s"`. */
  lease?: Duration;
}

interface Settings<Numbers> {
  /** The numbers that differ for each tier. An unknown tier gets the base numbers. */
  tiers?: Record<string, Partial<Numbers>>;
  /** Replaces the client's fail mode for this namespace. */
  failMode?: FailMode;
  /** Count as usual, but let through what would be refused and mark it `shadowed`. */
  shadow?: boolean;
  /** How long a reservation stays open. Default `"15m"`. */
  maxHold?: Duration;
  /** How to show amounts: `"usd"` for millionths of a dollar, `"tokens"`, or any label. */
  unit?: string;
}

interface History {
  /** How long to keep an entry for each change to a count, such as `"90d"`. By default none is written. */
  history?: Duration;
}

interface Thresholds extends History {
  /** Shares of the ceiling, such as `[0.8, 1]`, at which the client's `onThreshold` is told. */
  thresholds?: readonly number[];
}

interface Placement {
  /** What begins each window. Default `"clock"`. */
  start?: "clock" | "anchor" | "firstUse";
  /** An IANA name, for windows of whole days or months. Default UTC. */
  timeZone?: string;
}

type Config<Algorithm, Numbers> = { algorithm: Algorithm } & Numbers & Settings<Numbers>;

export type NamespaceConfig =
  | (Config<"fixedWindow", FixedWindowNumbers> & Thresholds & Placement)
  | (Config<"slidingWindow", WindowNumbers> & Thresholds)
  | (Config<"slidingLog", WindowNumbers> & Thresholds)
  | (Config<"tokenBucket", TokenBucketNumbers> & Thresholds)
  | (Config<"leakyBucket", LeakyBucketNumbers> & History)
  | (Config<"concurrency", ConcurrencyNumbers> & { history?: never })
  | (Config<"balance", Record<never, never>> & History);

/** Numbers to change. Only those of the namespace's own algorithm are accepted. */
export type Override = Partial<
  FixedWindowNumbers & TokenBucketNumbers & LeakyBucketNumbers & ConcurrencyNumbers
>;

export interface LymitConfig<Name extends string = string> {
  namespaces: Record<Name, NamespaceConfig>;
}
