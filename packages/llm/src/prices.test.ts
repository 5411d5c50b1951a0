import { calcPrice } from "@pydantic/genai-prices";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { priceOf } from "./budget/limit";
import { readUsage } from "./index";
import { modelPrices } from "./prices";

beforeEach(() => void vi.useFakeTimers({ now: Date.UTC(2026, 10, 1), toFake: ["Date"] }));
afterEach(() => vi.useRealTimers());

const usage = (model, inputTokens, outputTokens, more) => ({
  model,
  inputTokens,
  outputTokens,
  totalTokens: inputTokens + outputTokens,
  ...more,
});
const usageIn = (body) => readUsage(Response.json(body));

test.each([
  [usage("gpt-4o", 1000, 500, { cachedInputTokens: 400 }), 7000],
  [usage("gemini-2.5-pro", 200_000, 1000), 260_000],
  [usage("gemini-2.5-pro", 200_001, 1000), 515_002.5],
  [usage("gpt-4o", 100, 0, { cachedInputTokens: 900, cacheWriteTokens: 50 }), 125],
])("%j costs %d millionths of a dollar", (used, cost) => expect(modelPrices()(used)).toBe(cost));

test("Anthropic's cache writes of both lengths, and its searches, are priced", async () => {
  const used = await usageIn({
    type: "message",
    model: "claude-sonnet-4-5-20250929",
    content: [],
    usage: {
      input_tokens: 3000,
      cache_read_input_tokens: 4000,
      cache_creation_input_tokens: 3000,
      cache_creation: { ephemeral_1h_input_tokens: 1000 },
      output_tokens: 500,
      server_tool_use: { web_search_requests: 2 },
    },
  });
  expect(modelPrices()(used)).toBe(51_200);
  expect(priceOf({ price: modelPrices({ markup: 1.1 }) }, used)).toBe(56_320);
});

test("searches that are not in a provider's usage are found in its response", async () => {
  const searches = ["search", "open_page", "search"].map((type) => ({
    type: "web_search_call",
    action: { type },
  }));
  const openai = await usageIn({
    object: "response",
    model: "gpt-4o",
    output: searches,
    usage: { input_tokens: 1000, output_tokens: 0 },
  });
  const google = await usageIn({
    modelVersion: "gemini-2.5-pro",
    candidates: [{ finishReason: "STOP", groundingMetadata: { webSearchQueries: ["a", "b"] } }],
    usageMetadata: { promptTokenCount: 1000, candidatesTokenCount: 0 },
  });
  expect([openai, google].map(modelPrices())).toEqual([22_500, 36_250]);
});

test.each([
  ["gpt-4o-2024-08-06", undefined, "openai", "gpt-4o"],
  ["openai/gpt-4o", undefined, "openai", "gpt-4o"],
  ["openai/gpt-4o-mini", "gateway", "openai", "gpt-4o-mini"],
  ["openai:GPT-5", undefined, "openai", "gpt-5"],
  ["anthropic/claude-sonnet-4.5", "openrouter", "anthropic", "claude-sonnet-4-5"],
  ["claude-haiku-4-5@20251001", "anthropic", "anthropic", "claude-haiku-4-5"],
  ["claude-3-5-haiku-latest", "anthropic", "anthropic", "claude-3-5-haiku-latest"],
  ["models/gemini-2.5-flash", "google", "google", "gemini-2.5-flash"],
  ["gemini-2.0-flash-001", "google", "google", "gemini-2.0-flash"],
  ["xai/grok-4", undefined, "x-ai", "grok-4"],
  ["llama-3.3-70b-versatile", "groq", "groq", "llama-3.3-70b-versatile"],
  [
    "us.anthropic.claude-sonnet-4-5-20250929-v1:0",
    "anthropic",
    "aws",
    "us.anthropic.claude-sonnet-4-5-20250929-v1:0",
  ],
])("%s from %s is priced as %s's %s", (model, provider, providerId, listed) => {
  const { total_price } = calcPrice(
    { input_tokens: 9000, cache_read_tokens: 1000, output_tokens: 700 },
    listed,
    { providerId },
  );
  expect(modelPrices()(usage(model, 9000, 700, { provider, cachedInputTokens: 1000 }))).toBeCloseTo(
    1e6 * total_price,
    4,
  );
});

test.each([
  undefined,
  "my-model",
  "openrouter/auto",
  "claude-sonnet-4-5-turbo",
  "whisper-1",
  "x".repeat(1e6),
])("a model with no price is never free: case %#", (model) => {
  const used = usage(model, 1000, 100);
  expect(() => modelPrices()(used)).toThrow("models, or a fallback");
  expect(modelPrices({ fallback: { input: 5, output: 20 }, markup: 2 })(used)).toBe(14_000);
  expect(modelPrices({ fallback: "gpt-4o" })(used)).toBe(3500);
});

test("the name that was asked for counts where the response's would mislead", () => {
  const price = modelPrices({
    models: { mine: { input: 10, output: 10 } },
    fallback: "gpt-4o-mini",
  });
  const calls = [
    ["gpt-4o-mini-2024-07-18", "mine"],
    ["unheard-of", "gpt-4o"],
    ["claude-sonnet-4-5-20250929", "us.anthropic.claude-sonnet-4-5-20250929-v1:0"],
  ];
  expect(
    calls.map(([model, requestedModel]) => price(usage(model, 100, 10, { requestedModel }))),
  ).toEqual([1100, 350, 495]);
});

test("an open model is priced by its host, or not at all", () => {
  const price = (model, provider) => modelPrices()(usage(model, 1000, 1000, { provider }));
  expect(price("groq/openai/gpt-oss-120b", "openai")).toBe(price("openai/gpt-oss-120b", "groq"));
  expect(price("deepseek/deepseek-r1")).toBe(price("deepseek/deepseek-r1", "openrouter"));
  expect(() => price("gpt-oss-120b", "openai")).toThrow("No price");
});

test("a model that draws is reserved for at the price of images", () => {
  const estimate = usage("gemini-2.5-flash-image", 0, 1000);
  expect([estimate, { ...estimate, raw: {} }].map(modelPrices())).toEqual([30_000, 2500]);
});

test("your own rates win, under dated and prefixed names too", () => {
  const price = modelPrices({
    models: { "gpt-4o": { input: 1, output: 2, cacheRead: 0.5 }, Local: { input: 0, output: 0 } },
  });
  const used = [
    usage("openai/gpt-4o-2024-08-06", 100, 10, { cachedInputTokens: 40 }),
    usage("local", 100, 10),
  ];
  expect(used.map(price)).toEqual([100, 0]);
});

test.each([
  [{ markup: 0 }, "markup is 0"],
  [{ models: { mine: { input: -1, output: 1 } } }, "input is -1"],
  [{ models: { mine: { input: 1 } } }, "output is missing"],
  [{ fallback: "my-model" }, "a model that has a price"],
])("%j is refused at start-up", (options, message) =>
  expect(() => modelPrices(options)).toThrow(message),
);
