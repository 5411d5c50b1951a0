import { actions } from "@lymit/admin-api";
import { Lymit } from "@lymit/sdk";
import * as v from "valibot";
import { expect, test, vi } from "vitest";
import { memoryHost } from "../test/memory-host";
import { createApp } from "./app";
import { newAdminToken, newApiKey } from "./secrets";

const ten = { algorithm: "fixedWindow", limit: 10, window: "1mo" };

async function setUp(host = memoryHost()) {
  const adminToken = newAdminToken();
  const { app } = createApp(host, { adminToken, pages: {}, reportEvery: 1 });
  const post = (path, token, body) =>
    app.request(path, {
      method: "POST",
      headers: { authorization: `Bearer ${token}` },
      body: JSON.stringify(body),
    });
  const admin = async (name, input = {}) =>
    (await post(`/admin/v1/${name}`, adminToken, input)).json();
  const key = await admin("keys/create");
  const client = (fetch = (url, init) => app.request(url, init), more = {}) =>
    new Lymit({
      apiKey: key.apiKey,
      baseUrl: "http://server",
      cacheRefusals: false,
      fetch,
      ...more,
    });
  return { app, post, admin, key, client };
}

test("a batch whose reply is lost is charged once", async () => {
  const { app, client } = await setUp();
  let attempts = 0;
  const lossy = client(async (url, init) => {
    const response = await app.request(url, init);
    if (++attempts === 1) throw new Error("Lost.");
    return response;
  });
  const { remaining } = await lossy.namespace("api", ten).limit("a", { cost: 3 });
  expect([remaining, attempts]).toEqual([7, 2]);
});

test("a call that is wrong fails alone, in its own place", async () => {
  const { post, key } = await setUp();
  const response = await post("/v1/batch", key.apiKey, {
    id: "first-batch",
    sentAt: Date.now(),
    timeout: 1000,
    namespaces: [{ name: "api", config: ten }],
    policies: [{ namespace: 0 }],
    calls: [[["limit", 0, "a", 1]], [["limit", 0, "a", -1]], [["limit", 0, "a", 2]]],
  });
  const { answers } = await response.json();
  expect(answers.map((each) => each.error?.code ?? each[0][1])).toEqual([9, "bad_request", 7]);
});

test("an identifier's rule wins over the call, the tier and the namespace, in that order", async () => {
  const { admin, client } = await setUp();
  const api = client().namespace("api", ten);
  for (const [limit, target] of [
    [20, {}],
    [30, { tier: "pro" }],
    [50, { identifier: "vip" }],
  ])
    await admin("overrides/set", { namespace: "api", numbers: { limit }, ...target });
  const all = { tier: "pro", override: { limit: 40 } };
  const calls = [
    api.limit("a"),
    api.limit("a", { tier: "pro" }),
    api.limit("a", all),
    api.limit("vip", all),
  ];
  expect((await Promise.all(calls)).map(({ limit }) => limit)).toEqual([20, 30, 40, 50]);
});

test("a change of plan refuses new calls, but not the settle of one under way", async () => {
  const { admin, client } = await setUp();
  const config = { algorithm: "tokenBucket", capacity: 100, refillRate: 1, interval: "1d" };
  const bucket = client().namespace("bucket", config);
  const reservation = await bucket.reserve("a", { cost: 50 });
  await admin("projects/set-plan", { id: "default", plan: "free" });
  await expect(bucket.limit("a")).rejects.toMatchObject({ code: "feature_not_in_plan" });
  expect((await reservation.settle(20)).remaining).toBe(80);
});

test("a new isolate decides, by its overrides, before it has copied the catalog", async () => {
  const host = memoryHost();
  const { admin, client } = await setUp(host);
  await admin("overrides/set", { namespace: "api", identifier: "vip", numbers: { limit: 50 } });
  await admin("overrides/set", { namespace: "api", tier: "pro", numbers: { limit: 30 } });
  const stored = (await host.documents.changesSince(0)).changes.map((change) => change.slice(1));
  const documents = {
    ...host.documents,
    changesSince: () => new Promise(() => {}),
    lookUp: async (keys) =>
      stored.filter(([key]) => !key.startsWith('["override"') || keys.includes(key)),
  };
  const { app } = createApp(
    { ...host, documents },
    { adminToken: newAdminToken(), pages: {}, reportEvery: 1 },
  );
  const api = client((url, init) => app.request(url, init)).namespace("api", ten);
  const results = [
    await api.limit("vip"),
    await api.limit("a", { tier: "pro" }),
    await api.limit("b"),
  ];
  expect(results.map(({ remaining }) => remaining)).toEqual([49, 29, 9]);
});

const sum = (values) => values.reduce((a, b) => a + b, 0);

