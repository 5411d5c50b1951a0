import { Lymit, memoryStore } from "@lymit/sdk";
import { bareOperation, Declaration, explain } from "@lymit/sdk/internal";
import { afterAll, beforeAll, expect, test } from "vitest";
import { launchBrowser } from "../support/browser.js";
import { startServer } from "../support/cli.js";
import { describeWith } from "../support/programs";
import { LOOKS, visit } from "./visitor.js";

describeWith("chromium", "the lab", () => {
  let browser;
  let dev;
  const open = (query, options) =>
    visit(browser, `${dev.url}/lab?${new URLSearchParams(query)}`, options);
  const verdictOf = (page) => page.getByRole("region", { name: "Last verdict" });
  const choose = (page, name) => page.getByRole("radio", { name }).check();
  const clipboardAfter = async (page, name) => {
    await page.getByRole("button", { name }).click();
    return page.evaluate(() => navigator.clipboard.readText());
  };
  beforeAll(async () => {
    [browser, dev] = await Promise.all([launchBrowser(), startServer(["dev", "--port", "0"])]);
  });
  afterAll(() => Promise.all([browser.close(), dev.stop("SIGTERM")]));

  test("holding Space from the start ends in a 429, and its response", async () => {
    const { page, errors, origins, gzippedBytes } = await open({});
    for (let repeat = 0; repeat < 25; repeat++) await page.keyboard.down("Space");
    await page.keyboard.up("Space");
    await page.getByText("#25").waitFor();
    expect(await verdictOf(page).textContent()).toMatch(
      /429Needs 1, with 0 of 10 tokens in the bucket\. At 1 per 1s, enough refills in/,
    );
    expect(await verdictOf(page).locator("pre").textContent()).toMatch(
      /^HTTP\/1.1 429 Too Many Requests\nRateLimit-Policy: "api";q=10;w=10\nRateLimit: "api";r=0;t=1\n.*\nRetry-After: 1$/,
    );
    expect([errors, origins(), await page.evaluate(() => scrollY)]).toEqual([[], [dev.url], 0]);
    expect(await gzippedBytes()).toBeLessThan(150_000);
    await page.close();
  });

  // With time paused the requests arrive in one instant, which the engine here can replay.
  test.each([
    ["Token bucket", { algorithm: "tokenBucket", capacity: 8, refillRate: 3, interval: "1h" }],
    ["Fixed window", { algorithm: "fixedWindow", limit: 8, window: "366d" }],
    ["Sliding window", { algorithm: "slidingWindow", limit: 8, window: "366d" }],
    ["Sliding log", { algorithm: "slidingLog", limit: 8, window: "366d" }],
    ["Leaky bucket", { algorithm: "leakyBucket", capacity: 8, leakRate: 3, interval: "1h" }],
  ])("%s: each explanation matches the engine", async (name, config) => {
    const { page, errors } = await open({
      ceiling: 8,
      cost: 3,
      rate: 3,
      interval: "1h",
      window: "366d",
    });
    const now = Date.UTC(2030, 0, 10, 0, 30);
    await page.clock.setFixedTime(now);
    await choose(page, "Pause");
    await page.getByLabel("Cost of each").fill("2");
    await page.getByLabel("Cost of each").fill("3");
    await choose(page, name);
    await page.getByText("2 requests you can still make").waitFor();
    for (let press = 0; press < 3; press++) await page.keyboard.press("Space");
    await expect.poll(() => page.locator(".packet").count(), { timeout: 10_000 }).toBe(3);
    expect(await page.locator("summary").count()).toBe(0);
    await choose(page, "4×");
    await page.getByText("#3").waitFor();

    const store = memoryStore({ now: () => now + 550 });
    const { base } = new Declaration("api", config);
    const expected = [1, 2, 3].map((id) => {
      const verdict = store.applyCall([bareOperation("limit", base, "you", 3)])[0];
      return `#${id} ${id < 3 ? 200 : 429} ${explain("limit", 3, verdict)}`;
    });
    expect(await page.locator("summary").allTextContents()).toEqual(expected.reverse());

    await page.getByText("#2").click();
    await page.getByRole("heading", { name: "4. The response" }).waitFor();
    expect(await page.locator(".steps").textContent()).toMatch(
      /api:you.*3 fits in the 5 available\.Before: [35] .*After: [26] .*200 OK/s,
    );
    const copied = await clipboardAfter(page, "Copy config");
    expect(new Function("lymit", `return ${copied}`)(new Lymit({ store })).config).toEqual(config);
    expect(errors).toEqual([]);
    await page.close();
  });

  test("LLM mode reserves, streams and settles", async () => {
    const { page } = await open({ mode: "llm", algorithm: "slidingLog", window: "1h" });
    await page.getByRole("button", { name: "Fire" }).click();
    await page.getByText("4,500 left, 1,500 held").waitFor();
    await page.getByText(/#1 streams: [1-9]/).waitFor();
    await choose(page, "20×");
    const [, actual, left] = /at ([\d,]+),.*Now ([\d,]+) of/.exec(
      await verdictOf(page).getByText("Settled at").textContent(),
    );
    expect(Number(actual.replace(",", "")) + Number(left.replace(",", ""))).toBe(6000);
    await page.close();
  });

  test("a settle returns nothing of a reservation that has left the window", async () => {
    const { page } = await open({ mode: "llm", algorithm: "slidingLog", window: "1s" });
    await page.evaluate(() => {
      Math.random = () => 0;
    });
    await choose(page, "20×");
    await page.getByRole("button", { name: "Fire" }).click();
    expect(await verdictOf(page).getByText("Settled at").textContent()).toBe(
      "Settled at 300, 0 returned. Now 6,000 of 6,000 left over the last 1s. The unused 1,200 had slid out of the window already.",
    );
    await page.close();
  });

  test("a link with a slash after the lab keeps its settings", async () => {
    const { page } = await visit(browser, `${dev.url}/lab/?mode=llm&ceiling=9000`);
    await page.getByText("holds 9,000, refills 100 per 1s").waitFor();
    expect(await page.getByLabel("Reserve each").inputValue()).toBe("1500");
    await page.close();
  });

  test("an empty field is asked for by its label", async () => {
    const { page } = await open({});
    for (const label of ["Capacity", "Cost of each", "Refill", "Every"]) {
      const field = page.locator(".fields").getByLabel(label);
      await field.fill("");
      await page.getByRole("alert").getByText(`Give "${label}" a`).waitFor();
      expect(await page.locator("body").textContent()).not.toContain("NaN");
      await field.fill("5");
    }
    await page.locator(".fields").getByLabel("Refill").fill("");
    await choose(page, "Fixed window");
    expect(await clipboardAfter(page, "Copy link")).not.toContain("NaN");
    await page.close();
  });

  test("the comparison shows the fixed window's edge, and a link brings the settings back", async () => {
    const { page } = await open({ algorithm: "nonsense", ceiling: -1 });
    expect(await page.locator(".lanes").textContent()).toMatch(
      /Fixed window20 admitted, 0 refused.*Sliding log10 admitted, 10 refused/,
    );
    await page.getByLabel("Every").fill("soon");
    await page.getByRole("alert").getByText('Give "Every" a length of time').waitFor();
    await page.getByLabel("Every").fill("5s");
    await page.goto(await clipboardAfter(page, "Copy link"));
    await page.getByText("holds 10, refills 1 per 5s").waitFor();
    await page.close();
  });

  test("what is copied is what is on screen, and a bad link says what is wrong", async () => {
    const { page } = await open({ algorithm: "fixedWindow", ceiling: "many" });
    await page.getByText("The link's settings were not used").waitFor();
    await choose(page, "Fixed window");
    await page.getByRole("textbox", { name: "Window" }).fill("5000");
    await page.getByText("10 per 5s", { exact: true }).waitFor();
    await page.getByRole("textbox", { name: "Window" }).fill("1mo");
    await page.getByText("Months are too long to watch.").waitFor();
    expect(await page.getByRole("button", { name: "Copy config" }).count()).toBe(0);
    await choose(page, "Token bucket");
    expect(await clipboardAfter(page, "Copy config")).toContain('"tokenBucket"');
    await page.close();
  });

  test("the comparison keeps its marks on the chart, and its caption true", async () => {
    const { page } = await open({ cost: 6 });
    await choose(page, "Steady");
    await page.getByText("10 requests of 6, against 10 per 10s").waitFor();
    await page.getByLabel("Cost of each").fill("1");
    const overshoot = await page.$$eval(
      ".lanes svg",
      (charts) =>
        charts.flatMap((chart) =>
          [...chart.children].filter((mark) => mark.x1.baseVal.value > chart.viewBox.baseVal.width),
        ).length,
    );
    expect(overshoot).toBe(0);
    await page.getByLabel("Capacity").fill("0");
    await page.getByText("No request of this cost can fit").waitFor();
    expect(await page.locator(".lanes").textContent()).not.toMatch(/[1-9] admitted/);
    await page.close();
  });

  test.each(LOOKS)(
    "axe finds nothing serious in the %s theme at %i px",
    async (colorScheme, width) => {
      const { page, errors, problems } = await open(
        { mode: "llm", cost: 4000 },
        { colorScheme, viewport: { width, height: 800 } },
      );
      expect(await problems()).toEqual([]);
      for (let press = 0; press < 2; press++) await page.keyboard.press("Space");
      await page.getByText("#2").click();
      expect([await problems(), errors]).toEqual([[], []]);
      await page.close();
    },
  );
});
