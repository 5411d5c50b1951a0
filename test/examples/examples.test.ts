import { delimiter, join } from "node:path";
import { formatAmount } from "@lymit/sdk";
import { startMockModel } from "lymit-mock-model";
import { afterAll, beforeAll, expect, test } from "vitest";
import { launchBrowser } from "../support/browser.js";
import { launch, run } from "../support/cli.js";
import { buildNext } from "../support/next.js";
import { eventually, freePort } from "../support/processes.js";
import { describeWith } from "../support/programs";
import { startRedis } from "../support/redis.js";
import { visit } from "../web/visitor.js";

const example = (name) => join(import.meta.dirname, "../../examples", name);

/** Runs an example's dev command with no provider key, chats until refused, and gives what it saw. */
async function chatWith(name, port, args, variables) {
  const cwd = example(name);
  const PATH = `${join(cwd, "node_modules/.bin")}${delimiter}${process.env.PATH}`;
  const app = launch(process.execPath, args, {
    cwd,
    env: { PATH, OPENAI_API_KEY: "", ...variables },
  });
  const call = (path, init) =>
    fetch(`http://127.0.0.1:${port}${path}`, { headers: { "x-user": "a" }, ...init });
  try {
    await eventually(() => app.output.text.includes("Ready on"), 50_000);
    const answers = [];
    for (let turn = 0; turn < 6; turn++) {
      const response = await call("/chat", { method: "POST", body: "Say something" });
      answers.push([response.status, (await response.text()).includes("small mock model")]);
    }
    expect(answers).toEqual([...new Array(5).fill([200, true]), [429, false]]);
    const { limits } = await (await call("/budget")).json();
    return Object.fromEntries(
      limits.map(({ namespace, limit, remaining }) => [namespace, limit - remaining]),
    );
  } finally {
    await app.stop("SIGTERM");
  }
}

test("the demo shows a 429 and a settled stream, and exits with 0", async () => {
  const { code, text } = await run(process.execPath, [join(example("demo"), "demo.mjs")]);
  expect([code, text]).toEqual([
    0,
    expect.stringMatching(
      /200[\s\S]+429 +RateLimit: "api";r=0;t=\d+[\s\S]+Retry-After[\s\S]+reserved +4103[\s\S]+settled +27 /,
    ),
  ]);
});

test("the Hono chat app on Workers", async () => {
  const port = await freePort();
  const args = ["dev.mjs", "--port", String(port), "--inspector-port", String(await freePort())];
  const offline = { CLOUDFLARE_CF_FETCH_ENABLED: "false", WRANGLER_HIDE_BANNER: "true" };
  expect(await chatWith("hono-workers", port, args, offline)).toEqual({
    requests: 5,
    streams: 0,
    daily: 240,
    pool: 240,
  });
});

describeWith("redis-server", "the Express API", () => {
  test("charges money on Redis", async () => {
    const [redis, PORT] = [await startRedis(), await freePort()];
    try {
      const args = ["../mock-model/with-mock-model.js", process.execPath, "server.js"];
      expect(await chatWith("express-redis", PORT, args, { PORT, REDIS_URL: redis.url })).toEqual({
        requests: 5,
        spend: 135,
      });
    } finally {
      await redis.close();
    }
  });
});

