import { budgets, type Case, shows } from "./fixture";

const HOUR = 3_600_000;
const plan = { ...budgets(100).fixedWindow, overage: 50 };

export const overageCases: Record<string, Case> = {
  async "overage is spent after the allowance and the grants, and is whole again in the next window"(
    fixture,
  ) {
    const ns = fixture.declare(plan);
    await ns.grant("a", { amount: 20, key: "pack" });
    await shows(ns.limit("a", { cost: 110 }), { remaining: 60, credits: 10, overage: 50 });
    await shows(ns.limit("a", { cost: 40 }), { remaining: 20, credits: undefined, overage: 20 });
    await shows(ns.limit("a", { cost: 21 }), { success: false, retryAfter: HOUR });
    await shows(ns.limit("a", { cost: 151 }), { success: false, retryAfter: undefined });
    fixture.now += HOUR;
    await shows(ns.limit("a", { cost: 150 }), { success: true, remaining: 0 });
    await ns.reset("a");
    await shows(ns.limit("a", { cost: 0 }), { remaining: 150 });
  },

  async "a grant or an upgrade leaves the overage that was spent, and goes before any more"(
    fixture,
  ) {
    const ns = fixture.declare({ ...plan, tiers: { pro: { limit: 200 } } });
    await ns.limit("a", { cost: 130 });
    await shows(ns.grant("a", { amount: 40, key: "pack" }), { credits: 40 });
    await shows(ns.limit("a", { cost: 10 }), { credits: 30, overage: 20 });
    await shows(ns.limit("a", { cost: 10, tier: "pro" }), { remaining: 140, overage: 20 });
  },

  async "what is only held is no overage"(fixture) {
    const ns = fixture.declare(plan);
    const open = await ns.reserve("a", { cost: 90 });
    await shows(ns.limit("a", { cost: 40 }), { remaining: 20, held: 90 });
    await shows(open.settle(30), { remaining: 80, overage: 50 });
  },

  async "a tier sets its own overage, and a ceiling of 0 blocks unless overage is beside it"(
    fixture,
  ) {
    const tiers = {
      free: { overage: 0 },
      metered: { limit: 0, overage: 30 },
      banned: { limit: 0 },
    };
    const ns = fixture.declare({ ...plan, tiers });
    await shows(ns.limit("a", { cost: 100, tier: "free" }), { remaining: 0 });
    await shows(ns.limit("a", { cost: 1 }), { success: false });
    await shows(ns.limit("b", { cost: 20, tier: "metered" }), { success: true, remaining: 10 });
    await shows(ns.limit("c", { tier: "banned" }), { success: false });
    await shows(ns.limit("c", { override: { limit: 0 } }), { success: false });
  },
};
