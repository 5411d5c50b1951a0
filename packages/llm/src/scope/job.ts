import {
  checkAmount,
  checkDuration,
  checkIdentifier,
  checkLabels,
  checkNamespaces,
  checkObject,
  invalid,
} from "@lymit/sdk/internal";
import { checkTokenLimit, type TokenLimit } from "../budget/limit";
import { noticeCalls } from "../node/notice";
import { requireContext, runUnder, scopesAround, shared } from "./context";
import { type Bill, Scope, type ScopeSettings } from "./scope";

export type BudgetOptions = (TokenLimit | { limits: TokenLimit[] }) & ScopeSettings;

const LIMIT_FIELDS = "namespace identifier tier anchor timeZone override price wait hidden".split(
  " ",
);

/** Opens a scope for a request or a job, from now on watching for its calls in every way there is. */
export function openScope(
  limits: TokenLimit[],
  settings: ScopeSettings,
  around = scopesAround(limits),
) {
  shared().keepFetchWrapped?.();
  noticeCalls();
  return new Scope(limits, settings, around);
}

/** Checks the options that `name` was given. */
export function checkBudget(name: string, options: BudgetOptions): [TokenLimit[], ScopeSettings] {
  checkObject(`${name}'s options`, options);
  const { fetch, outputAllowance, onUsage, onSettle, user, tags, ...rest } = options;
  if ("limits" in rest) checkObject(`${name}'s options`, rest, ["limits"]);
  const limits = "limits" in rest ? rest.limits : [rest];
  if (!Array.isArray(limits)) throw invalid("limits", limits, "an array");
  checkNamespaces(limits.map((limit) => limit?.namespace));
  for (const limit of limits) {
    checkObject(`A limit of ${name}`, limit, LIMIT_FIELDS);
    checkIdentifier(limit.identifier);
    checkTokenLimit(limit);
    checkDuration("wait", limit.wait ?? 0, 0);
  }
  for (const [field, value] of Object.entries({ fetch, onUsage, onSettle }))
    if (value !== undefined && typeof value !== "function")
      throw invalid(field, value, "a function");
  if (outputAllowance !== undefined) checkAmount("outputAllowance", outputAllowance);
  return [limits, { fetch, outputAllowance, onUsage, onSettle, ...checkLabels({ user, tags }) }];
}

/** A generator's body runs when it is read, and so under whatever its reader runs under. */
function keepUnder<Result>(scope: Scope, result: Result): Result {
  if (Object(result)[Symbol.toStringTag] !== "AsyncGenerator") return result;
  const generator = result as AsyncGenerator;
  for (const name of ["next", "return", "throw"] as const) {
    const resume = generator[name].bind(generator);
    generator[name] = (value?: unknown) => runUnder(scope, () => resume(value));
  }
  return result;
}

/**
 * Runs a job, and charges its model calls. Inside a request or another job, those budgets are
 * charged too, unless that is somebody else's or the request has ended.
 *
 * @example
 * const answer = await withBudget({ namespace: daily, identifier: job.userId }, () => runAgent(job));
 */
export async function withBudget<Result>(
  options: BudgetOptions,
  job: (bill: Bill) => Result | PromiseLike<Result>,
): Promise<Result> {
  requireContext("withBudget");
  if (typeof job !== "function") throw invalid("withBudget's job", job, "a function");
  const scope = openScope(...checkBudget("withBudget", options));
  const bill = { report: scope.report.bind(scope), charge: scope.charge.bind(scope) };
  try {
    return keepUnder(scope, await runUnder(scope, () => job(bill)));
  } finally {
    await scope.settled("answers");
  }
}
