// Handlers that are written in one framework's own ways.

import { setTimeout as sleep } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { brotliCompressSync } from "node:zlib";
import { getRequestListener } from "@hono/node-server";
import { lymitFetch } from "@lymit/llm";
import { lymitMiddleware as forExpress } from "@lymit/middleware-express";
import { lymitMiddleware as forHono } from "@lymit/middleware-hono";
import { withLymit } from "@lymit/middleware-next";
import express5 from "express";
import express4 from "express4";
import { Hono } from "hono";
import { compress } from "hono/compress";
import { describe, expect, test } from "vitest";
import { listen } from "../support/http.js";
import { eventually } from "../support/processes.js";
import { makeClients } from "../support/provider/clients.js";
import { newAccount, useProvider, words } from "./setup.js";

const provider = useProvider();
const chat = (request, fetch = lymitFetch) =>
  makeClients(provider.url, fetch).ask["openai chat"](request);
const post = (body, more) => ({ method: "POST", body, ...more });

async function serve(listener, { onTestFinished }) {
  const server = await listen(listener);
  onTestFinished(server.close);
  return server.url;
}

describe.each([
  ["Express 4", express4],
  ["Express 5", express5],
])("on %s", (_name, express) => {
  const appWith = (limits, handler) =>
    express().set("env", "test").post("/", forExpress(limits), handler);

  test("an async handler that catches nothing survives a stop", async (context) => {
    const { user, limits, spent } = newAccount();
    const url = await serve(
      appWith(limits, async (_req, res) => {
        const { signal, report } = res.locals.lymit;
        report(
          (await chat({ script: { user, stallAfter: 0 }, prompt: words(50), signal }, fetch))
            .result,
        );
      }),
      context,
    );
    const controller = new AbortController();
    const pending = fetch(url, post(words(50), { signal: controller.signal })).catch(() => {});
    await eventually(() => provider.callsOf(user).length);
    controller.abort();
    await pending;
    await eventually(() => provider.callsOf(user)[0].isOver);
    // Vitest fails the run on a rejection that nothing has handled.
    expect(await spent()).toBeGreaterThanOrEqual(50);
  });

  test("the error that a refused call throws becomes the 429, and not Express's own page", async (context) => {
    const url = await serve(
      appWith(newAccount(5000).limits, async (_req, res) =>
        res.json(await chat({ prompt: words(6000) })),
      ),
      context,
    );
    const response = await fetch(url, post("Hi"));
    expect([response.status, (await response.json())["violated-policies"]]).toEqual([
      429,
      ["daily"],
    ]);
  });

  test("even if calls of the same size end after it", async (context) => {
    const handler = async (_req, res) => {
      const calls = [1, 2, 3].map(() =>
        chat({ prompt: words(2000), cap: 100, script: { say: 100, rate: 2000 } }),
      );
      await Promise.allSettled(calls);
      res.json(await Promise.all(calls));
    };
    const url = await serve(appWith(newAccount(5000).limits, handler), context);
    expect((await fetch(url, post("Hi"))).status).toBe(429);
  });

  test("so does a failure that is written with writeHead", async (context) => {
    const handler = (_req, res) =>
      chat({ prompt: words(6000) }).catch(() =>
        res.writeHead(503, { "content-length": 2 }).end("No"),
      );
    const response = await fetch(
      await serve(appWith(newAccount(5000).limits, handler), context),
      post("Hi"),
    );
    expect([response.status, (await response.json()).title]).toEqual([429, "Too Many Requests"]);
  });

  test("a call that is made from the request's own events is seen", async (context) => {
    const { limits, spent } = newAccount();
    const handler = (req, res) =>
      req.resume().on("end", async () => res.send((await chat({ prompt: words(900) })).text));
    await (await fetch(await serve(appWith(limits, handler), context), post(words(9000)))).text();
    expect(await spent()).toBe(924);
  });
});

