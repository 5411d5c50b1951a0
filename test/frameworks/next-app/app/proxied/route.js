import { withLymit } from "@lymit/middleware-next";
import { Lymit, memoryStore } from "@lymit/sdk";

const route = new Lymit({ store: memoryStore({ now: () => 0 }) }).namespace("route", {
  algorithm: "fixedWindow",
  limit: 9,
  window: "1m",
});

export const GET = withLymit(() => Response.json({ ok: true }), {
  namespace: route,
  identify: () => ({ user: "a" }),
});
