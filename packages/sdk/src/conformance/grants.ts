import type { Namespace } from "../client/namespace";
import { DAY, MAX_GRANTS } from "../engine/constants";
import { budgets, type Case, left, refused, START, same, shows } from "./fixture";

const HOUR = 3_600_000;
const hundred = budgets(100).fixedWindow;
const slowBucket = {
  algorithm: "tokenBucket",
  capacity: 100,
  refillRate: 1,
  interval: "366d",
} as const;

async function has(ns: Namespace, identifier: string, expected: Record<string, number>) {
  const grants = await ns.grants(identifier);
  same(
    grants.map(({ key, remaining }) => [key, remaining]),
    Object.entries(expected),
    "the grants",
  );
}

const withAllowance = Object.entries({ fixedWindow: hundred, tokenBucket: slowBucket }).flatMap(
  ([name, config]) =>
    Object.entries<Case>({
      async "the allowance goes first, then the grant that expires soonest, and refunds go back"(
        fixture,
      ) {
        const ns = fixture.declare(config);
        await ns.grant("a", { amount: 50, key: "lasting" });
        await ns.grant("a", { amount: 30, key: "soon", expiresAt: START + DAY });
        await shows(ns.limit("a", { cost: 40 }), { remaining: 140, credits: 80 });
        const reservation = await shows(ns.reserve("a", { cost: 120 }), {
          remaining: 20,
          held: 120,
        });
        await has(ns, "a", { soon: 0, lasting: 20 });
        await shows(reservation.settle(70), { remaining: 70, credits: 70, held: undefined });
        await has(ns, "a", { soon: 20, lasting: 50 });
        await shows(ns.limit("a", { cost: 71 }), { success: false });
      },

      async "a grant repays debt, and does not take a higher tier's spending for one"(fixture) {
        const field = name === "fixedWindow" ? "limit" : "capacity";
        const ns = fixture.declare({ ...config, tiers: { pro: { [field]: 1000 } } });
        await ns.charge("owing", { cost: 130 });
        await shows(ns.grant("owing", { amount: 50, key: "k" }), { credits: 20 });
        await left(ns, "owing", 20);
        await ns.charge("pro", { cost: 600, tier: "pro" });
        await shows(ns.grant("pro", { amount: 50, key: "k" }), { credits: 50 });
        await shows(ns.limit("pro", { cost: 0, tier: "pro" }), { remaining: 450 });
        await shows(ns.limit("pro", { cost: 0, override: { [field]: 0 } }), {
          success: false,
          credits: 50,
        });
      },

      async "a reset leaves grants, and what is held of them"(fixture) {
        const ns = fixture.declare(config);
        await ns.grant("a", { amount: 50, key: "k" });
        const reservation = await ns.reserve("a", { cost: 140 });
        await ns.reset("a");
        await left(ns, "a", 110, 40);
        await shows(reservation.settle(110), { remaining: 140, credits: 50 });
      },
    }).map(([what, run]) => [`${name}: ${what}`, run]),
);

