// One app for every framework: each route is some middleware options and a handler that takes
// `{ lymit, header, text }` and gives a Response. Tests keep apart by using their own users.

import { lymitFetch } from "@lymit/llm";
import { Lymit, LymitError, memoryStore } from "@lymit/sdk";

/** 2.8 s into a minute, and the clock never moves. */
export const NOW = Date.UTC(2100, 0, 1) + 2800;

const ok = () => Response.json({ ok: true });

function callModel({ header }, body, send = fetch) {
  return send(`${header("x-upstream")}/chat/completions`, {
    method: "POST",
    body: JSON.stringify(body),
  });
}

function relay(upstream) {
  return new Response(upstream.body, {
    status: upstream.status,
    headers: { "content-type": upstream.headers.get("content-type") },
  });
}

/** Answers with what it is told to, after reporting what it is told to. */
async function scripted({ text, lymit: { report, charge } }) {
  const {
    reports = [],
    fee,
    late,
    rejected,
    throws,
    status,
    type = "application/json",
    body = "{}",
  } = JSON.parse(await text());
  for (const usage of reports) report(usage);
  if (fee) charge(fee);
  if (rejected) report(Promise.reject(new Error("Aborted")));
  if (late) report(new Promise((resolve) => setTimeout(resolve, late.after, late.usage)));
  if (throws) throw new Error("The handler failed.");
  return new Response(body, { status, headers: { "content-type": type } });
}

/** A handler that does not mention the handle. It calls the model `when` it is told to. */
async function wired(request) {
  const { context = 0, when, onRefusal, ...body } = JSON.parse(await request.text());
  body.messages.unshift({ role: "system", content: "word ".repeat(context) });
  const call = () =>
    callModel(request, body, request.header("x-no-context") ? request.lymit.fetch : lymitFetch);
  if (when === "after") {
    void new Promise((resolve) => setTimeout(resolve, 50)).then(call);
    return new Response(null, { status: 202 });
  }
  if (when === "read") {
    async function pull(controller) {
      controller.enqueue(new Uint8Array(await (await call()).arrayBuffer()));
      controller.close();
    }
    return new Response(new ReadableStream({ pull }, { highWaterMark: 0 }));
  }
  const upstream = await call();
  if (upstream.ok) return relay(upstream);
  if (onRefusal === "throw") throw new Error("The model refused.");
  return new Response("The handler's own words", {
    status: onRefusal,
    headers: { "x-kept": "yes" },
  });
}

