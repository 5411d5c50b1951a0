import { admit, record } from "../client/admission";
import type { OpenReservation } from "../client/open-reservation";
import { type Case, forEachAlgorithm, left, same, shows } from "./fixture";

const refundable = forEachAlgorithm(
  {
    async "of five reservations at once, one fits"(fixture, budget) {
      const ns = fixture.declare(budget(100));
      const all = await Promise.all(Array.from({ length: 5 }, () => ns.reserve("a", { cost: 60 })));
      same(all.map(({ granted }) => granted).sort(), [0, 0, 0, 0, 60], "what was granted");
      for (const refused of all.filter(({ success }) => !success)) {
        await shows(refused, { retryAfter: 1000, held: 60 });
        await refused.settle(30);
        await fixture.lymit.settle(refused.id, 30);
      }
      await left(ns, "a", 40, 60);
    },

    async "settling refunds the difference, once, from anywhere"(fixture, budget) {
      const ns = fixture.declare(budget(1000));
      const reservation = await shows(ns.reserve("a", { cost: 500 }), {
        remaining: 500,
        held: 500,
      });
      await shows(fixture.lymit.settle(reservation.id, 120), { remaining: 880, held: undefined });
      await reservation.settle(900);
      await fixture.lymit.settle(reservation.id, 0);
      await left(ns, "a", 880);
    },

    async "settling at 0 returns everything"(fixture, budget) {
      const ns = fixture.declare(budget(1000));
      await shows((await ns.reserve("a", { cost: 500 })).settle(0), { remaining: 1000 });
    },

    async "an overrun goes into debt"(fixture, budget) {
      const ns = fixture.declare(budget(1000));
      await shows((await ns.reserve("a", { cost: 500 })).settle(1200), {
        success: true,
        remaining: 0,
      });
      await shows(ns.limit("a"), { success: false });
      const more = ns.config.algorithm === "tokenBucket" ? undefined : { limit: 1300 };
      if (more) await shows(ns.limit("a", { cost: 0, override: more }), { remaining: 100 });
      else await shows(ns.limit("a", { cost: 0 }), { retryAfter: 720_000 });
    },

    async "a refund never crosses a reset"(fixture, budget) {
      const ns = fixture.declare(budget(10_000));
      const before = await ns.reserve("a", { cost: 4000 });
      await ns.reset("a");
      await ns.reserve("a", { cost: 5000 });
      await before.cancel();
      await left(ns, "a", 5000, 5000);
    },

    async "minCost holds half of what is left, or itself if that is more"(fixture, budget) {
      const ns = fixture.declare(budget(101));
      await shows(ns.reserve("a", { cost: 500, minCost: 10 }), { granted: 50 });
      await shows(ns.reserve("a", { cost: 500, minCost: 40 }), { granted: 40 });
      await shows(ns.reserve("a", { cost: 500, minCost: 12 }), { success: false, granted: 0 });
    },

    async "after maxHold it stays charged, until a late settle corrects it"(fixture, budget) {
      const ns = fixture.declare({ ...budget(1000), maxHold: "1s" });
      const [small, large] = [
        await ns.reserve("a", { cost: 100 }),
        await ns.reserve("a", { cost: 100 }),
      ];
      fixture.now += 999;
      await left(ns, "a", 800, 200);
      fixture.now += 1;
      await left(ns, "a", 800);
      await shows(small.settle(20), { remaining: 880 });
      await shows(large.settle(150), { remaining: 830 });
    },

    async "a late refund does not cross a reset"(fixture, budget) {
      const ns = fixture.declare({ ...budget(1000), maxHold: "1s" });
      const reservation = await ns.reserve("a", { cost: 100 });
      await ns.reset("a");
      await ns.limit("a", { cost: 300 });
      fixture.now += 1000;
      await shows(reservation.cancel(), { remaining: 700 });
    },

    async "a reservation for a model call keeps only its lapse cost"(fixture, budget) {
      const ns = fixture.declare({ ...budget(1000), maxHold: "1s" });
      const claim = { namespace: ns, identifier: "a", options: { cost: 300 }, lapseCost: 50 };
      const reserve = async () =>
        (await admit([{ ...claim, kind: "reserve" }])).reservations[0] as OpenReservation;
      const [prompt, late] = [await reserve(), await reserve(), await reserve()];
      await prompt.settle(10).done;
      await left(ns, "a", 390, 600);
      fixture.now += 1000;
      await left(ns, "a", 890);
      await left(ns, "a", 890);
      await late.settle(70).done;
      await left(ns, "a", 870);
    },

    async "a provisional settle holds nothing, and can be corrected once"(fixture, budget) {
      const ns = fixture.declare(budget(1000));
      const claim = { namespace: ns, identifier: "a", options: { cost: 300 }, lapseCost: 50 };
      const hold = (await admit([{ ...claim, kind: "reserve" }]))
        .reservations[0] as OpenReservation;
      const settle = (cost: number, isProvisional: boolean) =>
        record(
          { ...claim, kind: "reserve" },
          { ...hold.operation, kind: "settle", cost, minCost: cost, isProvisional },
        ).done;
      await settle(200, true);
      await left(ns, "a", 800);
      for (const actual of [80, 10]) await settle(actual, false);
      await left(ns, "a", 920);
    },

    async "hundreds of open reservations all settle exactly"(fixture, budget) {
      const ns = fixture.declare(budget(3000));
      const open = [];
      for (let round = 0; round < 50; round++, fixture.now++) {
        open.push(...(await Promise.all([1, 2, 3, 4].map(() => ns.reserve("a", { cost: 10 })))));
      }
      await left(ns, "a", 1000, 2000);
      await Promise.all(open.reverse().map((reservation) => reservation.settle(3)));
      await left(ns, "a", 2400);
    },
  },
  "leakyBucket",
);

