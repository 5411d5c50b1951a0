import { CALENDAR_MONTH, DAY } from "../constants";
import type { Operation, Policy } from "../types";

/** The start of the window that holds `time`. Whole weeks begin on Monday, 5 January 1970. */
export function windowStart(time: number, length: number): number {
  const origin = length % (7 * DAY) === 0 ? 4 * DAY : 0;
  return Math.floor((time - origin) / length) * length + origin;
}

/** Days from the Unix epoch to a month's first day. Month 0 is March of the year 0. */
function firstDayOf(month: number): number {
  const year = Math.floor(month / 12);
  const leapDays = Math.floor(year / 4) - Math.floor(year / 100) + Math.floor(year / 400);
  return year * 365 + leapDays + Math.floor((153 * (month - year * 12) + 2) / 5) - 719_468;
}

function monthOf(time: number): number {
  const day = Math.floor(time / DAY);
  let month = Math.floor((day + 719_468) / 30.436875) + 1;
  while (firstDayOf(month) > day) month--;
  return month;
}

/** When a billing month begins in `month`. The 31st falls on a short month's last day. */
function billingTimeIn(month: number, anchor: number): number {
  const anchorDay = Math.floor(anchor / DAY);
  const day = firstDayOf(month) + anchorDay - firstDayOf(monthOf(anchor));
  return Math.min(day, firstDayOf(month + 1) - 1) * DAY + (anchor - anchorDay * DAY);
}

export function monthsIn(period: number): number {
  return period > CALENDAR_MONTH ? 0 : 1 - period;
}

export function followsAnchor({ period, start }: Policy): boolean {
  return start === "anchor" || (start === undefined && period <= CALENDAR_MONTH);
}

/** A month that follows an anchor turns with the payment provider's, wherever its user is. */
export function followsCallZone({ policy, anchor }: Operation): boolean {
  return policy.isZoneGiven === true && (anchor === 0 || policy.period > CALENDAR_MONTH);
}

/** The end of the window that holds `time`, in UTC. An `anchor` of 0 is none. */
export function windowEndAt(policy: Policy, anchor: number, time: number): number {
  const { period, start } = policy;
  const origin = start === "firstUse" ? time : anchor;
  if (period > CALENDAR_MONTH) {
    if (start === undefined || origin === 0) return windowStart(time, period) + period;
    return (Math.floor((time - origin) / period) + 1) * period + origin;
  }
  const [months, first] = [monthsIn(period), monthOf(origin)];
  const month = first + Math.ceil((monthOf(time) - first) / months) * months;
  const end = billingTimeIn(month, origin);
  return end > time ? end : billingTimeIn(month + months, origin);
}

/** The most that a window lasts, with room for daylight saving. */
export function longestLength(period: number): number {
  return (period > CALENDAR_MONTH ? period : monthsIn(period) * 31 * DAY) + DAY / 8;
}

/**
 * How long a store keeps a count after it expires. A fixed window of a day or more is kept for one
 * more, so that a change of anchor or zone finds it.
 */
export function retentionOf(shape: number): number {
  const period = shape / 8;
  const isLong = period <= CALENDAR_MONTH || period >= DAY;
  return shape % 8 === 0 && isLong ? longestLength(period) : 0;
}
