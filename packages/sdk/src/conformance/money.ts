import { admit, record } from "../client/admission";
import type { Namespace } from "../client/namespace";
import { DAY } from "../engine/constants";
import {
  budgets,
  type Case,
  type Fixture,
  forEachAlgorithm,
  left,
  START,
  same,
  shows,
} from "./fixture";

const HOUR = 3_600_000;
const at = (time: string) => Date.parse(`2100-${time}Z`);
const hundred = budgets(100).fixedWindow;
const plans = {
  fixedWindow: { ...hundred, window: "1mo", tiers: { pro: { limit: 10_000 } } },
  tokenBucket: {
    algorithm: "tokenBucket",
    capacity: 100,
    refillRate: 1,
    interval: "366d",
    tiers: { pro: { capacity: 10_000 } },
  },
} as const;

const has = (ns: Namespace, remaining: number, credits?: number) =>
  shows(ns.limit("a", { cost: 0 }), { remaining, credits });

async function withPack(fixture: Fixture, config: Namespace["config"]): Promise<Namespace> {
  const ns = fixture.declare(config);
  await ns.grant("a", { amount: 1000, key: "pack" });
  return ns;
}

const onEachPlan = Object.entries(plans).flatMap(([name, plan]) =>
  Object.entries<Case>({
    async "a settle, a limit and a charge take the allowance, though others hold it"(fixture) {
      const ns = await withPack(fixture, plan);
      const [first, second] = [
        await ns.reserve("a", { cost: 100 }),
        await ns.reserve("a", { cost: 100 }),
      ];
      await second.settle(10);
      await ns.limit("a", { cost: 20 });
      await ns.charge("a", { cost: 30 });
      await shows(first.settle(5), { remaining: 1035, credits: 1000 });
    },

    async "a late refund goes to the grant that paid in its place"(fixture) {
      const ns = await withPack(fixture, { ...plan, maxHold: "1s" });
      const lapsed = await ns.reserve("a", { cost: 100 });
      fixture.now += 1000;
      await shows(ns.limit("a", { cost: 30 }), { credits: 970 });
      await shows(lapsed.settle(20), { remaining: 1050, credits: 1000 });
    },

    async "a late settle does not charge again what a grant that has ended paid"(fixture) {
      const ns = fixture.declare({ algorithm: "balance", maxHold: "1s" });
      await ns.grant("a", { amount: 100, key: "promotion", expiresAt: START + 5000 });
      await ns.grant("a", { amount: 1000, key: "pack" });
      const lapsed = await ns.reserve("a", { cost: 60 });
      fixture.now += 1000;
      await ns.limit("a", { cost: 1 });
      fixture.now += 5000;
      await shows(lapsed.settle(70), { credits: 990 });
    },

    async "a late refund leaves each grant as a timely one would have"(fixture) {
      const ns = await withPack(fixture, { ...plan, maxHold: "1s" });
      const promote = (key: string) => ns.grant("a", { amount: 50, key, expiresAt: START + DAY });
      const grantsLeft = async () => (await ns.grants("a")).map(({ remaining }) => remaining);
      const onPack = await ns.reserve("a", { cost: 300 });
      fixture.now += 1000;
      await promote("first");
      const onPromotion = await ns.reserve("a", { cost: 40 });
      fixture.now += 1000;
      await onPromotion.settle(30);
      same(await grantsLeft(), [20, 800]);
      await onPack.settle(280);
      same(await grantsLeft(), [20, 820]);
    },

    async "a guess that is corrected gives back to the grant that paid in its place"(fixture) {
      const ns = await withPack(fixture, plan);
      const charge = (kind: "charge" | "settle", cost: number) =>
        record(
          { kind, namespace: ns, identifier: "a", options: { cost } },
          { receiptId: 7, isProvisional: kind === "charge" },
        ).done;
      await charge("charge", 90);
      await ns.limit("a", { cost: 30 });
      await charge("settle", 40);
      await has(ns, 1030, 1000);
    },

    async "a grant pays for no overrun that an open reservation then makes up for"(fixture) {
      const ns = fixture.declare(plan);
      const open = await ns.reserve("a", { cost: 80 });
      await ns.charge("a", { cost: 50 });
      await ns.grant("a", { amount: 1000, key: "pack" });
      await shows(open.settle(10), { remaining: 1040, credits: 1000 });
    },

    async "a call with no tier spends no grant that the last tier would have spared"(fixture) {
      const ns = fixture.declare(plan);
      await ns.limit("a", { cost: 500, tier: "pro" });
      await ns.charge("a", { cost: 200 });
      await shows(ns.grant("a", { amount: 1000, key: "pack" }), { credits: 1000 });
      await ns.charge("a", { cost: 200 });
      await ns.limit("a", { cost: 200 });
      await (await ns.reserve("a", { cost: 200 })).settle(400);
      await shows(ns.limit("a", { cost: 0, tier: "pro" }), { remaining: 9500, credits: 1000 });
      await shows(ns.charge("a", { cost: 300, tier: null }), {
        credits: name === "fixedWindow" ? 700 : 800,
      });
      await shows(ns.charge("a", { cost: 50 }), { credits: name === "fixedWindow" ? 650 : 750 });
    },
  }).map(([what, run]) => [`${name}: ${what}`, run]),
);

