import type { TokenLimit } from "@lymit/llm";
import { claimFor, costOf, followsFailMode, type Plan, Tab } from "@lymit/llm/billing";
import {
  type Admission,
  admit,
  type Claim,
  checkAnchor,
  deciderOf,
  type Hold,
  problem,
  type Refusal,
  refusalOf,
  sleep,
  type Verdict,
} from "@lymit/sdk/engine";
import type { Handle } from "./handle";
import { checkForms, type Item } from "./headers";
import type { Subject } from "./identity";
import { allOf, andThen } from "./maybe";
import { type Adapter, type MaybePromise, type Options, TOO_LARGE } from "./options";
import { planner } from "./planner";
import { type Rule, rulesOf } from "./rules";
import { IDENTIFIER_TOO_LONG, subjectFinder } from "./subjects";
import { Visit } from "./visit";

/** Send the `refusal`, or else go on. A `visit` must then be told how the response ends. */
export interface Decision {
  refusal?: Refusal;
  visit?: Visit;
}

export interface Limiter<Args extends unknown[]> {
  /** Whether any limit lasts until the response ends. */
  followsResponses: boolean;
  decide(args: Args, handle: Handle): MaybePromise<Decision>;
}

const GO_ON: Decision = {};

function isPreflight<Args extends unknown[]>(adapter: Adapter<Args>, args: Args): boolean {
  if (
    adapter.method(...args) !== "OPTIONS" ||
    !adapter.header(args, "access-control-request-method")
  )
    return false;
  return (
    !Number(adapter.header(args, "content-length")) && !adapter.header(args, "transfer-encoding")
  );
}

function tooLarge(maxBytes: number): Refusal {
  return problem(
    {
      type: "about:blank",
      title: "Content Too Large",
      status: 413,
      detail: `The request's body is over ${maxBytes} bytes.`,
    },
    // The rest of the body is never read, so the connection cannot serve another request.
    { Connection: "close" },
  );
}

/** All that a middleware decides, for any framework. */
export function createLimiter<Args extends unknown[]>(
  adapter: Adapter<Args>,
  options: Options<Args>,
): Limiter<Args> {
  const rules = rulesOf(options);
  const decider = deciderOf(rules.map(({ namespace }) => namespace));
  const forms = checkForms(options.headers);
  const findSubjects = subjectFinder(adapter, rules, options);
  const { plan, maxBytes } = planner(adapter, options);
  const countsTokens = rules.some(({ cost }) => cost === "tokens");
  const followsResponses = countsTokens || rules.some(({ takesSlot }) => takesSlot);
  const { skip, onSettle } = options;

  function claimOf(
    args: Args,
    rule: Rule<Args>,
    subject: Subject,
    planned: Plan | undefined,
  ): MaybePromise<Claim> {
    const { namespace, cost, price } = rule;
    const { identifier, tier, anchor } = subject;
    if (cost === "tokens") {
      const tokens = planned as Plan;
      return claimFor(
        { namespace, ...subject },
        costOf(tokens, tokens.outputTokens, price),
        costOf(tokens, tokens.leastOutputTokens, price),
      );
    }
    const kind = rule.takesSlot ? "reserve" : "limit";
    if (typeof cost === "number")
      return { kind, namespace, identifier, options: { cost, tier, anchor } };
    // Undefined would pass for the default cost.
    return andThen(cost(...args), (units) => ({
      kind,
      namespace,
      identifier,
      options: { cost: units ?? Number.NaN, tier, anchor },
    }));
  }

  function itemsOf(claims: Claim[], verdicts: Verdict[]): Item[] {
    const items = new Array<Item>(rules.length);
    rules.forEach(({ by, cost, price, place }, index) => {
      const verdict = verdicts[index] as Verdict;
      const asked = claims[index]?.options;
      const anchor = asked?.anchor ? checkAnchor(asked.anchor) : 0;
      items[place] = {
        verdict,
        cost: verdict.granted || (asked?.cost ?? 1),
        anchor,
        tokens: cost === "tokens" && !price,
        pooled: by === "tier",
      };
    });
    return items;
  }

  function visitOf(
    subjects: Subject[],
    holds: Admission["holds"],
    planned: Plan | undefined,
    handle: Handle,
  ): Visit {
    const slots: Hold[] = [];
    const tokenHolds: Hold[] = [];
    const limits: TokenLimit[] = [];
    rules.forEach(({ namespace, price, cost, takesSlot }, index) => {
      if (takesSlot) slots.push(holds[index] as Hold);
      if (cost !== "tokens") return;
      tokenHolds.push(holds[index] as Hold);
      limits.push({ namespace, price, ...(subjects[index] as Subject) });
    });
    const tab = planned && new Tab(limits, tokenHolds, planned, onSettle);
    if (tab) handle.tabs = [...handle.tabs, tab];
    return new Visit(slots, tab);
  }

  function charge(
    args: Args,
    handle: Handle,
    subjects: Subject[],
    planned?: Plan,
  ): MaybePromise<Decision> {
    const pending = rules.map((rule, index) =>
      claimOf(args, rule, subjects[index] as Subject, planned),
    );
    return andThen(allOf(pending), (claims) =>
      andThen(admit(decider, claims, followsFailMode), ({ success, verdicts, holds }) => {
        handle.add(itemsOf(claims, verdicts), forms);
        if (!success) return { refusal: refusalOf(verdicts) };
        const decision = followsResponses
          ? { visit: visitOf(subjects, holds, planned, handle) }
          : GO_ON;
        const delay = verdicts.reduce((longest, verdict) => Math.max(longest, verdict.delay), 0);
        return delay === 0 ? decision : waitForTurn(delay, handle, decision);
      }),
    );
  }

  function check(args: Args, handle: Handle): MaybePromise<Decision> {
    return andThen(findSubjects(args), (subjects) => {
      if (!subjects) return { refusal: IDENTIFIER_TOO_LONG };
      if (!countsTokens) return charge(args, handle, subjects);
      return plan(args).then(
        (planned) => charge(args, handle, subjects, planned),
        (error) => (error === TOO_LARGE ? { refusal: tooLarge(maxBytes) } : Promise.reject(error)),
      );
    });
  }

  return {
    followsResponses,
    decide(args, handle) {
      if (isPreflight(adapter, args)) return GO_ON;
      return skip
        ? andThen(skip(...args), (skipped) => (skipped ? GO_ON : check(args, handle)))
        : check(args, handle);
    },
  };
}

const CLIENT_LEFT = problem({
  type: "about:blank",
  title: "Request Timeout",
  status: 408,
  detail: "The client left before its turn came.",
});

/** A leaky bucket's pace. The handler never runs for a client that has left the queue. */
async function waitForTurn(delay: number, handle: Handle, decision: Decision): Promise<Decision> {
  try {
    await sleep(delay, handle.signal);
    return decision;
  } catch {
    decision.visit?.abandon();
    return { refusal: CLIENT_LEFT };
  }
}
