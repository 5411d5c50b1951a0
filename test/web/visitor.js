import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { gzipSync } from "node:zlib";

const axeSource = readFileSync(
  createRequire(import.meta.url).resolve("axe-core/axe.min.js"),
  "utf8",
);

export const LOOKS = [
  ["light", 1280],
  ["dark", 1280],
  ["light", 375],
  ["dark", 375],
];

/** Opens a page, and keeps its console errors and what it loaded. */
export async function visit(browser, url, options) {
  const context = await browser.newContext({
    permissions: ["clipboard-read", "clipboard-write"],
    ...options,
  });
  const page = await context.newPage();
  page.setDefaultTimeout(10_000);
  const errors = [];
  const loaded = [];
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("response", (response) => loaded.push(response));
  await page.goto(url);
  return {
    page,
    errors,
    origins: () => [...new Set(loaded.map((response) => new URL(response.url()).origin))],
    async gzippedBytes() {
      const bodies = await Promise.all(
        loaded
          .filter((response) => response.request().method() === "GET")
          .map((response) => response.body()),
      );
      return bodies.reduce((sum, body) => sum + gzipSync(body).length, 0);
    },
    /** What axe finds serious, and whether the page is wider than its window. */
    async problems() {
      await page.evaluate(axeSource);
      const { violations } = await page.evaluate(() =>
        globalThis.axe.run({ preload: false, resultTypes: ["violations"] }),
      );
      const serious = violations.filter(
        ({ impact }) => impact === "serious" || impact === "critical",
      );
      const overflows = await page.evaluate(
        () => document.documentElement.scrollWidth > innerWidth,
      );
      return [
        ...serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
        ...(overflows ? ["too wide"] : []),
      ];
    },
  };
}
