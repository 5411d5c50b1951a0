import { admit, record } from "../client/admission";
import type { Namespace } from "../client/namespace";
import { DAY } from "../engine/constants";
import type { Entry } from "../ledger/entry";
import { budgets, type Case, forEachAlgorithm, left, refused, START, same, shows } from "./fixture";

const HOUR = 3_600_000;
export const recorded = { ...budgets(100).fixedWindow, history: "7d" } as const;
const AWKWARD = 'é "\\\n\t\0\ud800';

const entriesOf = async (ns: Namespace, identifier = "a") =>
  (await ns.entries(identifier)).entries.reverse();

const latest = async (ns: Namespace) => (await entriesOf(ns)).at(-1) as Entry;

/** Checks an identifier's entries, oldest first, as `kind amount allowance credits overage`. */
async function lists(ns: Namespace, ...expected: string[]): Promise<void> {
  const lines = (await entriesOf(ns)).map((each) =>
    [each.kind, each.amount, each.allowance, each.credits, each.overage].join(" "),
  );
  same(lines, expected, "the entries");
}

export const ledgerCases: Record<string, Case> = {
  ...forEachAlgorithm({
    async "each spend is one entry, and a hold, a refusal or a repeat is none"(fixture, budget) {
      const ns = fixture.declare({ ...budget(100), history: "1d" } as Namespace["config"]);
      await ns.limit("a", { cost: 10 });
      await ns.limit("a", { cost: 101 });
      await ns.limit("a", { cost: 0 });
      const reservation = await ns.reserve("a", { cost: 20 });
      await lists(ns, "charge 10 10 0 0");
      await reservation.settle(25);
      await fixture.lymit.settle(reservation.id, 25);
      for (let times = 0; times < 2; times++) await ns.charge("a", { cost: 5, key: "once" });
      await lists(ns, "charge 10 10 0 0", "charge 25 25 0 0", "charge 5 5 0 0");
      await shows(latest(ns), { at: START, identifier: "a", remaining: 60 });
    },
  }),

  async "an entry says who paid, in the order that calls were settled"(fixture) {
    const ns = fixture.declare({ ...recorded, overage: 50 });
    await ns.grant("a", { amount: 30, key: "pack" });
    await shows(latest(ns), { key: "pack", remaining: 180 });
    const open = await ns.reserve("a", { cost: 60 });
    await ns.limit("a", { cost: 110 });
    await open.settle(90);
    await lists(ns, "grant 30 0 30 0", "charge 110 100 10 0", "charge 90 20 20 50");
    await ns.grant("a", { amount: 25, key: "more" });
    await shows(latest(ns), { kind: "correction", amount: 0, allowance: -20, credits: 20 });
  },

  async "a lapse names its call, though that identifier never calls again"(fixture) {
    const ns = fixture.declare({ algorithm: "balance", history: "90d" });
    await ns.grant("a", { amount: 100, key: "pack" });
    const note = { user: "ann", model: "m", markup: 1.25 };
    await admit([
      {
        kind: "reserve",
        namespace: ns,
        identifier: "a",
        options: { cost: 60 },
        lapseCost: 10,
        note,
      },
    ]);
    fixture.now += 60 * DAY;
    const [top] = await Promise.all([ns.top(), ns.top(), ns.usage("a")]);
    same(top, [{ identifier: "a", amount: 10 }]);
    await lists(ns, "grant 100 0 100 0", "lapse 10 0 10 0");
    await shows(latest(ns), { at: START, user: "ann", model: "m", exact: false, cost: 8 });
    await left(ns, "a", 90);
  },

  async "a late settle corrects its lapse, whether or not that has been read"(fixture) {
    for (const name of ["read", "unread"]) {
      const ns = fixture.declare({ ...recorded, maxHold: "1s" }, name);
      await ns.grant("a", { amount: 50, key: "pack" });
      const late = await ns.reserve("a", { cost: 120, tags: { feature: "search" } });
      fixture.now += 1000;
      await ns.limit("a", { cost: 5 });
      if (name === "read") await ns.entries("a");
      await fixture.lymit.settle(late.id, 70);
      await lists(
        ns,
        "grant 50 0 50 0",
        "lapse 120 100 20 0",
        "charge 5 0 5 0",
        "correction -50 -25 -25 0",
      );
      same(await ns.usage("a", { by: ["tag:feature"] }), [
        { "tag:feature": "search", amount: 70, calls: 1 },
        { "tag:feature": null, amount: 5, calls: 1 },
      ]);
    }
  },

  async "a call that outlives its window is in the entries of each window that counts it"(fixture) {
    const ns = fixture.declare(recorded);
    fixture.now += HOUR - 1;
    const [under, over] = [
      await ns.reserve("a", { cost: 30 }),
      await ns.reserve("a", { cost: 30 }),
    ];
    fixture.now += 2;
    await under.settle(20);
    await shows(over.settle(45), { remaining: 85 });
    const amounts = async (range: object) =>
      (await ns.entries("a", range)).entries.map(({ amount }) => amount);
    same(
      [await amounts({ to: START + HOUR }), await amounts({ from: new Date(START + HOUR) })],
      [[30, 20], [15]],
    );
    same(await ns.usage("a"), [{ amount: 65, calls: 2 }]);
  },

  async "revokes, expiries, resets and thresholds are on record, and are not spending"(fixture) {
    const ns = fixture.declare({ ...recorded, thresholds: [0.5] });
    await ns.grant("a", { amount: 30, key: AWKWARD.slice(0, 4), expiresAt: START + 1000 });
    await ns.grant("a", { amount: 40, key: "pack" });
    await ns.limit("a", { cost: 110 });
    await ns.revoke("a", { key: "pack" });
    await ns.reset("a");
    fixture.now += DAY;
    await lists(
      ns,
      "grant 30 0 30 0",
      "grant 40 0 40 0",
      "charge 110 100 10 0",
      "threshold 0 0 0 0",
      "revoke 40 0 40 0",
      "reset 0 0 0 0",
      "expire 20 0 20 0",
    );
    await shows(latest(ns), { at: START + 1000, key: AWKWARD.slice(0, 4) });
    same(await ns.usage("a"), [{ amount: 110, calls: 1 }]);
  },

  async "pages have each entry once, newest first, though they share a millisecond"(fixture) {
    const ns = fixture.declare({ ...recorded, limit: 10_000 });
    for (let cost = 1; cost <= 25; cost++) {
      fixture.now += Number(cost % 10 === 0);
      await Promise.all([ns.limit(AWKWARD, { cost }), ns.limit("b")]);
    }
    const amounts: number[] = [];
    for (let cursor: string | undefined, pages = 0; pages === 0 || cursor; pages++) {
      const page = await ns.entries(AWKWARD, { limit: 5, cursor });
      same([page.entries.length, page.entries[0]?.identifier], [5, AWKWARD]);
      amounts.push(...page.entries.map(({ amount }) => amount));
      cursor = page.cursor;
    }
    same(
      amounts,
      Array.from({ length: 25 }, (_, index) => 25 - index),
    );
  },

  async "usage and top add up whole days, and outlive the entries"(fixture) {
    const ns = fixture.declare({ ...recorded, limit: 10_000 });
    const spend = (identifier: string, cost: number, model: string, user?: string) =>
      record({
        kind: "charge",
        namespace: ns,
        identifier,
        options: { cost },
        note: { model, user },
      }).done;
    await spend("a", 10, "big", AWKWARD);
    await spend("a", 1, AWKWARD, "bob");
    fixture.now += 40 * DAY;
    await Promise.all([
      spend("a", 20, "big", "bob"),
      spend("a", 2, "big"),
      spend(AWKWARD, 25, "big"),
    ]);
    same((await entriesOf(ns)).length, 2);
    same(await ns.usage("a", { by: ["day", "model"] }), [
      { day: "2100-02-01", model: "big", amount: 10, calls: 1 },
      { day: "2100-02-01", model: AWKWARD, amount: 1, calls: 1 },
      { day: "2100-03-13", model: "big", amount: 22, calls: 2 },
    ]);
    same(
      (await ns.usage("a", { by: ["user"] })).map(({ user, amount }) => [user, amount]),
      [
        ["bob", 21],
        [AWKWARD, 10],
        [null, 2],
      ],
    );
    same(await ns.usage("a", { from: START + 1, to: START + 40 * DAY }), [
      { amount: 11, calls: 2 },
    ]);
    same(await ns.top({ limit: 1 }), [{ identifier: "a", amount: 33 }]);
    same(await ns.top({ from: START + DAY }), [
      { identifier: AWKWARD, amount: 25 },
      { identifier: "a", amount: 22 },
    ]);
    same(await ns.top({ from: START + DAY, to: START + 40 * DAY }), []);
    fixture.now += 750 * DAY;
    same(await ns.usage("a"), [{ amount: 22, calls: 2 }]);
  },

  async "a refund goes to where the charge came from, once"(fixture) {
    const ns = fixture.declare({ ...recorded, overage: 50 });
    await ns.grant("a", { amount: 30, key: "pack", expiresAt: START + DAY });
    await ns.limit("a", { cost: 60 });
    await ns.limit("a", { cost: 80, user: "ann" });
    const { id: entry } = await latest(ns);
    const results = await Promise.all([ns.refund("a", { entry }), ns.refund("a", { entry })]);
    same(results.map(({ refunded, repeated }) => `${refunded} ${repeated}`).sort(), [
      "0 true",
      "80 false",
    ]);
    await shows(latest(ns), {
      kind: "refund",
      amount: -80,
      allowance: -40,
      credits: -30,
      overage: -10,
      user: "ann",
      remaining: 120,
    });
    same(await ns.grants("a"), [
      { key: "pack", amount: 30, remaining: 30, expiresAt: START + DAY },
    ]);
    same(await ns.usage("a"), [{ amount: 60, calls: 2 }]);
    await refused(ns.refund("b", { entry }), "no such entry");
    await refused(ns.refund("a", { entry: (await latest(ns)).id }), "Refund a charge");
  },

  async "a refund takes the corrections of its call with it"(fixture) {
    const ns = fixture.declare({ ...recorded, maxHold: "1s" });
    const [corrected, lapsed] = [
      await ns.reserve("a", { cost: 50 }),
      await ns.reserve("a", { cost: 20 }),
    ];
    await ns.limit("a", { cost: 30 });
    fixture.now += 1000;
    await corrected.settle(35);
    for (const { id, kind, amount } of await entriesOf(ns)) {
      if (kind === "lapse")
        await shows(ns.refund("a", { entry: id }), { refunded: amount === 50 ? 35 : 20 });
      if (kind === "correction") await shows(ns.refund("a", { entry: id }), { repeated: true });
    }
    await shows(lapsed.settle(5), { remaining: 70 });
  },

  async "a refund reaches the grant that has repaid its debt, however much later"(fixture) {
    for (const config of [recorded, { algorithm: "balance", history: "30d" } as const]) {
      const ns = fixture.declare(config);
      const allowance = config.algorithm === "balance" ? 0 : 100;
      await ns.charge("a", { cost: allowance + 60 });
      const first = await latest(ns);
      await ns.charge("a", { cost: 10 });
      const second = await latest(ns);
      if (allowance === 0) fixture.now += 9 * DAY;
      await ns.grant("a", { amount: 100, key: "pack" });
      await shows(ns.refund("a", { entry: first.id }), { refunded: allowance + 60 });
      await shows(latest(ns), { allowance: 0 - allowance, credits: -60 });
      await shows(ns.refund("a", { entry: second.id }), { refunded: 10 });
      await shows(ns.limit("a", { cost: 0 }), { remaining: allowance + 100, credits: 100 });
    }
  },

  async "a late settle and a refund do not give back the same credit, in either order"(fixture) {
    for (const isSettledFirst of [true, false]) {
      const ns = fixture.declare(
        { ...recorded, overage: 50, maxHold: "1s" },
        isSettledFirst ? "closed" : "open",
      );
      await ns.grant("a", { amount: 20, key: "pack" });
      const lapsed = await ns.reserve("a", { cost: 100 });
      fixture.now += 1000;
      await ns.limit("a", { cost: 40 });
      const { id: entry } = await latest(ns);
      if (isSettledFirst) await lapsed.settle(70);
      await shows(ns.refund("a", { entry }), { refunded: 40 });
      await lapsed.settle(70);
      await shows(ns.limit("a", { cost: 0 }), { remaining: 100, credits: 20, overage: 50 });
    }
  },

  async "overage alone begins a window that starts on first use"(fixture) {
    const ns = fixture.declare({ ...recorded, limit: 0, overage: 50, start: "firstUse" });
    await ns.limit("a", { cost: 30 });
    fixture.now += 1000;
    await shows(ns.limit("a", { cost: 30 }), { success: false, remaining: 20 });
    fixture.now += HOUR;
    await shows(ns.limit("a", { cost: 30 }), { success: true, remaining: 20 });
  },

  async "a refund does not bring back a grant that was revoked"(fixture) {
    const ns = fixture.declare({ algorithm: "balance", history: "30d" });
    await ns.grant("a", { amount: 30, key: "disputed" });
    await ns.grant("a", { amount: 20, key: "paid" });
    await ns.limit("a", { cost: 50 });
    const { id: entry } = await latest(ns);
    await ns.revoke("a", { key: "disputed" });
    await ns.refund("a", { entry });
    same(await ns.grants("a"), [{ key: "paid", amount: 20, remaining: 20 }]);
  },

  async "a refund gives no allowance to another window than its own"(fixture) {
    const ns = fixture.declare(recorded);
    await ns.grant("a", { amount: 30, key: "pack" });
    await ns.limit("a", { cost: 110 });
    const spanning = await latest(ns);
    fixture.now += HOUR;
    await ns.limit("a", { cost: 40 });
    const beforeReset = await latest(ns);
    await ns.reset("a");
    await ns.limit("a", { cost: 50 });
    await shows(ns.refund("a", { entry: spanning.id }), { refunded: 10 });
    await shows(ns.refund("a", { entry: beforeReset.id }), { refunded: 0 });
    await shows(ns.limit("a", { cost: 0 }), { remaining: 80, credits: 30 });
  },

  async "a call that another limit refuses comes to nothing"(fixture) {
    const [ns, other] = [
      fixture.declare(recorded),
      fixture.declare(budgets(1).fixedWindow, "other"),
    ];
    const limits = ["a", "b", "c"].map((identifier) => ({
      namespace: identifier === "c" ? other : ns,
      identifier,
      cost: 5,
    }));
    await shows(fixture.lymit.limitAll(limits), { success: false });
    same(await ns.top(), []);
    same(
      (await entriesOf(ns)).reduce((sum, { amount }) => sum + amount, 0),
      0,
    );
  },
};
