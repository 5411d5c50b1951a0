import { describe, expect, test, vi } from "vitest";
import { after, pass, setUp, ten, useFakeClock } from "../../../test/network";
import { Lymit, memoryStore } from "../../index";

useFakeClock();

describe("batching", () => {
  test("calls of one turn travel together, and a lone call waits on no timer", async () => {
    const { ns, link } = setUp();
    await ns.limit("a");
    await Promise.all(Array.from({ length: 10 }, (_, index) => ns.limit(`user${index}`)));
    expect(link.batches.map(({ calls }) => calls.length)).toEqual([1, 8, 2]);
  });

  test("calls that follow a lone reply travel together, however many awaits deep", async () => {
    const { ns, link } = setUp();
    const deep = async (awaits) => {
      for (let left = awaits; left > 0; left--) await undefined;
      return ns.limit("b");
    };
    await ns.limit("a");
    await Promise.all([0, 1, 5, 50].map(deep));
    expect(link.batches.map(({ calls }) => calls.length)).toEqual([1, 4]);
  });

  test("a loop of calls that fail at once lets other work run", async () => {
    const { ns, link } = setUp();
    link.fault = "network_error";
    setImmediate(() => setImmediate(() => Object.assign(link, { fault: undefined })));
    let degraded = 0;
    while (degraded < 100 && (await ns.limit("a")).degraded) degraded++;
    expect(degraded).toBeLessThan(5);
  });
});

describe("a store that takes 160 calls a second", () => {
  function setUpSlow() {
    const memory = memoryStore();
    let busyUntil = 0;
    async function send({ calls }) {
      busyUntil = Math.max(busyUntil, Date.now()) + 50;
      await new Promise((resolve) => setTimeout(resolve, busyUntil - Date.now()));
      return {
        now: Date.now(),
        calls: calls.map((call) => ({ verdicts: memory.applyCall(call) })),
      };
    }
    const onError = vi.fn();
    const lymit = new Lymit({ store: { batchSize: 8, send }, cacheRefusals: false, onError });
    return { ns: lymit.namespace("api", ten), onError };
  }

  test("a burst waits its turn in the client, and none of it times out", async () => {
    const { ns, onError } = setUpSlow();
    const results = await after(
      4000,
      Promise.all(Array.from({ length: 400 }, () => ns.limit("a"))),
    );
    expect(results.filter(({ success }) => success)).toHaveLength(10);
    expect(onError).not.toHaveBeenCalled();
  });

  test("under lasting overload no call waits long, and the rest are counted locally", async () => {
    const { ns, onError } = setUpSlow();
    let [waiting, mostWaiting, longest, admitted] = [0, 0, 0, 0];
    async function call() {
      const startedAt = Date.now();
      mostWaiting = Math.max(mostWaiting, ++waiting);
      if ((await ns.limit("a")).success) admitted++;
      waiting--;
      longest = Math.max(longest, Date.now() - startedAt);
    }
    while (Date.now() < 12_000) {
      for (let count = 0; count < 50; count++) call();
      await pass(50);
    }
    await pass(4000);
    expect([waiting, admitted]).toEqual([0, 20]);
    expect(longest).toBeLessThanOrEqual(3000);
    expect(mostWaiting).toBeLessThan(2500);
    expect(onError.mock.lastCall[0]).toMatchObject({ code: "overloaded" });
  });
});
