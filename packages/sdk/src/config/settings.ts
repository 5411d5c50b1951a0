// The fields of a config that no tier or override changes.

import { traitsOf } from "../engine/algorithms/index";
import type { AlgorithmName, Policy } from "../engine/types";
import { invalid } from "../errors";
import { checkDuration } from "./checks";
import { checkTimeZone } from "./time-zone";

const MAX_THRESHOLDS = 16;

export function settingsOf(algorithm: AlgorithmName): string[] {
  const { refunds, leases, hasAllowance } = traitsOf({ algorithm });
  return [
    ...["algorithm", "tiers", "failMode", "shadow", "maxHold", "unit"],
    ...(refunds && hasAllowance && !leases ? ["thresholds"] : []),
    ...(leases ? [] : ["history"]),
    ...(algorithm === "fixedWindow" ? ["start", "timeZone"] : []),
  ];
}

function checkThresholds(field: string, value: unknown): number[] | undefined {
  const isShare = (share: unknown) => typeof share === "number" && share > 0 && share <= 1;
  if (!Array.isArray(value) || value.length > MAX_THRESHOLDS || !value.every(isShare))
    throw invalid(
      field,
      value,
      `up to ${MAX_THRESHOLDS} shares above 0 and at most 1, such as [0.8, 1]`,
    );
  return value.length > 0 ? [...new Set(value)].sort((a, b) => a - b) : undefined;
}

export function readSettings(path: string, source: Record<string, unknown>) {
  const {
    shadow = false,
    maxHold = "15m",
    history,
    unit,
    start = "clock",
    timeZone,
    thresholds = [],
  } = source;
  if (typeof shadow !== "boolean") throw invalid(`${path}.shadow`, shadow, "true or false");
  if (unit !== undefined && !(typeof unit === "string" && /^[^\p{C}]{1,32}$/u.test(unit)))
    throw invalid(`${path}.unit`, unit, `"usd", "tokens" or another label of up to 32 characters`);
  if (start !== "clock" && start !== "anchor" && start !== "firstUse")
    throw invalid(`${path}.start`, start, `"clock", "anchor" or "firstUse"`);
  return {
    shadow,
    maxHold: checkDuration(`${path}.maxHold`, maxHold),
    history: history === undefined ? undefined : checkDuration(`${path}.history`, history),
    unit,
    start: start === "clock" ? undefined : start,
    configZone: timeZone === undefined ? undefined : checkTimeZone(`${path}.timeZone`, timeZone),
    thresholds: checkThresholds(`${path}.thresholds`, thresholds),
  } satisfies Partial<Policy>;
}
