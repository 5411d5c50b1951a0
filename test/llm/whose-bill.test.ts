// Each user pays for their own calls, through whatever their requests share.

import "@lymit/llm/register";
import { once } from "node:events";
import { OpenAIEmbeddings } from "@langchain/openai";
import { meteredFetch, withBudget } from "@lymit/llm";
import { lymitMiddleware } from "@lymit/middleware-hono";
import { Lymit, memoryStore } from "@lymit/sdk";
import { Queue, Worker } from "bullmq";
import { Hono } from "hono";
import PQueue from "p-queue";
import pg from "pg";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import WebSocket, { WebSocketServer } from "ws";
import { startPostgres } from "../support/postgres.js";
import { describeWith } from "../support/programs";
import { makeClients } from "../support/provider/clients.js";
import { startRedis } from "../support/redis.js";
import { useProvider, useWarnings, words } from "./setup.js";

const provider = useProvider({ rate: 1000 });
const warnings = useWarnings();
const USERS = ["ada", "bo", "cy", "di", "ed", "flo"];
/** It costs 25. */
const chat = (fetch, script) =>
  makeClients(provider.url, fetch).ask["openai chat"]({ cap: 50, script });

/** An app that limits each user and their team. `handler` gets the user and the handle. */
function setUp(handler) {
  const lymit = new Lymit({ store: memoryStore({ now: () => 0 }) });
  const config = { algorithm: "fixedWindow", limit: 1e7, window: "1d" };
  const { daily, team, other } = lymit.namespaces({
    namespaces: { daily: config, team: config, other: config },
  });
  const limits = [
    { namespace: daily, cost: "tokens" },
    { namespace: team, by: "workspace", cost: "tokens" },
  ];
  const identify = (c) => ({ user: c.req.param("user"), workspace: "acme" });
  const app = new Hono().post("/:user", lymitMiddleware({ limits, identify }), async (c) => {
    await handler(c.req.param("user"), c.var.lymit);
    return c.body(null, 204);
  });
  async function spent(identifiers = USERS, namespace = daily) {
    await lymit.flush();
    return Promise.all(
      identifiers.map(async (each) => 1e7 - (await namespace.limit(each, { cost: 0 })).remaining),
    );
  }
  const ask = async (user) =>
    expect((await app.request(`/${user}`, { method: "POST" })).status).toBe(204);
  return { daily, team, other, ask, spent, askAll: () => Promise.all(USERS.map(ask)) };
}

const each = (cost) => USERS.map(() => cost);

// This comes first, since the warning is given once in a process.
test("a socket's messages are charged if each is a job, and otherwise there is a warning", async () => {
  const { daily, spent } = setUp();
  const server = new WebSocketServer({ host: "127.0.0.1", port: 0 }).on("connection", (socket) =>
    withBudget({ namespace: daily, identifier: "ada" }, () => {
      socket.on("message", async (user) => {
        await (String(user) === "ada"
          ? chat()
          : withBudget({ namespace: daily, identifier: "bo" }, () => chat()));
        socket.send("Done");
      });
    }),
  );
  await once(server, "listening");
  const client = new WebSocket(`ws://127.0.0.1:${server.address().port}`);
  onTestFinished(() => [client.terminate(), server.close()]);
  await once(client, "open");
  for (const user of ["ada", "bo", "ada"])
    await Promise.all([once(client, "message"), client.send(user)]);
  expect([await spent(["bo"]), warnings("under no budget").length]).toEqual([[25], 1]);
});

test("through LangChain's shared client", async () => {
  const configuration = { baseURL: provider.url };
  const embeddings = new OpenAIEmbeddings({ model: "e", apiKey: "mock", configuration });
  const { askAll, spent } = setUp(() => embeddings.embedQuery(words(100)));
  await askAll();
  expect(await spent()).toEqual(each(100));
});

test("through p-queue, where a task that nobody's request added is nobody's", async () => {
  const queue = new PQueue({ concurrency: 1, autoStart: false });
  const { askAll, spent } = setUp(() => queue.start().add(() => chat()));
  await Promise.all([queue.add(() => chat()), askAll(), queue.add(() => chat())]);
  expect(await spent()).toEqual(each(25));
});

