import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { Lymit, LymitError, memoryStore } from "../index";

const ten = { algorithm: "fixedWindow", limit: 10, window: "1d" };

/** A store across a pretend network, whose `fault` a test can set. */
function setUp(options = {}) {
  const memory = memoryStore();
  const link = { fault: undefined, batches: [] };
  const store = {
    batchSize: 8,
    async send(batch) {
      link.batches.push(batch);
      if (link.fault === "hang") return new Promise(() => {});
      if (link.fault) throw new LymitError(link.fault, "It broke.");
      return { now: Date.now(), answers: batch.calls.map((call) => memory.applyCall(call)) };
    },
  };
  const onError = vi.fn();
  const lymit = new Lymit({ store, onError, ...options });
  return { link, onError, lymit, ns: lymit.namespace("api", ten) };
}

/** Moves the clock in small steps, letting batches go out between them. */
async function pass(ms) {
  for (let left = ms; left >= 0; left -= 50) {
    await new Promise((resolve) => setImmediate(resolve));
    await vi.advanceTimersByTimeAsync(Math.min(left, 50));
  }
}

async function after(ms, pending) {
  let value;
  pending.then((result) => {
    value = result;
  });
  await pass(ms);
  return value;
}

beforeEach(() => {
  vi.useFakeTimers({
    now: 0,
    toFake: ["setTimeout", "clearTimeout", "setInterval", "clearInterval", "Date"],
  });
});
afterEach(() => vi.useRealTimers());

describe("batching", () => {
  test("calls of one turn travel together, and a lone call waits on no timer", async () => {
    const { ns, link } = setUp();
    await ns.limit("a");
    await Promise.all(Array.from({ length: 10 }, (_, index) => ns.limit(`user${index}`)));
    expect(link.batches.map(({ calls }) => calls.length)).toEqual([1, 8, 2]);
  });

  test("a flood waits its turn in the client, and none of it times out", async () => {
    const memory = memoryStore();
    let busyUntil = 0;
    async function send({ calls }) {
      busyUntil = Math.max(busyUntil, Date.now()) + 50;
      await new Promise((resolve) => setTimeout(resolve, busyUntil - Date.now()));
      return { now: Date.now(), answers: calls.map((call) => memory.applyCall(call)) };
    }
    const ns = new Lymit({ store: { batchSize: 8, send } }).namespace("api", ten);
    const results = await after(
      8000,
      Promise.all(Array.from({ length: 1000 }, () => ns.limit("a"))),
    );
    expect(results.filter(({ success }) => success)).toHaveLength(10);
  });
});

