import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { buildNext, layOutNextApp } from "../support/next.js";
import { middlewareBehaviour } from "./behaviour";

describe.each([15, 16])("Next %i", (major) => {
  let server;
  beforeAll(async () => {
    server = await (await buildNext(layOutNextApp(major, "next-app", "routes.js")))();
  }, 240_000);
  afterAll(() => server?.close());

  middlewareBehaviour(() => server.url, { seesSocket: false });

  test("the proxy refuses by itself, and does not hide the route's own fields", async () => {
    const get = () =>
      fetch(`${server.url}/proxied`, { headers: { "x-lymit-ratelimit": '"forged";r=1' } });
    expect((await get()).headers.get("ratelimit")).toBe('"edge";r=1;t=60, "route";r=8;t=60');
    await get();
    const refused = await get();
    expect([refused.status, refused.headers.get("ratelimit")]).toEqual([429, '"edge";r=0;t=60']);
  });

  test("a server action is charged what it reports, and refused with a value", async () => {
    const [action] = /\$ACTION_ID_\w+/.exec(await (await fetch(`${server.url}/action`)).text());
    async function submit(user) {
      const body = new FormData();
      body.set(action, "");
      body.set("tokens", "5000");
      const headers = { cookie: `user=${user}`, origin: server.url };
      const response = await fetch(`${server.url}/action`, {
        method: "POST",
        body,
        headers,
        redirect: "manual",
      });
      return JSON.parse(
        new URL(response.headers.get("location"), server.url).searchParams.get("result"),
      );
    }
    expect(await submit("a")).toEqual({ success: true, value: 1026 });
    expect(await submit("a")).toMatchObject({ success: false, status: 429, retryAfter: 86_400 });
    expect((await submit("b")).success).toBe(true);
  });
});

test("the proxy refuses token and concurrency limits at start-up", async () => {
  const [{ lymitMiddleware }, { Lymit, memoryStore }] = await Promise.all([
    import("@lymit/middleware-next"),
    import("@lymit/sdk"),
  ]);
  const lymit = new Lymit({ store: memoryStore() });
  const daily = lymit.namespace("daily", { algorithm: "fixedWindow", limit: 1, window: "1d" });
  const slots = lymit.namespace("slots", { algorithm: "concurrency", limit: 1 });
  expect(() => lymitMiddleware({ namespace: daily, cost: "tokens" })).toThrow("withLymit()");
  expect(() => lymitMiddleware({ namespace: slots })).toThrow("withLymit()");
});
