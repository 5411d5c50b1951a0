import { validate } from "@readme/openapi-parser";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { hourly, newTenant, send } from "./tenant";

const call = { namespace: "api", identifier: "a", config: hourly(5) };
const batch = (more) => ({
  id: crypto.randomUUID(),
  sentAt: Date.now(),
  timeout: 5000,
  namespaces: [{ name: "api", config: hourly(5) }],
  policies: [{ namespace: 0 }],
  calls: [[["limit", 0, "a", 1]]],
  ...more,
});

export function httpCases(host) {
  describe("the HTTP API", () => {
    test("POST /v1/limit answers 200 with a Result, admitted or not", async () => {
      const { key } = await newTenant(host);
      const ask = async () => {
        const response = await send(host, "/v1/limit", key.apiKey, { ...call, cost: 3 });
        return [response.status, await response.json()];
      };
      expect(await ask()).toEqual([
        200,
        { success: true, limit: 5, remaining: 2, reset: expect.any(Number) },
      ]);
      expect(await ask()).toEqual([
        200,
        {
          success: false,
          limit: 5,
          remaining: 2,
          reset: expect.any(Number),
          retryAfter: expect.any(Number),
        },
      ]);
    });

    test("health and a valid OpenAPI document need no key", async () => {
      expect(await (await send(host, "/healthz")).json()).toMatchObject({ service: "lymit" });
      const document = await (await send(host, "/openapi.json")).json();
      expect(Object.keys(document.paths)).toEqual(
        expect.arrayContaining(["/v1/limit", "/v1/batch", "/admin/v1/overrides/set", "/metrics"]),
      );
      expect(await validate(document)).toMatchObject({ valid: true });
    });

    test.each([
      ["/v1/limit", "{", 400, "not JSON"],
      ["/v1/limit", "null", 400, "The body is null"],
      ["/v1/limit", { ...call, cost: -1 }, 400, "cost is -1"],
      ["/v1/limit", { ...call, identifier: "x".repeat(257) }, 400, "257 characters"],
      ["/v1/limit", { ...call, config: { ...call.config, limit: "5" } }, 400, "api.limit"],
      ["/v1/limit", { ...call, costs: 2 }, 400, "unknown field"],
      [
        "/v1/limit",
        `{"config":${"[".repeat(100_000)}${"]".repeat(100_000)}}`,
        400,
        "namespace name",
      ],
      ["/v1/batch", batch({ id: "a.b" }), 400, "a new UUID"],
      ["/v1/batch", batch({ calls: new Array(513).fill([["limit", 0, "a", 1]]) }), 400, "512"],
      ["/v1/batch", " ".repeat(4 * 1024 * 1024 + 1), 413, "smaller batches"],
    ])("%s refuses bad input with a code: case %#", async (path, body, status, message) => {
      const response = await send(host, path, host.apiKey, body);
      expect([response.status, await response.json()]).toEqual([
        status,
        { error: { code: "bad_request", message: expect.stringContaining(message) } },
      ]);
    });

    test("one bad call does not fail the others in its batch", async () => {
      const { key } = await newTenant(host);
      const calls = [
        [["limit", 0, "", 1]],
        [["limit", 0, "a", 2]],
        [["undo", 0, "a", 2]],
        [["limit", 7, "a", 1]],
        5,
      ];
      const { answers } = await (
        await send(host, "/v1/batch", key.apiKey, batch({ calls }))
      ).json();
      expect(answers.map((answer) => answer.error?.code ?? answer[0].slice(0, 2))).toEqual([
        "bad_request",
        [1, 3],
        "bad_request",
        "bad_request",
        "bad_request",
      ]);
    });

    test("a batch is applied once, a stale one not at all, and an id used again is a new batch", async () => {
      const { key } = await newTenant(host);
      const remaining = async (body) =>
        (await (await send(host, "/v1/batch", key.apiKey, body)).json()).answers?.[0][0][1];
      const first = batch();
      expect([await remaining(first), await remaining(first)]).toEqual([4, 4]);
      expect(await remaining(batch({ sentAt: Date.now() - 60_000 }))).toBeUndefined();
      expect(await remaining({ ...first, calls: [[["limit", 0, "a", 2]]] })).toBe(2);
    });

    test("no value in any field gives a 5xx", async () => {
      const { key, project, lymit } = await newTenant(host);
      await lymit.namespace("api", hourly(5)).limit("a");
      const target = { project, namespace: "api", identifier: "a" };
      const requests = [
        [
          "/v1/limit",
          key.apiKey,
          () => ({
            ...call,
            config: hourly(5, { tiers: { pro: { limit: 9 } } }),
            cost: 1,
            tier: "pro",
            anchor: 5,
            override: { limit: 2 },
          }),
        ],
        [
          "/v1/batch",
          key.apiKey,
          () =>
            batch({ calls: [[["reserve", 0, "a", 2, 77, 1, 0, -1]], [["settle", 0, "a", 1, 77]]] }),
        ],
        [
          "/admin/v1/overrides/set",
          host.adminToken,
          () => ({ ...target, numbers: { limit: 3 }, expiresAt: 4e12 }),
        ],
        [
          "/admin/v1/counters/peek",
          host.adminToken,
          () => ({ ...target, tier: "pro", anchor: 5, mode: "live" }),
        ],
      ];
      const odd = fc.oneof(
        fc.jsonValue({ maxDepth: 2 }),
        fc.constantFrom(
          -1,
          0,
          1e12,
          8.64e15,
          -8.64e15,
          2 ** 53,
          0.5,
          "\ud800",
          "__proto__",
          "1mo",
          "charge",
          "reset",
          "concurrency",
        ),
      );
      const slotsOf = (value) =>
        Object.entries(value).flatMap(([name, inner]) => [
          [value, name],
          ...(typeof inner === "object" ? slotsOf(inner) : []),
        ]);
      const property = fc.asyncProperty(
        fc.constantFrom(...requests),
        fc.noBias(fc.nat()),
        odd,
        async ([path, token, make], pick, value) => {
          const body = make();
          const slots = slotsOf(body).filter(([, name]) => name !== "timeout");
          const [holder, name] = slots[pick % slots.length];
          holder[name] = value;
          const response = await send(host, path, token, body);
          expect(await response.text()).not.toContain('"code":"internal"');
          expect(response.status).toBeLessThan(500);
        },
      );
      await fc.assert(property, { seed: 9, numRuns: 400 });
    });

    test("a project's 1,001st namespace is refused", async () => {
      const { lymit } = await newTenant(host);
      const use = (index) => lymit.namespace(`n${index}`, hourly(5)).limit("a");
      for (let from = 0; from < 1000; from += 100)
        await Promise.all(Array.from({ length: 100 }, (_, index) => use(from + index)));
      await expect(use(1000)).rejects.toMatchObject({
        code: "bad_request",
        message: expect.stringContaining("1000 namespaces"),
      });
      expect((await use(999)).remaining).toBe(3);
    });
  });
}
