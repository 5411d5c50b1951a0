import { describe, expect, test } from "vitest";
import { eventually } from "../../support/processes.js";
import { chargingWith, chat } from "./charging";
import { items, newUser } from "./driver";

function expectChargeByTime({ charged, reason }, startedAt) {
  expect([charged >= 100, reason]).toEqual([true, "counted"]);
  expect(charged).toBeLessThanOrEqual(100 + 0.2 * (Date.now() - startedAt));
}

export function tokenCases(driver, { streams = true, isWorker = false, compressesFirst = false }) {
  const { model, call, left } = driver;
  const { settlementsOf, charge } = chargingWith(driver);

  describe("what a request is charged", () => {
    test("a stream is reserved for, passed on unchanged, and settled at its usage", async () => {
      const { response, text, ...settlement } = await charge("relay", chat({ tokens: 30 }));
      expect(response.headers.get("ratelimit-policy")).toBe(
        '"daily";q=10000;w=86400;lymit-unit="tokens"',
      );
      expect(items(response, "ratelimit").daily.r).toBe(10_000 - 4196);
      expect(text.match(/^data: .*\n\n/gm)).toHaveLength(34);
      expect(settlement).toMatchObject({
        reserved: 4196,
        charged: 130,
        reason: "usage",
        usage: { inputTokens: 100, outputTokens: 30, model: "gpt-4o" },
      });
    });

    test.each([
      ["a call that is not streamed", chat({ tokens: 30 }, { stream: false }), 130, "usage"],
      ["usage above the reservation", chat({ tokens: 5000 }), 5100, "usage"],
      ["a stream with no usage", chat({ tokens: 30, usage: false }), 130, "counted"],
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

      test("a model that has shown nothing costs the prompt, and the time that passed", async () => {
        const startedAt = Date.now();
        const body = chat({ stallAfter: 0 }, { model: "deep-thinker" });
        expectChargeByTime(await charge(route, body, { stopAt: 0 }), startedAt);
      });
    });

    // workerd notices that a client has left only when something is written to it.
    test.skipIf(isWorker)("leaving during a call that is not streamed costs the same", async () => {
      const user = newUser();
      const controller = new AbortController();
      const [before, startedAt] = [model.calls.length, Date.now()];
      const pending = call(
        "metered",
        { user },
        { body: chat({ stallAfter: 0 }, { stream: false }), signal: controller.signal },
      );
      await eventually(() => model.calls.length > before);
      controller.abort();
      await expect(pending).rejects.toThrow();
      expectChargeByTime((await settlementsOf(user))[0], startedAt);
      await eventually(() => model.calls.at(-1).over);
    });

    test("upstream calls add up, and so does a report of something else", async () => {
      expect((await charge("metered", chat({ tokens: 30 }, { calls: 3 }))).charged).toBe(390);
      expect((await charge("metered", chat({ tokens: 30 }, { report: 135 }))).charged).toBe(265);
      expect((await charge("metered", chat({ tokens: 30 }, { report: 130 }))).charged).toBe(130);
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
      [
        "a canned answer costs nothing",
        { type: "text/plain", body: "word ".repeat(50) },
        0,
        "usage",
      ],
      [
        "nor does an envelope in plain text",
        { type: "text/plain", body: envelope("", 9) },
        0,
        "usage",
      ],
      ["nor does usage outside an envelope", { body: '{"usage":{"prompt_tokens":1}}' }, 0, "usage"],
      [
        "nor do events of the app's own",
        {
          type: "text/event-stream",
          body: 'data: {"type":"start"}\n\ndata: {"type":"content_delta","content":"Hi"}\n\n',
        },
        0,
        "usage",
      ],
      ["a fee adds to the response", { fee: 8, body: envelope("Hi", 4) }, 16, "usage"],
      [
        "blank lines before a response are passed over",
        { body: "\n   \n".repeat(3000) + envelope("Hi", 4) },
        8,
        "usage",
      ],
      ["an exception costs nothing", { throws: true }, 0, "error"],
    ])("%s", async (_name, script, charged, reason) => {
      expect(await charge("scripted", script)).toMatchObject({ reserved: 500, charged, reason });
    });

    test.each([
      [
        "an envelope beside lines of other text",
        {
          type: "text/event-stream",
          body: `data: ${envelope("", 0)}\n\n${"some other words here\n".repeat(50)}`,
        },
        300,
        300,
      ],
      ["usage far below the output seen", { body: envelope("word ".repeat(300), 1) }, 400, 400],
    ])("%s is charged as the prompt and its text", async (_name, script, least, most) => {
      const { charged, reason } = await charge("scripted", script);
      expect([reason, charged >= least, charged <= most], String(charged)).toEqual([
        "counted",
        true,
        true,
      ]);
    });

    test.runIf(streams)(
      "a stream that is passed on ends for length when the budget is gone",
      async () => {
        const body = chat(
          { tokens: 400, pause: 1 },
          { messages: [{ role: "user", content: "Hi" }] },
        );
        const { text, charged } = await charge("relay", body, { tier: "tiny" });
        // A compressed stream can only be ended.
        if (!compressesFirst)
          expect(text).toMatch(/"finish_reason":"length"}],"usage":{[^}]+}}\n\ndata: \[DONE]\n\n$/);
        expect(Math.abs(charged - 100)).toBeLessThan(15);
        await eventually(() => model.calls.at(-1).over);
        expect(model.calls.at(-1).output).toBeLessThan(200);
      },
    );

    test("a late report replaces the guess", async () => {
      const user = newUser();
      await (
        await call(
          "scripted",
          { user },
          { body: { late: { after: 1300, usage: 800 }, body: '{"model":"gpt-4o","choices":[]}' } },
        )
      ).text();
      expect((await settlementsOf(user, 2)).map(({ charged }) => charged)).toEqual([100, 700]);
      expect(await left("daily", user)).toBe(9200);
    });

    test("price gives units, rounded up, and a report with no price throws", async () => {
      const usage = { inputTokens: 3, outputTokens: 10 };
      expect(await charge("priced", { usage })).toMatchObject({ reserved: 850, charged: 22 });
      expect(await charge("priced", { usage: { ...usage, model: "unpriced" } })).toMatchObject({
        charged: 0,
        response: { status: 500 },
      });
    });

    test("the model that the client names never sets the charge", async () => {
      expect(
        (await charge("priced", { model: "unpriced", usage: { inputTokens: 2, outputTokens: 10 } }))
          .charged,
      ).toBe(21);
    });
  });
}