describe("on Hono", () => {
  test("a handler can read its body after a wait, whatever is collected meanwhile", async (context) => {
    setFlagsFromString("--expose-gc");
    const collect = runInNewContext("gc");
    const app = new Hono().post("/", forHono(newAccount(1e9).limits), async (c) => {
      await sleep(5)
        .then(collect)
        .then(() => sleep(20));
      return c.text(await c.req.text());
    });
    const url = await serve(getRequestListener(app.fetch), context);
    const echoes = Array.from({ length: 10 }, async (_, index) =>
      (await fetch(url, post(`Body ${index}`))).text(),
    );
    expect(await Promise.all(echoes)).toEqual(echoes.map((_, index) => `Body ${index}`));
  });

  test("and after the app's own callbacks have read it, in any way", async () => {
    const estimate = async (c) => (await c.req.json()).tokens;
    const app = new Hono().post("/", forHono({ ...newAccount().limits, estimate }), async (c) =>
      c.json([await c.req.raw.json(), await c.req.json()]),
    );
    expect(await (await app.request("/", post('{"tokens":9}'))).json()).toEqual([
      { tokens: 9 },
      { tokens: 9 },
    ]);
  });

  test("a caller over a request limit has none of their body read", async () => {
    const {
      limits: { namespace, identify },
      lymit,
    } = newAccount();
    const requests = lymit.namespace("requests", {
      algorithm: "fixedWindow",
      limit: 0,
      window: "1m",
    });
    const app = new Hono().use(
      forHono({ identify, limits: [{ namespace: requests }, { namespace, cost: "tokens" }] }),
    );
    let reads = 0;
    const body = new ReadableStream({ pull: () => void reads++ }, { highWaterMark: 0 });
    expect([(await app.request("/", post(body, { duplex: "half" }))).status, reads]).toEqual([
      429, 0,
    ]);
  });

  test.each([
    [
      "in Brotli",
      brotliCompressSync(JSON.stringify({ prompt: words(2000) })),
      { "content-encoding": "br" },
    ],
    [
      "in UTF-16",
      Buffer.from(JSON.stringify({ prompt: words(2000) }), "utf16le"),
      { "content-type": "application/json; charset=utf-16le" },
    ],
    ["as a form", new URLSearchParams({ prompt: words(2000) }), {}],
  ])("a body %s reserves what its text does", async (_name, body, headers) => {
    const app = new Hono().post("/", forHono(newAccount().limits), (c) =>
      c.json(c.var.lymit.results[0].held),
    );
    expect(await (await app.request("/", post(body, { headers }))).json()).toBe(2000 + 4096);
  });

  test.for([1, 2])(
    "a provider's response can be returned as it is, on Node server %i",
    async (major, context) => {
      const { getRequestListener } = await (major === 1
        ? import("@hono/node-server")
        : import("hono-node-server2"));
      const { limits, spent } = newAccount();
      const body = JSON.stringify({ model: "gpt-4o", messages: [{ role: "user", content: "Hi" }] });
      const handler = () => fetch(`${provider.url}/chat/completions`, post(body));
      const app = new Hono()
        .post("/tokens", forHono(limits), handler)
        .post("/requests", forHono({ ...limits, cost: 1 }), handler);
      const url = await serve(getRequestListener(app.fetch), context);
      for (const path of ["/tokens", "/requests"]) {
        const response = await fetch(url + path, post("Hi"));
        expect([
          response.headers.has("ratelimit"),
          (await response.json()).usage.total_tokens,
        ]).toEqual([true, 25]);
      }
      expect(await spent()).toBe(26);
    },
  );

  test("one budget on two stacked middlewares does not wait for itself", async () => {
    const { limits, spent } = newAccount(4000);
    const app = new Hono().use(forHono(limits));
    app.post("/", forHono(limits), async (c) => c.text((await chat({})).text));
    const response = await app.request("/", post("Hi"));
    expect([response.status, (await response.text()) && (await spent())]).toEqual([200, 25]);
  });

  test("an answer that is read back by GET costs nothing more", async () => {
    const { limits, spent } = newAccount();
    let saved;
    const app = new Hono().use(forHono(limits));
    app.post("/chat/:slug", async (c) => {
      saved ??= (await chat({})).result;
      return c.json(saved);
    });
    app.get("/chat/:slug", (c) => c.json({ ...saved, id: "from-another-process" }));
    app.get("/history", (c) => c.json([{ role: "assistant", content: words(500) }]));
    const requests = [["/chat/one", post("Hi")], ["/chat/one"], ["/history"]];
    for (const request of requests) {
      await (await app.request(...request)).text();
      expect(await spent()).toBe(25);
    }
  });

  test("but a GET that passes a stream on is charged", async () => {
    const { limits, spent } = newAccount();
    const messages = [{ role: "user", content: "Hi" }];
    const body = {
      model: "gpt-4o",
      messages,
      stream: true,
      stream_options: { include_usage: true },
    };
    const app = new Hono().use(forHono(limits));
    app.post("/", async (c) => c.text((await chat({})).text));
    app.get("/", () => fetch(`${provider.url}/chat/completions`, post(JSON.stringify(body))));
    for (const init of [post("Hi"), {}]) await (await app.request("/", init)).text();
    expect(await spent()).toBe(50);
  });

  test("a response that is compressed inside the limiter is still read", async () => {
    const { limits, spent } = newAccount();
    const app = new Hono().post("/", forHono(limits), compress({ threshold: 0 }), async (c) =>
      c.json((await chat({ script: { say: 700 } }, fetch)).result),
    );
    const response = await app.request("/", post("Hi", { headers: { "accept-encoding": "gzip" } }));
    await response.arrayBuffer();
    expect([response.headers.get("content-encoding"), await spent()]).toEqual(["gzip", 705]);
  });
});

test("on Next, a redirect keeps its charge and its status, thrown or returned", async () => {
  const thrown = Object.assign(new Error("NEXT_REDIRECT"), {
    digest: "NEXT_REDIRECT;replace;/done;307;",
  });
  for (const redirect of [
    () => Promise.reject(thrown),
    () => Response.redirect("http://127.0.0.1/done", 307),
  ]) {
    const { limits, spent, settlements } = newAccount();
    const route = withLymit(() => chat({}).then(redirect), limits);
    const outcome = await route(new Request("http://127.0.0.1/", post("Hi"))).catch(
      (error) => error,
    );
    expect([
      outcome === thrown || outcome.status === 307,
      await spent(),
      settlements,
    ]).toMatchObject([true, 25, [{ reason: "usage" }]]);
  }
});
