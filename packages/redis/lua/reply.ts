import { NONE } from "../../sdk/src/engine/constants";
import type { Details, Policy, Verdict } from "../../sdk/src/engine/types";
import {
  FIT,
  FIT_WITH_CREDIT,
  HAS_DETAILS,
  PLAIN_FIT,
  REFUSED,
  REPLAYED,
  SKIPPED_CODES,
  UNKNOWN_RESERVATION,
} from "../src/protocol";

import { packDoubles } from "./doubles";
import { packRule } from "./packed-wallet";

const ABSENT = struct.pack("<d", NONE);

/** The time and the sequence, and then the verdicts. */
const numbers = [0, 0];
let replySize = 0;
let packedDetails: string[] | undefined;

export function beginReply(): void {
  replySize = 2;
  packedDetails = undefined;
}

function writeDetails(details: Details, { limit, rate, period, overage: most }: Policy): void {
  const { credits, reached, owed, overage = 0, expiring, skipped, rule, grants } = details;
  packedDetails ??= [];
  const code = skipped === undefined ? 0 : SKIPPED_CODES[skipped];
  packedDetails.push(
    struct.pack(
      "<ddddddd",
      credits,
      reached,
      owed,
      overage,
      expiring?.amount ?? 0,
      expiring?.until ?? 0,
      code,
    ),
    details.hasNumbers ? struct.pack("<dddd", limit, rate, period, most) : ABSENT,
    rule === undefined ? ABSENT : packRule(rule),
    grants === undefined ? ABSENT : struct.pack("<d", grants.length),
  );
  if (grants === undefined) return;
  for (const { amount, remaining, expiresAt, key } of grants)
    packedDetails.push(struct.pack("<dddd", amount, remaining, expiresAt, key.length) + key);
}

export function writeVerdict(verdict: Verdict, cost: number): void {
  const at = replySize;
  const { details } = verdict;
  const isWhole =
    verdict.fits && verdict.granted === cost && verdict.held === 0 && verdict.delay === 0;
  const plain = isWhole && details === undefined;
  numbers[at] = plain ? PLAIN_FIT : verdict.fits ? FIT : REFUSED;
  numbers[at + 1] = verdict.remaining;
  numbers[at + 2] = verdict.reset;
  replySize = at + 3;
  if (plain) return;
  if (
    isWhole &&
    details?.reached === 0 &&
    details.hasNumbers === undefined &&
    details.overage === undefined &&
    details.expiring === undefined &&
    details.skipped === undefined &&
    details.grants === undefined
  ) {
    numbers[at] = FIT_WITH_CREDIT;
    numbers[at + 3] = details.credits;
    replySize = at + 4;
    return;
  }
  if (verdict.isUnknown) numbers[at] = UNKNOWN_RESERVATION;
  // The verdict is used again, and the engine only ever sets this.
  verdict.isUnknown = undefined;
  if (details !== undefined) {
    numbers[at] = (numbers[at] as number) + HAS_DETAILS;
    writeDetails(details, verdict.policy);
  }
  numbers[at + 3] = verdict.retryAfter;
  numbers[at + 4] = verdict.granted;
  numbers[at + 5] = verdict.held;
  numbers[at + 6] = verdict.delay;
  replySize = at + 7;
}

export function packReply(now: number, sequence: number): string {
  numbers[0] = now;
  numbers[1] = sequence;
  const bytes = packDoubles(numbers, replySize);
  return packedDetails === undefined ? bytes : bytes + table.concat(packedDetails);
}

export function sequenceOf(reply: string): number {
  const [, sequence] = struct.unpack("<dd", reply, 1);
  return sequence;
}

export function markReplayed(reply: string): string {
  return string.sub(reply, 1, 8) + struct.pack("<d", REPLAYED) + string.sub(reply, 17);
}
