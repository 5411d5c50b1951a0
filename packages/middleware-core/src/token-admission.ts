import type { TokenLimit } from "@lymit/llm";
import {
  type Admit,
  admitAll,
  ModelCall,
  openScope,
  type Scope,
  suggestedCap,
} from "@lymit/llm/internal";
import {
  type Admission,
  admitWaiting,
  type Claim,
  isLocal,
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

  async function reserve(opening: ModelCall, claims: Claim[], handle: Handle): Promise<Admission> {
    const signal = () => handle.signal;
    let all = undefined as Admission | undefined;
    // The other limits go in the same call until it has passed. After that they are charged.
    const admit: Admit = async (own) => {
      if (all?.success) return admitWaiting(admitAll, own, signal);
      for (const [index, place] of places.entries()) claims[place] = own[index] as Claim;
      all = await admitWaiting(admitAll, claims, signal);
      const { verdicts, reservations } = all;
      const others = verdicts.filter((_, place) => !places.includes(place));
      return {
        ...all,
        verdicts: [...places.map((place) => verdicts[place] as Verdict), ...others],
        reservations: places.map((place) => reservations.splice(place, 1, undefined)[0]),
      };
    };
    let success = false;
    try {
      success = !(await opening.reserve({ admit, signal }));
    } finally {
      if (!success) for (const slot of all?.reservations ?? []) void slot?.release();
    }
    const { verdicts, reservations } = all as Admission;
    opening.accounts.forEach(({ verdict, reserved }, index) => {
      verdicts[places[index] as number] = { ...(verdict as Verdict), granted: reserved };
    });
    return { success, verdicts, reservations };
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
    const scope = openScope(limits, { onUsage, onSettle }, handle.scope?.chain);
    // A middleware further out may hold the same count for this request, and would be waited for.
    for (const limit of limits)
      for (const outer of scope.chain) outer.opening?.accountOf(limit)?.release();
    const opening = new ModelCall([], limits, call, "unseen");
    const admission = await reserve(opening, claims, handle);
    if (!admission.success) return { ...admission, claims };
    handle.maxOutputTokens = Math.min(suggestedCap(opening), handle.maxOutputTokens ?? Infinity);
    handle.scope = scope;
    scope.opening = opening;
    return { ...admission, claims, scope };
  };
}
