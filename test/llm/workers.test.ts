import { once } from "node:events";
import { expect, test } from "vitest";
import WebSocket from "ws";
import { bundleWorker } from "../support/bundle.js";
import { startWorker } from "../support/workerd.js";
import { useProvider } from "./setup.js";

const provider = useProvider();

async function start(entry, options, { onTestFinished }) {
  const script = await bundleWorker(new URL(entry, import.meta.url));
  const worker = await startWorker(script, { bindings: { PROVIDER: provider.url }, ...options });
  onTestFinished(worker.close);
  return worker;
}

test.for(["register", "middleware", "job"])(
  "in workerd, real SDKs are charged through %s",
  async (path, context) => {
    const { url } = await start(
      "./workers/wired.js",
      { compatibilityFlags: ["nodejs_compat"] },
      context,
    );
    const answers = await Promise.all(
      [1, 2, 3].map(async (user) =>
        (await fetch(`${url}/${path}/${user}`, { method: "POST" })).text(),
      ),
    );
    expect(answers).toEqual(new Array(3).fill(expect.stringContaining("short word")));
    for (const user of [1, 2, 3])
      await expect
        .poll(async () => (await fetch(`${url}/spent/${user}`)).json())
        .toEqual({ spent: 25 });
  },
);

test("in workerd, an app with no wiring is charged its prompt and its text", async (context) => {
  const { url } = await start("./workers/unwired.js", {}, context);
  await (await fetch(url, { method: "POST", body: "word ".repeat(50) })).text();
  await expect.poll(async () => (await fetch(`${url}/spent`)).json()).toBe(350);
});

test("without nodejs_compat, register fails with the flag's name", async (context) => {
  let log = "";
  const handleRuntimeStdio = (...streams) => {
    for (const stream of streams)
      stream.on("data", (text) => {
        log += text;
      });
  };
  await expect(start("./workers/wired.js", { handleRuntimeStdio }, context)).rejects.toThrow();
  expect(log).toContain("add nodejs_compat to compatibility_flags");
});

test.for(["requests", "tokens"])(
  "a route that limits %s can return a Durable Object's WebSocket",
  async (path, context) => {
    const { url } = await start(
      "./workers/socket.js",
      { durableObjects: { ROOM: "Room" } },
      context,
    );
    const socket = new WebSocket(`${url.replace("http", "ws")}/${path}`);
    const [[upgrade]] = await Promise.all([once(socket, "upgrade"), once(socket, "open")]);
    socket.send("Hello");
    expect([String((await once(socket, "message"))[0]), upgrade.headers.ratelimit]).toEqual([
      "Hello",
      expect.stringContaining('"api"'),
    ]);
    socket.terminate();
  },
);
