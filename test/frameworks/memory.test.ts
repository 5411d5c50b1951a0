// Nothing of a request stays in memory once it is over.

import { setTimeout as sleep } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { getRequestListener } from "@hono/node-server";
import { lymitMiddleware as forExpress } from "@lymit/middleware-express";
import { lymitMiddleware as forHono } from "@lymit/middleware-hono";
import { withLymit } from "@lymit/middleware-next";
import { Lymit, memoryStore } from "@lymit/sdk";
import express from "express";
import { Hono } from "hono";
import { expect, test } from "vitest";
import { useProvider } from "../llm/setup.js";
import { listen } from "../support/http.js";

setFlagsFromString("--expose-gc");
const collect = runInNewContext("gc");

const REQUESTS = 100;
const BODY = JSON.stringify({ prompt: "word ".repeat(20_000) });

const provider = useProvider();

/** Asks the model with the whole body, and answers with that body. */
async function reply(body) {
  const call = {
    model: "gpt-4o",
    stream: true,
    messages: [{ role: "user", content: body.prompt }],
  };
  await (
    await fetch(`${provider.url}/chat/completions`, { method: "POST", body: JSON.stringify(call) })
  ).text();
  provider.calls.length = 0;
  // A timer holds the scope that it was made under, and the scope must not hold its request.
  setTimeout(Boolean, 60_000).unref();
  return body;
}

const echo = async (c) => c.json(await reply(await c.req.json()));

/** As an app does that logs the clients who leave. */
function listenForLeaving(c, next) {
  c.req.raw.signal.addEventListener("abort", () => c.set("hasLeft", true));
  return next();
}

async function replaceRequest(c, next) {
  const { url, method, signal } = c.req.raw;
  c.req.raw = new Request(url, { method, signal, body: await c.req.raw.text() });
  return next();
}

const onNode = (fetch) => getRequestListener(fetch, { overrideGlobalObjects: false });

const APPS = {
  Hono: (options) => onNode(new Hono().post("/", forHono(options), echo).fetch),
  "Hono, behind a listener on the request's signal": (options) =>
    onNode(new Hono().post("/", listenForLeaving, forHono(options), echo).fetch),
  "Hono, before a middleware that replaces the request": (options) =>
    onNode(new Hono().post("/", forHono(options), replaceRequest, echo).fetch),
  Express: (options) =>
    express().post("/", forExpress(options), express.json({ limit: "1mb" }), async (req, res) =>
      res.json(await reply(req.body)),
    ),
  Next(options) {
    const route = withLymit(
      async (request) => Response.json(await reply(await request.json())),
      options,
    );
    return onNode(async (given) =>
      route(new Request(given.url, { method: "POST", body: await given.text() }), {}),
    );
  },
};

async function memoryInUse() {
  // Some of it is freed only by callbacks that run after a collection.
  for (let pass = 0; pass < 3; pass++) await sleep(20).then(() => collect());
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

// Nothing undoes `register`, so the cases without it come first.
const CASES = ["without", "under"].flatMap((wiring) =>
  Object.keys(APPS).map((name) => [wiring, name]),
);

test.for(CASES)(
  "%s register, memory stays level on %s",
  async ([wiring, name], { onTestFinished }) => {
    if (wiring === "under") await import("@lymit/llm/register");
    const { streams, daily } = new Lymit({ store: memoryStore() }).namespaces({
      namespaces: {
        streams: { algorithm: "concurrency", limit: 100 },
        daily: { algorithm: "fixedWindow", limit: 1e12, window: "1d" },
      },
    });
    const limits = [{ namespace: streams }, { namespace: daily, cost: "tokens" }];
    const server = await listen(APPS[name]({ limits, identify: () => ({ user: "ann" }) }));
    onTestFinished(server.close);
    async function serve(requests) {
      const init = { method: "POST", body: BODY, headers: { "content-type": "application/json" } };
      for (let request = 0; request < requests; request++)
        expect((await (await fetch(server.url, init)).text()).length).toBe(BODY.length);
      return memoryInUse();
    }
    const before = await serve(REQUESTS);
    expect(((await serve(REQUESTS)) - before) / REQUESTS).toBeLessThan(BODY.length / 4);
  },
);
