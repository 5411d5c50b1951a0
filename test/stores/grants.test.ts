import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { redisStore } from "@lymit/redis";
import { Lymit } from "@lymit/sdk";
import { afterAll, beforeAll, expect, test } from "vitest";
import { run } from "../support/cli.js";
import { seeded } from "../support/processes.js";
import { describeWith } from "../support/programs";
import { lossyProxy } from "../support/proxy.js";
import { startRedis } from "../support/redis.js";

const config = { algorithm: "fixedWindow", limit: 500, window: "1h", start: "anchor" };
const sum = (items, read) => items.reduce((total, item) => total + read(item), 0);

describeWith("redis-server", "grants on Redis", () => {
  let redis;
  beforeAll(async () => {
    redis = await startRedis();
  });
  afterAll(() => redis.close());

  function open(options) {
    const lymit = new Lymit({ store: redisStore(redis.admin, options), onError() {} });
    return { lymit, ns: lymit.namespace("ledger", config) };
  }

  /** Stops writes from just before the window's end until just after, copies what is stored, and gives its keys. */
  async function copyAtEnd(end) {
    await sleep(end - 1200 - Date.now());
    await redis.admin.call("CLIENT", "PAUSE", end + 20 - Date.now(), "WRITE");
    const keys = await redis.admin.keys("*ledger*");
    const values = await redis.admin.mgetBuffer(keys);
    expect(Date.now()).toBeLessThan(end);
    await redis.admin.mset(
      keys.flatMap((key, index) => [key.replace("lymit", "copy"), values[index]]),
    );
    return keys;
  }

  test("four processes race across a window's end, and the ledger equals what was settled", async () => {
    const random = seeded(15);
    const proxy = await lossyProxy(redis.port, (chunk) => chunk.includes(0) && random() < 0.05);
    const [users, amount, anchor] = [["a", "b", "revoked"], 250, Date.now() + 5000];
    const shared = {
      lossyUrl: `redis://127.0.0.1:${proxy.port}`,
      url: redis.url,
      anchor,
      config,
      users,
      amount,
    };
    const racing = [1, 2, 3, 4].map((seed) =>
      run(process.execPath, [
        join(import.meta.dirname, "grant-racer.js"),
        JSON.stringify({ ...shared, seed }),
      ]),
    );
    const copied = String(await copyAtEnd(anchor));
    const tallies = (await Promise.all(racing)).map((racer) => racer.json());
    proxy.close();

    const [before, after] = [open({ prefix: "copy", now: () => anchor - 1 }), open()];
    async function standing({ ns }, user) {
      const {
        remaining,
        credits = 0,
        held = 0,
      } = await ns.limit(user, { cost: 0, anchor, override: { limit: 1e9 } });
      return { counted: 1e9 - remaining + credits, credits, held };
    }
    const heldAtEnd = await Promise.all(users.map((user) => standing(before, user)));
    expect([proxy.dropped() > 10, sum(heldAtEnd, ({ held }) => held) > 0]).toEqual([true, true]);

    for (const user of users) {
      const reservations = tallies
        .flatMap((tally) => tally.reservations)
        .filter((each) => each.user === user);
      // The copy gets the refunds that came too late for its window, and no grant to repay its debt.
      for (const { key } of await before.ns.grants(user)) await before.ns.revoke(user, { key });
      await Promise.all(
        reservations
          .filter(({ id }) => copied.includes(`#${id.split(".")[3]}:`))
          .map(({ id, actual, granted }) => before.lymit.settle(id, Math.min(actual, granted))),
      );
      const [first, second] = [await standing(before, user), await standing(after, user)];
      const keys = new Set(
        tallies
          .flatMap((tally) => tally.keys)
          .filter(([whose]) => whose === user)
          .map(([, key]) => key),
      );
      const revoked = user === "revoked" ? sum(tallies, (tally) => tally.revoked) : 0;
      const fromGrants = keys.size * amount - revoked - second.credits;
      expect([first.counted + second.counted + fromGrants, second.held]).toEqual([
        sum(reservations, ({ actual }) => actual),
        0,
      ]);
      expect(fromGrants).toBeGreaterThan(1000);
    }
  });

  test("a count has no TTL while it has a grant, and is as small as ever once that is spent", async () => {
    const { ns } = open({ prefix: "size" });
    const stored = async (user) => {
      const [key] = await redis.admin.keys(`size:*}:ledger:${user}`);
      return [await redis.admin.strlen(key), (await redis.admin.pttl(key)) > 0];
    };
    await ns.limit("plain");
    for (let index = 0; index < 50; index++)
      await ns.grant("buyer", { amount: 1, key: `evt${index}` });
    await ns.limit("buyer");
    expect((await stored("buyer"))[1]).toBe(false);
    await (await ns.reserve("buyer", { cost: 549 })).settle(549);
    expect(await stored("buyer")).toEqual(await stored("plain"));
  });
});