test.each(["before", "after"])(
  "reports that fail %s they are saved lose and double nothing",
  async (when) => {
    const host = memoryHost();
    const { add } = host.analytics;
    const { admin, client } = await setUp(host);
    const logged = vi.spyOn(console, "error").mockImplementation(() => {});
    let tries = 0;
    host.analytics.add = async (report) => {
      if (when === "after" || ++tries % 3 === 0) await add(report);
      if (when === "after" ? ++tries % 3 : tries % 3) throw new Error("Lost.");
    };
    const api = client().namespace("api", ten);
    for (let call = 0; call < 101; call++) await api.limit("a");
    host.analytics.add = add;
    const { activity } = await admin("namespaces/get", { namespace: "api" });
    logged.mockRestore();
    expect([sum(activity.admitted), sum(activity.refused), tries > 3]).toEqual([10, 91, true]);
  },
);

test("a late refund lowers the cost of its own time, and never makes one negative", async ({
  onTestFinished,
}) => {
  vi.useFakeTimers({ now: Date.UTC(2030, 0, 10), toFake: ["Date"] });
  onTestFinished(() => vi.useRealTimers());
  const { admin, client } = await setUp();
  const tokens = client().namespace("tokens", { ...ten, limit: 10_000, maxHold: "1h" });
  const reservation = await tokens.reserve("a", { cost: 4000 });
  await admin("analytics/flush");
  vi.setSystemTime(Date.now() + 360_000);
  await tokens.limit("b", { cost: 70 });
  await reservation.settle(500);
  const costs = async (range) =>
    (await admin("namespaces/get", { namespace: "tokens", range })).activity.cost.filter(Boolean);
  expect([await costs("5m"), await costs("1h")]).toEqual([[70], [500, 70]]);
});

test("only decisions spend a quota, and what it turns away is counted and named", async () => {
  const host = memoryHost();
  const { admin, client } = await setUp(host);
  await admin("plans/set", { id: "tiny", features: [], monthlyDecisions: 3 });
  await admin("projects/set-plan", { id: "default", plan: "tiny" });
  const api = client(undefined, { onError() {} }).namespace("api", ten);
  const { apply } = host.counters;
  const logged = vi.spyOn(console, "error").mockImplementation(() => {});
  host.counters.apply = () => Promise.reject(new Error("Down."));
  for (let call = 0; call < 5; call++) expect((await api.limit("a")).degraded).toBe(true);
  expect(await admin("status/get")).toMatchObject({ store: "failing", storeName: "Memory" });
  logged.mockRestore();
  host.counters.apply = apply;
  for (const cost of [0, 1, 0, 1, 0, 1, 0])
    expect((await api.limit("a", { cost })).degraded).toBeUndefined();
  for (let call = 0; call < 2; call++)
    await expect(api.limit("a")).rejects.toMatchObject({ code: "quota_exceeded" });
  await expect
    .poll(async () => (await admin("status/get")).spentQuota)
    .toEqual({ plan: "tiny", decisions: 3, turnedAway: 2 });
  expect((await admin("projects/list")).projects[0].decisionsThisMonth).toBe(3);
});

test("a revoked key is refused", async () => {
  const { admin, key, client } = await setUp();
  await admin("keys/revoke", { id: key.id });
  await expect(client().namespace("api", ten).limit("a")).rejects.toThrow("has been revoked");
});

test("every admin action answers as the contract says", async () => {
  const { admin, key, client } = await setUp();
  await client().namespace("api", ten).limit("a");
  const target = { namespace: "api", identifier: "a" };
  const inputs = {
    "projects/list": {},
    "projects/create": { id: "second" },
    "projects/set-plan": { id: "second", plan: "pro" },
    "plans/set": { id: "team", features: [], monthlyDecisions: null },
    "plans/list": {},
    "keys/create": {},
    "keys/import": { apiKey: newApiKey("test") },
    "keys/revoke": { id: key.id },
    "keys/list": {},
    "namespaces/declare": { mode: "test", namespace: "api", config: ten },
    "overrides/set": { ...target, numbers: { limit: 5 } },
    "overrides/check": { ...target, numbers: { window: 60 } },
    "customers/get": { identifier: "a" },
    "status/get": {},
    "analytics/flush": {},
    "overrides/list": {},
    "namespaces/list": {},
    "namespaces/get": { namespace: "api" },
    "grants/create": { ...target, amount: 5, key: "k" },
    "counters/peek": target,
    "grants/revoke": { ...target, key: "k" },
    "counters/reset": target,
    "overrides/remove": target,
    "customers/forget": { identifier: "b" },
    "namespaces/forget": { namespace: "api" },
    "audit/list": {},
    "feed/read": {},
  };
  // The others need a real store, and are tested on each.
  const onAnyHost = Object.keys(actions).filter((name) => !/^(ledger|move)\//.test(name));
  expect(Object.keys(inputs).sort()).toEqual(onAnyHost.sort());
  for (const [name, input] of Object.entries(inputs)) {
    const output = await admin(name, input);
    expect(v.parse(actions[name].output, output), name).toEqual(output);
  }
});
