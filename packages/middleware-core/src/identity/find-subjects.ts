import type { Namespace } from "@lymit/sdk";
import {
  badRequest,
  checkObject,
  declaredPolicy,
  isValidIdentifier,
  problem,
} from "@lymit/sdk/internal";
import { allOf, andThen } from "../maybe";
import type { Adapter, Identity, MaybePromise, Settings } from "../options";
import type { Rule } from "../rules";
import { addressFinder } from "./address";
import { labelsOf, type Subject, subjectOf } from "./subject";

const NOBODY: Identity = {};
const IDENTITY_FIELDS = ["user", "workspace", "tier", "anchor", "timeZone", "tags"];

export const IDENTIFIER_TOO_LONG = problem({
  type: "about:blank",
  title: "Bad Request",
  status: 400,
  detail: "The identifier that this request is limited by is over 256 characters long.",
});

/** Finds whom each rule counts, or undefined if an identifier is too long. */
export function subjectFinder<Args extends unknown[]>(
  adapter: Adapter<Args>,
  rules: Rule<Args>[],
  { identify, trustProxy }: Settings<Args>,
) {
  const findAddress = addressFinder(adapter, trustProxy);
  const isRecorded = rules.some(({ namespace }) => namespace.config.history !== undefined);
  let warned = false;

  function byAddress(args: Args): string {
    const address = findAddress(args);
    if (address !== undefined) return `ip:${address}`;
    if (!warned) {
      warned = true;
      console.warn(
        `[lymit] A request has no user and no known address, so all such requests share one count, "anonymous". Return a user from identify(), or set trustProxy.`,
      );
    }
    return "anonymous";
  }

  function subjectsFor(args: Args, identity: Identity): MaybePromise<Subject[] | undefined> {
    const address = () => byAddress(args);
    const subjects = rules.map(({ by, namespace, override }) => {
      const found =
        typeof by === "function"
          ? andThen(by(...args), (id) => subjectOf({ id }, identity, address))
          : subjectOf(
              by,
              by === "tier" ? withDeclaredTier(identity, namespace) : identity,
              address,
            );
      if (!override) return found;
      return andThen(found, (subject) =>
        andThen(override(...args), (numbers) => ({ ...subject, override: numbers })),
      );
    });
    if (!isRecorded) return andThen(allOf(subjects), checked);
    const labels = labelsOf(identity);
    return andThen(allOf(subjects), (all) =>
      checked(all.map((subject) => ({ ...subject, labels }))),
    );
  }

  return (args: Args) =>
    andThen(identify?.(...args), (identity) => subjectsFor(args, checkIdentity(identity)));
}

/** So that "Pro" and "pro" share one pool. */
function withDeclaredTier(identity: Identity, namespace: Namespace): Identity {
  return { ...identity, tier: declaredPolicy(namespace, identity.tier).tier ?? identity.tier };
}

function checked(subjects: Subject[]): Subject[] | undefined {
  return subjects.every(({ identifier }) => isValidIdentifier(identifier)) ? subjects : undefined;
}

/** A bare id, or `{ userId }`, would otherwise quietly limit everyone by address. */
function checkIdentity(identity: Identity | null | undefined): Identity {
  if (identity === undefined || identity === null) return NOBODY;
  if (typeof identity !== "object")
    throw badRequest("identify() must return an object, such as { user: id }.");
  return checkObject("What identify() returned", identity, IDENTITY_FIELDS);
}
