import { lymitFetch, withBudget } from "@lymit/llm";
import { lymitMiddleware } from "@lymit/middleware-hono";
import { Lymit, memoryStore } from "@lymit/sdk";
import { openTelemetry } from "@lymit/sdk/opentelemetry";
import * as api from "@opentelemetry/api";
import { AsyncLocalStorageContextManager } from "@opentelemetry/context-async-hooks";
import { MeterProvider, MetricReader } from "@opentelemetry/sdk-metrics";
import {
  BasicTracerProvider,
  InMemorySpanExporter,
  SimpleSpanProcessor,
} from "@opentelemetry/sdk-trace-base";
import { Hono } from "hono";
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { mapStore } from "../../packages/sdk/test/map-store";
import { mixedTraffic } from "../support/mixed-traffic.js";
import { makeClients } from "../support/provider/clients.js";
import { useProvider } from "./setup.js";

class Reader extends MetricReader {
  async onShutdown() {}
  async onForceFlush() {}
}

const provider = useProvider();
const daily = { algorithm: "fixedWindow", limit: 100_000, window: "1d" };
let telemetry;
let reader;
let spans;

beforeEach(() => {
  // Made first, as in an app whose client module loads before its SDK starts.
  telemetry = openTelemetry(api);
  [reader, spans] = [new Reader(), new InMemorySpanExporter()];
  api.context.setGlobalContextManager(new AsyncLocalStorageContextManager());
  api.metrics.setGlobalMeterProvider(new MeterProvider({ readers: [reader] }));
  api.trace.setGlobalTracerProvider(
    new BasicTracerProvider({ spanProcessors: [new SimpleSpanProcessor(spans)] }),
  );
});
afterEach(() => {
  for (const part of [api.context, api.metrics, api.trace]) part.disable();
});

async function pointsOf(name) {
  const { resourceMetrics } = await reader.collect();
  const metrics = resourceMetrics.scopeMetrics.flatMap((scope) => scope.metrics);
  const points = metrics.find(({ descriptor }) => descriptor.name === name)?.dataPoints ?? [];
  return points.map(({ attributes, value }) => ({ ...attributes, value }));
}

test.each([
  ["in memory", () => memoryStore()],
  ["on a shared store", () => mapStore(Date.now)],
])("%s, the counters equal the app's own tally, and nothing names a user", async (_name, store) => {
  const tally = await mixedTraffic([new Lymit({ store: store(), telemetry })], 3);
  const points = await pointsOf("lymit.decisions");
  const expected = Object.entries(tally).flatMap(([namespace, sums]) =>
    ["admitted", "refused", "shadowed"].flatMap((verdict) =>
      sums[verdict] ? `${namespace} ${verdict} ${sums[verdict]}` : [],
    ),
  );
  expect(
    points
      .map((each) => `${each["lymit.namespace"]} ${each["lymit.verdict"]} ${each.value}`)
      .sort(),
  ).toEqual(expected.sort());
  const attributes = spans.getFinishedSpans().map((span) => span.attributes);
  expect(attributes.filter((each) => each["lymit.namespaces"][0] === "api")).toHaveLength(
    tally.api.admitted + tally.api.refused,
  );
  expect(JSON.stringify([points, attributes])).not.toMatch(/user\d|acme/);
});

test("calls that share a batch each get a span under their own request's", async () => {
  const ns = new Lymit({ store: mapStore(Date.now), telemetry }).namespace("api", daily);
  const request = (name) =>
    api.trace.getTracer("app").startActiveSpan(name, async (span) => {
      await ns.limit(name);
      return span.spanContext().spanId;
    });
  const parents = await Promise.all(["a", "b"].map(request));
  expect(
    spans.getFinishedSpans().map(({ name, parentSpanContext }) => [name, parentSpanContext.spanId]),
  ).toEqual(parents.map((id) => ["lymit.decide", id]));
});

test("an answer of the fail mode is counted apart", async () => {
  const store = { batchSize: 8, send: () => Promise.reject(new Error("Down.")) };
  await new Lymit({ store, telemetry, failMode: "closed", onError() {} })
    .namespace("api", daily)
    .limit("a");
  expect([await pointsOf("lymit.decisions"), await pointsOf("lymit.degraded")]).toEqual([
    [],
    [
      {
        "lymit.namespace": "api",
        "lymit.verdict": "refused",
        "lymit.fail_mode": "closed",
        value: 1,
      },
    ],
  ]);
  expect(spans.getFinishedSpans()[0].attributes["lymit.degraded"]).toBe(true);
});

test.each([daily, { algorithm: "leakyBucket", capacity: 100_000, leakRate: 1e6, interval: "1s" }])(
  "a request and its first model call are one decision on a $algorithm",
  async (config) => {
    const namespace = new Lymit({ store: memoryStore(), telemetry }).namespace("tokens", config);
    const chat = makeClients(provider.url, lymitFetch).ask["openai chat"];
    const app = new Hono().post(
      "/",
      lymitMiddleware({ namespace, cost: "tokens", identify: () => ({ user: "a" }) }),
      async (c) => c.text((await chat({ model: "gpt-4o", script: { user: "a", say: 50 } })).text),
    );
    await (await app.request("/", { method: "POST", body: "{}" })).text();
    expect(await pointsOf("lymit.decisions")).toMatchObject([
      { "lymit.verdict": "admitted", value: 1 },
    ]);
  },
);

test("a model call's tokens are counted once, however many budgets it is charged to", async () => {
  const lymit = new Lymit({ store: memoryStore(), telemetry });
  const [user, chat] = [
    crypto.randomUUID(),
    makeClients(provider.url, lymitFetch).ask["openai chat"],
  ];
  const within = (name, job) =>
    withBudget({ namespace: lymit.namespace(name, daily), identifier: user }, job);
  await within("team", () =>
    within("own", () => chat({ model: "gpt-4o", script: { user, say: 50 } })),
  );
  const [bill] = provider.callsOf(user);
  const attributes = {
    "gen_ai.provider.name": "openai",
    "gen_ai.response.model": "gpt-4o",
    "lymit.exact": true,
  };
  expect([
    ...(await pointsOf("gen_ai.client.inference.usage.input_tokens")),
    ...(await pointsOf("gen_ai.client.inference.usage.output_tokens")),
  ]).toMatchObject([
    { ...attributes, value: bill.input },
    { ...attributes, value: 50 },
  ]);
});

test("embeddings are counted under their own operation", async () => {
  const lymit = new Lymit({ store: memoryStore(), telemetry });
  vi.stubGlobal("fetch", async () =>
    Response.json({ data: [], usage: { prompt_tokens: 7, total_tokens: 7 } }),
  );
  onTestFinished(() => vi.unstubAllGlobals());
  const body = JSON.stringify({ model: "text-embedding-3-small", input: "Hi" });
  await withBudget({ namespace: lymit.namespace("daily", daily), identifier: "ann" }, async () =>
    (await lymitFetch(`${provider.url}/embeddings`, { method: "POST", body })).text(),
  );
  expect(await pointsOf("gen_ai.client.inference.usage.input_tokens")).toMatchObject([
    { "gen_ai.operation.name": "embeddings", value: 7 },
  ]);
});
