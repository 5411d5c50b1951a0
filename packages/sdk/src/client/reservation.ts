import type { OpenReservation } from "./open-reservation";
import { reservationId } from "./reservation-id";
import { type GroupResult, type Result, toResult } from "./result";

export interface Reservation extends Result {
  /** For `lymit.settle(id, actual)` in any process. It contains the identifier. */
  id: string;
  /** What is held: `cost`, less under `minCost`, and 0 if refused. */
  granted: number;
  /** Refunds or charges the difference, once. It does not throw for an outage. */
  settle(actual: number): Promise<Result>;
  /** `settle(0)`. */
  cancel(): Promise<Result>;
}

export interface GroupReservation extends GroupResult<Reservation> {
  /** One actual cost for each limit, in the order given. */
  settle(actuals: readonly number[]): Promise<Result[]>;
  cancel(): Promise<Result[]>;
}

const OPEN = Symbol("reservation");

/** Few callers read the id, and making it takes a third of the time of a reservation in memory. */
const LAZY_ID = {
  enumerable: true,
  get(this: { settle: { [OPEN]: OpenReservation } }) {
    return reservationId(this.settle[OPEN]);
  },
};

export function toReservation(open: OpenReservation): Reservation {
  const reservation = toResult(open.verdict) as Reservation;
  const settle = async (actual: number) => {
    const { known, verdict } = open.settle(actual);
    return toResult(known ?? (await verdict));
  };
  settle[OPEN] = open;
  Object.defineProperty(reservation, "id", LAZY_ID);
  reservation.granted = open.granted;
  reservation.settle = settle;
  reservation.cancel = () => settle(0);
  return reservation;
}
