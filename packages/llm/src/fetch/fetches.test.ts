import { crc32 } from "node:zlib";
import { Lymit, memoryStore } from "@lymit/sdk";
import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { chunked, streams, wordsOf } from "../../test/fixtures";
import { meteredFetch, withBudget } from "../index";

const URL = "http://127.0.0.1/v1/chat";
const request = (more) => ({
  method: "POST",
  body: JSON.stringify({ model: "gpt-4o", prompt: "word ".repeat(100).trim(), ...more }),
});

function setUp(respond, limit = 1e6) {
  const lymit = new Lymit({ store: memoryStore({ now: () => 0 }) });
  const namespace = lymit.namespace("daily", { algorithm: "fixedWindow", limit, window: "1d" });
  const [fetch, onSettle] = [vi.fn(respond), vi.fn()];
  const spent = async () => {
    const { remaining, held } = await namespace.limit("a", { cost: 0 });
    return { spent: limit - remaining, held };
  };
  return {
    lymit,
    namespace,
    fetch,
    onSettle,
    spent,
    metered: meteredFetch({ namespace, identifier: "a", fetch, onSettle }),
  };
}

describe.each(Object.entries(streams))("with a stream from %s", (_name, write) => {
  test.each([80, 40_000])(
    "one of %i tokens that breaks half way costs its prompt and about half",
    async (count) => {
      const [type, body] = write(wordsOf(count));
      const text = Buffer.from(body);
      const deltas = text.lastIndexOf("event: response.output_text.done") + 1 || text.length;
      const { metered, onSettle } = setUp(() =>
        chunked([type, text.subarray(0, deltas / 2)], [4001], true),
      );
      await expect((await metered(URL, request())).arrayBuffer()).rejects.toThrow("Cut off");
      const { charged, reason } = onSettle.mock.calls[0][0];
      expect(reason).toBe("counted");
      expect(Math.abs(charged - 100 - count / 2)).toBeLessThan(3 + count / 50);
    },
  );

  test("corruption never reaches the app as an error, and always settles", async () => {
    const edits = fc.array(fc.tuple(fc.nat(), fc.nat(255)), { minLength: 1, maxLength: 30 });
    const property = fc.asyncProperty(
      edits,
      fc.integer({ min: 5, max: 500 }),
      async (changes, size) => {
        const [type, body] = write(wordsOf(20));
        const bytes = Buffer.from(body);
        for (const [at, value] of changes) bytes[at % bytes.length] = value;
        const { metered, spent } = setUp(() => chunked([type, bytes], [size]));
        expect(Buffer.from(await (await metered(URL, request())).arrayBuffer()).equals(bytes)).toBe(
          true,
        );
        expect((await spent()).held).toBeUndefined();
      },
    );
    await fc.assert(property, { seed: 4, numRuns: 40 });
  });
});

const reply = () => chunked(streams["OpenAI chat"](wordsOf(30)), [50]);

test("a call holds its prompt and cap, then settles at its usage", async () => {
  const { metered, spent } = setUp(reply);
  const response = await metered(URL, request({ max_tokens: 50 }));
  expect(await spent()).toEqual({ spent: 150, held: 150 });
  await response.text();
  expect(await spent()).toEqual({ spent: 130, held: undefined });
});

test("over budget it answers 429 itself, and calls nothing", async () => {
  const { metered, fetch } = setUp(reply, 200);
  await (await metered(URL, request({ max_tokens: 50 }))).text();
  const refused = await metered(URL, request({ max_tokens: 50 }));
  expect([
    refused.status,
    refused.headers.get("retry-after"),
    refused.headers.get("x-should-retry"),
  ]).toEqual([429, "86400", "false"]);
  expect((await refused.json()).error.message).toContain("daily");
  expect(fetch).toHaveBeenCalledOnce();
});

test("it reads a Request or a stream body, and passes it on whole", async () => {
  const { metered, spent } = setUp(
    async (input, init) => new Response(await new Request(input, init).text()),
  );
  const { body } = request({ max_tokens: 50 });
  expect(await (await metered(new Request(URL, request({ max_tokens: 50 })))).text()).toBe(body);
  expect(
    await (
      await metered(URL, { method: "POST", body: new Response(body).body, duplex: "half" })
    ).text(),
  ).toBe(body);
  // Each is its prompt, and the same words again as an answer in no known format.
  expect((await spent()).spent).toBe(400);
});

