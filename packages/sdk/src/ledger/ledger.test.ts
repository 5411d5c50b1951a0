import { describe, expect, test } from "vitest";
import { entriesEqualCounts } from "../../test/ledger-property";
import { mapStore } from "../../test/map-store";
import { Lymit, memoryStore } from "../index";
import * as internal from "../internal/index";

const config = { algorithm: "fixedWindow", limit: 1e9, window: "1d", history: "1h" };

function setUp(options) {
  const clock = { now: 1e12 };
  const lymit = new Lymit({ store: memoryStore({ now: () => clock.now }), ...options });
  return { clock, lymit, ns: lymit.namespace("monthly", config) };
}

test("whatever happens, each call's entries come to its cost, and all of them to the counts", () =>
  entriesEqualCounts([(now) => new Lymit({ store: memoryStore({ now }) })], internal, 1000));

test("old entries go as new ones come, so a later consumer gets only the history", async () => {
  const { clock, ns } = setUp();
  for (let minute = 0; minute < 300; minute++, clock.now += 60_000)
    await ns.limit(`user${minute % 7}`);
  const entries = [];
  await ns.consume("late", (batch) => entries.push(...batch));
  expect(entries).toHaveLength(60);
});

test("a threshold that one client could not tell is told by the next, once", async () => {
  const [store, told] = [memoryStore(), []];
  const alerting = { ...config, limit: 10, thresholds: [0.5] };
  await new Lymit({ store }).namespace("monthly", alerting).limit("a", { cost: 6 });
  for (let clients = 0; clients < 2; clients++) {
    const lymit = new Lymit({ store, onThreshold: (event) => told.push(event) });
    await lymit.namespace("monthly", alerting).limit("b");
    await lymit.flush();
  }
  expect(told).toMatchObject([{ identifier: "a", threshold: 0.5, remaining: 4 }]);
});

describe("a mistake is named", () => {
  test("a store that keeps no entries, and a namespace with no history", async () => {
    const lymit = new Lymit({ store: mapStore(Date.now) });
    expect(() => lymit.namespace("monthly", config)).toThrow("this store keeps no entries");
    const plain = lymit.namespace("plain", { ...config, history: undefined });
    await expect(plain.entries("a")).rejects.toThrow('history: "90d"');
    await expect(plain.consume("billing", () => {})).rejects.toThrow('history: "90d"');
  });

  test.each([
    ["entries", { limit: 1001 }, "from 1 to 1000"],
    ["entries", { cursor: "page two" }, "the cursor of the page before"],
    ["entries", { from: 1_800_000_000 }, "Unix seconds"],
    ["entries", { from: new Date("soon") }, "a Date or Unix milliseconds"],
    ["usage", { from: 2e12, to: 1e12 }, "not before from"],
    ["usage", { by: ["week"] }, '"tag:<name>"'],
    ["usage", { group: ["day"] }, 'unknown field "group"'],
    ["refund", {}, "entry is missing"],
    ["limit", { tags: { feature: "x".repeat(257) } }, "up to 256 characters"],
    ["limit", { tags: { "a b": "c" } }, "A tag's name"],
    ["limit", { user: 7 }, "user is not valid"],
  ])("%s with %j", (method, options, words) =>
    expect(setUp().ns[method]("a", options)).rejects.toThrow(words),
  );
});
