import { describe, expect, test } from "vitest";
import { eventually } from "../../support/processes.js";
import { items, newUser } from "./driver";

export function tokenCases(
  { model, call, statuses, inspect, left },
  { streams = true, seesLeavingEarly = true },
) {
  describe("token cost", () => {
    /** With the four tokens of its message, a prompt of 100. */
    const messages = () => [{ role: "user", content: "word ".repeat(96).trim() }];
    const chat = (metadata, more) => ({
      model: "gpt-4o",
      messages: messages(),
      stream: true,
      stream_options: { include_usage: true },
      metadata,
      ...more,
    });

    const settlementsOf = (user, count = 1) =>
      eventually(async () => {
        const found = (await inspect({})).settlements.filter(
          ({ identifier }) => identifier === user,
        );
        return found.length >= count && found;
      }, 5000);

    /** Makes the request, and checks that the ledger agrees with what onSettle heard. */
    async function charge(route, body, { stopAt, tier } = {}) {
      const user = newUser();
      const controller = new AbortController();
      const response = await call(route, { user, tier }, { body, signal: controller.signal });
      let text = "";
      for await (const chunk of response.body.pipeThrough(new TextDecoderStream())) {
        text += chunk;
        if (text.split("data: ").length > stopAt + 1) break;
      }
      controller.abort();
      const [settlement, ...more] = await settlementsOf(user);
      const ledger = await inspect({
        namespace: settlement.namespace,
        identifier: user,
        tier: "huge",
      });
      expect([ledger.limit - ledger.remaining, ledger.held, more]).toEqual([
        settlement.charged,
        undefined,
        [],
      ]);
      return { ...settlement, response, text, user };
    }

    test("a stream is reserved for, passed on unchanged, and settled at its usage", async () => {
      const { response, text, ...settlement } = await charge("relay", chat({ tokens: 30 }));
      expect(response.headers.get("ratelimit-policy")).toBe(
        '"daily";q=10000;w=86400;lymit-unit="tokens"',
      );
      expect(items(response, "ratelimit").daily.r).toBe(10_000 - 1124);
      expect(text.match(/^data: .*\n\n/gm)).toHaveLength(34);
      expect(settlement).toMatchObject({
        reserved: 1124,
        charged: 130,
        reason: "usage",
        usage: { inputTokens: 100, outputTokens: 30, model: "gpt-4o" },
      });
    });

    test.each([
      ["a call that is not streamed", chat({ tokens: 30 }, { stream: false }), 130, "usage"],
      ["usage above the reservation", chat({ tokens: 3000 }), 3100, "usage"],
      ["a stream with no usage", chat({ tokens: 30, usage: false }), 130, "counted"],
      [
        "the same from a reasoning model",
        chat({ tokens: 30, usage: false }, { model: "o3" }),
        1124,
        "reservation",
      ],
      ["an upstream error", chat({ status: 500 }), 0, "error"],
    ])("%s", async (_name, body, charged, reason) => {
      for (const route of ["relay", "metered"])
        expect(await charge(route, body)).toMatchObject({ charged, reason });
    });

    describe.runIf(streams).each(["relay", "metered"])("when the client leaves %s", (route) => {
      test("the prompt and the output seen are charged, and the model is stopped", async () => {
        expect(
          await charge(route, chat({ tokens: 500, stallAfter: 40 }), { stopAt: 40 }),
        ).toMatchObject({ charged: 140, reason: "counted" });
        await eventually(() => model.calls.at(-1).over);
      });

      test("a reasoning model that has shown nothing costs the whole reservation", async () => {
        const body = chat({ stallAfter: 0 }, { model: "deep-thinker" });
        expect(await charge(route, body, { stopAt: 0 })).toMatchObject({
          charged: 1124,
          reason: "reservation",
        });
      });
    });

    test.runIf(seesLeavingEarly)(
      "leaving during a call that is not streamed costs the whole reservation",
      async () => {
        const user = newUser();
        const controller = new AbortController();
        const before = model.calls.length;
        const pending = call(
          "metered",
          { user },
          { body: chat({ stallAfter: 0 }, { stream: false }), signal: controller.signal },
        );
        await eventually(() => model.calls.length > before);
        controller.abort();
        await expect(pending).rejects.toThrow();
        expect(await settlementsOf(user)).toMatchObject([{ charged: 1124, reason: "reservation" }]);
        await eventually(() => model.calls.at(-1).over);
      },
    );

    test("the body's cap can raise the allowance, and not lower it", async () => {
      const allowance = async (body) =>
        JSON.parse((await charge("echo", body)).text).maxOutputTokens;
      expect(await allowance({ max_tokens: 1 })).toBe(1024);
      expect(await allowance({ max_tokens: 1500, n: 2 })).toBe(1500);
      expect((await charge("echo", { max_tokens: 1500, n: 2 })).reserved).toBe(3000);
    });

    test("on a nearly spent budget the allowance shrinks, down to the body's cap", async () => {
      const { text, reserved } = await charge("echo", { prompt: "Hi" }, { tier: "tiny" });
      expect([reserved, JSON.parse(text).maxOutputTokens]).toEqual([50, 49]);
      expect(
        await statuses(2, "echo", { user: newUser(), tier: "tiny" }, (index) => ({
          body: { prompt: "Hi", max_tokens: 100 - index },
        })),
      ).toEqual([429, 200]);
    });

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

    test("upstream calls add up, and a report replaces them", async () => {
      expect((await charge("metered", chat({ tokens: 30 }, { calls: 3 }))).charged).toBe(390);
      expect((await charge("metered", chat({ tokens: 30 }, { report: 135 }))).charged).toBe(135);
    });

    const envelope = (content, tokens) =>
      JSON.stringify({
        choices: [{ message: { content }, finish_reason: "stop" }],
        usage: { prompt_tokens: tokens, completion_tokens: tokens },
      });
    test.each([
      [
        "reports add up",
        {
          reports: [
            7,
            { input_tokens: 10, output_tokens: 20 },
            { inputTokens: 100, outputTokens: 200 },
          ],
        },
        337,
        "usage",
      ],
      ["a report of 0 returns everything", { reports: [0] }, 0, "usage"],
      ["a provider's 0 returns everything", { body: envelope("", 0) }, 0, "usage"],
      ["a promised report is waited for", { late: { after: 50, usage: 12 } }, 12, "usage"],
      ["a rejected report counts as none", { rejected: true, body: envelope("Hi", 4) }, 8, "usage"],
      [
        "a report counts even if the handler then throws",
        { reports: [9], throws: true },
        9,
        "usage",
      ],
      ["an exception costs nothing", { throws: true }, 0, "error"],
      [
        "an unknown format costs the reservation",
        { type: "text/plain", body: "Hello" },
        500,
        "reservation",
      ],
      [
        "an envelope in plain text is not believed",
        { type: "text/plain", body: `data: ${envelope("", 0)}\n\n` },
        500,
        "reservation",
      ],
      [
        "nor is one beside lines of other text",
        {
          type: "text/event-stream",
          body: `data: ${envelope("", 0)}\n\n${"some other words here\n".repeat(50)}`,
        },
        500,
        "reservation",
      ],
      [
        "events of the app's own are an unknown format",
        {
          type: "text/event-stream",
          body: 'data: {"type":"start"}\n\ndata: {"type":"content_delta","content":"Hi"}\n\n',
        },
        500,
        "reservation",
      ],
      [
        "usage outside an envelope is not believed",
        { body: '{"usage":{"prompt_tokens":1,"completion_tokens":1}}' },
        500,
        "reservation",
      ],
      [
        "nor is usage far below the output seen",
        { body: envelope("word ".repeat(300), 1) },
        500,
        "reservation",
      ],
    ])("%s", async (_name, script, charged, reason) => {
      expect(await charge("scripted", script)).toMatchObject({ reserved: 500, charged, reason });
    });

    test("a late report charges the excess", async () => {
      const user = newUser();
      await (
        await call("scripted", { user }, { body: { late: { after: 1300, usage: 800 } } })
      ).text();
      expect((await settlementsOf(user, 2)).map(({ charged }) => charged)).toEqual([500, 300]);
      expect(await left("daily", user)).toBe(9200);
    });

    test("price gives units, rounded up, and if it fails the reservation stands", async () => {
      const usage = { inputTokens: 3, outputTokens: 10 };
      expect(await charge("priced", { usage })).toMatchObject({ reserved: 850, charged: 22 });
      expect(await charge("priced", { usage: { ...usage, model: "unpriced" } })).toMatchObject({
        charged: 850,
        reason: "reservation",
      });
    });

    test("the model that the client names never sets the charge", async () => {
      expect(
        (await charge("priced", { model: "unpriced", usage: { inputTokens: 2, outputTokens: 10 } }))
          .charged,
      ).toBe(21);
    });

    test("a malformed body reaches the handler whole, and is not free", async () => {
      const body = `{"messages": "${"wörd ".repeat(40_000)}`;
      const { text, charged } = await charge("echo", body, { tier: "huge" });
      expect(JSON.parse(text).body).toBe(body);
      expect(charged).toBeGreaterThan(40_000);
    });

    test("a body past the stated size gets 413, and takes nothing", async () => {
      const user = newUser();
      expect((await call("echo", { user }, { body: "x".repeat(300_001) })).status).toBe(413);
      expect(await left("daily", user)).toBe(10_000);
    });

    test("four limits take one trip to reserve and one to settle", async () => {
      const [user, workspace] = [newUser(), newUser()];
      await (await call("chat", { user, workspace }, { body: chat({ tokens: 30 }) })).text();
      await settlementsOf(user);
      expect((await inspect({})).batches.slice(-2)).toEqual([
        [`limit ${user}`, `reserve ${user}`, `reserve ${user}`, `reserve ${workspace}`],
        [`settle ${user}`, `settle ${user}`, `settle ${workspace}`],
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
