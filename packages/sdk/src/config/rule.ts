import { traitsOf } from "../engine/algorithms/index";
import { ALGORITHMS, MAX_TIME, NONE } from "../engine/constants";
import { type StateRecord, withWallet } from "../engine/record";
import type { Rule } from "../engine/types";
import { emptyWallet } from "../engine/wallet";
import { badRequest } from "../errors";
import { checkTime } from "./checks";
import { type Declaration, FIELDS, parseLayer } from "./declaration";
import type { Override } from "./types";

export interface RuleOptions {
  /** Default never. */
  expiresAt?: Date | number | null;
}

export function toRule(
  { name, base: { algorithm } }: Declaration,
  numbers: unknown,
  expiresAt: unknown,
): Rule {
  const {
    limit = NONE,
    rate = NONE,
    overage = NONE,
    period,
  } = parseLayer("The rule", algorithm, numbers);
  if (!traitsOf({ algorithm }).hasAllowance)
    throw badRequest(`${name} is a balance, which has no ceiling to change.`);
  if (period !== undefined)
    throw badRequest(
      `Without a server, a rule cannot change the ${FIELDS[algorithm][1]}. Leave that out, or give them a tier.`,
    );
  if (Math.max(limit, rate, overage) === NONE)
    throw badRequest("The rule changes nothing. Give a number, such as limit or capacity.");
  const until = checkTime("expiresAt", expiresAt ?? MAX_TIME);
  return {
    algorithm: ALGORITHMS.indexOf(algorithm),
    limit,
    rate,
    overage,
    until,
    setAt: Date.now(),
  };
}

/** A rule's numbers, by the names that a config gives them. */
export function ruleNumbers({ algorithm, limit, rate, overage }: Rule): Override {
  const [ceiling, , pace] = FIELDS[ALGORITHMS[algorithm] as keyof typeof FIELDS];
  // A block has no overage without saying so.
  const pairs = [
    [ceiling, limit],
    [pace, rate],
    ["overage", limit === 0 && overage === 0 ? NONE : overage],
  ];
  return Object.fromEntries(pairs.filter(([, value]) => value !== NONE));
}

/** A stored count with another rule, or with none. */
export function withRule(record: StateRecord | undefined, rule: Rule | undefined): StateRecord {
  const wallet = record?.wallet ?? { ...emptyWallet(), changesAt: MAX_TIME };
  const changesAt = Math.min(wallet.changesAt, rule?.until ?? MAX_TIME);
  const expiresAt = Math.max(wallet.expiresAt, rule?.until ?? 0);
  return withWallet(record, { ...wallet, rule, changesAt, expiresAt }) as StateRecord;
}
