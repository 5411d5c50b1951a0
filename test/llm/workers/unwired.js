import { lymitMiddleware } from "@lymit/middleware-hono";
import { Lymit, memoryStore } from "@lymit/sdk";
import { Hono } from "hono";

const config = { algorithm: "slidingLog", limit: 100_000, window: "1d" };
const namespace = new Lymit({ store: memoryStore() }).namespace("daily", config);
const limit = lymitMiddleware({ namespace, cost: "tokens", identify: () => ({ user: "ann" }) });

export default new Hono()
  .post("/", limit, (c) => c.text("word ".repeat(300)))
  .get("/spent", async (c) =>
    c.json(100_000 - (await namespace.limit("ann", { cost: 0 })).remaining),
  );
