import { EventEmitter } from "node:events";
import { getRequestListener } from "@hono/node-server";
import { lymitMiddleware } from "@lymit/middleware-hono";
import { Lymit, memoryStore } from "@lymit/sdk";
import { Hono } from "hono";
import { Hono as Hono5 } from "hono5";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { bundleWorker } from "../support/bundle.js";
import { listen } from "../support/http.js";
import { startWorker } from "../support/workerd.js";
import { middlewareBehaviour } from "./behaviour";
import { honoApp } from "./hono-app.js";

const onNode = (framework) => () => listen(getRequestListener(honoApp(framework).fetch));
const onWorkers = (alias, compatibilityFlags) => async () =>
  startWorker(await bundleWorker(new URL("./hono-worker.js", import.meta.url), { alias }), {
    compatibilityFlags,
  });

describe.each([
  ["Hono 4 on Node", onNode(Hono), {}],
  ["Hono 5 on Node", onNode(Hono5), {}],
  ["Hono 4 on Workers", onWorkers({}, ["nodejs_compat"]), { seesSocket: false, isWorker: true }],
  [
    "Hono 5 on Workers, without Node's modules",
    onWorkers({ hono: "hono5" }),
    { seesSocket: false, isWorker: true, hasContext: false },
  ],
])("%s", (_name, start, traits) => {
  let server;
  beforeAll(async () => {
    server = await start();
  });
  afterAll(() => server.close());
  middlewareBehaviour(() => server.url, traits);
});

describe("Hono alone", () => {
  const lymit = new Lymit({ store: memoryStore({ now: () => 0 }) });
  const namespace = lymit.namespace("api", { algorithm: "fixedWindow", limit: 5000, window: "1d" });
  const slots = lymit.namespace("slots", { algorithm: "concurrency", limit: 1 });
  const identify = () => ({ user: "a" });

  test.each([
    [{}, "namespace is missing"],
    [{ namespace, limits: [{ namespace }] }, 'unknown field "namespace"'],
    [{ limits: [] }, "The number of limits is 0"],
    [{ namespace, by: "team" }, 'by is "team"'],
    [{ namespace, cost: "token" }, 'cost is "token"'],
    [{ namespace: slots, cost: "tokens" }, "cannot be charged tokens"],
    [{ namespace, price: () => 1 }, 'with cost: "tokens"'],
    [{ namespace, trustProxy: true }, "the number of proxies"],
    [{ namespace, trustProxy: ["10.0.0.0/33"] }, "10.0.0.0/33"],
    [{ namespace, headers: "draft-8" }, 'headers is "draft-8"'],
    [{ namespace, headers: ["draft-11", "draft-7"] }, "write the same fields"],
    [{ namespace, identity: identify }, 'unknown field "identity"'],
  ])("wrong options fail at start-up: case %#", (options, message) => {
    expect(() => lymitMiddleware(options)).toThrow(message);
  });

  test("with no user and no address, one warning names the fix", async () => {
    const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
    const app = new Hono().use(lymitMiddleware({ namespace })).get("/", (c) => c.text("ok"));
    for (let call = 0; call < 2; call++)
      await app.request("/", { headers: { "cf-connecting-ip": "203.0.113.1" } });
    expect(warn.mock.calls).toEqual([[expect.stringContaining("trustProxy")]]);
    expect((await namespace.limit("anonymous", { cost: 0 })).remaining).toBe(4998);
    warn.mockRestore();
  });

  test("a refusal keeps earlier middleware's headers, and a body read earlier is still counted", async () => {
    const app = new Hono()
      .use(async (c, next) => {
        c.header("access-control-allow-origin", "*");
        await c.req.json();
        await next();
      })
      .post("/", lymitMiddleware({ namespace, identify, cost: "tokens" }), (c) => c.text("ok"));
    const response = await app.request("/", {
      method: "POST",
      body: JSON.stringify({ prompt: "word ".repeat(6000) }),
    });
    expect([response.status, response.headers.get("access-control-allow-origin")]).toEqual([
      429,
      "*",
    ]);
  });

  test("a form's text is estimated as text", async () => {
    const app = new Hono().post(
      "/",
      lymitMiddleware({ namespace, identify, cost: "tokens" }),
      (c) => c.text("ok"),
    );
    const body = new FormData();
    body.set("prompt", "word ".repeat(6000));
    expect((await app.request("/", { method: "POST", body })).status).toBe(429);
  });

  test("a slot is freed when an outer middleware drops the response", async () => {
    const endless = () =>
      new Response(
        new ReadableStream({ pull: (controller) => controller.enqueue(Uint8Array.of(1)) }),
      );
    const replace = (c, next) =>
      next().then(() => {
        c.res = new Response("Replaced");
      });
    const server = await listen(
      getRequestListener(
        new Hono().get("/", replace, lymitMiddleware({ namespace: slots, identify }), endless)
          .fetch,
      ),
    );
    expect(await (await fetch(server.url)).text()).toBe("Replaced");
    await vi.waitFor(async () => expect((await slots.limit("a", { cost: 0 })).remaining).toBe(1));
    server.close();
  });

  test("a body with no stated length is cut off at the limit", async () => {
    const app = new Hono().post(
      "/",
      lymitMiddleware({ namespace, identify, cost: "tokens", maxBodyBytes: 5000 }),
      (c) => c.text("ok"),
    );
    const body = new ReadableStream({
      pull: (controller) => controller.enqueue(new Uint8Array(1000)),
    });
    expect((await app.request("/", { method: "POST", body, duplex: "half" })).status).toBe(413);
  });

  test("a stream keeps its back-pressure, and settling is handed to waitUntil", async () => {
    let pulled = 0;
    const source = new ReadableStream(
      { pull: (controller) => controller.enqueue(Uint8Array.of(pulled++)) },
      { highWaterMark: 0 },
    );
    const app = new Hono().get(
      "/",
      lymitMiddleware({ namespace: slots, identify }),
      () => new Response(source),
    );
    const waitUntil = vi.fn();
    // A serverless host on Node has both.
    const env = { outgoing: new EventEmitter() };
    const { body } = await app.fetch(new Request("http://127.0.0.1/"), env, { waitUntil });
    await new Promise((resolve) => setImmediate(resolve));
    expect(pulled).toBe(2);
    await body.cancel();
    await waitUntil.mock.calls[0][0];
    expect((await slots.limit("a", { cost: 0 })).remaining).toBe(1);
  });
});