describe("through a queue that Lymit does not know", () => {
  /** It runs every task as part of the request that added the first. */
  function newQueue() {
    const tasks = [];
    async function drain() {
      for (; tasks.length > 0; tasks.shift()) await tasks[0]();
    }
    return (task) =>
      new Promise((resolve) => tasks.push(() => task().then(resolve)) === 1 && drain());
  }

  test.each([
    ["the handle's fetch", (_limits, { fetch }) => chat(fetch)],
    ["meteredFetch", (limits) => chat(meteredFetch({ limits }))],
    ["withBudget", (limits) => withBudget({ limits }, () => chat())],
  ])("by %s", async (_name, call) => {
    const add = newQueue();
    const { askAll, spent, daily, team } = setUp((identifier, handle) =>
      add(() =>
        call(
          [
            { namespace: daily, identifier },
            { namespace: team, identifier: "acme" },
          ],
          handle,
        ),
      ),
    );
    await askAll();
    expect([await spent(), await spent(["acme"], team)]).toEqual([each(25), [150]]);
  });
});

test("a job in another namespace charges the request around it too, until that has ended", async () => {
  let later;
  const job = () => withBudget({ namespace: other, identifier: "search" }, () => chat());
  const { ask, spent, other } = setUp(async () => {
    await job();
    later = new Promise((resolve) => setTimeout(resolve, 20)).then(job);
  });
  await ask("ada");
  await later;
  expect([await spent(["ada"]), await spent(["search"], other)]).toEqual([[25], [50]]);
});

test.each([
  [14, 25],
  [16, 0],
])("a call %i minutes after its request ended costs %i", async (minutes, cost) => {
  vi.useFakeTimers({ toFake: ["Date"] });
  onTestFinished(() => vi.useRealTimers());
  let [resume, later] = [];
  const { ask, spent } = setUp(() => {
    later = new Promise((resolve) => (resume = resolve)).then(() => chat(undefined, { rate: 1e9 }));
  });
  await ask("ada");
  vi.setSystemTime(Date.now() + minutes * 60_000);
  resume();
  await later;
  expect(await spent(["ada"])).toEqual([cost]);
});

describeWith("initdb", "in the callbacks of pg", () => {
  test("of a pool, of its clients, and of one client that all share", async () => {
    const postgres = await startPostgres();
    const [pool, client] = [
      new pg.Pool({ connectionString: postgres.url, max: 1 }),
      new pg.Client(postgres.url),
    ];
    await client.connect();
    onTestFinished(() => Promise.all([pool.end(), client.end()]).then(postgres.close));
    const WAYS = [
      (done) => pool.query("select 1", done),
      (done) => pool.connect((_error, _client, release) => [release(), done()]),
      (done) => client.query("select 1", done),
    ];
    for (const way of WAYS) {
      const { askAll, spent } = setUp(() => new Promise((resolve) => way(() => resolve(chat()))));
      await askAll();
      expect(await spent()).toEqual(each(25));
    }
  });
});

describeWith("redis-server", "in a BullMQ worker", () => {
  test("that a request started, only a job's own user pays", async () => {
    const redis = await startRedis();
    const connection = { host: "127.0.0.1", port: Number(new URL(redis.url).port) };
    const queue = new Queue("chats", { connection });
    let [worker, done] = [undefined, 0];
    const run = ({ data: { identifier } }) =>
      identifier ? withBudget({ namespace: daily, identifier }, () => chat()) : chat();
    const { ask, spent, daily } = setUp(() => {
      worker ??= new Worker("chats", run, { connection }).on("completed", () => done++);
    });
    onTestFinished(() => Promise.all([worker.close(), queue.close()]).then(redis.close));
    await ask("ada");
    for (const identifier of ["bo", undefined, "cy"]) await queue.add("chat", { identifier });
    await expect.poll(() => done, { timeout: 10_000 }).toBe(3);
    expect(await spent(["ada", "bo", "cy"])).toEqual([0, 25, 25]);
  });
});