describeWith("chromium", "the Next chat page", () => {
  const SCRIPTS = {
    Slowly: { stallAfter: 10 },
    Endlessly: { tokens: 100_000, pause: 0 },
    Fail: { status: 400 },
  };
  let start;
  let browser;
  beforeAll(async () => {
    start = await buildNext(example("next-chat"));
    browser = await launchBrowser();
  }, 240_000);
  afterAll(() => browser?.close());

  /** Opens the chat of a new server, so each test has a whole allowance. */
  async function openChat(onTestFinished, options) {
    const scriptOf = (message) =>
      Object.entries(SCRIPTS).find(([word]) => JSON.stringify(message).includes(word))?.[1];
    const model = await startMockModel({
      scriptFor: ({ messages }) => ({ tokens: 120, pause: 1, ...scriptOf(messages.at(-1)) }),
    });
    const app = await start({ OPENAI_API_KEY: "mock", OPENAI_BASE_URL: model.baseURL });
    onTestFinished(() => Promise.all([app.close(), model.close()]));
    const { page, problems } = await visit(browser, app.url, {
      locale: "en-GB",
      timezoneId: "UTC",
      ...options,
    });
    onTestFinished(() => page.close());
    await page.getByText("$0.02 of $0.02 left").waitFor();
    const press = (name) => page.getByRole("button", { name }).click();
    async function say(text) {
      await page.getByLabel("Message").fill(text);
      await press("Send");
    }
    const left = async () => (await (await fetch(`${app.url}/api/budget`)).json()).limits[0];
    return { app, model, page, problems, press, say, left };
  }

  test("meters dollars through Stop, refusals, a credit pack and an upgrade", async ({
    onTestFinished,
  }) => {
    const { app, model, page, press, say, left } = await openChat(onTestFinished);
    async function meterIsRight() {
      await eventually(async () => model.calls.at(-1).over && !(await left()).held);
      await page
        .getByText(`${formatAmount((await left()).remaining, "usd")} of $0.02 left`)
        .waitFor();
      expect(await page.getByText("is held").count()).toBe(0);
    }
    await say("Say something");
    // Six tokens in and 120 out, at $2.50 and $10 a million.
    await page.getByText("$0.018785 of $0.02 left").waitFor();

    for (let stop = 0; stop < 4; stop++) {
      await say("Slowly");
      await eventually(() => model.calls[stop + 1]?.output === 10);
      await page.getByText("is held").waitFor();
      await press("Stop");
      await meterIsRight();
    }

    await say("word ".repeat(20_000));
    await page.getByText(/would cost more than .* shorten it or start a new chat/).waitFor();
    await say("A short one");
    await eventually(() => model.calls.length === 6);
    await meterIsRight();

    await press("New chat");
    await say("word ".repeat(4300));
    await page.getByText("a lighter model is answering").waitFor();
    await say("And again");
    await eventually(() => model.calls.length === 8);
    expect(model.calls.slice(6).map(({ body }) => body.model)).toEqual(["gpt-4o", "gpt-4o-mini"]);
    expect(app.output.text.match(/used 80%/g)).toHaveLength(1);

    await press("Buy $5.00 of credit");
    await page.getByText("And $5.00 of credit").waitFor();
    if (process.env.SCREENSHOT) await page.screenshot({ path: process.env.SCREENSHOT });
    await page.getByRole("button", { name: "Stop", disabled: true }).waitFor();
    await press("pro");
    await page.getByText("$20.00 of $20.00 left").waitFor();
    await page.getByText("And $5.00 of credit").waitFor();
  });

  test("marks a cut answer, and says when the user can go on", async ({ onTestFinished }) => {
    const { page, press, say, left } = await openChat(onTestFinished);
    await say("Endlessly");
    await page.getByText("This answer was cut short").waitFor();
    await eventually(async () => !(await left()).held);
    const { reset, remaining } = await left();
    expect(remaining).toBeGreaterThan(0);
    await page.getByText(`${formatAmount(remaining, "usd")} of $0.02 left`).waitFor();
    expect(await page.getByText("a lighter model").count()).toBe(0);

    for (const text of ["a", "word ".repeat(100)]) {
      await say(text);
      const notice = await page.getByRole("main").getByRole("alert").textContent();
      const [, day, time] = /^You have too little left.* from (\d+ \w+) at ([\d:]+),/.exec(notice);
      const shown = Date.parse(`${day} ${new Date(reset).getUTCFullYear()} ${time} UTC`);
      expect(shown - reset).toBeGreaterThanOrEqual(0);
      expect(shown - reset).toBeLessThan(65_000);
      if (text === "a") await press("New chat");
    }
  });

  test("buys once for a double-click, and once for a retry", async ({ onTestFinished }) => {
    const { page, press, left } = await openChat(onTestFinished);
    // The slower second click comes after the first checkout has ended.
    for (const [delay, credit] of [
      [0, 5],
      [200, 10],
    ]) {
      await page.getByRole("button", { name: "Buy" }).dblclick({ delay });
      await page.getByText(`And $${credit}.00 of credit`).waitFor();
    }
    const failures = [
      (route) => route.fulfill({ status: 500 }),
      (route) => route.fetch().then(() => route.abort()),
    ];
    for (const fail of failures) {
      await page.route("**/api/checkout", fail, { times: 1 });
      await press("Buy");
      await page.getByText("The checkout failed").waitFor();
    }
    await press("Buy");
    await page.getByText("Done. Thank you.").waitFor();
    expect(await page.getByText("The checkout failed").count()).toBe(0);
    expect(await left()).toMatchObject({ limit: 20_000, credits: 15_000_000 });
  });

  test("keeps Stop on a phone's screen, and says how an answer ended", async ({
    onTestFinished,
  }) => {
    const { page, problems, press, say } = await openChat(onTestFinished);
    await say(`Slowly ${"long".repeat(500)}`);
    await page.getByText("This answer comes").waitFor();
    for (const [width, height] of [
      [844, 390],
      [667, 375],
      [320, 568],
      [375, 667],
    ]) {
      await page.setViewportSize({ width, height });
      const stop = await page.getByRole("button", { name: "Stop" }).boundingBox();
      expect(stop.y + stop.height).toBeLessThanOrEqual(height);
      expect(await page.evaluate(() => document.documentElement.scrollHeight)).toBe(height);
    }
    await press("Stop");
    await page.getByText("You stopped this answer.").waitFor();
    await say("Fail");
    await page.getByText("Something went wrong.").waitFor();
    expect(await problems()).toEqual([]);
  });

  test("lists usage in pages, whatever cursor is asked for", async ({ onTestFinished }) => {
    const { app, page, problems, say } = await openChat(onTestFinished, {
      viewport: { width: 375, height: 667 },
    });
    const rowsOf = (name) =>
      page.getByRole("table", { name }).locator("tbody tr").allTextContents();
    await page.goto(`${app.url}/usage`);
    await page.getByText("Nothing is spent yet").waitFor();
    await page.getByRole("link", { name: "Back to the chat" }).click();
    await page.getByText("$0.02 of $0.02 left").waitFor();
    await say("Say something");
    await page.getByText("$0.018785 of $0.02 left").waitFor();
    for (let pack = 0; pack < 20; pack++)
      await fetch(`${app.url}/api/checkout`, { method: "POST", body: "pack" });

    for (const query of ["cursor=nonsense", "cursor=", "cursor=1-1&cursor=2-2", "cursor=%00"]) {
      const response = await page.goto(`${app.url}/usage?${query}`);
      expect([response.status(), page.url()]).toEqual([200, `${app.url}/usage`]);
    }
    expect(await rowsOf("By day")).toEqual([expect.stringContaining("gpt-4o, 1 answer$0.001215")]);
    expect(await rowsOf("Line by line")).toEqual(
      new Array(20).fill(expect.stringContaining("Credit bought+$5.00")),
    );
    expect(await problems()).toEqual([]);
    await page.getByRole("link", { name: "Older" }).click();
    await page.getByRole("link", { name: "Newest" }).waitFor();
    expect(await rowsOf("Line by line")).toEqual([
      expect.stringContaining("gpt-4o, 126 tokens$0.001215"),
    ]);
    await page.goto(`${app.url}/usage?cursor=1-1`);
    await page.getByText("There is nothing older.").waitFor();
  });
});
