import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { after, pass, setUp, useFakeClock } from "../../../test/network";
import { DAY } from "../../engine/constants";

useFakeClock();
beforeEach(() => void vi.spyOn(console, "warn").mockImplementation(() => {}));
afterEach(() => vi.restoreAllMocks());

const dollars = { algorithm: "fixedWindow", unit: "usd", limit: 100, window: "1d" };

/** How much of `most` single calls is admitted. */
async function admitted(ns, identifier, most = 200) {
  const results = await after(
    3000,
    Promise.all(Array.from({ length: most }, () => ns.limit(identifier))),
  );
  return results.filter(({ success }) => success).length;
}

describe("in an outage, with no fail mode set", () => {
  test.each([
    ["a window", dollars, 50],
    [
      "a bucket",
      { algorithm: "tokenBucket", unit: "usd", capacity: 100, refillRate: 1, interval: "1d" },
      50,
    ],
    ["a balance", { algorithm: "balance" }, 0],
  ])(
    "%s of money goes on from its last figure, and is charged afterwards",
    async (_name, config, allowance) => {
      const { lymit, link } = setUp();
      const ns = lymit.namespace("money", config);
      if (allowance) await ns.limit("a", { cost: 100 - allowance });
      await ns.grant("a", { amount: 20, key: "pack" });
      link.fault = "network_error";
      expect(await admitted(ns, "a")).toBe(allowance + 20);
      await pass(10_000);
      expect(await admitted(ns, "a")).toBe(0);

      link.fault = undefined;
      await after(5000, lymit.flush());
      expect(await ns.grant("a", { amount: 7, key: "more" })).toMatchObject({ credits: 7 });
      link.fault = "network_error";
      expect(await admitted(ns, "a")).toBe(7);
    },
  );

  test("a grant that has expired since admits nothing", async () => {
    const { lymit, link } = setUp();
    const ns = lymit.namespace("credits", { algorithm: "balance" });
    await ns.grant("a", { amount: 50, key: "trial", expiresAt: Date.now() + 60_000 });
    await ns.grant("a", { amount: 20, key: "pack" });
    await ns.limit("a", { cost: 5 });
    await pass(60_000);
    link.fault = "network_error";
    expect(await admitted(ns, "a")).toBe(20);
  });

  test("a spent balance stays spent, and one that this process has not seen is refused", async () => {
    const { lymit, link } = setUp();
    const ns = lymit.namespace("credits", { algorithm: "balance" });
    await ns.limit("spent", { cost: 5 });
    link.fault = "hang";
    expect([await admitted(ns, "spent", 8), await admitted(ns, "unseen", 8)]).toEqual([0, 0]);
  });

  test("a window that has ended since gives its new allowance, and no more", async () => {
    const { lymit, link } = setUp();
    const ns = lymit.namespace("money", dollars);
    await ns.limit("a", { cost: 100 });
    link.fault = "network_error";
    vi.setSystemTime(DAY);
    expect([await admitted(ns, "a"), await admitted(ns, "unseen")]).toEqual([100, 100]);
  });

  test.each([
    ["limits", (ns) => ns.limit("a", { cost: 10 })],
    ["reservations that stay open", (ns) => ns.reserve("a", { cost: 10 })],
    [
      "reservations that are settled",
      async (ns) => {
        const reservation = await ns.reserve("a", { cost: 10 });
        void reservation.settle(10);
        return reservation;
      },
    ],
  ])("%s spend a balance once, though the store comes and goes", async (_name, spend) => {
    const { lymit, link } = setUp();
    const ns = lymit.namespace("credits", { algorithm: "balance" });
    await ns.grant("a", { amount: 200, key: "pack" });
    const results = [];
    for (let turn = 0; turn < 200; turn++) {
      link.fault = turn % 60 < 12 + turn / 4 ? "network_error" : undefined;
      results.push(spend(ns), spend(ns));
      await pass(turn < 9 ? 0 : 50);
    }
    expect((await Promise.all(results)).filter(({ success }) => success)).toHaveLength(20);
  });

  test.each([
    [10, 150, 50],
    [200, 0, 200],
  ])("a hold of %i from before it, settled at %i, leaves %i", async (cost, actual, left) => {
    const { lymit, link } = setUp();
    const ns = lymit.namespace("credits", { algorithm: "balance" });
    await ns.grant("a", { amount: 200, key: "pack" });
    const reservation = await ns.reserve("a", { cost });
    link.fault = "network_error";
    await reservation.settle(actual);
    expect(await admitted(ns, "a", 300)).toBe(left);
  });

  test("calls that the store admits late do not spend what earlier ones were given here", async () => {
    const { lymit, link } = setUp();
    const ns = lymit.namespace("credits", { algorithm: "balance" });
    await ns.grant("a", { amount: 10, key: "pack" });
    link.fault = "hang";
    const early = ns.limit("a", { cost: 10 });
    await pass(1500);
    Object.assign(link, { fault: undefined, delay: 900 });
    const late = ns.limit("a", { cost: 10 });
    const results = await after(2000, Promise.all([early, late]));
    await after(5000, lymit.flush());
    link.delay = 0;
    expect(results.map(({ success }) => success)).toEqual([true, false]);
    expect(await ns.grant("a", { amount: 7, key: "more" })).toMatchObject({ credits: 7 });
  });

  test("a limit on requests fails open, and so does money where that is set", async () => {
    const [usual, open] = [setUp(), setUp({ failMode: "open" })];
    usual.link.fault = open.link.fault = "network_error";
    const all = [
      usual.ns,
      usual.lymit.namespace("money", { ...dollars, failMode: "open" }),
      open.lymit.namespace("money", dollars),
    ];
    for (const ns of all) expect(await admitted(ns, "a")).toBe(200);
  });
});
