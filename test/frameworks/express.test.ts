import { pbkdf2 } from "node:crypto";
import { gzipSync } from "node:zlib";
import { lymitFetch } from "@lymit/llm";
import { lymitMiddleware } from "@lymit/middleware-express";
import { Lymit, memoryStore } from "@lymit/sdk";
import compression from "compression";
import express5 from "express";
import express4 from "express4";
import request from "supertest";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { listen } from "../support/http.js";
import { middlewareBehaviour } from "./behaviour";
import { expressApp } from "./express-app.js";

describe.each([
  ["Express 4", express4],
  ["Express 5", express5],
])("%s", (_name, express) => {
  describe.each([
    { parse: "before", piped: true },
    { parse: "after", compress: "before" },
    { parse: "before", compress: "after" },
    { parse: "after", compress: "after", piped: true },
  ])("over a socket, with %j", (layout) => {
    let server;
    beforeAll(async () => {
      server = await listen(expressApp(express, layout));
    });
    afterAll(() => server.close());
    // Unless it is flushed, compression holds a piped stream back.
    middlewareBehaviour(() => server.url, {
      streams: !(layout.compress && layout.piped),
      parsesFirst: layout.parse === "before",
      compressesFirst: layout.compress === "after",
    });
  });

  describe("with supertest", () => {
    const declare = (limit) =>
      new Lymit({ store: memoryStore({ now: () => 0 }) }).namespace("api", {
        algorithm: "fixedWindow",
        limit,
        window: "1d",
      });

    test.each([
      [false, [200, 429]],
      [true, [200, 429]],
      [1, [200, 200]],
      ["loopback", [200, 200]],
    ])("with trust proxy %j, two forwarded clients get %j", async (setting, expected) => {
      const app = express()
        .set("trust proxy", setting)
        .use(lymitMiddleware({ namespace: declare(1) }), (_req, res) => res.end());
      const from = async (address) =>
        (await request(app).get("/").set("x-forwarded-for", address)).status;
      expect([await from("203.0.113.1"), await from("203.0.113.2")]).toEqual(expected);
    });

    test.each(["before", "after"])(
      "express.json() mounted %s gives the handler its body",
      async (where) => {
        const namespace = declare(5000);
        const stack = [
          express.json(),
          lymitMiddleware({ namespace, identify: () => ({ user: "a" }), cost: "tokens" }),
        ];
        const app = express().post("/", where === "before" ? stack : stack.reverse(), (req, res) =>
          res.json({
            type: "message",
            content: [{ type: "text", text: req.body.prompt }],
            usage: { input_tokens: 11, output_tokens: 4 },
          }),
        );
        const response = await request(app).post("/").send({ prompt: "one two three" });
        expect([response.body.content[0].text, response.headers.ratelimit]).toEqual([
          "one two three",
          '"api";r=901;t=86400',
        ]);
        expect((await namespace.limit("a", { cost: 0 })).remaining).toBe(4985);
      },
    );

    test("a compressed body is estimated, and refused, at its real size", async () => {
      const limit = lymitMiddleware({
        namespace: declare(5000),
        identify: () => ({ user: "a" }),
        cost: "tokens",
        maxBodyBytes: 99_000,
      });
      const app = express().post("/", limit, express.json(), (req, res) =>
        res.json(req.body.prompt.length),
      );
      async function send(words) {
        const body = gzipSync(JSON.stringify({ prompt: "word ".repeat(words) }));
        return (
          await request(app)
            .post("/")
            .type("json")
            .set("content-encoding", "gzip")
            .serialize((bytes) => bytes)
            .send(body)
        ).status;
      }
      expect([await send(30_000), await send(6000), await send(100)]).toEqual([413, 429, 200]);
    });

    test.each([
      ["its own words", "text/plain", "Try again tomorrow", 200],
      ["an error event", "text/event-stream", 'data: {"type":"error"}\n\n', 429],
    ])(
      "a refused call that is answered with %s is judged by them, though compression is slow",
      async (_what, type, text, status) => {
        const limit = lymitMiddleware({
          namespace: declare(5000),
          identify: () => ({ user: "a" }),
          cost: "tokens",
        });
        const app = express().post("/", limit, compression({ threshold: 0 }), async (_req, res) => {
          await lymitFetch("http://127.0.0.1:1/v1/chat/completions", {
            method: "POST",
            body: JSON.stringify({
              model: "gpt-4o",
              messages: [{ role: "user", content: "word ".repeat(20_000) }],
            }),
          });
          // These fill the thread pool that zlib works in.
          for (let thread = 0; thread < 4; thread++)
            pbkdf2("a", "b", 50_000, 64, "sha512", () => {});
          res.type(type).write(text);
          res.end();
        });
        expect((await request(app).post("/")).status).toBe(status);
      },
    );

    test("onLimit can write to res, later", async () => {
      const onLimit = (_req, res) => void setImmediate(() => res.json({ upgrade: true }));
      const response = await request(
        express().use(lymitMiddleware({ namespace: declare(0), onLimit })),
      ).get("/");
      expect([response.status, response.body, response.headers["x-should-retry"]]).toEqual([
        429,
        { upgrade: true },
        "false",
      ]);
    });
  });
});
