// The usual way to limit on Workers: one request for each decision, and an object for each key.

import { DurableObject } from "cloudflare:workers";

const WINDOW = 3_600_000;

export class Counter extends DurableObject {
  hit() {
    const window = Math.floor(Date.now() / WINDOW);
    const saved = this.ctx.storage.kv.get("count");
    const count = saved?.window === window ? saved.count + 1 : 1;
    this.ctx.storage.kv.put("count", { window, count });
    return { success: count <= 1e9, remaining: 1e9 - count, reset: (window + 1) * WINDOW };
  }
}

export default {
  async fetch(request, env) {
    const { identifier } = await request.json();
    return Response.json(await env.COUNTERS.getByName(identifier).hit());
  },
};