export const reservationCases: Record<string, Case> = {
  ...refundable,

  async "a refund goes only to its own window, and an overrun to the current one"(fixture) {
    const ns = fixture.declare({ algorithm: "fixedWindow", limit: 100, window: "1m" });
    fixture.now += 59_000;
    const [cancelled, overrun] = [
      await ns.reserve("a", { cost: 40 }),
      await ns.reserve("a", { cost: 40 }),
    ];
    fixture.now += 2000;
    await ns.limit("a", { cost: 50 });
    await shows(cancelled.cancel(), { remaining: 50 });
    await shows(overrun.settle(45), { remaining: 45 });
  },

  async "a refund never lifts a bucket above its capacity"(fixture) {
    const ns = fixture.declare({
      algorithm: "tokenBucket",
      capacity: 100,
      refillRate: 1,
      interval: "1s",
    });
    const reservation = await ns.reserve("a", { cost: 80 });
    fixture.now += 50_000;
    await shows(reservation.cancel(), { remaining: 100 });
  },
};

/** For stores across a network. Each first call lets the client learn the store's clock. */
export const lostReplyCases: Record<string, Case> = {
  async "a lost reply applies a limit, a charge or a refund once"(fixture) {
    const ns = fixture.declare({ algorithm: "fixedWindow", limit: 100, window: "1h" });
    const reservation = await ns.reserve("a", { cost: 50 });
    fixture.repliesToLose = 1;
    await shows(ns.limit("a", { cost: 7 }), { remaining: 43 });
    fixture.repliesToLose = 1;
    await shows(reservation.settle(10), { remaining: 83 });
    fixture.repliesToLose = 3;
    await shows(ns.charge("a", { cost: 3 }), { degraded: true });
    await fixture.lymit.flush();
    await left(ns, "a", 80);
  },

  async "with both replies to a reserve lost, settling leaves the actual cost"(fixture) {
    const ns = fixture.declare({ algorithm: "fixedWindow", limit: 100, window: "1h" });
    await left(ns, "a", 100);
    fixture.repliesToLose = 2;
    const reservation = await shows(ns.reserve("a", { cost: 50 }), {
      success: true,
      degraded: true,
    });
    await left(ns, "a", 50, 50);
    await reservation.settle(10);
    await fixture.lymit.settle(reservation.id, 10);
    await left(ns, "a", 90);
  },

  async "a reserve that fails closed gives back what may have landed"(fixture) {
    const ns = fixture.declare({
      algorithm: "fixedWindow",
      limit: 100,
      window: "1h",
      failMode: "closed",
    });
    await left(ns, "a", 100);
    fixture.repliesToLose = 2;
    await shows(ns.reserve("a", { cost: 50 }), { success: false, degraded: true });
    await fixture.lymit.flush();
    await left(ns, "a", 100);
  },

  async "a spend of money whose replies are lost is charged if it was admitted, and only then"(
    fixture,
  ) {
    for (const [failMode, success] of [
      ["open", true],
      ["local", true],
      ["closed", false],
    ] as const) {
      const ns = fixture.declare({ algorithm: "balance", failMode }, failMode);
      await ns.grant("a", { amount: 100, key: "pack" });
      fixture.repliesToLose = 2;
      await shows(ns.limit("a", { cost: 30 }), { success, degraded: true });
      await fixture.lymit.flush();
      await left(ns, "a", success ? 70 : 100);
    }
  },

  async "a lost reply applies a call across shards once, admitted or refused"(fixture) {
    const ns = fixture.declare({ algorithm: "fixedWindow", limit: 10, window: "1h" });
    const claims = (cost: number) => [
      { namespace: ns, identifier: "user" },
      { namespace: ns, identifier: "team", cost },
    ];
    await left(ns, "user", 10);
    for (const success of [true, false]) {
      fixture.repliesToLose = 1;
      await shows(fixture.lymit.limitAll(claims(6)), { success });
      await left(ns, "user", 9);
      await left(ns, "team", 4);
    }
  },
};