export const moneyCases: Record<string, Case> = {
  ...Object.fromEntries(onEachPlan),

  ...forEachAlgorithm({
    async "an overrun is owed, and what is over a ceiling that was lowered is not"(
      fixture,
      budget,
    ) {
      const ns = fixture.declare(budget(100));
      const lower = "limit" in ns.config ? { limit: 20 } : { capacity: 20 };
      async function owed(identifier: string, override?: object) {
        const { verdicts } = await admit([
          { kind: "probe", namespace: ns, identifier, options: { override } },
        ]);
        return verdicts[0]?.details?.owed ?? 0;
      }
      await ns.limit("lowered", { cost: 90 });
      await ns.charge("overrun", { cost: 130 });
      same(
        [await owed("lowered", lower), await owed("overrun"), await owed("overrun", lower)],
        [0, 30, 30],
      );
    },
  }),

  async "reservations that outlive their window take its allowance, then the next, then grants"(
    fixture,
  ) {
    const ns = await withPack(fixture, hundred);
    fixture.now += HOUR - 2;
    const first = await ns.reserve("a", { cost: 80 });
    fixture.now += 1;
    const second = await ns.reserve("a", { cost: 500 });
    fixture.now += 1;
    await left(ns, "a", 620, 480);
    await shows(first.settle(10), { remaining: 690 });
    await shows(second.settle(250), { remaining: 940, credits: 940 });
  },

  async "a settle that comes after its lapse takes the next allowance, as a timely one does"(
    fixture,
  ) {
    const ns = await withPack(fixture, hundred);
    fixture.now += HOUR - 1;
    const late = await ns.reserve("a", { cost: 120 });
    await ns.charge("a", { cost: 30 });
    fixture.now += HOUR / 2;
    await has(ns, 1050, 950);
    await shows(late.settle(140), { remaining: 1030, credits: 1000 });
  },

  async "a grant that expires under a reservation still pays for it, and for no more"(fixture) {
    const ns = await withPack(fixture, { algorithm: "balance" });
    await ns.grant("a", { amount: 50, key: "trial", expiresAt: START + 1000 });
    const reservation = await ns.reserve("a", { cost: 30 });
    fixture.now += 1000;
    await shows(reservation.settle(20), { remaining: 1000 });
  },

  async "a revoke that comes before its grant cancels it"(fixture) {
    const ns = fixture.declare({ algorithm: "balance" });
    await shows(ns.revoke("a", { key: "order" }), { revoked: 0 });
    fixture.now += 400 * DAY;
    await shows(ns.grant("a", { amount: 50, key: "order" }), { credits: 0, repeated: true });
    await shows(ns.grant("b", { amount: 50, key: "order" }), { credits: 50 });
  },

  async "a request with no tier follows the last one to the end of the next window, and a charge for good"(
    fixture,
  ) {
    const ns = await withPack(fixture, plans.fixedWindow);
    await ns.limit("a", { tier: "pro" });
    fixture.now = at("03-31T00:00");
    await shows(ns.limit("a", { cost: 300 }), { credits: 1000 });
    fixture.now = at("09-01T00:00");
    await shows(ns.charge("a", { cost: 50 }), { credits: 1000 });
    await shows(ns.charge("a", { cost: 300 }), { credits: 1000 });
    await shows(ns.limit("a", { cost: 300 }), { credits: 700 });
  },

  async "a call with no tier finds the count of a tier with another window"(fixture) {
    const ns = await withPack(fixture, {
      ...hundred,
      tiers: { pro: { limit: 10_000, window: "1mo" } },
    });
    const before = await ns.reserve("a", { cost: 60 });
    await ns.limit("a", { cost: 500, tier: "pro" });
    await ns.charge("a", { cost: 500 });
    await Promise.all([ns.limit("a", { cost: 150 }), ns.limit("a", { cost: 150 })]);
    const after = await ns.reserve("a", { cost: 900 });
    await shows(ns.limit("a", { cost: 0, tier: "pro" }), { remaining: 8800, credits: 1000 });
    await ns.revoke("a", { key: "pack" });
    await shows(before.settle(10), { remaining: 90 });
    await shows(after.settle(200), { remaining: 8500 });
  },

  async "a call with no anchor or zone begins the window that the last ones would have"(fixture) {
    const [monthly, daily] = [
      fixture.declare(plans.fixedWindow),
      fixture.declare({ ...hundred, window: "1d" }, "daily"),
    ];
    await daily.limit("a", { timeZone: "Asia/Tokyo" });
    await monthly.limit("a", { anchor: at("01-10T08:00") });
    fixture.now = at("02-01T16:00");
    await shows(daily.charge("a", { cost: 1 }), { remaining: 99, reset: at("02-02T15:00") });
    fixture.now = at("02-12T00:00");
    await shows(monthly.charge("a", { cost: 1 }), { remaining: 99, reset: at("03-10T08:00") });
    await shows(monthly.limit("a", { timeZone: "Asia/Tokyo" }), {
      remaining: 98,
      reset: at("03-10T08:00"),
    });
  },
};
