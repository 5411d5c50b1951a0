import { LymitError } from "@lymit/sdk";
import {
  badRequest,
  bareOperation,
  buildOperation,
  type Call,
  checkAmount,
  checkIdentifier,
  checkKey,
  checkNote,
  checkObject,
  checkSuited,
  type DeclaredOperation,
  type DeclaredPolicy,
  invalid,
  isRequest,
  MAX_BATCH_SIZE,
  MAX_CALL_SIZE,
  MAX_RECEIPT_ID,
  MAX_TIME,
  MAX_TIMEOUT,
  NONE,
  type OperationKind,
  type Refused,
  shardOf,
  traitsOf,
} from "@lymit/sdk/internal";
import { declarationOf } from "./declarations";

/** A batch as a client sent it. A call that is wrong is an error in its own place. */
export interface ParsedBatch {
  id: string;
  sentAt: number;
  timeout: number;
  calls: { call?: Call<DeclaredPolicy>; error?: LymitError }[];
}

const NEEDS_RECEIPT_ID: OperationKind[] = ["reserve", "settle", "renew", "grant", "revoke"];
const KINDS: OperationKind[] = ["limit", "probe", "charge", "reset", "grants", ...NEEDS_RECEIPT_ID];
const RARE_FIELDS = [
  "maxDelay",
  "lapseCost",
  "takenAt",
  "isProvisional",
  "key",
  "expiresAt",
  "counting",
  "note",
  "refusal",
];
const TAKES_KEY: OperationKind[] = ["charge", "reset", "grant", "revoke"];

function orError<Value>(parse: () => Value): Value | LymitError {
  try {
    return parse();
  } catch (error) {
    if (error instanceof LymitError) return error;
    throw error;
  }
}

function checkList(field: string, value: unknown, least: number, most: number): unknown[] {
  if (Array.isArray(value) && value.length >= least && value.length <= most) return value;
  throw invalid(field, value, `an array of ${least} to ${most} items`);
}

function checkWhole(field: string, value: unknown, least: number, most: number): number {
  if (Number.isInteger(value) && (value as number) >= least && (value as number) <= most)
    return value as number;
  throw invalid(field, value, `a whole number from ${least} to ${most}`);
}

function pick<Item>(field: string, index: unknown, items: (Item | LymitError)[]): Item {
  const item = items[checkWhole(field, index, 0, items.length - 1)] as Item | LymitError;
  if (item instanceof Error) throw item;
  return item;
}

/** Up to version 0.2, the fields after the anchor went by their places, and `reconcile` was a kind. */
function inNewestForm(row: unknown[], policy: DeclaredPolicy): unknown[] {
  const [kind, , , cost, , minCost = cost, , last, key, expiresAt] = row;
  const isProvisional =
    (kind === "settle" || kind === "reconcile") && Number(minCost) < Number(cost);
  if (typeof last === "object" || !(last !== undefined || isProvisional || kind === "reconcile"))
    return row;
  const more = {
    [traitsOf(policy).queues ? "maxDelay" : "lapseCost"]: last,
    key,
    expiresAt,
    isProvisional,
  };
  return Object.assign(row.slice(0, 7), { 0: kind === "reconcile" ? "charge" : kind, 7: more });
}

function parseOperation(
  row: unknown,
  policies: (DeclaredPolicy | LymitError)[],
): DeclaredOperation {
  const given = checkList("An operation", row, 4, 10);
  const policy = pick("An operation's policy", given[1], policies);
  const fields = inNewestForm(given, policy);
  const kind = fields[0] as OperationKind;
  if (kind === "rule")
    throw badRequest(
      "A server keeps its own rules. Use lymit override set, or the admin route overrides/set.",
    );
  if (!KINDS.includes(kind)) throw invalid("An operation's kind", kind, KINDS.join(", "));
  const operation = bareOperation(
    kind,
    policy,
    checkIdentifier(fields[2]),
    checkAmount("cost", fields[3]),
  );
  if (fields.length > 4 || kind !== "limit") {
    const [, , , , receiptId = 0, minCost = operation.cost, anchor = 0, more = {}] = fields;
    operation.receiptId = checkWhole(
      "receiptId",
      receiptId,
      NEEDS_RECEIPT_ID.includes(kind) ? 1 : 0,
      MAX_RECEIPT_ID,
    );
    operation.minCost = checkWhole("minCost", minCost, 0, operation.cost);
    operation.anchor = checkWhole("anchor", anchor, -MAX_TIME, MAX_TIME);
    parseRareFields(operation, checkObject("An operation's last field", more, RARE_FIELDS));
  }
  checkSuited(operation);
  if (kind === "renew" && !traitsOf(policy).leases) {
    throw badRequest("Only a concurrency limit has a lease to renew.");
  }
  return operation;
}

