import { retentionOf } from "../../sdk/src/engine/algorithms/calendar";
import { NONE } from "../../sdk/src/engine/constants";
import type { OperationKind, Policy } from "../../sdk/src/engine/types";
import { KIND_CODES, type PolicyRow } from "../src/protocol";
import type { PlacedOperation, PlacedPolicy } from "./storage";

type RareFields = Pick<
  PlacedOperation,
  "key" | "expiresAt" | "boundaries" | "note" | "draft" | "refund" | "ledger" | "rule"
>;

const NO_RARE_FIELDS: RareFields = {};

export const settings = { text: "", lifetime: 0, clock: NONE, hasLogs: false };
let policies: Policy[] = [];

export function readSettings(text: string): void {
  const [lifetime, clock, rows] = cjson.decode(text) as [number, number, PolicyRow[]];
  policies = [];
  settings.hasLogs = false;
  for (const row of rows) {
    const [
      algorithm,
      shadow,
      limit,
      rate,
      period,
      maxHold,
      shape,
      start,
      thresholds,
      numbers,
      isZoneGiven,
      overage,
      history,
    ] = row;
    const policy = {
      isZoneGiven,
      algorithm,
      shadow,
      limit,
      rate,
      period,
      overage,
      maxHold,
      shape,
      retention: retentionOf(shape),
      isPlain: overage === 0 && !thresholds && !history && !isZoneGiven,
    };
    policies.push(policy as unknown as Policy);
    if (start) (policy as unknown as Policy).start = start;
    if (thresholds) (policy as unknown as Policy).thresholds = thresholds;
    if (history) (policy as unknown as Policy).history = history;
    if (numbers) (policy as unknown as Policy).numbers = numbers;
    if (algorithm === "slidingLog") settings.hasLogs = true;
  }
  settings.lifetime = lifetime;
  settings.clock = clock;
  settings.text = text;
}

/** A place in KEYS, and the configs to save there. */
type Announced = [place: number, configs: Record<string, string>];

let request: LuaTable<number, number>;
/** How many of its numbers have been read. */
let cursor = 0;

export function openRequest(
  text: string,
): LuaMultiReturn<
  [isDryRun: unknown, sentAt: number, sequence: number, nonce: number, announced: Announced | 0]
> {
  request = cjson.decode(text) as LuaTable<number, number>;
  cursor = 5;
  return $multi(
    request.get(1),
    request.get(2),
    request.get(3),
    request.get(4),
    request.get(5) as 0,
  );
}

/** Undefined at the end of the request. */
export function readCallSize(): number | undefined {
  cursor++;
  return request.get(cursor);
}

const isPlainLimit = () => request.get(cursor + 2) < 0;

/** The next operation's policy, its kind unless it has a rare field or a limit's receipt, and its receipt's place. */
export function peekOperation(): LuaMultiReturn<[PlacedPolicy, OperationKind | undefined, number]> {
  const policy = policies[request.get(cursor + 1)] as PlacedPolicy;
  if (isPlainLimit()) return $multi(policy, "limit" as const, 0);
  const kind = KIND_CODES[request.get(cursor + 4)];
  const isCommon = kind !== "limit" && request.get(cursor + 14) === 0;
  return $multi(policy, isCommon ? kind : undefined, request.get(cursor + 5));
}

export function skipOperation(): void {
  cursor += isPlainLimit() ? 3 : 14;
}

function readWhoAndCost(operation: PlacedOperation, key: number): void {
  operation.policy = policies[request.get(cursor + 1)] as PlacedPolicy;
  operation.place = key;
  // The key stands for the namespace and the identifier both.
  operation.identifier = key as unknown as string;
  operation.cost = request.get(cursor + 3);
}

export function readPlainLimit(operation: PlacedOperation): void {
  readWhoAndCost(operation, -request.get(cursor + 2));
  operation.kind = "limit";
  operation.minCost = operation.cost;
  operation.anchor = 0;
  operation.receiptId = 0;
  operation.boundaries = undefined;
  operation.maxDelay = NONE;
}

export function readCommonFields(operation: PlacedOperation): void {
  const fields = request;
  const at = cursor;
  readWhoAndCost(operation, fields.get(at + 2));
  operation.kind = KIND_CODES[fields.get(at + 4)] as OperationKind;
  operation.receiptPlace = fields.get(at + 5);
  operation.minCost = fields.get(at + 6);
  operation.anchor = fields.get(at + 7);
  operation.receiptId = fields.get(at + 8);
  operation.maxDelay = fields.get(at + 9);
  operation.takenAt = fields.get(at + 10);
  operation.takenUntil = fields.get(at + 11);
  operation.lapseCost = fields.get(at + 12);
  operation.isProvisional = fields.get(at + 13) === 1;
}

function readRareFields(operation: PlacedOperation): void {
  const given = request.get(cursor + 14) as unknown as RareFields | 0;
  const rare = given === 0 ? NO_RARE_FIELDS : given;
  operation.key = rare.key;
  operation.expiresAt = rare.expiresAt;
  operation.boundaries = rare.boundaries;
  operation.rule = rare.rule;
  // Nothing reads these without it.
  if (rare.ledger !== undefined) {
    operation.ledger = rare.ledger;
    operation.note = rare.note;
    operation.draft = rare.draft;
    operation.refund = rare.refund;
  }
}

export const readOperation = specialize((operation: PlacedOperation) => {
  if (isPlainLimit()) readPlainLimit(operation);
  else {
    readCommonFields(operation);
    readRareFields(operation);
  }
  skipOperation();
});
