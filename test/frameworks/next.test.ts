import { once } from "node:events";
import { get } from "node:http";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { buildNext, layOutNextApp } from "../support/next.js";
import { startProvider } from "../support/provider/index.js";
import { middlewareBehaviour } from "./behaviour";

describe.each([15, 16])("Next %i", (major) => {
  let server;
  beforeAll(async () => {
    server = await (await buildNext(layOutNextApp(major, "next-app", "routes.js")))();
  }, 240_000);
  afterAll(() => server?.close());

  test("a client cannot choose its address, even before Lymit has loaded", async () => {
    const headers = {
      "x-who": "{}",
      "x-lymit-peer": " 203.0.113.9",
      "x-forwarded-for": "203.0.113.9",
    };
    const counted = [];
    for (const localAddress of ["127.0.0.1", "127.0.0.2", "127.0.0.3"]) {
      const [response] = await once(
        get(`${server.url}/team`, { headers, localAddress, agent: false }),
        "response",
      );
      response.resume();
      counted.push((await (await fetch(`${server.url}/inspect`)).json()).batches.at(-1)[0]);
    }
    expect(counted).toEqual([
      expect.stringMatching(/^limit (anonymous|ip:127.0.0.1)$/),
      "limit ip:127.0.0.2",
      "limit ip:127.0.0.3",
    ]);
  });

  middlewareBehaviour(() => server.url, {});

  test("the proxy refuses by itself, and does not hide the route's own fields", async () => {
    const visit = () =>
      fetch(`${server.url}/proxied`, { headers: { "x-lymit-ratelimit": '"forged";r=1' } });
    expect((await visit()).headers.get("ratelimit")).toBe('"edge";r=1;t=60, "route";r=8;t=60');
    await visit();
    const refused = await visit();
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
    expect(await submit("a")).toEqual({ success: true, value: 4098 });
    expect(await submit("a")).toMatchObject({ success: false, status: 429, retryAfter: 86_400 });
    expect((await submit("b")).success).toBe(true);
  });
});

test("a chatbot with its history in a database is charged exactly, with one import added", {
  timeout: 240_000,
}, async ({ onTestFinished }) => {
  const provider = await startProvider({
    scriptFor: ({ streams }) => ({ say: streams ? 700 : 5 }),
  });
  const start = await buildNext(layOutNextApp(16, "next-chatbot", "chatbot-limits.js"));
  const server = await start({ GATEWAY_URL: `${provider.url}/v3/ai` });
  onTestFinished(() => Promise.all([server.close(), provider.close()]));
  for (const id of ["one", "one", "two", "one", "two"]) {
    const message = {
      id: crypto.randomUUID(),
      role: "user",
      parts: [{ type: "text", text: "Go on" }],
    };
    const response = await fetch(`${server.url}/api/chat`, {
      method: "POST",
      body: JSON.stringify({ id, message }),
    });
    expect(await response.text()).toContain('"finishReason":"stop"');
  }
  expect([provider.calls.length, provider.bill() > 48_000]).toEqual([7, true]);
  const left = async () => (await (await fetch(`${server.url}/api/budget`)).json()).limits[0];
  await expect.poll(left).toMatchObject({ remaining: 100_000 - provider.bill() });
  expect((await left()).held).toBeUndefined();

  // The next turns use the budget up, and the one that does not fit is refused before its stream.
  const turn = () =>
    fetch(`${server.url}/api/chat`, {
      method: "POST",
      body: JSON.stringify({
        id: "one",
        message: { id: crypto.randomUUID(), role: "user", parts: [{ type: "text", text: "More" }] },
      }),
    });
  let response = await turn();
  for (; response.ok; response = await turn())
    expect(await response.text()).toContain('"type":"finish"');
  expect([response.status, response.headers.has("retry-after")]).toEqual([429, true]);
  expect((await left()).remaining).toBeGreaterThan(1000);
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
