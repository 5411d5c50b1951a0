import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { chunked, documents, streams, wordsOf } from "../../test/fixtures";
import { readUsage, toUsage } from "../index";

const chunkSizes = fc.array(fc.integer({ min: 1, max: 700 }), { minLength: 1, maxLength: 9 });

describe.each(Object.entries(streams))("a stream from %s", (_name, write) => {
  test("gives its usage however the bytes are chunked", async () => {
    const property = fc.asyncProperty(
      fc.integer({ min: 1, max: 90 }),
      chunkSizes,
      async (count, sizes) => {
        expect(await readUsage(chunked(write(wordsOf(count)), sizes))).toMatchObject({
          inputTokens: 100,
          outputTokens: count,
          totalTokens: 100 + count,
        });
      },
    );
    await fc.assert(property, { seed: 4, numRuns: 25 });
  });

  test("gives it when far longer than what is kept", async () => {
    expect(await readUsage(chunked(write(wordsOf(60_000)), [16_001]))).toMatchObject({
      inputTokens: 100,
      outputTokens: 60_000,
    });
  });

  test("gives none when it breaks off half way", async () => {
    const [type, body] = write(wordsOf(50));
    expect(
      await readUsage(chunked([type, Buffer.from(body).subarray(0, body.length / 2)], [99], true)),
    ).toBeUndefined();
  });
});

test.each(Object.entries(documents))("a whole response from %s", async (_name, document) => {
  for (const body of [JSON.stringify(document), `\uFEFF${JSON.stringify(document, null, 2)}`]) {
    expect(await readUsage(chunked(["application/json", body], [7]))).toMatchObject({
      inputTokens: 100,
      outputTokens: 20,
      totalTokens: 120,
    });
  }
});

test("streams that are read at once, and after longer ones, each give their own usage", async () => {
  const writers = Object.values(streams);
  for (const longest of [3000, 300, 30]) {
    const counts = Array.from({ length: 40 }, (_, index) => 1 + ((index * 577) % longest));
    const used = await Promise.all(
      counts.map((count, index) =>
        readUsage(chunked(writers[index % writers.length](wordsOf(count)), [997])),
      ),
    );
    expect(used.map(({ outputTokens }) => outputTokens)).toEqual(counts);
  }
});

test("a stream that has lost its content type is still read", async () => {
  for (const name of ["OpenAI chat", "Anthropic", "Ollama"]) {
    expect((await readUsage(new Response(streams[name](wordsOf(5))[1]))).totalTokens).toBe(105);
  }
});

test("Anthropic's opening figures are not final, even at a clean end", async () => {
  const [type, body] = streams.Anthropic(wordsOf(5));
  expect(
    await readUsage(chunked([type, body.split("event: message_delta")[0]], [99])),
  ).toBeUndefined();
});

test("embeddings too large to keep give their usage", async () => {
  const body = `{"object":"list","data":[{"embedding":[${"0.0123456,".repeat(1_500_000)}0]}],"usage":{"prompt_tokens":9,"total_tokens":9}}`;
  expect(await readUsage(chunked(["application/json", body], [65_536]))).toEqual({
    inputTokens: 9,
    outputTokens: 0,
    totalTokens: 9,
    raw: { prompt_tokens: 9, total_tokens: 9 },
  });
});

test.each([
  "",
  "null",
  "Hello",
  '{"usage":{"prompt_tokens":5}}',
  '{"choices":[],"usage":{"prompt_tokens":-1,"completion_tokens":"5"}}',
  `{"choices":${"[".repeat(20_000)}${"]".repeat(20_000)}}`,
])("a body with no usage in a provider's envelope gives none: case %#", async (body) =>
  expect(await readUsage(new Response(body))).toBeUndefined(),
);

test.each([
  ["AI SDK 4", { promptTokens: 100, completionTokens: 20, totalTokens: 120 }, {}],
  [
    "AI SDK 5, with Anthropic's cache left out",
    { inputTokens: 10, cachedInputTokens: 90, outputTokens: 20, totalTokens: 30 },
    { cachedInputTokens: 90 },
  ],
  [
    "AI SDK 6",
    {
      inputTokens: 100,
      outputTokens: 20,
      inputTokenDetails: { cacheReadTokens: 5 },
      outputTokenDetails: { reasoningTokens: 7 },
    },
    { cachedInputTokens: 5, reasoningTokens: 7 },
  ],
  [
    "an AI SDK result of several steps",
    { usage: { inputTokens: 1 }, totalUsage: { inputTokens: 100, outputTokens: 20 } },
    {},
  ],
  [
    "AI SDK 5, with Anthropic's cache write in its metadata",
    {
      usage: { inputTokens: 5, cachedInputTokens: 3, outputTokens: 20, totalTokens: 25 },
      providerMetadata: { anthropic: { cacheCreationInputTokens: 92 } },
      response: { modelId: "m" },
    },
    { cachedInputTokens: 3, cacheWriteTokens: 92, provider: "anthropic", model: "m" },
  ],
  [
    "an AI SDK model",
    { inputTokens: { total: 100, cacheWrite: 9 }, outputTokens: { total: 20 }, raw: { own: 1 } },
    { cacheWriteTokens: 9, raw: { own: 1 } },
  ],
  [
    "a LangChain message",
    {
      usage_metadata: {
        input_tokens: 100,
        output_tokens: 20,
        total_tokens: 120,
        input_token_details: { cache_read: 5 },
      },
      response_metadata: { model_name: "m" },
    },
    { cachedInputTokens: 5, model: "m" },
  ],
])("the usage object of %s", (_name, value, details) => {
  expect(toUsage(value)).toEqual({
    inputTokens: 100,
    outputTokens: 20,
    totalTokens: 120,
    raw: expect.any(Object),
    ...details,
  });
});

test("an AI SDK usage object with no figures is none", () => {
  expect(
    toUsage({ inputTokens: undefined, outputTokens: undefined, totalTokens: Number.NaN }),
  ).toBeUndefined();
});

test("Cohere's cached tokens are not taken for another provider's whole usage", async () => {
  const usage = { tokens: { input_tokens: 900, output_tokens: 40 }, cached_tokens: 600 };
  expect(await readUsage(Response.json({ finish_reason: "COMPLETE", usage }))).toMatchObject({
    inputTokens: 900,
    outputTokens: 40,
    cachedInputTokens: 600,
  });
});