export const grantCases: Record<string, Case> = {
  ...Object.fromEntries(withAllowance),

  async "a refund reaches its grant after the window has ended, and not one that has expired"(
    fixture,
  ) {
    const ns = fixture.declare(hundred);
    await ns.grant("a", { amount: 10, key: "soon", expiresAt: START + HOUR });
    await ns.grant("a", { amount: 50, key: "lasting" });
    fixture.now += HOUR - 1;
    const reservation = await ns.reserve("a", { cost: 150 });
    fixture.now += 1;
    await shows(reservation.settle(20), { remaining: 150, credits: 50 });
  },

  async "a grant and its key outlast ten idle years, as does a balance's debt"(fixture) {
    const ns = fixture.declare({ algorithm: "balance" });
    await shows(ns.limit("a"), { success: false, retryAfter: undefined });
    await ns.grant("a", { amount: 50, key: 'é "k"' });
    await ns.charge("b", { cost: 30 });
    fixture.now += 3660 * DAY;
    for (let other = 0; other < 40; other++) await ns.limit(`other${other}`);
    await shows(ns.grant("a", { amount: 50, key: 'é "k"' }), { credits: 50, repeated: true });
    same(await ns.grants("a"), [{ key: 'é "k"', amount: 50, remaining: 50 }]);
    await shows(ns.limit("a", { cost: 50 }), { success: true, remaining: 0 });
    await shows(ns.grant("a", { amount: 50, key: 'é "k"' }), { credits: 0 });
    await shows(ns.grant("b", { amount: 50, key: "k" }), { credits: 20 });
  },

  async "a revoke takes back what is left, and the key stays used"(fixture) {
    const ns = fixture.declare({ algorithm: "balance" });
    await ns.grant("a", { amount: 50, key: "k" });
    const reservation = await ns.reserve("a", { cost: 20 });
    await shows(ns.revoke("a", { key: "k" }), { revoked: 30, credits: 0 });
    await shows(ns.revoke("a", { key: "k" }), { revoked: 0 });
    await shows(ns.grant("a", { amount: 50, key: "k" }), { credits: 0 });
    await shows(reservation.settle(15), { remaining: 0 });
    await shows(ns.limit("a", { cost: 0 }), { success: true });
  },

  async "a group that is refused takes nothing from grants, whichever shards it is on"(fixture) {
    const [ns, blocked] = [
      fixture.declare(hundred),
      fixture.declare(budgets(0).fixedWindow, "blocked"),
    ];
    await ns.grant("a", { amount: 10, key: "soon", expiresAt: START + DAY });
    await ns.grant("a", { amount: 50, key: "lasting" });
    for (const team of ["t1", "t2", "t3"]) {
      const group = [
        { namespace: ns, identifier: "a", cost: 130 },
        { namespace: blocked, identifier: team },
      ];
      await shows(fixture.lymit.limitAll(group), { success: false });
      await shows(fixture.lymit.reserveAll(group), { success: false });
    }
    await has(ns, "a", { soon: 10, lasting: 50 });
    await left(ns, "a", 160);
  },

  async "an identifier can have 1,000 open grants, and spent ones do not count"(fixture) {
    const ns = fixture.declare({ algorithm: "balance" });
    const grant = (index: number) => ns.grant("a", { amount: 2, key: `evt_${index}` });
    for (let from = 0; from < MAX_GRANTS; from += 100)
      await Promise.all(Array.from({ length: 100 }, (_, index) => grant(from + index)));
    await refused(grant(MAX_GRANTS), "1000 open grants");
    await shows(ns.limit("a", { cost: 3 }), { remaining: 1997 });
    await shows(grant(MAX_GRANTS), { credits: 1999, repeated: false });
    same((await ns.grants("a")).length, MAX_GRANTS);
  },
};

export const keyCases: Record<string, Case> = {
  async "a charge or a reset with a key happens once in 35 days"(fixture) {
    const ns = fixture.declare({ ...hundred, window: "1y" });
    const deliver = async () => {
      await ns.reset("a", { key: "evt" });
      await ns.charge("a", { cost: 7, key: "evt" });
    };
    await deliver();
    await ns.limit("a", { cost: 10 });
    fixture.now += 35 * DAY - 1;
    await deliver();
    await left(ns, "a", 83);
    await shows(ns.charge("b", { cost: 7, key: "evt" }), { remaining: 93 });
    fixture.now += 1;
    await deliver();
    await left(ns, "a", 93);
  },

  async "a key with another amount is refused, and changes nothing"(fixture) {
    const ns = fixture.declare(hundred);
    await Promise.all([
      ns.charge("a", { cost: 7, key: "k" }),
      ns.grant("a", { amount: 5, key: "k" }),
    ]);
    await refused(ns.charge("a", { cost: 8, key: "k" }), "another amount");
    await refused(ns.grant("a", { amount: 6, key: "k" }), "another amount");
    await left(ns, "a", 98);
  },
};

export const lostGrantCases: Record<string, Case> = {
  async "a grant or a revoke whose reply is lost gets its first answer"(fixture) {
    const ns = fixture.declare(hundred);
    fixture.repliesToLose = 1;
    await shows(ns.grant("a", { amount: 50, key: "k" }), { credits: 50, repeated: false });
    fixture.repliesToLose = 1;
    await shows(ns.revoke("a", { key: "k" }), { revoked: 50 });
  },
};