test("a GET, a moderation, an error status and a failed connection cost nothing", async () => {
  const { metered, fetch, spent } = setUp(reply);
  await (await metered(URL)).text();
  await (await metered("http://127.0.0.1/v1/moderations", request())).text();
  fetch
    .mockResolvedValueOnce(new Response("{}", { status: 500 }))
    .mockRejectedValueOnce(new Error("Refused"));
  await metered(URL, request());
  await expect(metered(URL, request())).rejects.toThrow("Refused");
  expect(await spent()).toEqual({ spent: 0, held: undefined });
});

test("with limits, each budget is charged at its own price", async () => {
  const { lymit, namespace, fetch, spent } = setUp(reply);
  const cents = lymit.namespace("cents", { algorithm: "fixedWindow", limit: 1000, window: "1mo" });
  const limits = [
    { namespace, identifier: "a" },
    { namespace: cents, identifier: "team", price: ({ inputTokens }) => inputTokens * 0.07 },
  ];
  await (await meteredFetch({ limits, fetch })(URL, request())).text();
  expect([(await spent()).spent, (await cents.limit("team", { cost: 0 })).remaining]).toEqual([
    130, 993,
  ]);
});

describe("a stream that outgrows its budget", () => {
  const LENGTH_FINISH = {
    "OpenAI chat": '"finish_reason":"length"',
    "OpenAI Responses": '"reason":"max_output_tokens"',
    Anthropic: '"stop_reason":"max_tokens"',
    Gemini: '"finishReason":"MAX_TOKENS"',
    "Bedrock Converse": '"stopReason":"max_tokens"',
    "Bedrock InvokeModel": btoa('{"type":"message_stop"}'),
    "Cohere v2": '"finish_reason":"MAX_TOKENS"',
    "Cohere v1": '"finish_reason":"MAX_TOKENS"',
    Ollama: '"done_reason":"length"',
    "AI SDK UI": '"finishReason":"length"',
  };

  test.each(Object.entries(LENGTH_FINISH))(
    "from %s ends in its own format",
    async (name, finish) => {
      const sizes = fc.array(fc.integer({ min: 20, max: 2000 }), { minLength: 1, maxLength: 5 });
      const [type, body] = streams[name](wordsOf(9000));
      const property = fc.asyncProperty(sizes, async (chunkSizes) => {
        const { metered, spent } = setUp(() => chunked([type, body], chunkSizes), 6000);
        // It is signed, so that no cap can be written.
        const init = { ...request({ stream: true }), headers: { "content-digest": "signed" } };
        const bytes = Buffer.from(await (await metered(URL, init)).arrayBuffer());
        expect(bytes.subarray(-3000 - 40_000 * name.endsWith("Responses")).toString()).toContain(
          finish,
        );
        expect(Math.abs((await spent()).spent - 6000)).toBeLessThan(120);
        if (name.startsWith("Bedrock")) {
          const last = bytes.subarray(bytes.lastIndexOf("\x0b:event-type") - 12);
          expect([
            last.readUInt32BE(0),
            last.readUInt32BE(8),
            last.readUInt32BE(last.length - 4),
          ]).toEqual([last.length, crc32(last.subarray(0, 8)), crc32(last.subarray(0, -4))]);
        }
      });
      await fc.assert(property, { seed: 4, numRuns: 4 });
    },
  );
});

test.each([
  [{ price: 2 }, "price is 2. Use a function."],
  [{ onUsage: true }, "onUsage is true. Use a function."],
  [{ userId: "a" }, 'unknown field "userId"'],
  [{ identifier: "" }, "identifier is 0 characters long"],
])("a wrong option fails at once: %j", async (wrong, message) => {
  const options = { namespace: setUp(reply).namespace, identifier: "a", ...wrong };
  expect(() => meteredFetch(options)).toThrow(message);
  await expect(withBudget(options, () => {})).rejects.toThrow(message);
});
