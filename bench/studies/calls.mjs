// What metering adds to one call on the memory store, by each way in, at the usual size and at ten
// times that. `fetch` is a stub, so this leaves out the listener that Node calls for a real POST.

import { lymitFetch, withBudget } from "@lymit/llm";
import { budgetMiddleware } from "@lymit/llm/ai-sdk";
import { modelPrices } from "@lymit/llm/prices";
import { Lymit, memoryStore } from "@lymit/sdk";
import { chunksOf } from "../lib/chat.mjs";
import { alternate } from "../lib/race.mjs";
import { figure, printHeader, printRow } from "../lib/report.mjs";

const CALLS = 300;
const TURN =
  "Wie funktionieren die Gezeiten? Give `tide(t)` as code, with 3 tests, e.g. at 06:15. ";
const namespace = new Lymit({ store: memoryStore() }).namespace("tokens", {
  algorithm: "fixedWindow",
  limit: 1e12,
  window: "1d",
});

function streamOf(chunks) {
  let sent = 0;
  const pull = (controller) =>
    sent < chunks.length ? controller.enqueue(chunks[sent++]) : controller.close();
  return new ReadableStream({ pull });
}

async function drain(stream) {
  const reader = stream.getReader();
  while (!(await reader.read()).done);
}

/** In µs: a call by way of Lymit, less the same call without it. */
async function added(metered, plain, price) {
  const timed = (call) => () =>
    withBudget({ namespace, identifier: "user", price }, async () => {
      const startedAt = performance.now();
      for (let made = 0; made < CALLS; made++) await call();
      return (1000 * (performance.now() - startedAt)) / CALLS;
    });
  const times = await alternate({ metered: timed(metered), plain: timed(plain) }, undefined, 3);
  return `${figure(Math.max(times.metered - times.plain, 0))} µs`;
}

async function measure(size) {
  const messages = Array.from({ length: 4 * size }, () => ({
    role: "user",
    content: TURN.repeat(6),
  }));
  const body = JSON.stringify({ model: "gpt-4o", stream: true, messages });
  const chunks = chunksOf(100 * size);
  const provider = async (url) =>
    new Response(url.includes("/v1/") ? streamOf(chunks) : "{}", {
      headers: { "content-type": "text/event-stream" },
    });
  globalThis.fetch = provider;
  const post =
    (send, path = "/v1/chat/completions") =>
    async () =>
      drain((await send(`http://127.0.0.1${path}`, { method: "POST", body })).body);

  const tokens = { inputTokens: { total: 100 }, outputTokens: { total: 100 * size } };
  const parts = [
    ...Array.from({ length: 100 * size }, () => ({ type: "text-delta", id: "0", delta: " word" })),
    { type: "finish", finishReason: { unified: "stop" }, usage: tokens },
  ];
  const doStream = async () => ({ stream: streamOf(parts) });
  const call = {
    doStream,
    params: { prompt: messages },
    model: { provider: "openai", modelId: "gpt-4o", doStream },
  };
  const { wrapStream } = budgetMiddleware();

  return {
    "`lymitFetch`": await added(post(lymitFetch), post(provider)),
    "`lymitFetch`, with `modelPrices`": await added(
      post(lymitFetch),
      post(provider),
      modelPrices(),
    ),
    "`budgetMiddleware`": await added(
      async () => drain((await wrapStream(call)).stream),
      async () => drain((await doStream()).stream),
    ),
    "`register`, a model call": await added(post(fetch), post(provider)),
    "`register`, a call that is not to a model": await added(
      post(fetch, "/orders"),
      post(provider, "/orders"),
    ),
  };
}

export async function run() {
  await import("@lymit/llm/register");
  const [usual, tenfold] = [await measure(1), await measure(10)];
  printHeader(["Time added to a call", "2 KB in, 100 tokens out", "Tenfold"]);
  for (const name of Object.keys(usual)) printRow([name, usual[name], tenfold[name]]);
}
