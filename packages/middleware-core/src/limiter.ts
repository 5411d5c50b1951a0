import { admitAll, BodyTooLargeError, type Scope } from "@lymit/llm/internal";
import {
  type Admission,
  admit,
  admitWaiting,
  type Claim,
  checkNamespaces,
  followsFailMode,
  type Refusal,
  refusalOf,
  refusalsReported,
  sleep,
} from "@lymit/sdk/internal";
import { claimOf, itemsOf } from "./claims";
import type { Handle } from "./handle";
import { checkForms } from "./headers";
import { IDENTIFIER_TOO_LONG, subjectFinder } from "./identity/find-subjects";
import type { Subject } from "./identity/subject";
import { idleWarner } from "./idle-warning";
import { allOf, andThen } from "./maybe";
import type { Adapter, MaybePromise, Options } from "./options";
import { DEFAULT_MAX_BODY_BYTES } from "./presumption";
import { CLIENT_LEFT, tooLarge } from "./refusals";
import { ResponseTracker } from "./response-tracker";
import { rulesOf } from "./rules";
import { hostVariable, keepAlive, keeperFor } from "./serverless";
import { tokenAdmission } from "./token-admission";

/** Send the `refusal`, or else go on. A `tracker` must then be told how the response ends. */
export interface NextStep {
  refusal?: Refusal;
  tracker?: ResponseTracker;
}

export interface Limiter<Args extends unknown[]> {
  /** Whether any limit lasts until the response ends. */
  followsResponses: boolean;
  decide(args: Args, handle: Handle): MaybePromise<NextStep>;
}

const GO_ON: NextStep = {};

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

/** All that a middleware decides before its handler runs, for any framework. */
export function createLimiter<Args extends unknown[]>(
  adapter: Adapter<Args>,
  options: Options<Args>,
): Limiter<Args> {
  const rules = rulesOf(options);
  checkNamespaces(rules.map(({ namespace }) => namespace));
  const forms = checkForms(options.headers);
  const findSubjects = subjectFinder(adapter, rules, options);
  const admitTokens =
    rules.some(({ cost }) => cost === "tokens") && tokenAdmission(adapter, rules, options);
  const followsResponses =
    Boolean(admitTokens) || rules.some(({ takesSlot, countIf }) => takesSlot || countIf);
  const waits = rules.some(({ wait }) => wait > 0);
  const isOnLambda = Boolean(hostVariable("AWS_LAMBDA_FUNCTION_NAME"));
  const { skip, maxBodyBytes = DEFAULT_MAX_BODY_BYTES } = options;
  const noteRequest = idleWarner(rules);

  function conclude(
    args: Args,
    handle: Handle,
    admission: Admission,
    claims: Claim[],
    scope?: Scope,
  ) {
    const { success, verdicts, reservations } = admission;
    handle.add(itemsOf(rules, claims, verdicts), forms);
    if (!success) {
      const reported = refusalsReported((claims[0] as Claim).namespace);
      if (reported) keepAlive(adapter, args, reported);
      return { refusal: refusalOf(verdicts) };
    }
    let step = GO_ON;
    if (followsResponses) {
      const tracker = new ResponseTracker(
        handle,
        adapter.method(...args),
        rules,
        reservations,
        scope,
      );
      noteRequest(tracker);
      const isKeptAlive = keepAlive(adapter, args, tracker.settled);
      if (scope && isKeptAlive) scope.keepAlive = keeperFor(adapter, args);
      tracker.holdsEnd = !isKeptAlive && (isOnLambda || adapter.isOnLambda?.(...args) === true);
      step = { tracker };
    }
    const delay = verdicts.reduce((longest, verdict) => Math.max(longest, verdict.delay), 0);
    return delay === 0 ? step : waitForTurn(delay, handle, step);
  }

  function admitRequest(args: Args, handle: Handle, subjects: Subject[]): MaybePromise<NextStep> {
    const pending = rules.map((rule, index) => claimOf(args, rule, subjects[index] as Subject));
    return andThen(allOf(pending), (claims) => {
      const go = (admission: Admission) => conclude(args, handle, admission, claims);
      if (!waits) return andThen(admit(claims, followsFailMode), go);
      const admitting = admitWaiting(admitAll, claims, () => handle.signal);
      return Promise.resolve(admitting).then(go, (error) => refusalFor(error, handle));
    });
  }

  function refusalFor(error: unknown, handle: Handle): NextStep {
    if (error instanceof BodyTooLargeError) return { refusal: tooLarge(maxBodyBytes) };
    if (handle.signal.aborted && error === handle.signal.reason) return { refusal: CLIENT_LEFT };
    throw error;
  }

  function check(args: Args, handle: Handle): MaybePromise<NextStep> {
    return andThen(findSubjects(args), (subjects) => {
      if (!subjects) return { refusal: IDENTIFIER_TOO_LONG };
      if (!admitTokens) return admitRequest(args, handle, subjects);
      return admitTokens(args, handle, subjects).then(
        (admission) => conclude(args, handle, admission, admission.claims, admission.scope),
        (error) => refusalFor(error, handle),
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

/** A leaky bucket's pace. The handler never runs for a client that has left the queue. */
async function waitForTurn(delay: number, handle: Handle, step: NextStep): Promise<NextStep> {
  try {
    await sleep(delay, handle.signal);
    return step;
  } catch {
    step.tracker?.abandon();
    return { refusal: CLIENT_LEFT };
  }
}
