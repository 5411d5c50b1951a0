import type { TokenLimit } from "@lymit/llm";
import {
  type Admit,
  admitAll,
  ModelCall,
  mayBeFree,
  openScope,
  type Scope,
  shared,
  suggestedCap,
  withLabels,
} from "@lymit/llm/internal";
import {
  type Admission,
  admitWaiting,
  type Claim,
  isLocal,
  NONE,
  refuses,
  type Verdict,
} from "@lymit/sdk/internal";
import { claimOf, probeOf } from "./claims";
import type { Handle } from "./handle";
import type { Subject } from "./identity/subject";
import { allOf } from "./maybe";
import type { Adapter, Settings } from "./options";
import { checkLength, estimateByBody, estimateByLength, findsEveryCall } from "./presumption";
import type { Rule } from "./rules";

/** A body up to this size costs less to read than a second trip to the store. */
const SMALL_BODY_BYTES = 64 * 1024;

/** A claim, a verdict and perhaps a reservation for each rule. */
export interface RequestAdmission extends Admission {
  claims: Claim[];
  scope?: Scope;
}

/**
 * Whether budgets that have refused a request should let it in, since its calls may be free. Each
 * call is then decided by itself. Calls that Lymit cannot refuse stop at a debt of a whole ceiling.
 */
async function leavesToCalls(
  spent: [TokenLimit | undefined, Verdict][],
  model: () => Promise<string | undefined>,
) {
  const mayServe = spent.every(
    ([limit, { degraded, details, policy }]) =>
      limit?.price && degraded !== "closed" && (details?.owed ?? 0) <= (policy.limit || Infinity),
  );
  const areFree = (named?: string) =>
    spent.every(([limit]) => mayBeFree(limit as TokenLimit, named));
  return mayServe && shared().isWired && (areFree() || areFree(await model()));
}

/**
 * Admits requests to a route that has token limits, and opens their scopes. What it gives throws
 * `BodyTooLargeError`, and the signal's reason if the client leaves while it waits.
 */
export function tokenAdmission<Args extends unknown[]>(
  adapter: Adapter<Args>,
  rules: Rule<Args>[],
  settings: Settings<Args>,
) {
  const { onUsage, onSettle, outputAllowance, maxBodyBytes, estimate } = settings;
  /** The places of the token limits among the rules. */
  const places = [...rules.keys()].filter((place) => rules[place]?.cost === "tokens");
  /** The app's callbacks may read the body, and the handler must then be given it back. */
  const needsBody =
    (estimate ?? maxBodyBytes) !== undefined ||
    rules.some(({ cost }) => typeof cost === "function");

  /** Whether to ask if the caller is over another limit first, and spare reading their body. */
  function asksBeforeReading(args: Args, length: number): boolean {
    if (places.length === rules.length || !adapter.hasUnreadBody(...args)) return false;
    const isSmall = length <= SMALL_BODY_BYTES && !adapter.header(args, "content-encoding");
    return !isSmall || isLocal((rules[0] as Rule<Args>).namespace);
  }

  /** Reserves the presumed call from these limits, and charges the other rules in the same step. */
  async function reserve(opening: ModelCall, held: number[], claims: Claim[], handle: Handle) {
    const signal = () => handle.signal;
    const asked = [...rules.keys()].filter(
      (place) => held.includes(place) || !places.includes(place),
    );
    const admission: Admission = { success: false, verdicts: [], reservations: [] };
    const { verdicts, reservations } = admission;
    // The other rules go in the same call until it has passed. After that they are charged.
    const admit: Admit = async (own) => {
      if (admission.success) return admitWaiting(admitAll, own, signal);
      for (const [index, place] of held.entries()) claims[place] = own[index] as Claim;
      const all = await admitWaiting(
        admitAll,
        asked.map((place) => claims[place] as Claim),
        signal,
      );
      admission.success = all.success;
      asked.forEach((place, index) => {
        verdicts[place] = all.verdicts[index] as Verdict;
        reservations[place] = all.reservations[index];
      });
      const others = asked.filter((place) => !held.includes(place));
      return {
        ...all,
        verdicts: [...held, ...others].map((place) => verdicts[place] as Verdict),
        reservations: held.map((place) => reservations.splice(place, 1, undefined)[0]),
      };
    };
    let isRefused = true;
    try {
      isRefused =
        Boolean(await opening.reserve({ admit, signal })) ||
        (held.length === 0 && asked.length > 0 && !(await admit([])).success);
    } finally {
      if (isRefused) for (const slot of reservations) void slot?.release();
    }
    opening.accounts.forEach(({ verdict, reserved }, index) => {
      verdicts[held[index] as number] = { ...(verdict as Verdict), granted: reserved };
    });
    return { ...admission, success: !isRefused };
  }

  return async (args: Args, handle: Handle, subjects: Subject[]): Promise<RequestAdmission> => {
    const probes = rules.map((rule, place) => probeOf(rule, subjects[place] as Subject));
    const length = Number(adapter.header(args, "content-length") ?? Number.NaN);
    const readsBody = needsBody || !findsEveryCall();
    if (readsBody && asksBeforeReading(args, length)) {
      const probed = await admitAll(probes);
      if (probed.verdicts.some((verdict, place) => refuses(verdict) && !rules[place]?.wait)) {
        probed.countRefusal?.();
        return { ...probed, claims: probes };
      }
    }
    checkLength(length, maxBodyBytes);
    const call = readsBody
      ? await estimateByBody(adapter, args, settings)
      : estimateByLength(length > 0 ? length : 0, outputAllowance);
    const claims = await allOf(
      rules.map((rule, place) =>
        rule.cost === "tokens"
          ? (probes[place] as Claim)
          : claimOf(args, rule, subjects[place] as Subject),
      ),
    );
    const limits = places.map((place): TokenLimit => {
      const { namespace, price, wait, hidden } = rules[place] as Rule<Args>;
      return { namespace, price, wait, hidden, ...(subjects[place] as Subject) };
    });
    const scope = openScope(
      limits,
      { onUsage, onSettle, ...subjects[0]?.labels },
      handle.scope?.chain,
    );
    const labelled = (own: TokenLimit[]) => own.map((limit) => withLabels(limit, scope.chain));
    // A middleware further out may hold the same count for this request, and would be waited for.
    for (const limit of limits)
      for (const outer of scope.chain) outer.opening?.accountOf(limit)?.release();
    let opening = new ModelCall([], labelled(limits), call, "unseen");
    let admission = await reserve(opening, places, claims, handle);
    const { verdicts } = admission;
    const spent = admission.success
      ? []
      : [...rules.keys()].filter((place) => refuses(verdicts[place] as Verdict));
    const limitAt = (place: number) => limits[places.indexOf(place)] as TokenLimit;
    const model = async () =>
      (readsBody ? call : await estimateByBody(adapter, args, settings)).model;
    if (
      spent.length > 0 &&
      (await leavesToCalls(
        spent.map((place) => [limitAt(place), verdicts[place] as Verdict]),
        model,
      ))
    ) {
      const held = places.filter((place) => !spent.includes(place));
      opening = new ModelCall([], labelled(held.map(limitAt)), call, "unseen");
      admission = await reserve(opening, held, claims, handle);
      for (const place of spent)
        admission.verdicts[place] = {
          ...(verdicts[place] as Verdict),
          fits: true,
          retryAfter: NONE,
        };
    }
    if (!admission.success) return { ...admission, claims };
    handle.maxOutputTokens = Math.min(suggestedCap(opening), handle.maxOutputTokens ?? Infinity);
    handle.scope = scope;
    scope.opening = opening;
    return { ...admission, claims, scope };
  };
}