describe("when the store fails", () => {
  test("a network failure is retried once, under the same id, then fails open", async () => {
    const { ns, link, onError } = setUp();
    link.fault = "network_error";
    expect(await ns.limit("a")).toEqual({
      success: true,
      limit: 10,
      remaining: 10,
      reset: 0,
      degraded: true,
    });
    expect(link.batches.map(({ id }) => id)).toEqual([link.batches[0].id, link.batches[0].id]);
    expect(onError).toHaveBeenCalledExactlyOnceWith(
      expect.objectContaining({ code: "network_error", status: 0 }),
    );
  });

  test("each attempt waits for the timeout", async () => {
    const { ns, link, onError } = setUp({ timeout: 300, failMode: "closed" });
    link.fault = "hang";
    const pending = ns.limit("a");
    expect(await after(599, pending)).toBeUndefined();
    expect(await after(1, pending)).toMatchObject({ success: false, remaining: 0, degraded: true });
    expect(onError.mock.calls[0][0].code).toBe("timeout");
  });

  test.each([
    ["local", "internal"],
    ["open", "overloaded"],
  ])("under %s, %s is decided in this process", async (failMode, fault) => {
    const { ns, link } = setUp({ failMode });
    link.fault = fault;
    const reservation = await ns.reserve("a", { cost: 8 });
    expect(await ns.limit("a", { cost: 8 })).toMatchObject({
      success: false,
      remaining: 2,
      degraded: true,
    });
    await reservation.settle(1);
    expect(await ns.limit("a", { cost: 8 })).toMatchObject({
      success: true,
      remaining: 1,
      degraded: true,
    });
  });

  test("a namespace's own fail mode wins, and refuses its whole group", async () => {
    const { lymit, ns, link } = setUp({ failMode: "local" });
    const logins = lymit.namespace("logins", { ...ten, failMode: "closed" });
    link.fault = "overloaded";
    const group = await lymit.limitAll(
      [ns, logins].map((namespace) => ({ namespace, identifier: "a" })),
    );
    expect([group.success, ...group.results.map(({ success }) => success)]).toEqual([
      false,
      true,
      false,
    ]);
    expect((await ns.limit("a")).remaining).toBe(9);
  });

  test("refusals of the call itself throw, and so does a failed reset", async () => {
    const { ns, link } = setUp();
    for (const code of [
      "invalid_api_key",
      "feature_not_in_plan",
      "quota_exceeded",
      "bad_request",
    ]) {
      link.fault = code;
      await expect(ns.limit("a")).rejects.toMatchObject({ code });
    }
    link.fault = "internal";
    await expect(ns.reset("a")).rejects.toMatchObject({ code: "internal" });
  });

  test("in a long outage calls answer at once, and recover within 2 s", async () => {
    const { ns, link } = setUp();
    link.fault = "hang";
    await after(2000, ns.limit("a"));
    await after(2000, ns.limit("a"));
    for (let call = 0; call < 4; call++) {
      expect((await after(0, ns.limit("a"))).degraded).toBe(true);
      await pass(3100);
    }
    link.fault = undefined;
    await pass(2000);
    expect(await ns.limit("a")).toEqual({
      success: true,
      limit: 10,
      remaining: 9,
      reset: 86_400_000,
    });
  });

  test("a store that comes back refusing the key is not taken for down", async () => {
    const { ns, link } = setUp();
    link.fault = "hang";
    await after(3100, ns.limit("a"));
    link.fault = "invalid_api_key";
    await pass(2000);
    await expect(ns.limit("a")).rejects.toMatchObject({ code: "invalid_api_key" });
  });

  test("with a long timeout too, calls answer at once and recover within 2 s", async () => {
    const { ns, link } = setUp({ timeout: "5s" });
    link.fault = "hang";
    await after(15_100, ns.limit("a"));
    async function callFor(seconds) {
      const degraded = [];
      for (let call = 0; call < 2 * seconds; call++)
        degraded.push((await after(500, ns.limit("a", { cost: 0 })))?.degraded);
      return degraded;
    }
    expect(await callFor(12)).toEqual(new Array(24).fill(true));
    link.fault = undefined;
    await callFor(2);
    expect((await ns.limit("a")).remaining).toBe(9);
  });

  test("settles and charges land once it is back, and flush waits for them", async () => {
    const { lymit, ns, link, onError } = setUp();
    const landed = await ns.reserve("a", { cost: 5 });
    link.fault = "network_error";
    const neverLanded = await ns.reserve("a", { cost: 5 });
    const results = await Promise.all([
      landed.settle(1),
      neverLanded.settle(2),
      ns.charge("a", { cost: 4 }),
    ]);
    expect(results.map(({ degraded }) => degraded)).toEqual([true, true, true]);
    const flushed = lymit.flush().then(() => "flushed");
    expect(await after(20_000, flushed)).toBeUndefined();
    link.fault = undefined;
    expect(await after(1100, flushed)).toBe("flushed");
    expect((await ns.limit("a", { cost: 0 })).remaining).toBe(3);
    expect(onError).toHaveBeenCalledOnce();
  });

  test("after 25 s a charge is given up, and onError is told", async () => {
    const { ns, link, onError } = setUp();
    link.fault = "internal";
    await ns.charge("secret-user", { cost: 4 });
    await pass(24_000);
    expect(onError).not.toHaveBeenCalled();
    await pass(2500);
    expect(onError.mock.calls.map(([{ message }]) => message)).toEqual([
      "A cost of 4 in api may not be recorded. It broke.",
    ]);
  });

  test("an onError that throws changes nothing, and the default one logs sparingly", async () => {
    const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
    for (const onError of [
      () => Promise.reject(new Error("no")),
      () => JSON.parse("{"),
      undefined,
    ]) {
      const { ns, link } = setUp({ onError });
      link.fault = "internal";
      for (let call = 0; call < 5; call++) expect((await ns.limit("a")).success).toBe(true);
    }
    expect(warn).toHaveBeenCalledOnce();
    warn.mockRestore();
  });
});

