import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { mapStore } from "../../../test/map-store";
import { after, pass, setUp, useFakeClock } from "../../../test/network";

useFakeClock();
beforeEach(() => void vi.spyOn(console, "warn").mockImplementation(() => {}));
afterEach(() => vi.restoreAllMocks());

const CEILING = 1e9;

function setUpBudget(options) {
  const parts = setUp(options);
  const ns = parts.lymit.namespace("tokens", {
    algorithm: "fixedWindow",
    limit: CEILING,
    window: "1d",
  });
  const used = async (user) => CEILING - (await ns.limit(user, { cost: 0 })).remaining;
  const errors = () => parts.onError.mock.calls.map(([{ message }]) => message);
  return { ...parts, ns, used, errors };
}

test.each([
  ["open", "network_error"],
  ["open", "hang"],
  ["local", "internal"],
  ["closed", "overloaded"],
])("under %s, all that is spent in a minute of %s is recorded", async (failMode, fault) => {
  const { lymit, ns, link, used } = setUpBudget({ failMode });
  const open = await Promise.all(Array.from({ length: 60 }, () => ns.reserve("a", { cost: 1000 })));
  link.fault = fault;
  let spent = 0;
  async function stream(actual) {
    const reservation = await ns.reserve("a", { cost: 500 });
    if (!reservation.success) return;
    spent += actual;
    await reservation.settle(actual);
  }
  for (const [second, reservation] of open.entries()) {
    reservation.settle(70 * second);
    ns.charge("a", { cost: 3 });
    stream(20 * second);
    spent += 70 * second + 3;
    await pass(1000);
  }
  link.fault = undefined;
  await pass(3000);
  await after(100, lymit.flush());
  expect(await used("a")).toBe(spent);
  expect((await ns.limit("a", { cost: 0 })).held).toBeUndefined();
});

test("past 10,000 writes, those of one identifier are summed", async () => {
  const { ns, link, used, errors } = setUpBudget();
  link.fault = "internal";
  for (let wave = 0; wave < 30; wave++)
    await Promise.all(
      Array.from({ length: 1000 }, (_, index) => ns.charge(`user${index % 4}`, { cost: 2 })),
    );
  link.fault = undefined;
  link.batches.length = 0;
  await pass(3000);
  expect(link.batches.flatMap(({ calls }) => calls)).toHaveLength(10_004);
  expect(await Promise.all([0, 1, 2, 3].map((index) => used(`user${index}`)))).toEqual(
    new Array(4).fill(15_000),
  );
  expect(errors()).toEqual([]);
});

test("past 100,000 writes, onError is told what is dropped", async () => {
  const { ns, link, errors } = setUpBudget();
  link.fault = "internal";
  for (let wave = 0; wave < 100; wave++)
    await Promise.all(
      Array.from({ length: 1000 }, (_, index) => ns.charge(`${wave}.${index}`, { cost: 1 })),
    );
  await ns.charge("99.0", { cost: 5 });
  expect(errors()).toEqual([]);
  await ns.charge("secret", { cost: 7 });
  expect(errors()).toEqual([
    "A cost of 7 in tokens may not be recorded, since 100000 others wait for the store. It broke.",
  ]);
});

test("a flush that times out says what is left, which is still kept", async () => {
  const { lymit, ns, link, used, errors } = setUpBudget();
  link.fault = "internal";
  await Promise.all([ns.charge("a", { cost: 4 }), ns.charge("b", { cost: 5 })]);
  const flushed = lymit.flush({ timeout: "3s" }).then(() => "flushed");
  expect([await after(2900, flushed), await after(200, flushed)]).toEqual([undefined, "flushed"]);
  expect(errors()).toEqual([
    "Costs of 9 in tokens are not recorded yet, and are lost if this process ends. It broke.",
  ]);
  link.fault = undefined;
  await pass(1100);
  expect(await used("a")).toBe(4);
});

test("a write that the store refuses for good is reported, and not sent for ever", async () => {
  const { ns, link, errors } = setUpBudget();
  link.fault = "internal";
  await ns.charge("a", { cost: 4 });
  link.fault = "invalid_api_key";
  await pass(5000);
  expect([errors(), link.batches.length]).toEqual([
    ["A cost of 4 in tokens may not be recorded. It broke."],
    2,
  ]);
});

test("a settle that waits is charged once, whether the store had it or has restarted empty", async () => {
  const { lymit, ns, link, used, errors } = setUpBudget();
  const [landed, lost] = [await ns.reserve("a", { cost: 50 }), await ns.reserve("b", { cost: 50 })];
  link.fault = "lost reply";
  await landed.settle(1000);
  link.fault = undefined;
  await after(2000, lymit.flush());
  expect(await used("a")).toBe(1000);

  link.fault = "network_error";
  await lost.settle(1000);
  Object.assign(link, { fault: undefined, store: mapStore(Date.now) });
  await after(2000, lymit.flush());
  await lymit.settle(lost.id, 1000);
  expect([await used("b"), errors()]).toEqual([1000, []]);
});

test.each([
  [23, []],
  [25, [expect.stringContaining("too old to be sent only once")]],
])("a charge whose reply is lost counts once, after an outage of %i hours", async (hours, told) => {
  const { lymit, link, onError } = setUp();
  const ns = lymit.namespace("yearly", { algorithm: "fixedWindow", limit: 100, window: "1y" });
  link.fault = "lost reply";
  await ns.charge("a", { cost: 7 });
  vi.setSystemTime(hours * 3_600_000);
  link.fault = undefined;
  await after(2000, lymit.flush());
  expect((await ns.limit("a", { cost: 0 })).remaining).toBe(93);
  expect(onError.mock.calls.map(([{ message }]) => message)).toEqual(told);
});

test("a settle that comes too late to tell whether it was made charges nothing, and is reported", async () => {
  const { lymit, ns, used, errors } = setUpBudget();
  const reservation = await ns.reserve("a", { cost: 50 });
  await reservation.settle(30);
  vi.setSystemTime(21 * 60_000);
  await lymit.settle(reservation.id, 30);
  expect([await used("a"), errors()]).toEqual([
    30,
    [expect.stringContaining("an old reservation")],
  ]);
});
