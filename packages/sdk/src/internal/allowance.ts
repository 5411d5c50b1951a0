import type { Result } from "../client/result";

/** What is left of one of the caller's limits. */
export interface Allowance
  extends Pick<
    Result,
    "limit" | "remaining" | "credits" | "overage" | "reset" | "held" | "degraded"
  > {
  namespace: string;
  unit?: string;
  by: "user" | "workspace" | "ip" | "custom";
}

/** The JSON that `tokensLeft` answers with. */
export interface Budget {
  limits: Allowance[];
}