/** `header(...args)` reads a header from whatever the framework gives a callback. */
export function makeRoutes(header) {
  const memory = memoryStore({ now: () => NOW });
  const batches = [];
  const settlements = [];

  function clientOf(replyTo, options) {
    const store = {
      batchSize: 64,
      async send({ calls }) {
        batches.push(calls.flat().map(({ kind, identifier }) => `${kind} ${identifier}`));
        return { now: NOW, calls: calls.map(replyTo) };
      },
    };
    return new Lymit({ store, cacheRefusals: false, onError() {}, ...options });
  }

  const lymit = clientOf((call) => ({ verdicts: memory.applyCall(call) }));
  const failing = (code, failMode) =>
    clientOf(() => ({ error: new LymitError(code, "It broke.") }), { failMode });

  const perMinute = (limit, more) => ({ algorithm: "fixedWindow", limit, window: "1m", ...more });
  const perDay = (limit, more) => ({ algorithm: "fixedWindow", limit, window: "1d", ...more });

  const ns = lymit.namespaces({
    namespaces: {
      api: perMinute(2, { tiers: { pro: { limit: 5 } } }),
      burst: { algorithm: "tokenBucket", capacity: 10, refillRate: 1, interval: "1s" },
      team: perMinute(10, { tiers: { pro: { limit: 100 } } }),
      tiers: perMinute(1),
      monthly: { algorithm: "fixedWindow", limit: 9, window: "1mo" },
      trial: perMinute(1, { shadow: true }),
      paced: { algorithm: "leakyBucket", capacity: 5, leakRate: 1, interval: "300ms" },
      streams: { algorithm: "concurrency", limit: 1 },
      daily: perDay(10_000, { tiers: { tiny: { limit: 100 }, huge: { limit: 1e6 } } }),
      pool: perDay(1e6),
      money: perDay(1e9),
    },
  });

  /** What the app has seen, and what an identifier has left. */
  async function inspect(url) {
    const { namespace, identifier, tier } = Object.fromEntries(
      new URL(url, "http://127.0.0.1").searchParams,
    );
    const seen = { batches: [...batches], settlements };
    return Response.json(
      namespace ? await ns[namespace].limit(identifier, { cost: 0, tier }) : seen,
    );
  }

  const identify = (...args) => JSON.parse(header(args, "x-who") ?? "{}");
  const onSettle = (settlement) => void settlements.push(settlement);
  const tokens = { identify, onSettle, namespace: ns.daily, cost: "tokens" };
  const fixed = { ...tokens, estimate: () => ({ inputTokens: 100, maxOutputTokens: 400 }) };
  const chat = {
    identify,
    onSettle,
    limits: [
      { namespace: ns.pool, by: "workspace", cost: "tokens" },
      { namespace: ns.burst },
      { namespace: ns.streams },
      { namespace: ns.daily, cost: "tokens" },
    ],
  };
  const passThrough = async (request) =>
    relay(await callModel(request, JSON.parse(await request.text())));

  const ownRefusalIfAsked = (...args) =>
    new Response(header(args, "x-own-refusal") ? "Upgrade" : JSON.stringify(args.at(-1).body), {
      status: 429,
    });

  const routes = {
    api: [{ identify, namespace: ns.api }, ({ lymit }) => Response.json(lymit.results)],
    slowIdentify: [
      { identify: async (...args) => identify(...args), namespace: ns.api, cost: async () => 2 },
      ok,
    ],
    redirect: [
      { identify, namespace: ns.api },
      () => Response.redirect("http://127.0.0.1/elsewhere"),
    ],
    team: [
      { identify, limits: [{ namespace: ns.team, by: "workspace" }, { namespace: ns.api }] },
      ok,
    ],
    tiers: [{ identify, limits: [{ namespace: ns.api }, { namespace: ns.tiers, by: "tier" }] }, ok],
    monthly: [{ identify, namespace: ns.monthly }, ok],
    byKey: [{ identify, namespace: ns.api, by: (...args) => header(args, "x-key") }, ok],
    oneProxy: [{ namespace: ns.api, by: "ip", trustProxy: 1 }, ok],
    knownProxies: [{ namespace: ns.api, by: "ip", trustProxy: ["127.0.0.1", "10.0.0.0/8"] }, ok],
    skipping: [
      { identify, namespace: ns.api, cost: 3, skip: (...args) => header(args, "x-skip") === "yes" },
      ({ lymit }) => Response.json(lymit.results),
    ],
    ownRefusal: [
      {
        identify,
        namespace: ns.api,
        cost: 2,
        onLimit: (...args) => new Response(`Wait ${args.at(-1).body.retryAfter}`, { status: 402 }),
      },
      ok,
    ],
    stacked: [
      { identify, namespace: ns.burst },
      { identify, namespace: ns.api },
      ({ lymit }) => Response.json(lymit.results),
    ],
    trial: [{ identify, namespace: ns.trial }, ({ lymit }) => Response.json(lymit.results)],
    paced: [{ identify, namespace: ns.paced }, ok],
    brokenIdentify: [
      { identify: () => Promise.reject(new Error("No session")), namespace: ns.api },
      ok,
    ],
    open: [{ identify, namespace: failing("network_error").namespace("api", perMinute(1)) }, ok],
    closed: [
      { identify, namespace: failing("timeout", "closed").namespace("api", perMinute(1)) },
      ok,
    ],
    login: [{ identify, namespace: ns.api, countIf: (status) => status >= 400 }, scripted],
    overQuota: [
      {
        identify,
        namespace: failing("quota_exceeded").namespace(
          "api",
          perDay(1, { algorithm: "slidingLog" }),
        ),
      },
      ok,
    ],

    chat: [chat, passThrough],
    relay: [tokens, passThrough],
    echo: [
      { ...tokens, maxBodyBytes: 300_000 },
      async ({ text, lymit }) =>
        Response.json({ body: await text(), maxOutputTokens: lymit.maxOutputTokens }),
    ],
    metered: [
      tokens,
      async (request) => {
        const { context = 0, calls = 1, report, ...body } = JSON.parse(await request.text());
        if (context > 0)
          body.messages.unshift({ role: "system", content: "word ".repeat(context) });
        for (let call = 1; call < calls; call++)
          await (await callModel(request, body, request.lymit.fetch)).text();
        const upstream = await callModel(request, body, request.lymit.fetch);
        if (report) request.lymit.report(report);
        return relay(upstream);
      },
    ],
    scripted: [fixed, scripted],
    wired: [{ ...tokens, onLimit: ownRefusalIfAsked }, wired],
    priced: [
      {
        ...fixed,
        namespace: ns.money,
        price: ({ inputTokens, outputTokens, model }) =>
          model === "unpriced" ? Number.NaN : inputTokens * 0.5 + outputTokens * 2,
      },
      async ({ text, lymit }) => {
        lymit.report(JSON.parse(await text()).usage);
        return ok();
      },
    ],
    guarded: [{ ...chat, maxBodyBytes: 300_000 }, ok],
    slot: [
      { identify, namespace: ns.streams },
      ({ header }) => (header("x-throw") ? Promise.reject(new Error("Failed")) : ok()),
    ],
  };
  for (const form of ["draft-12", "draft-7", "draft-6", "legacy", "draft-11+legacy", "none"]) {
    const headers = form !== "none" && form.split("+");
    routes[form] = [
      { identify, headers, limits: [{ namespace: ns.burst, cost: 2 }, { namespace: ns.api }] },
      ok,
    ];
  }
  const entries = Object.entries(routes).map(([name, parts]) => [
    name,
    { stack: parts.slice(0, -1), handler: parts.at(-1) },
  ]);
  return { routes: Object.fromEntries(entries), budgetOptions: chat, inspect };
}
