import { startMockModel } from "lymit-mock-model";
import { parseDictionary, parseList } from "structured-headers";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { eventually } from "../support/processes.js";
import { NOW } from "./routes.js";

let users = 0;
const newUser = () => `user${++users}`;

function items(response, field) {
  return Object.fromEntries(
    parseList(response.headers.get(field) ?? "").map(([name, parameters]) => [
      name,
      Object.fromEntries(parameters),
    ]),
  );
}

/**
 * What every adapter must do. `urlOf()` gives the running app. `seesSocket` is whether the
 * framework tells the client's address, and `streams` whether a slow stream gets through at once.
 * `seesLeavingEarly` is whether it notices a client leave before anything is written to it.
 */
export function middlewareBehaviour(
  urlOf,
  { seesSocket = true, streams = true, seesLeavingEarly = true } = {},
) {
  let model;
  beforeAll(async () => {
    model = await startMockModel({ scriptFor: (body) => ({ pause: 0, ...body.metadata }) });
  });
  afterAll(() => model.close());

  function call(route, who, { headers, body, ...init } = {}) {
    return fetch(`${urlOf()}/${route}`, {
      method: body === undefined ? "GET" : "POST",
      body: body?.constructor === Object ? JSON.stringify(body) : body,
      headers: { "x-who": JSON.stringify(who), "x-upstream": model.baseURL, ...headers },
      redirect: "manual",
      ...init,
    });
  }
  async function statuses(count, route, who, options = () => ({})) {
    const found = [];
    for (let index = 0; index < count; index++) {
      const response = await call(route, who, options(index));
      await response.arrayBuffer();
      found.push(response.status);
    }
    return found;
  }
  const inspect = async (query) =>
    (await fetch(`${urlOf()}/inspect?${new URLSearchParams(query)}`)).json();
  const left = async (namespace, identifier) =>
    (await inspect({ namespace, identifier })).remaining;
  const lastAsked = async () => (await inspect({})).batches.at(-1);

  describe("limits and headers", () => {
    test("200s turn into a 429, with headers on both", async () => {
      const user = newUser();
      const first = await call("api", { user });
      expect(await first.json()).toEqual([
        { success: true, limit: 2, remaining: 1, reset: NOW + 57_200 },
      ]);
      expect(first.headers.get("ratelimit-policy")).toBe('"api";q=2;w=60');
      expect(first.headers.get("ratelimit")).toBe('"api";r=1;t=58');
      await call("api", { user });

      const refused = await call("api", { user });
      expect(refused.status).toBe(429);
      expect(items(refused, "ratelimit")).toEqual({ api: { r: 0, t: 58 } });
      expect(refused.headers.get("retry-after")).toBe("58");
      expect(refused.headers.get("x-should-retry")).toBeNull();
      expect(refused.headers.get("content-type")).toBe("application/problem+json");
      expect(await refused.json()).toEqual({
        type: "https://iana.org/assignments/http-problem-types#quota-exceeded",
        title: "Too Many Requests",
        status: 429,
        detail: "The limit on api is reached. Try again in 58s.",
        "violated-policies": ["api"],
        retryAfter: 58,
      });
      expect((await call("api", { user: newUser() })).status).toBe(200);
    });

    test("a hopeless refusal has no Retry-After, and says not to retry", async () => {
      const refused = await call("skipping", { user: newUser() });
      expect([
        refused.status,
        refused.headers.get("retry-after"),
        refused.headers.get("x-should-retry"),
      ]).toEqual([429, null, "false"]);
      expect(items(refused, "ratelimit")).toEqual({ api: { r: 2 } });
    });

    test.each([
      [
        "draft-12",
        {
          "ratelimit-policy": '"burst";q=10;w=10, "api";q=2;w=60',
          ratelimit: '"burst";a=8;w=2;c=2, "api";a=1;w=58',
        },
      ],
      ["draft-7", { "ratelimit-policy": "2;w=60", ratelimit: "limit=2, remaining=1, reset=58" }],
      [
        "draft-6",
        {
          "ratelimit-policy": "2;w=60",
          "ratelimit-limit": "2",
          "ratelimit-remaining": "1",
          "ratelimit-reset": "58",
        },
      ],
      [
        "legacy",
        {
          "x-ratelimit-limit": "2",
          "x-ratelimit-remaining": "1",
          "x-ratelimit-reset": String((NOW + 57_200) / 1000),
        },
      ],
      [
        "draft-11+legacy",
        expect.objectContaining({
          ratelimit: '"burst";r=8;t=2, "api";r=1;t=58',
          "x-ratelimit-limit": "2",
        }),
      ],
      ["none", {}],
    ])("the header form %s", async (form, expected) => {
      const { headers } = await call(form, { user: newUser() });
      expect(
        Object.fromEntries([...headers].filter(([name]) => name.includes("ratelimit"))),
      ).toEqual(expected);
      if (form === "draft-7")
        expect(parseDictionary(headers.get("ratelimit")).get("reset")[0]).toBe(58);
    });

    test("a month's window is the length of the billing month", async () => {
      const response = await call("monthly", { user: newUser(), anchor: Date.UTC(2020, 0, 15) });
      expect(items(response, "ratelimit-policy").monthly.w).toBe(31 * 86_400);
      expect(items(response, "ratelimit").monthly.t).toBe(14 * 86_400 - 2);
    });

    test("headers reach a response whose own are immutable", async () => {
      const response = await call("redirect", { user: newUser() });
      expect([response.status, items(response, "ratelimit").api.r]).toEqual([302, 1]);
    });

    test("stacked middleware share the handle and add to the headers", async () => {
      const user = newUser();
      expect((await (await call("stacked", { user })).json()).map(({ limit }) => limit)).toEqual([
        10, 2,
      ]);
      await call("stacked", { user });
      expect(items(await call("stacked", { user }), "ratelimit")).toEqual({
        burst: { r: 7, t: 3 },
        api: { r: 0, t: 58 },
      });
    });

    test("callbacks may be async, and one that fails is the app's 500", async () => {
      expect(await statuses(2, "slowIdentify", { user: newUser() })).toEqual([200, 429]);
      expect(await statuses(1, "brokenIdentify", {})).toEqual([500]);
    });

    test("skip and CORS preflights are free, but a preflight with a body is not", async () => {
      const user = newUser();
      expect(
        await (await call("skipping", { user }, { headers: { "x-skip": "yes" } })).json(),
      ).toEqual([]);
      const preflight = { method: "OPTIONS", headers: { "access-control-request-method": "POST" } };
      await call("api", { user }, preflight);
      expect(await left("api", user)).toBe(2);
      await call("api", { user }, { ...preflight, body: "smuggled" });
      expect(await left("api", user)).toBe(1);
    });

    test("onLimit's own response gets the headers", async () => {
      const user = newUser();
      await call("ownRefusal", { user });
      const refused = await call("ownRefusal", { user });
      expect([refused.status, await refused.text(), refused.headers.get("retry-after")]).toEqual([
        402,
        "Wait 58",
        "58",
      ]);
      expect(items(refused, "ratelimit").api.r).toBe(0);
    });

    test("shadow mode tells the handler, and not the client", async () => {
      const user = newUser();
      await call("trial", { user });
      const response = await call("trial", { user });
      expect([(await response.json())[0].shadowed, response.headers.get("ratelimit")]).toEqual([
        true,
        null,
      ]);
    });

    test("a leaky bucket holds a request until its turn", async () => {
      const user = newUser();
      await call("paced", { user });
      const startedAt = performance.now();
      await call("paced", { user });
      expect(performance.now() - startedAt).toBeGreaterThan(290);
    });

    test.each([
      ["open", 200],
      ["overQuota", 200],
      ["closed", 503],
    ])("with the store down, %s answers %i and no RateLimit fields", async (route, status) => {
      const response = await call(route, { user: "a" });
      expect([
        response.status,
        response.headers.get("ratelimit"),
        response.headers.get("ratelimit-policy"),
      ]).toEqual([status, null, null]);
    });
  });

  describe("identity", () => {
    test("a refused user spares the workspace", async () => {
      const workspace = newUser();
      await statuses(20, "team", { user: newUser(), workspace });
      expect(await left("team", workspace)).toBe(8);
    });

    test("a workspace shares its member's tier, unless it has its own", async () => {
      const policy = async (who) =>
        items(await call("team", { user: newUser(), ...who }), "ratelimit-policy");
      expect(await policy({ tier: "pro", workspace: 7 })).toMatchObject({
        team: { q: 100 },
        api: { q: 5 },
      });
      expect(await policy({ tier: "free", workspace: { id: 7, tier: "pro" } })).toMatchObject({
        team: { q: 100 },
        api: { q: 2 },
      });
    });

    test("a tier's pool shows only when it refuses", async () => {
      const tier = newUser();
      expect(
        Object.keys(items(await call("tiers", { user: newUser(), tier }), "ratelimit")),
      ).toEqual(["api"]);
      expect(items(await call("tiers", { user: newUser(), tier }), "ratelimit")).toEqual({
        api: { r: 2, t: 58 },
        tiers: { r: 0, t: 58 },
      });
    });

    const nobody = seesSocket ? "ip:127.0.0.1" : "anonymous";
    test.each([
      ["team", { user: 0 }, ["0", "user:0"]],
      ["team", { user: "", workspace: { id: null } }, [nobody, nobody]],
      ["team", { user: "ip:127.0.0.1", workspace: "user:7" }, ["id:ip:127.0.0.1", "id:user:7"]],
      ["tiers", { user: "anonymous" }, ["id:anonymous", "tier:default"]],
      ["byKey", { user: "keyless" }, ["user:keyless"]],
    ])("on %s, %j is counted as %j", async (route, who, identifiers) => {
      await call(route, who, {
        headers: { "x-forwarded-for": "203.0.113.9", "x-real-ip": "203.0.113.9" },
      });
      expect(await lastAsked()).toEqual(identifiers.map((identifier) => `limit ${identifier}`));
    });

    test("an identifier over 256 characters gets 400", async () => {
      expect(
        await statuses(2, "byKey", {}, (index) => ({
          headers: { "x-key": "k".repeat(256 + index) },
        })),
      ).toEqual([200, 400]);
    });

    test("behind one proxy, the left end of X-Forwarded-For makes no difference", async () => {
      const spoof = (index) => ({
        headers: { "x-forwarded-for": `198.51.100.${index}, 203.0.113.1` },
      });
      expect(await statuses(3, "oneProxy", {}, spoof)).toEqual([200, 200, 429]);
    });

    test.each([
      ["oneProxy", "203.0.113.2:4711", "203.0.113.2"],
      ["oneProxy", "::ffff:203.0.113.3", "203.0.113.3"],
      ["oneProxy", "[2001:DB8:1:2ff:3::4]:443", "2001:db8:1:200::/56"],
      ["knownProxies", "198.51.100.1, 203.0.113.4, 10.1.2.3, 10.0.0.1", "203.0.113.4"],
    ])("on %s, %s is %s", async (route, forwarded, address) => {
      await call(route, {}, { headers: { "x-forwarded-for": forwarded } });
      expect(await lastAsked()).toEqual([`limit ip:${address}`]);
    });
  });

  describe("token cost", () => {
    /** With the four tokens of its message, a prompt of 100. */
    const messages = () => [{ role: "user", content: "word ".repeat(96).trim() }];
    const chat = (metadata, more) => ({
      model: "gpt-4o",
      messages: messages(),
      stream: true,
      stream_options: { include_usage: true },
      metadata,
      ...more,
    });

    const settlementsOf = (user, count = 1) =>
      eventually(async () => {
        const found = (await inspect({})).settlements.filter(
          ({ identifier }) => identifier === user,
        );
        return found.length >= count && found;
      }, 5000);

    /** Makes the request, and checks that the ledger agrees with what onSettle heard. */
    async function charge(route, body, { stopAt, tier } = {}) {
      const user = newUser();
      const controller = new AbortController();
      const response = await call(route, { user, tier }, { body, signal: controller.signal });
      let text = "";
      for await (const chunk of response.body.pipeThrough(new TextDecoderStream())) {
        text += chunk;
        if (text.split("data: ").length > stopAt + 1) break;
      }
      controller.abort();
      const [settlement, ...more] = await settlementsOf(user);
      const ledger = await inspect({
        namespace: settlement.namespace,
        identifier: user,
        tier: "huge",
      });
      expect([ledger.limit - ledger.remaining, ledger.held, more]).toEqual([
        settlement.charged,
        undefined,
        [],
      ]);
      return { ...settlement, response, text, user };
    }

    test("a stream is reserved for, passed on unchanged, and settled at its usage", async () => {
      const { response, text, ...settlement } = await charge("relay", chat({ tokens: 30 }));
      expect(response.headers.get("ratelimit-policy")).toBe(
        '"daily";q=10000;w=86400;lymit-unit="tokens"',
      );
      expect(items(response, "ratelimit").daily.r).toBe(10_000 - 1124);
      expect(text.match(/^data: .*\n\n/gm)).toHaveLength(34);
      expect(settlement).toMatchObject({
        reserved: 1124,
        charged: 130,
        reason: "usage",
        usage: { inputTokens: 100, outputTokens: 30, model: "gpt-4o" },
      });
    });

    test.each([
      ["a call that is not streamed", chat({ tokens: 30 }, { stream: false }), 130, "usage"],
      ["usage above the reservation", chat({ tokens: 3000 }), 3100, "usage"],
      ["a stream with no usage", chat({ tokens: 30, usage: false }), 130, "counted"],
      [
        "the same from a reasoning model",
        chat({ tokens: 30, usage: false }, { model: "o3" }),
        1124,
        "reservation",
      ],
      ["an upstream error", chat({ status: 500 }), 0, "error"],
    ])("%s", async (_name, body, charged, reason) => {
      for (const route of ["relay", "metered"])
        expect(await charge(route, body)).toMatchObject({ charged, reason });
    });

    describe.runIf(streams).each(["relay", "metered"])("when the client leaves %s", (route) => {
      test("the prompt and the output seen are charged, and the model is stopped", async () => {
        expect(
          await charge(route, chat({ tokens: 500, stallAfter: 40 }), { stopAt: 40 }),
        ).toMatchObject({ charged: 140, reason: "counted" });
        await eventually(() => model.calls.at(-1).over);
      });

      test("a reasoning model that has shown nothing costs the whole reservation", async () => {
        const body = chat({ stallAfter: 0 }, { model: "deep-thinker" });
        expect(await charge(route, body, { stopAt: 0 })).toMatchObject({
          charged: 1124,
          reason: "reservation",
        });
      });
    });

    test.runIf(seesLeavingEarly)(
      "leaving during a call that is not streamed costs the whole reservation",
      async () => {
        const user = newUser();
        const controller = new AbortController();
        const before = model.calls.length;
        const pending = call(
          "metered",
          { user },
          { body: chat({ stallAfter: 0 }, { stream: false }), signal: controller.signal },
        );
        await eventually(() => model.calls.length > before);
        controller.abort();
        await expect(pending).rejects.toThrow();
        expect(await settlementsOf(user)).toMatchObject([{ charged: 1124, reason: "reservation" }]);
        await eventually(() => model.calls.at(-1).over);
      },
    );

    test("the body's cap can raise the allowance, and not lower it", async () => {
      const allowance = async (body) =>
        JSON.parse((await charge("echo", body)).text).maxOutputTokens;
      expect(await allowance({ max_tokens: 1 })).toBe(1024);
      expect(await allowance({ max_tokens: 1500, n: 2 })).toBe(1500);
      expect((await charge("echo", { max_tokens: 1500, n: 2 })).reserved).toBe(3000);
    });

    test("on a nearly spent budget the allowance shrinks, down to the body's cap", async () => {
      const { text, reserved } = await charge("echo", { prompt: "Hi" }, { tier: "tiny" });
      expect([reserved, JSON.parse(text).maxOutputTokens]).toEqual([50, 49]);
      expect(
        await statuses(2, "echo", { user: newUser(), tier: "tiny" }, (index) => ({
          body: { prompt: "Hi", max_tokens: 100 - index },
        })),
      ).toEqual([429, 200]);
    });

    test("context that the handler adds is reserved before the model is called", async () => {
      const body = chat({}, { max_tokens: 1, context: 50_000 });
      const before = model.calls.length;
      const refused = await charge("metered", body);
      expect([refused.response.status, refused.charged, model.calls.length]).toEqual([
        429,
        0,
        before,
      ]);
      const allowed = await charge("metered", body, { tier: "huge" });
      expect(allowed.charged).toBe(50_105);
      expect(allowed.reserved / allowed.charged).toBeCloseTo(1, 1);
    });

    test("upstream calls add up, and a report replaces them", async () => {
      expect((await charge("metered", chat({ tokens: 30 }, { calls: 3 }))).charged).toBe(390);
      expect((await charge("metered", chat({ tokens: 30 }, { report: 135 }))).charged).toBe(135);
    });

    const envelope = (content, tokens) =>
      JSON.stringify({
        choices: [{ message: { content }, finish_reason: "stop" }],
        usage: { prompt_tokens: tokens, completion_tokens: tokens },
      });
    test.each([
      [
        "reports add up",
        {
          reports: [
            7,
            { input_tokens: 10, output_tokens: 20 },
            { inputTokens: 100, outputTokens: 200 },
          ],
        },
        337,
        "usage",
      ],
      ["a report of 0 returns everything", { reports: [0] }, 0, "usage"],
      ["a provider's 0 returns everything", { body: envelope("", 0) }, 0, "usage"],
      ["a promised report is waited for", { late: { after: 50, usage: 12 } }, 12, "usage"],
      ["a rejected report counts as none", { rejected: true, body: envelope("Hi", 4) }, 8, "usage"],
      [
        "a report counts even if the handler then throws",
        { reports: [9], throws: true },
        9,
        "usage",
      ],
      ["an exception costs nothing", { throws: true }, 0, "error"],
      [
        "an unknown format costs the reservation",
        { type: "text/plain", body: "Hello" },
        500,
        "reservation",
      ],
      [
        "an envelope in plain text is not believed",
        { type: "text/plain", body: `data: ${envelope("", 0)}\n\n` },
        500,
        "reservation",
      ],
      [
        "nor is one beside lines of other text",
        {
          type: "text/event-stream",
          body: `data: ${envelope("", 0)}\n\n${"some other words here\n".repeat(50)}`,
        },
        500,
        "reservation",
      ],
      [
        "events of the app's own are an unknown format",
        {
          type: "text/event-stream",
          body: 'data: {"type":"start"}\n\ndata: {"type":"content_delta","content":"Hi"}\n\n',
        },
        500,
        "reservation",
      ],
      [
        "usage outside an envelope is not believed",
        { body: '{"usage":{"prompt_tokens":1,"completion_tokens":1}}' },
        500,
        "reservation",
      ],
      [
        "nor is usage far below the output seen",
        { body: envelope("word ".repeat(300), 1) },
        500,
        "reservation",
      ],
    ])("%s", async (_name, script, charged, reason) => {
      expect(await charge("scripted", script)).toMatchObject({ reserved: 500, charged, reason });
    });

    test("a late report charges the excess", async () => {
      const user = newUser();
      await (
        await call("scripted", { user }, { body: { late: { after: 1300, usage: 800 } } })
      ).text();
      expect((await settlementsOf(user, 2)).map(({ charged }) => charged)).toEqual([500, 300]);
      expect(await left("daily", user)).toBe(9200);
    });

    test("price gives units, rounded up, and if it fails the reservation stands", async () => {
      const usage = { inputTokens: 3, outputTokens: 10 };
      expect(await charge("priced", { usage })).toMatchObject({ reserved: 850, charged: 22 });
      expect(await charge("priced", { usage: { ...usage, model: "unpriced" } })).toMatchObject({
        charged: 850,
        reason: "reservation",
      });
    });

    test("the model that the client names never sets the charge", async () => {
      expect(
        (await charge("priced", { model: "unpriced", usage: { inputTokens: 2, outputTokens: 10 } }))
          .charged,
      ).toBe(21);
    });

    test("a malformed body reaches the handler whole, and is not free", async () => {
      const body = `{"messages": "${"wörd ".repeat(40_000)}`;
      const { text, charged } = await charge("echo", body, { tier: "huge" });
      expect(JSON.parse(text).body).toBe(body);
      expect(charged).toBeGreaterThan(40_000);
    });

    test("a body past the stated size gets 413, and takes nothing", async () => {
      const user = newUser();
      expect((await call("echo", { user }, { body: "x".repeat(300_001) })).status).toBe(413);
      expect(await left("daily", user)).toBe(10_000);
    });

    test("four limits take one trip to reserve and one to settle", async () => {
      const [user, workspace] = [newUser(), newUser()];
      await (await call("chat", { user, workspace }, { body: chat({ tokens: 30 }) })).text();
      await settlementsOf(user);
      expect((await inspect({})).batches.slice(-2)).toEqual([
        [`limit ${user}`, `reserve ${user}`, `reserve ${user}`, `reserve ${workspace}`],
        [`settle ${user}`, `settle ${user}`, `settle ${workspace}`],
      ]);
      const budget = await call("budget", { user, workspace });
      expect(budget.headers.get("cache-control")).toBe("no-store");
      expect(
        (await budget.json()).limits.map(({ namespace, by, remaining }) => [
          namespace,
          by,
          remaining,
        ]),
      ).toEqual([
        ["pool", "workspace", 999_870],
        ["burst", "user", 9],
        ["streams", "user", 1],
        ["daily", "user", 9870],
      ]);
    });

    test.runIf(streams)("a stream holds its slot until the client leaves", async () => {
      const user = newUser();
      const controller = new AbortController();
      const open = await call(
        "chat",
        { user },
        { body: chat({ stallAfter: 1 }), signal: controller.signal },
      );
      expect(items(open, "ratelimit-policy").streams).toEqual({ q: 1, qu: "concurrent-requests" });
      const second = await call("chat", { user }, { body: chat({}) });
      expect([
        second.headers.get("retry-after"),
        (await second.json())["violated-policies"],
      ]).toEqual(["1", ["streams"]]);
      controller.abort();
      await eventually(async () => (await left("streams", user)) === 1, 5000);
    });

    test.each([{}, { method: "HEAD" }, { headers: { "x-throw": "yes" } }])(
      "a request with %j frees its slot",
      async (init) => {
        const user = newUser();
        expect((await call("slot", { user }, init)).headers.get("retry-after")).toBeNull();
        await eventually(
          async () => (await inspect({})).batches.flat().includes(`settle ${user}`),
          5000,
        );
        expect(await left("streams", user)).toBe(1);
      },
    );
  });
}
