import { Lymit } from "@lymit/sdk";
import { storeConformance } from "@lymit/sdk/conformance";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { differential } from "../../packages/sdk/test/differential";
import { bundleWorker } from "../support/bundle.js";
import { scratchDirectory } from "../support/processes.js";
import { startWorker } from "../support/workerd.js";

const options = {
  durableObjects: { LYMIT: { className: "LymitShard", useSQLite: true } },
  durableObjectsPersist: scratchDirectory(),
};
let script;
let worker;
beforeAll(async () => {
  script = await bundleWorker(new URL("./durable-object-worker.js", import.meta.url));
  worker = await startWorker(script, options);
});
afterAll(() => worker.close());

async function send(batch, now, shards = 3, query = undefined) {
  const body = JSON.stringify({ batch, query, now, shards }, (name, value) =>
    name === "declaration" ? undefined : value,
  );
  return (await fetch(worker.url, { method: "POST", body })).json();
}

describe("a Worker's own Durable Objects", () => {
  storeConformance({
    test,
    connect: (now) => ({
      store: {
        batchSize: 512,
        send: (batch) => send(batch, now()),
        ledger: { partitions: 3, ask: (...query) => send(undefined, now(), 3, query) },
      },
    }),
  });

  describe("equal the BigInt model", () =>
    differential(6, () => async (calls, now) => {
      const batch = { id: crypto.randomUUID(), sentAt: now, timeout: 10_000, calls };
      // Across shards a group is charged in turn, and the model has only one.
      return calls.length === 0
        ? []
        : (await send(batch, now, 1)).calls.map(({ verdicts }) => verdicts);
    }));

  test("after a restart, a copy of any recent batch gets its first reply, and changes nothing", async () => {
    const [now, sent] = [Date.UTC(2100, 0), []];
    async function record(batch) {
      sent.push([batch, await send(batch, now)]);
      return sent.at(-1)[1];
    }
    const lymit = new Lymit({
      store: { batchSize: 512, send: (batch) => record({ ...batch, sentAt: now }) },
    });
    const ns = lymit.namespace("copies", { algorithm: "slidingLog", limit: 100, window: "1d" });
    await ns.limit("reset", { cost: 9 });
    await ns.reset("reset");
    await (await ns.reserve("settled", { cost: 9 })).settle(2);
    for (let call = 0; call < 8; call++) await ns.limit("hot");
    const copies = [...sent];
    await worker.close();
    worker = await startWorker(script, options);
    for (const [batch, reply] of copies)
      expect(await send(batch, now)).toEqual({
        ...reply,
        calls: reply.calls.map((call) => ({ ...call, replayed: true })),
      });
    const peeks = await Promise.all(
      ["reset", "settled", "hot"].map((user) => ns.limit(user, { cost: 0 })),
    );
    expect(peeks.map(({ remaining }) => remaining)).toEqual([100, 98, 92]);
  });
});
