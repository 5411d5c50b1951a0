import { traitsOf } from "../engine/algorithms/index";
import { refuses } from "../engine/apply";
import { NONE, RETRY_HINT } from "../engine/constants";
import type { Verdict } from "../engine/types";
import { formatAmount, formatDuration } from "../format";

const PROBLEM_TYPES = "https://iana.org/assignments/http-problem-types#";

/** Past this, LLM clients either sleep for as long as they are told or retry far too soon. */
const LONGEST_AUTOMATIC_RETRY = 60;

/** Why a request was refused, which says what will help. */
export type RefusalReason =
  /** Waiting will. */
  | "exhausted"
  /** A smaller request will, and so will waiting. */
  | "insufficient"
  /** Only a smaller request will. */
  | "too_large"
  /** Only a grant will. */
  | "no_credits"
  /** The ceiling is 0. */
  | "blocked"
  /** Other requests are in the way, or a limit that is not the caller's own. It soon clears. */
  | "busy"
  | "unavailable";

/** An RFC 9457 problem. */
export interface Problem {
  type: string;
  title: string;
  status: number;
  detail: string;
  reason?: RefusalReason;
  "violated-policies"?: string[];
  /** In seconds. Absent when waiting cannot help. */
  retryAfter?: number;
}

export interface Refusal {
  status: number;
  headers: Record<string, string>;
  body: Problem;
}

export function wholeSeconds(ms: number): number {
  return Math.max(Math.ceil(ms / 1000), 0);
}

export function problem(body: Problem, headers: Record<string, string> = {}): Refusal {
  return {
    status: body.status,
    headers: { "Content-Type": "application/problem+json", ...headers },
    body,
  };
}

export function reasonOf({
  policy,
  retryAfter,
  remaining,
  held,
  degraded,
  isHidden,
}: Verdict): RefusalReason {
  const { hasAllowance, leases } = traitsOf(policy);
  if (degraded === "closed") return "unavailable";
  if (retryAfter === NONE)
    return !hasAllowance
      ? "no_credits"
      : policy.limit + policy.overage === 0
        ? "blocked"
        : "too_large";
  if (isHidden || leases || (held > 0 && retryAfter <= RETRY_HINT)) return "busy";
  return remaining > 0 ? "insufficient" : "exhausted";
}

function detailOf(verdict: Verdict, names: string[], retryAfter = 0): string {
  const { policy, remaining, isHidden } = verdict;
  const limit = isHidden ? "A shared limit" : `The limit on ${policy.namespace}`;
  const [ceiling, left] = [policy.limit + policy.overage, remaining].map((each) =>
    formatAmount(each, policy.unit),
  );
  const wait = `again in ${formatDuration(1000 * retryAfter)}`;
  switch (reasonOf(verdict)) {
    case "unavailable":
      return "Limits cannot be checked just now. Try again shortly.";
    case "blocked":
      return `${limit} allows nothing, so waiting will not help.`;
    case "no_credits":
      return `${limit} has too little credit for this request${isHidden ? "" : `: ${left}`}. Add credit to go on.`;
    case "too_large":
      return `${limit} ${isHidden ? "is too small for this request" : `is ${ceiling}, and this request needs more`}. Send a smaller one, since waiting will not help.`;
    case "insufficient":
      return `${limit} has ${left} left, which is too little for this request. Try ${wait}.`;
    default:
      return `${isHidden ? limit : `The limit on ${names.join(" and ")}`} is reached. Try ${wait}.`;
  }
}

/** The HTTP answer to verdicts of which at least one refuses: 429, or 503 for failing closed. */
export function refusalOf(verdicts: Verdict[]): Refusal {
  const refused = verdicts.filter(refuses);
  const names = [
    ...new Set(refused.flatMap(({ policy, isHidden }) => (isHidden ? [] : policy.namespace))),
  ];
  const waitOf = ({ retryAfter }: Verdict) => (retryAfter === NONE ? Infinity : retryAfter);
  const longest = refused.reduce((a, b) => (waitOf(b) > waitOf(a) ? b : a));
  const retryAfter = longest.retryAfter === NONE ? undefined : wholeSeconds(longest.retryAfter);
  const headers: Record<string, string> = {};
  if (retryAfter !== undefined) headers["Retry-After"] = String(retryAfter);
  if ((retryAfter ?? Infinity) > LONGEST_AUTOMATIC_RETRY) headers["x-should-retry"] = "false";

  const closed = refused.find(({ degraded }) => degraded === "closed");
  const summary = closed
    ? {
        type: `${PROBLEM_TYPES}temporary-reduced-capacity`,
        title: "Service Unavailable",
        status: 503,
      }
    : { type: `${PROBLEM_TYPES}quota-exceeded`, title: "Too Many Requests", status: 429 };
  const [detail, reason] = [
    detailOf(closed ?? longest, names, retryAfter),
    reasonOf(closed ?? longest),
  ];
  return problem({ ...summary, detail, reason, "violated-policies": names, retryAfter }, headers);
}
