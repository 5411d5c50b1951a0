import {
  type Batch,
  type BatchReply,
  batchLifetime,
  type Call,
  indexIn,
  NO_CHANNEL,
  NONE,
  newReceiptId,
  type Operation,
  type Policy,
  receiptKey,
  type Skipped,
  stateKey,
  type Verdict,
  withBoundaries,
  withLayers,
} from "@lymit/sdk/internal";
import { ledgerPlaces, packNote } from "./ledger-keys";
import {
  FIT_WITH_CREDIT,
  HAS_DETAILS,
  KIND_CODES,
  type LedgerPlaces,
  NAMESPACES_KEY,
  PLAIN_FIT,
  type PolicyRow,
  REFUSED,
  REPLAYED,
  SKIPPED_CODES,
  UNKNOWN_RESERVATION,
} from "./protocol";

function isPlain({ kind, anchor, maxDelay, receiptId, policy }: Operation): boolean {
  return (
    kind === "limit" &&
    anchor === 0 &&
    maxDelay === NONE &&
    receiptId === 0 &&
    !policy.timeZone &&
    !policy.history
  );
}

/** `now` is within the batch's lifetime of Redis's own clock, or the batch is refused. */
function rareFields(
  operation: Operation,
  now: number,
  ledger: LedgerPlaces | undefined,
): string | 0 {
  const { key, expiresAt, boundaries, note, draft, refund, rule } = withBoundaries(operation, now);
  if (!ledger)
    return key === undefined && !boundaries && !rule
      ? 0
      : JSON.stringify({ key, expiresAt, boundaries, rule });
  return JSON.stringify({
    key,
    expiresAt,
    boundaries,
    ledger,
    note: note && packNote(note),
    draft,
    refund,
    rule,
  });
}

function repeats(call: Call, previous: Call): boolean {
  const [a, b] = [call[0], previous[0]] as [Operation, Operation];
  const same = a.identifier === b.identifier && a.policy === b.policy && a.cost === b.cost;
  return same && call.length === 1 && previous.length === 1 && isPlain(a) && isPlain(b);
}

export interface ScriptInput {
  keys: string[];
  settings: string;
  request: string;
  /** Whether to decide, and write nothing. */
  isDryRun: boolean;
  /** Whether it is for the script that reads the ledger. */
  isQuery?: boolean;
}

let last = { lifetime: 0, clock: 0, policies: [] as Policy[], text: "" };

function settingsText(lifetime: number, clock: number, policies: Policy[]): string {
  const isSame =
    lifetime === last.lifetime &&
    clock === last.clock &&
    policies.length === last.policies.length &&
    policies.every((policy, index) => policy === last.policies[index]);
  if (!isSame) {
    const text = JSON.stringify([lifetime, clock, policies.map(policyRow)]);
    last = { lifetime, clock, policies, text };
  }
  return last.text;
}

function policyRow(policy: Policy): PolicyRow {
  const { algorithm, shadow, limit, rate, period, maxHold, shape, start, thresholds } = policy;
  return [
    algorithm,
    shadow,
    limit,
    rate,
    period,
    maxHold,
    shape,
    start ?? false,
    thresholds ?? false,
    policy.numbers ?? false,
    policy.isZoneGiven ?? false,
    policy.overage,
    policy.history ?? false,
  ];
}

