// The soak's route: node chat-soak.mjs <hono | express> <port>

import { createServer } from "node:http";
import { pipeline } from "node:stream/promises";
import { getRequestListener } from "@hono/node-server";
import { lymitMiddleware as forExpress } from "@lymit/middleware-express";
import { lymitMiddleware as forHono } from "@lymit/middleware-hono";
import express from "express";
import { Hono } from "hono";
import { askModel, limitsFor, memoryInUse } from "../lib/soak-route.mjs";

const [framework, port] = process.argv.slice(2);

const LISTENERS = {
  hono: () =>
    getRequestListener(
      new Hono()
        .get("/soak", async (c) => c.json(await memoryInUse()))
        .post("/soak", forHono(limitsFor((c) => c.req.header("x-user"))), async (c) => {
          const { body } = await askModel(await c.req.json(), c.req.header("x-kind"));
          return c.body(body, 200, { "content-type": "text/event-stream" });
        }).fetch,
    ),
  express: () =>
    express()
      .get("/soak", async (_req, res) => res.json(await memoryInUse()))
      .post(
        "/soak",
        express.json(),
        forExpress(limitsFor((req) => req.get("x-user"))),
        async (req, res) => {
          const { body } = await askModel(req.body, req.get("x-kind"), res.locals.lymit.signal);
          await pipeline(body, res.type("text/event-stream")).catch(() => {});
        },
      ),
};

createServer(LISTENERS[framework]()).listen(Number(port), "127.0.0.1", () => console.log("Ready"));