describe("what a server answers", () => {
  test.each([
    [500, '{"error":{"code":"internal","message":"Oops"}}'],
    [502, "<html>Bad gateway</html>"],
    [200, "<html>A login page</html>"],
    [200, '{"now":1,"answers":[]}'],
    [200, "null"],
    [404, "No such page"],
    [429, '{"error":"Slow down"}'],
    [302, ""],
  ])("%i %s follows the fail mode, and is not retried", async (status, body) => {
    const fetch = vi.fn(async () => new Response(body, { status }));
    const onError = vi.fn();
    const ns = new Lymit({ apiKey: "lym_test_a", fetch, onError }).namespace("api", ten);
    expect(await ns.limit("a")).toMatchObject({ success: true, degraded: true });
    expect(fetch).toHaveBeenCalledOnce();
    expect(onError.mock.calls[0][0]).toMatchObject({ code: "internal", status });
  });
});

describe("the refusal cache", () => {
  test("repeats a refusal for under a second, with the wait counted down", async () => {
    const { ns, link } = setUp();
    await ns.limit("a", { cost: 10 });
    await ns.limit("a");
    await pass(999);
    expect(await ns.limit("a")).toMatchObject({ success: false, retryAfter: 86_399_001 });
    expect(link.batches).toHaveLength(2);
    await pass(1);
    await ns.limit("a");
    expect(link.batches).toHaveLength(3);
  });

  test("a refused large call does not block an affordable one", async () => {
    const { ns } = setUp();
    await ns.limit("a", { cost: 5 });
    await ns.limit("a", { cost: 8 });
    expect((await ns.limit("a", { cost: 2 })).success).toBe(true);
  });

  test("never repeats a refusal that reservations caused, or one from before a reset", async () => {
    const { ns, link } = setUp();
    await ns.reserve("a", { cost: 10 });
    await ns.limit("a");
    await ns.limit("a");
    expect(link.batches).toHaveLength(3);
    await ns.limit("b", { cost: 10 });
    await Promise.all([ns.limit("b"), ns.reset("b")]);
    expect((await ns.limit("b")).success).toBe(true);
  });
});

describe("waiting", () => {
  const bucket = { algorithm: "tokenBucket", capacity: 1, refillRate: 1, interval: "1s" };

  test("waits just as long as it must, or refuses at once", async () => {
    const ns = setUp().lymit.namespace("bucket", bucket);
    await ns.limit("a");
    expect(await ns.wait("a", { timeout: 999 })).toMatchObject({
      success: false,
      retryAfter: 1000,
    });
    const pending = ns.wait("a", { timeout: "1s" });
    expect(await after(999, pending)).toBeUndefined();
    expect((await after(50, pending)).success).toBe(true);
  });

  test("sleeps until a leaky bucket's turn", async () => {
    const ns = setUp().lymit.namespace("queue", {
      algorithm: "leakyBucket",
      capacity: 5,
      leakRate: 1,
      interval: "1s",
    });
    await ns.limit("a", { cost: 2 });
    const pending = ns.wait("a", { timeout: "5s" });
    expect(await after(1999, pending)).toBeUndefined();
    expect((await after(1, pending)).delay).toBe(2000);
  });

  test("rejects when its signal aborts, uncharged", async () => {
    const ns = setUp().lymit.namespace("bucket", bucket);
    await ns.limit("a");
    const controller = new AbortController();
    const pending = ns
      .wait("a", { timeout: "5s", signal: controller.signal })
      .catch((reason) => reason);
    await pass(100);
    controller.abort("left");
    expect(await after(1000, pending)).toBe("left");
    expect((await ns.limit("a")).success).toBe(true);
  });
});

test("a slot's lease is renewed while it is held, until maxHold", async () => {
  const slots = setUp().lymit.namespace("slots", {
    algorithm: "concurrency",
    limit: 1,
    lease: "3s",
    maxHold: "10s",
  });
  await slots.reserve("a");
  await pass(9000);
  expect((await slots.reserve("a")).success).toBe(false);
  await pass(4100);
  expect((await slots.reserve("a")).success).toBe(true);
});