function parseRareFields(operation: DeclaredOperation, more: Record<string, unknown>): void {
  const { kind } = operation;
  const { maxDelay = NONE, lapseCost = NONE, takenAt = 0, key, counting } = more;
  operation.maxDelay = checkWhole("maxDelay", maxDelay, NONE, Number.MAX_SAFE_INTEGER);
  operation.lapseCost = checkWhole("lapseCost", lapseCost, NONE, Number.MAX_SAFE_INTEGER);
  operation.takenAt = checkWhole("takenAt", takenAt, 0, MAX_TIME);
  if (more.note !== undefined) operation.note = checkNote(more.note);
  if (more.refusal !== undefined)
    operation.refusal = checkList("refusal", more.refusal, 5, 5).map((each) =>
      checkWhole("refusal", each, NONE, Number.MAX_SAFE_INTEGER),
    ) as Refused;
  if (more.isProvisional === true) operation.isProvisional = true;
  if (key !== undefined || kind === "grant" || kind === "revoke")
    parseKeyed(operation, key, more.expiresAt);
  if (counting === "ifAdmitted" || counting === "never") operation.counting = counting;
  // Only a probe can stand for earlier refusals, so that no charge goes unrecorded.
  else if (counting !== undefined && kind === "probe")
    operation.counting = checkWhole("counting", counting, 0, 1e9);
}

function parseKeyed(operation: DeclaredOperation, key: unknown, expiresAt: unknown): void {
  if (!TAKES_KEY.includes(operation.kind))
    throw badRequest(`Only ${TAKES_KEY.join(", ")} take a key.`);
  checkWhole("receiptId", operation.receiptId, 1, MAX_RECEIPT_ID);
  operation.key = checkKey(key);
  if (expiresAt !== undefined)
    operation.expiresAt = checkWhole("expiresAt", expiresAt, -MAX_TIME, MAX_TIME);
}

function parseCall(rows: unknown, policies: (DeclaredPolicy | LymitError)[]): Call<DeclaredPolicy> {
  const call = checkList("A call", rows, 1, MAX_CALL_SIZE).map((row) =>
    parseOperation(row, policies),
  );
  if (call.length === 1 || call.every(isRequest)) return call;
  throw badRequest(
    "Only limit, reserve and probe can share a call. Send the others one to a call.",
  );
}

/** So that an id used again for other calls cannot be given the first calls' reply. */
function fingerprint(calls: ParsedBatch["calls"]): number {
  let hash = 0;
  for (const { call = [] } of calls) {
    hash = Math.imul(hash, 31) + 1;
    for (const { identifier, cost } of call)
      hash = (Math.imul(hash, 31) + shardOf(identifier, 2 ** 31) + cost) | 0;
  }
  return hash >>> 0;
}

export function parseBatch(body: unknown): ParsedBatch {
  const batch = checkObject("The body", body, [
    "id",
    "sentAt",
    "timeout",
    "namespaces",
    "policies",
    "calls",
  ]);
  if (typeof batch.id !== "string" || !/^[\w-]{8,64}$/.test(batch.id)) {
    throw invalid("id", batch.id, "a new UUID for each batch, and the same one on a retry");
  }
  const rows = checkList("calls", batch.calls, 0, MAX_BATCH_SIZE);
  const size = rows.reduce<number>((sum, call) => sum + (Array.isArray(call) ? call.length : 1), 0);
  if (size > MAX_BATCH_SIZE)
    throw invalid("The number of operations", size, `at most ${MAX_BATCH_SIZE} in a batch`);

  const declarations = checkList("namespaces", batch.namespaces, 0, MAX_BATCH_SIZE).map((entry) =>
    orError(() => {
      const { name, config } = checkObject("A namespace", entry, ["name", "config"]);
      return declarationOf(name, config);
    }),
  );
  const policies = checkList("policies", batch.policies, 0, MAX_BATCH_SIZE).map((entry) =>
    orError(() => {
      const { namespace, tier, override, timeZone } = checkObject("A policy", entry, [
        "namespace",
        "tier",
        "override",
        "timeZone",
      ]);
      return pick("A policy's namespace", namespace, declarations).policy(tier, override, timeZone);
    }),
  );
  const calls = rows.map((row) => {
    const call = orError(() => parseCall(row, policies));
    return call instanceof Error ? { error: call } : { call };
  });
  return {
    id: `${batch.id}-${fingerprint(calls).toString(36)}`,
    sentAt: checkWhole("sentAt", batch.sentAt, 0, Number.MAX_SAFE_INTEGER),
    timeout: checkWhole("timeout", batch.timeout, 1, MAX_TIMEOUT),
    calls,
  };
}

/** The body of a route for one operation, such as `POST /v1/limit`. */
export function parseAlone(kind: OperationKind, body: unknown): DeclaredOperation {
  const { namespace, identifier, config, ...options } = checkObject("The body", body);
  return buildOperation(kind, declarationOf(namespace, config), identifier, options);
}
