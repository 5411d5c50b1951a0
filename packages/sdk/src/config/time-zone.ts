import { followsCallZone, longestLength, windowEndAt } from "../engine/algorithms/calendar";
import { DAY } from "../engine/constants";
import type { Operation, Policy } from "../engine/types";
import { invalid } from "../errors";

const MOST_CACHED = 4096;

interface Zone {
  format: Intl.DateTimeFormat;
  /** The offset at the start of each UTC day that has been asked about, since `Intl` is slow. */
  offsets: Map<number, number>;
}

const zones = new Map<string, Zone>();

function cached<Key, Value>(cache: Map<Key, Value>, key: Key, make: () => Value): Value {
  let value = cache.get(key);
  if (value === undefined) {
    if (cache.size >= MOST_CACHED) cache.clear();
    value = make();
    cache.set(key, value);
  }
  return value;
}

function zoneNamed(timeZone: string): Zone {
  return cached(zones, timeZone, () => ({
    format: new Intl.DateTimeFormat("en", { timeZone, timeZoneName: "longOffset" }),
    offsets: new Map(),
  }));
}

export function checkTimeZone(field: string, value: unknown): string {
  try {
    if (typeof value === "string" && zoneNamed(value)) return value;
  } catch {
    // The error below names the fix.
  }
  throw invalid(field, value, `an IANA name, such as "Asia/Tokyo"`);
}

function exactOffset({ format }: Zone, time: number): number {
  const [, sign, hours = 0, minutes = 0] = /GMT([+-])(\d+):(\d+)/.exec(format.format(time)) ?? [];
  return (sign === "-" ? -60_000 : 60_000) * (60 * Number(hours) + Number(minutes));
}

function offsetAt(zone: Zone, time: number): number {
  const onDay = (day: number) => cached(zone.offsets, day, () => exactOffset(zone, day * DAY));
  const day = Math.floor(time / DAY);
  const offset = onDay(day);
  return offset === onDay(day + 1) ? offset : exactOffset(zone, time);
}

/** When the zone's clocks first show `local`. A time that they skip comes as much later. */
function instantOf(zone: Zone, local: number): number {
  const [before, after] = [offsetAt(zone, local - DAY), offsetAt(zone, local + DAY)];
  if (before === after || offsetAt(zone, local - before) === before) return local - before;
  return local - (offsetAt(zone, local - after) === after ? after : before);
}

function boundariesAround(policy: Policy, anchor: number, now: number, timeZone: string): number[] {
  const zone = zoneNamed(timeZone);
  const localAnchor = anchor === 0 ? 0 : anchor + offsetAt(zone, anchor);
  // From the window before, since a count may be from it, to well past the end of the next.
  let local = now + offsetAt(zone, now) - longestLength(policy.period);
  return [0, 1, 2, 3, 4].map(() => {
    local = windowEndAt(policy, localAnchor, local);
    return instantOf(zone, local);
  });
}

const latest = new WeakMap<Policy, { anchor: number; now: number; boundaries: number[] }>();

/** Under a time zone, a copy of the operation that has its windows around the store's time `now`. */
export function withBoundaries<Each extends Operation>(operation: Each, now: number): Each {
  const { policy, anchor } = operation;
  if (policy.timeZone === undefined) return operation;
  const timeZone = followsCallZone(operation) ? policy.timeZone : policy.configZone;
  if (timeZone === undefined) return operation;
  let known = latest.get(policy);
  if (known?.now !== now || known.anchor !== anchor) {
    known = { anchor, now, boundaries: boundariesAround(policy, anchor, now, timeZone) };
    latest.set(policy, known);
  }
  return { ...operation, boundaries: known.boundaries };
}
