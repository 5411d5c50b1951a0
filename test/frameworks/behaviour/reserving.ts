import { deflateSync, gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { eventually } from "../../support/processes.js";
import { chargingWith, chat } from "./charging";
import { items, newUser } from "./driver";

export function reservingCases(driver, { streams = true, parsesFirst = false }) {
  const { model, call, statuses, inspect, left } = driver;
  const { settlementsOf, charge } = chargingWith(driver);

  describe("what a request reserves", () => {
    test("the body's cap can raise the allowance, and not lower it", async () => {
      const allowance = async (body) =>
        JSON.parse((await charge("echo", body)).text).maxOutputTokens;
      expect(await allowance({ max_tokens: 1 })).toBe(4096);
      expect(await allowance({ max_tokens: 4500, n: 2 })).toBe(4500);
      expect((await charge("echo", { max_tokens: 4500, n: 2 })).reserved).toBe(9000);
    });

    test("on a nearly spent budget the allowance shrinks, down to a useful answer", async () => {
      const { text, reserved } = await charge("echo", { prompt: "Hi" }, { tier: "tiny" });
      expect([reserved, JSON.parse(text).maxOutputTokens]).toEqual([100, 99]);
      const body = { prompt: "word ".repeat(101) };
      expect(
        await statuses(1, "echo", { user: newUser(), tier: "tiny" }, () => ({ body })),
      ).toEqual([429]);
    });

    test.each([
      ["gzip", gzipSync],
      ["deflate", deflateSync],
    ])(
      "a body in %s reserves what it would plain, and is limited at that size",
      async (encoding, compress) => {
        const send = (who, words) =>
          call("guarded", who, {
            body: compress(JSON.stringify({ prompt: "word ".repeat(words) })),
            headers: { "content-encoding": encoding, "content-type": "application/json" },
          });
        const allowed = await send({ user: newUser() }, 3000);
        expect(items(allowed, "ratelimit").daily.r).toBe(10_000 - 3000 - 4096);
        expect((await send({ user: newUser() }, 70_000)).status).toBe(parsesFirst ? 429 : 413);
      },
    );

    test("context that the handler adds is reserved before the model is called", async () => {
      const body = chat({}, { max_tokens: 1, context: 50_000 });
      const before = model.calls.length;
      const refused = await charge("metered", body);
      expect([refused.response.status, refused.charged, model.calls.length]).toEqual([
        429,
        0,
        before,
      ]);
      const allowed = await charge("metered", body, { tier: "huge" });
      expect(allowed.charged).toBe(50_105);
      expect(allowed.reserved / allowed.charged).toBeCloseTo(1, 1);
    });

    test("a malformed body reaches the handler whole, and is reserved for", async () => {
      const body = `{"messages": "${"wörd ".repeat(40_000)}`;
      const { text, reserved } = await charge("echo", body, { tier: "huge" });
      expect(JSON.parse(text).body).toBe(body);
      expect(reserved).toBeGreaterThan(40_000);
    });

    test("a body past the stated size gets 413, and takes nothing", async () => {
      const user = newUser();
      expect((await call("echo", { user }, { body: "x".repeat(300_001) })).status).toBe(413);
      expect(await left("daily", user)).toBe(10_000);
    });

    test("four limits take one trip to reserve, and settle once each", async () => {
      const [user, workspace] = [newUser(), newUser()];
      await (await call("chat", { user, workspace }, { body: chat({ tokens: 30 }) })).text();
      await settlementsOf(user);
      const { batches } = await inspect({});
      const [first, ...rest] = batches.filter((batch) =>
        batch.some((each) => each.endsWith(` ${user}`)),
      );
      expect([first, rest.flat().sort()]).toEqual([
        [`limit ${user}`, `reserve ${user}`, `reserve ${user}`, `reserve ${workspace}`],
        [`settle ${user}`, `settle ${user}`, `settle ${workspace}`].sort(),
      ]);
      const budget = await call("budget", { user, workspace });
      expect(budget.headers.get("cache-control")).toBe("no-store");
      expect(
        (await budget.json()).limits.map(({ namespace, by, remaining }) => [
          namespace,
          by,
          remaining,
        ]),
      ).toEqual([
        ["pool", "workspace", 999_870],
        ["burst", "user", 9],
        ["streams", "user", 1],
        ["daily", "user", 9870],
      ]);
    });

    test.runIf(streams)("a stream holds its slot until the client leaves", async () => {
      const user = newUser();
      const controller = new AbortController();
      const open = await call(
        "chat",
        { user },
        { body: chat({ stallAfter: 1 }), signal: controller.signal },
      );
      expect(items(open, "ratelimit-policy").streams).toEqual({ q: 1, qu: "concurrent-requests" });
      const second = await call("chat", { user }, { body: chat({}) });
      expect([
        second.headers.get("retry-after"),
        (await second.json())["violated-policies"],
      ]).toEqual(["1", ["streams"]]);
      controller.abort();
      await eventually(async () => (await left("streams", user)) === 1, 5000);
    });

    test.each([{}, { method: "HEAD" }, { headers: { "x-throw": "yes" } }])(
      "a request with %j frees its slot",
      async (init) => {
        const user = newUser();
        expect((await call("slot", { user }, init)).headers.get("retry-after")).toBeNull();
        await eventually(
          async () => (await inspect({})).batches.flat().includes(`settle ${user}`),
          5000,
        );
        expect(await left("streams", user)).toBe(1);
      },
    );
  });
}
