// One app process for the budget workload: node budget-server.js <hono | express> <port>

import { Readable } from "node:stream";
import { serve } from "@hono/node-server";
import * as forExpress from "@lymit/middleware-express";
import * as forHono from "@lymit/middleware-hono";
import express from "express";
import { Hono } from "hono";
import { budgetOptions, complete } from "./budget-app.js";

const [framework, port] = [process.argv[2], Number(process.argv[3])];
const ready = () => console.log("Ready");

if (framework === "hono") {
  const limit = forHono.lymitMiddleware(budgetOptions(([c], name) => c.req.header(name)));
  const app = new Hono().post("/chat/completions", limit, async (c) =>
    complete(await c.req.json(), c.var.lymit.fetch),
  );
  serve({ fetch: app.fetch, hostname: "127.0.0.1", port }, ready);
} else {
  const limit = forExpress.lymitMiddleware(budgetOptions(([req], name) => req.get(name)));
  const app = express().post("/chat/completions", express.json(), limit, async (req, res) => {
    const { status, body, headers } = await complete(req.body, res.locals.lymit.fetch);
    Readable.fromWeb(body)
      .on("error", () => res.destroy())
      .pipe(res.status(status).type(headers.get("content-type")));
  });
  app.listen(port, "127.0.0.1", ready);
}
