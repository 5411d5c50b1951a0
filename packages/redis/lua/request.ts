import { retentionOf } from "../../sdk/src/engine/algorithms/calendar";
import { NONE } from "../../sdk/src/engine/constants";
import type { Operation, Policy } from "../../sdk/src/engine/types";
import { KIND_CODES, type PolicyRow } from "../src/protocol";
import type { PlacedOperation } from "./storage";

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

export function readOperation(operation: PlacedOperation): void {
  const [fields, at] = [request, cursor];
  const signedKey = fields.get(at + 2);
  const key = signedKey < 0 ? -signedKey : signedKey;
  const cost = fields.get(at + 3);
  operation.policy = policies[fields.get(at + 1)] as Policy;
  operation.place = key;
  // The key stands for the namespace and the identifier both.
  operation.identifier = key as unknown as string;
  operation.cost = cost;
  if (signedKey < 0) {
    operation.kind = "limit";
    operation.minCost = cost;
    operation.anchor = 0;
    operation.receiptId = 0;
    operation.boundaries = undefined;
    operation.maxDelay = NONE;
    cursor = at + 3;
    return;
  }
  operation.kind = KIND_CODES[fields.get(at + 4)] as Operation["kind"];
  operation.receiptPlace = fields.get(at + 5);
  operation.minCost = fields.get(at + 6);
  operation.anchor = fields.get(at + 7);
  operation.receiptId = fields.get(at + 8);
  operation.maxDelay = fields.get(at + 9);
  operation.takenAt = fields.get(at + 10);
  operation.takenUntil = fields.get(at + 11);
  operation.lapseCost = fields.get(at + 12);
  operation.isProvisional = fields.get(at + 13) === 1;
  const given = fields.get(at + 14) as unknown as RareFields | 0;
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
  cursor = at + 14;
}
