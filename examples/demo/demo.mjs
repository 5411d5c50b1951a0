// Starts the dev server and an app, and shows a rate limit and a token budget at work.

import assert from "node:assert/strict";
import { EventEmitter, once } from "node:events";
import { serve } from "@hono/node-server";
import { startDevServer } from "@lymit/devserver";
import { Lymit } from "@lymit/sdk";
import { startMockModel } from "lymit-mock-model";
import { Stream } from "openai/streaming";
import colors from "picocolors";
import { createApp } from "./app.mjs";

const [edge, model] = await Promise.all([
  startDevServer(),
  startMockModel({ scriptFor: () => ({ tokens: 21, pause: 40 }) }),
]);
const lymit = new Lymit({
  apiKey: edge.apiKey,
  baseUrl: edge.url,
  timeout: "10s",
  failMode: "closed",
});
const events = new EventEmitter();
const app = createApp(lymit, model.baseURL, (settlement) => events.emit("settled", settlement));
const server = serve({ fetch: app.fetch, hostname: "127.0.0.1", port: 0 });
await once(server, "listening");

function call(path, user, body) {
  const init = {
    method: body ? "POST" : "GET",
    headers: { "x-user": user },
    body: JSON.stringify(body),
  };
  return fetch(`http://127.0.0.1:${server.address().port}${path}`, init);
}

async function showRateLimit() {
  console.log(
    colors.bold(
      "\nThree requests a minute for each user, decided by a Durable Object in workerd\n",
    ),
  );
  const statuses = [];
  for (const user of ["first", "first", "second", "first", "first", "second"]) {
    const response = await call("/hello", `${user}-user`);
    const { status, headers, ok } = response;
    statuses.push(status);
    console.log(
      `  ${`${user}-user`.padEnd(12)} ${(ok ? colors.green : colors.red)(status)}  RateLimit: ${headers.get("ratelimit")}`,
    );
    if (ok) continue;
    const more = [
      `RateLimit-Policy: ${headers.get("ratelimit-policy")}`,
      `Retry-After: ${headers.get("retry-after")}`,
      colors.dim((await response.json()).detail),
    ];
    for (const line of more) console.log(" ".repeat(20) + line);
  }
  assert.deepEqual(statuses, [200, 200, 200, 200, 429, 200]);
}

async function showBudget() {
  console.log(colors.bold("\nA budget of 5,000 tokens a day, and a streamed answer\n"));
  const left = async () => (await (await call("/budget", "first-user")).json()).limits[0];
  const settled = once(events, "settled");
  const response = await call("/chat", "first-user", {
    messages: [{ role: "user", content: "Say something" }],
  });
  const during = await left();
  process.stdout.write(
    `  reserved  ${during.held} tokens, so ${during.remaining} are left\n  streaming `,
  );
  for await (const { choices } of Stream.fromReadableStream(response.body, new AbortController())) {
    process.stdout.write(colors.dim(choices[0]?.delta.content ?? ""));
  }
  const [{ charged, usage }] = await settled;
  await lymit.flush();
  const after = await left();
  console.log(
    `\n  settled   ${charged} tokens (${usage.inputTokens} in, ${usage.outputTokens} out), so ${after.remaining} are left\n`,
  );
  assert.equal(after.remaining, 5000 - model.calls[0].input - model.calls[0].output);
}

try {
  await showRateLimit();
  await showBudget();
} finally {
  server.close();
  model.close();
  await edge.close();
}
