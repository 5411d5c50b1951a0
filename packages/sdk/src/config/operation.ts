import { traitsOf } from "../engine/algorithms/index";
import { isOnGrants } from "../engine/apply";
import { MAX_RECEIPT_ID, NONE } from "../engine/constants";
import type { Operation, OperationKind, Policy } from "../engine/types";
import { badRequest, invalid } from "../errors";
import { checkAmount, checkIdentifier, checkKey, checkObject, checkTime } from "./checks";
import type { Declaration, DeclaredPolicy } from "./declaration";
import { checkLabels, type Labels } from "./note";
import type { Override } from "./types";

export interface LimitOptions extends Labels {
  /** Whole units to spend. Default 1; 0 looks without spending. */
  cost?: number;
  /** `null` says that they have none. Where it is left out, their last one may spare their grants. */
  tier?: string | null;
  /** Months begin on this day of the month, at this time of day. So do windows with `start: "anchor"`. */
  anchor?: Date | number | null;
  /** An IANA name, for fixed windows of whole days or months. It replaces the config's. */
  timeZone?: string | null;
  /** Numbers for this call alone. */
  override?: Override;
}

export interface ReserveOptions extends LimitOptions {
  /** If `cost` does not fit, hold half of what is left, or this much if that is more. */
  minCost?: number;
}

export interface KeyOptions {
  /** Makes it happen once, however often it is sent. A webhook's event id will do. */
  key?: string;
}

export interface GrantOptions extends Required<KeyOptions> {
  amount: number;
  /** What is left of it is gone from this time on. Default never. */
  expiresAt?: Date | number | null;
}

export interface DeclaredOperation extends Operation<DeclaredPolicy> {
  /** Whether it is on money or on a model's tokens. In an outage those are counted locally by default. */
  isBudget?: boolean;
  /** For a settle: what its reservation holds, where this process knows. */
  reserved?: number;
}

/** How many limits may pass or fail together. */
export const MAX_CALL_SIZE = 32;

const LIMIT_FIELDS = ["cost", "tier", "anchor", "timeZone", "override", "user", "tags"];
const FIELDS_OF: Partial<Record<OperationKind, string[]>> = {
  reserve: [...LIMIT_FIELDS, "minCost"],
  charge: [...LIMIT_FIELDS, "key"],
  reset: ["key"],
  grant: ["amount", "key", "expiresAt"],
  revoke: ["key"],
  grants: [],
};

const randomWords = new Uint32Array(256);
let unusedWords = 0;

export function newReceiptId(): number {
  if (unusedWords === 0) unusedWords = crypto.getRandomValues(randomWords).length;
  const high = randomWords[--unusedWords] as number;
  const low = randomWords[--unusedWords] as number;
  return (((high >>> 12) * 2 ** 32 + low) % MAX_RECEIPT_ID) + 1;
}

export function bareOperation<P extends Policy>(
  kind: OperationKind,
  policy: P,
  identifier: string,
  cost: number,
): Operation<P> {
  return {
    kind,
    policy,
    identifier,
    cost,
    minCost: cost,
    lapseCost: NONE,
    anchor: 0,
    receiptId: 0,
    maxDelay: NONE,
    takenAt: 0,
    takenUntil: 0,
  };
}

/** Refuses an operation that its algorithm has no use for. */
export function checkSuited(operation: Operation): void {
  const { kind, cost, policy } = operation;
  const { leases, takesGrants } = traitsOf(policy);
  if (kind !== "limit" && isOnGrants(operation) && !takesGrants)
    throw badRequest(
      `${policy.namespace} is a ${policy.algorithm}. Grants need fixedWindow, tokenBucket or balance.`,
    );
  // A slot that nothing can free would be lost until its lease ends.
  if (leases && cost > 0 && (kind === "limit" || kind === "charge"))
    throw badRequest(
      `${policy.namespace} limits concurrency. Take a slot with reserve(), or look with cost: 0.`,
    );
}

type AnyOptions = ReserveOptions & Partial<GrantOptions>;

/** Checks a call's arguments, and turns them into an operation. */
export function buildOperation(
  kind: OperationKind,
  declaration: Declaration,
  identifier: unknown,
  options?: AnyOptions,
): DeclaredOperation {
  const operation: DeclaredOperation = bareOperation(
    kind,
    declaration.base,
    checkIdentifier(identifier),
    1,
  );
  if (options !== undefined) readOptions(operation, options);
  if (kind === "reserve") operation.receiptId = newReceiptId();
  if (declaration.isBudget) operation.isBudget = true;
  checkSuited(operation);
  return operation;
}

function readOptions(operation: DeclaredOperation, options: AnyOptions): void {
  const { kind } = operation;
  const fields = FIELDS_OF[kind] ?? LIMIT_FIELDS;
  checkObject("options", options, fields);
  const {
    cost = fields[0] === "cost" ? 1 : 0,
    minCost = cost,
    tier,
    anchor,
    override,
    timeZone,
  } = options;
  operation.cost = checkAmount("cost", cost);
  operation.minCost = checkAmount("minCost", minCost);
  if (minCost > cost) throw invalid("minCost", minCost, `at most cost, which is ${cost}`);
  operation.policy = operation.policy.declaration.policy(tier, override, timeZone);
  if (anchor !== undefined && anchor !== null) operation.anchor = checkTime("anchor", anchor);
  if (options.user !== undefined || options.tags !== undefined) {
    const labels = checkLabels(options);
    if (operation.policy.history !== undefined) operation.note = labels;
  }
  if (options.key !== undefined || kind === "grant" || kind === "revoke")
    readKeyed(operation, options);
}

function readKeyed(operation: Operation, { key, amount, expiresAt }: AnyOptions): void {
  operation.key = checkKey(key);
  operation.receiptId = newReceiptId();
  if (operation.kind !== "grant") return;
  operation.cost = operation.minCost = checkAmount("amount", amount, 1);
  if (expiresAt !== undefined && expiresAt !== null)
    operation.expiresAt = checkTime("expiresAt", expiresAt);
}