/** `prefixOf` gives an identifier's key prefix. `replyKey` goes first, as the script expects. */
export function encodeRequest(
  batch: Batch,
  clock: number,
  replyKey: string,
  prefixOf: (identifier: string) => string,
  isDryRun: boolean,
  announced?: Map<string, string>,
): ScriptInput {
  const policies = new Map<Policy, number>();
  const numbers: (number | string)[] = [batch.channel?.sequence ?? NO_CHANNEL, 0, 0];
  const now = clock === NONE ? batch.sentAt : clock;
  const keys = [replyKey];
  const places = new Map<string, number>();
  const placeOf = (name: string, prefix: string) => {
    // After the reply's key, and from 1 as Lua counts.
    const place = indexIn(places, name) + 2;
    if (place > keys.length) keys.push(prefix + name);
    return place;
  };
  let previous: Call | undefined;
  let sizeAt = 0;
  let lastIdentifier = "";
  let prefix = "";
  for (const call of batch.calls) {
    if (previous && repeats(call, previous)) {
      numbers[sizeAt] = -Math.abs(numbers[sizeAt] as number) - 1;
      continue;
    }
    previous = call;
    sizeAt = numbers.push(call.length) - 1;
    for (const operation of call) {
      const { kind, identifier, cost, receiptId, minCost, anchor, maxDelay } = operation;
      const plain = isPlain(operation);
      if (identifier !== lastIdentifier) prefix = prefixOf(identifier);
      lastIdentifier = identifier;
      const key = placeOf(stateKey(operation), prefix);
      numbers.push(indexIn(policies, operation.policy), plain ? -key : key, cost);
      if (plain) continue;
      const receipt = receiptId === 0 ? 0 : placeOf(receiptKey(operation), prefix);
      numbers.push(KIND_CODES.indexOf(kind), receipt, minCost, anchor, receiptId, maxDelay);
      numbers.push(
        operation.takenAt,
        operation.takenUntil,
        operation.lapseCost,
        operation.isProvisional ? 1 : 0,
      );
      const isRecorded = operation.policy.history !== undefined && kind !== "probe";
      if (isRecorded) numbers[1] ||= newReceiptId();
      const ledger = isRecorded
        ? ledgerPlaces(operation, now, batch.timeout, (name) => placeOf(prefix + name, ""))
        : undefined;
      numbers.push(rareFields(operation, now, ledger));
    }
  }
  if (announced)
    numbers[2] = JSON.stringify([placeOf(NAMESPACES_KEY, prefix), Object.fromEntries(announced)]);
  const settings = settingsText(batchLifetime(batch.timeout), clock, [...policies.keys()]);
  const request = `[${isDryRun},${batch.sentAt},${numbers.join()}]`;
  return { keys, settings, request, isDryRun };
}

export function decodeReply(batch: Batch, reply: Buffer): BatchReply {
  let at = 0;
  const double = () => {
    at += 8;
    return reply.readDoubleLE(at - 8);
  };
  const now = double();
  if (at === reply.length) return { now };
  const replayed = double() === REPLAYED;

  const detailed: Verdict[] = [];
  const readVerdict = ({ policy, cost }: Operation): Verdict => {
    const flagged = double();
    const form = flagged % HAS_DETAILS;
    const plain = form === PLAIN_FIT || form === FIT_WITH_CREDIT;
    const verdict: Verdict = {
      policy,
      fits: form !== REFUSED,
      remaining: double(),
      reset: double(),
      retryAfter: plain ? NONE : double(),
      granted: plain ? cost : double(),
      held: plain ? 0 : double(),
      delay: plain ? 0 : double(),
      now,
      details: form === FIT_WITH_CREDIT ? { credits: double(), reached: 0, owed: 0 } : undefined,
    };
    if (flagged >= HAS_DETAILS) detailed.push(verdict);
    if (form === UNKNOWN_RESERVATION) verdict.isUnknown = true;
    return verdict;
  };
  const text = (length: number) => {
    at += length;
    return reply.toString("utf8", at - length, at);
  };
  const readGrant = () => ({
    amount: double(),
    remaining: double(),
    expiresAt: double(),
    key: text(double()),
  });
  /** Fields that may be absent as a whole, where the first is then `NONE`. */
  function readFields<Name extends string>(...names: Name[]): Record<Name, number> | undefined {
    const first = double();
    if (first === NONE) return undefined;
    return Object.fromEntries(
      names.map((name, place) => [name, place === 0 ? first : double()]),
    ) as Record<Name, number>;
  }
  function readDetails(verdict: Verdict): void {
    const [credits, reached, owed, overage] = [double(), double(), double(), double() || undefined];
    const expiring = { amount: double(), until: double() };
    const skipped = Object.keys(SKIPPED_CODES)[double() - 1] as Skipped | undefined;
    const numbers = readFields("limit", "rate", "period", "overage");
    const rule = readFields("algorithm", "limit", "rate", "overage", "until", "setAt");
    const count = readFields("length");
    const grants = count && Array.from(count, readGrant);
    verdict.details = { credits, reached, owed, overage, skipped, rule, grants };
    if (expiring.amount > 0) verdict.details.expiring = expiring;
    if (numbers) verdict.policy = withLayers(verdict.policy, numbers);
  }
  const calls = batch.calls.map((call) => ({ verdicts: call.map(readVerdict), replayed }));
  for (const verdict of detailed) readDetails(verdict);
  return { now, calls };
}
