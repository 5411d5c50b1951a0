import { lymitMiddleware } from "@lymit/middleware-next";
import { Lymit, memoryStore } from "@lymit/sdk";

const edge = new Lymit({ store: memoryStore({ now: () => 0 }) }).namespace("edge", {
  algorithm: "fixedWindow",
  limit: 2,
  window: "1m",
});

export default lymitMiddleware({ namespace: edge, identify: () => ({ user: "a" }) });

export const config = { matcher: "/proxied" };
