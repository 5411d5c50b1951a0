// `register` changes nothing in a request to another service, however much it looks like a model call.

import "@lymit/llm/register";
import { buffer } from "node:stream/consumers";
import { mock as nodeMock } from "node:test";
import { createClient } from "@supabase/supabase-js";
import { Redis } from "@upstash/redis";
import { Index } from "@upstash/vector";
import fc from "fast-check";
import sinon from "sinon";
import Stripe from "stripe";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import WebSocket from "ws";
import { listen } from "../support/http.js";
import { newAccount, useWarnings } from "./setup.js";

const { unwrapped } = vi.hoisted(() => ({ unwrapped: globalThis.fetch }));
useWarnings();

const received = [];
let server;
beforeAll(async () => {
  // It answers with what it was sent, as a database does.
  server = await listen(async (request, response) => {
    const { method, url, rawHeaders } = request;
    if (url.endsWith("?duplex")) return request.pipe(response.writeHead(200));
    const body = await buffer(request);
    received.push({ method, url, rawHeaders, body: body.toString("base64") });
    if (url.endsWith("?moved"))
      return response.writeHead(308, { location: url.slice(0, -6) }).end();
    const isJson = /^[[{]/.test(body);
    const answer = url.includes("upstash") ? '{"result":"OK"}' : isJson ? body : '{"id":"1"}';
    response.writeHead(200, { "content-type": "application/json" }).end(answer);
  });
});
afterAll(() => server.close());

/** Runs it with the plain `fetch`, and then with Lymit's on a full budget and on a spent one. */
async function expectUntouched(work) {
  const observe = async (send) => ({ result: await work(send), wire: received.splice(0) });
  const plain = await observe(unwrapped);
  expect(plain.wire.length).toBeGreaterThan(0);
  for (const { run, spent, errors } of [newAccount(), newAccount(0)]) {
    expect(await run(() => observe(globalThis.fetch))).toEqual(plain);
    expect([await spent(), errors]).toEqual([0, []]);
  }
}

test("any request that only resembles a model call is the same on the wire, and so is its Response", async () => {
  const request = fc.record({
    method: fc.constantFrom("POST", "POST", "POST", "PUT", "GET"),
    prefix: fc.constantFrom("", "/v1", "/v2", "/api", "/rest/v1", "/channels/7", "/v1beta"),
    path: fc.constantFrom(
      ...[
        "messages",
        "responses",
        "responses/resp_7",
        "embeddings",
        "completions",
        "chat",
        "generate",
      ],
      ...[
        "batches",
        "files/7/content",
        "conversations",
        "videos",
        "interactions",
        "rerank",
        "images/edits",
      ],
      "models/prices:predict",
    ),
    query: fc.constantFrom("", "?select=*", "?moved"),
    body: fc.record(
      {
        model: fc.constantFrom("gpt-4o", "Corolla"),
        messages: fc.constant([{ role: "user", content: "Hi" }]),
        input: fc.string(),
        prompt: fc.string(),
        stream: fc.boolean(),
        max_tokens: fc.constant(9),
        choices: fc.constant([{ message: { content: "Hi" } }]),
        usage: fc.constant({ prompt_tokens: 5, completion_tokens: 9 }),
      },
      { requiredKeys: [] },
    ),
    form: fc.constantFrom("options", "bytes", "a Request", "a Request as the options"),
  });
  const property = fc.asyncProperty(request, ({ method, prefix, path, query, body, form }) =>
    expectUntouched(async (send) => {
      const url = `${server.url}${prefix}/${path}${query}`;
      const text = method === "GET" ? undefined : JSON.stringify(body);
      const init = { method, body: form === "bytes" && text ? Buffer.from(text) : text };
      const args = {
        "a Request": [new Request(url, init)],
        "a Request as the options": [url, new Request(url, init)],
      }[form];
      const response = await send(...(args ?? [url, init])).catch((error) => error);
      if (response instanceof Error) return response.message;
      const { status, type, redirected } = response;
      const copy = response.clone();
      const { value } = await response.body.getReader({ mode: "byob" }).read(new Uint8Array(1));
      return [status, type, redirected, copy.url, value, await copy.text()];
    }),
  );
  await fc.assert(property, { seed: 22, numRuns: 250 });
});

test("a body that is still being written is not waited for", async () => {
  const body = new ReadableStream({
    start: (controller) => controller.enqueue(Buffer.from("ping")),
  });
  const init = { method: "POST", body, duplex: "half" };
  const reader = (
    await newAccount().run(() => fetch(`${server.url}/v1/messages?duplex`, init))
  ).body.getReader();
  expect(String(Buffer.from((await reader.read()).value))).toBe("ping");
  await reader.cancel();
});

test.each(["messages", "responses", "embeddings", "completions"])(
  "Supabase saves a row with a model in %s",
  (table) =>
    expectUntouched(async (fetch) => {
      const options = {
        global: { fetch },
        auth: { persistSession: false },
        realtime: { transport: WebSocket },
      };
      const row = {
        model: "gpt-4o",
        input: "Hi",
        prompt: "Hi",
        messages: [],
        usage: { input_tokens: 7, output_tokens: 1 },
      };
      const { data, error } = await createClient(server.url, "key", options)
        .from(table)
        .insert(row)
        .select()
        .single();
      expect([data, error]).toEqual([row, null]);
    }),
);

test("Stripe records a model's usage", () =>
  expectUntouched(async (fetch) => {
    const { hostname: host, port } = new URL(server.url);
    const httpClient = Stripe.createFetchHttpClient(fetch);
    const stripe = new Stripe("sk_test_mock", {
      host,
      port,
      protocol: "http",
      httpClient,
      telemetry: false,
    });
    const event = { event_name: "tokens", payload: { model: "gpt-4o", value: "7" } };
    return (await stripe.billing.meterEvents.create(event, { idempotencyKey: "once" })).id;
  }));

test("Upstash caches a conversation, and indexes one", () =>
  expectUntouched(async (fetch) => {
    const settings = {
      url: `${server.url}/upstash/v1/messages`,
      token: "mock",
      enableTelemetry: false,
    };
    const value = { model: "gpt-4o", messages: [{ role: "user", content: "Hi" }] };
    // Its clients take no `fetch`, and look the global one up on each call.
    const before = globalThis.fetch;
    globalThis.fetch = fetch;
    try {
      return [
        await new Redis({ ...settings, enableAutoPipelining: false, responseEncoding: false }).set(
          "chat",
          value,
        ),
        await new Index(settings).upsert({ id: "1", vector: [1], metadata: value }),
      ];
    } finally {
      globalThis.fetch = before;
    }
  }));

const completion = async () =>
  Response.json({ choices: [], usage: { prompt_tokens: 5, completion_tokens: 2 } });

test.each([
  ["sinon", () => sinon.stub(globalThis, "fetch").callsFake(completion), () => sinon.restore()],
  ["node:test", () => nodeMock.method(globalThis, "fetch", completion), () => nodeMock.reset()],
  [
    "a spy",
    () => vi.spyOn(globalThis, "fetch").mockImplementation(completion),
    (spy) => spy.mockRestore(),
  ],
  ["stubGlobal", () => vi.stubGlobal("fetch", completion), () => vi.unstubAllGlobals()],
])("a stub by %s answers, is charged, and can be taken away", async (_name, stub, restore) => {
  const { run, spent } = newAccount();
  const ask = async () =>
    (
      await fetch(`${server.url}/chat/completions`, { method: "POST", body: '{"messages":[]}' })
    ).json();
  const made = stub();
  const answers = [await ask(), await run(ask)];
  restore(made);
  expect([answers.map(({ usage }) => usage.prompt_tokens), await spent(), await ask()]).toEqual([
    [5, 5],
    7,
    { messages: [] },
  ]);
  received.length = 0;
});
