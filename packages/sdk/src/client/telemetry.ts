import type { Verdict } from "../engine/types";
import type { Call } from "../store/contract";

/** What `@lymit/llm` knows of a model call. */
export interface ModelUsage {
  inputTokens: number;
  outputTokens: number;
  cachedInputTokens?: number;
  cacheWriteTokens?: number;
  reasoningTokens?: number;
  model?: string;
  provider?: string;
}

/** What `openTelemetry()` makes. Its members may change in any release. */
export interface Telemetry {
  /** Told as a call begins. What it returns is given the verdicts, if there are any. */
  startCall(call: Call): ((verdicts: Verdict[]) => void) | undefined;
  recordUsage(usage: ModelUsage, isExact: boolean, operation?: string): void;
}
