// Takes the manual's screenshots from a real dev server under made-up traffic. With a directory
// given, it writes every page there, at both widths and in both themes.

import { setTimeout as sleep } from "node:timers/promises";
import { startDevServer } from "../packages/devserver/dist/index.js";
import { Lymit, usd } from "../packages/sdk/dist/index.js";
import { record } from "../packages/sdk/dist/internal.js";
import { launchBrowser } from "../test/support/browser.js";
import { seeded } from "../test/support/processes.js";

const [directory = "docs/images", seconds = "240"] = process.argv.slice(2);
const looks = [
  ["light", 1280],
  ...(process.argv[2]
    ? [
        ["dark", 1280],
        ["light", 390],
        ["dark", 390],
      ]
    : []),
];

const server = await startDevServer();
const lymit = new Lymit({ apiKey: server.apiKey, baseUrl: server.url });
const { api, chat_tokens, logins, monthly } = lymit.namespaces({
  namespaces: {
    api: { algorithm: "slidingWindow", limit: 60, window: "1m", tiers: { pro: { limit: 600 } } },
    chat_tokens: {
      algorithm: "tokenBucket",
      capacity: 20_000,
      refillRate: 50_000,
      interval: "1h",
      unit: "tokens",
      tiers: { pro: { capacity: 200_000 } },
    },
    monthly: {
      algorithm: "fixedWindow",
      limit: usd(5),
      window: "1mo",
      unit: "usd",
      history: "90d",
      tiers: { pro: { limit: usd(20) } },
    },
    logins: { algorithm: "slidingLog", limit: 5, window: "15m", failMode: "closed" },
  },
});
const random = seeded(1);
const someone = () => `user_${1000 + Math.floor(400 * random() ** 4)}`;

await server.admin("keys/create", { name: "Web app" });
await server.admin("projects/create", { id: "acme", plan: "pro" });
await server.admin("overrides/set", {
  namespace: "chat_tokens",
  tier: "pro",
  numbers: { capacity: 250_000 },
});
await server.admin("overrides/set", {
  namespace: "chat_tokens",
  identifier: "user_1001",
  numbers: { capacity: 50_000 },
  expiresAt: Date.now() + 7 * 86_400_000,
});
for (let tick = 0; tick < 10 * seconds; tick++) {
  const busy = 1.6 + Math.sin(tick / 170) + random();
  await Promise.all(Array.from({ length: Math.round(busy) }, () => api.limit(someone())));
  if (random() < busy / 8)
    await (await chat_tokens.reserve(someone(), { cost: 1500 })).settle(
      Math.floor(200 + 1200 * random()),
    );
  if (random() < 0.05) await logins.limit(`ip:203.0.113.${Math.floor(30 * random() ** 3)}`);
  if (tick % 50 === 0) await server.admin("namespaces/list", {});
  await sleep(100);
}

await monthly.grant("user_1001", { amount: usd(10), key: "pack_0412" });
for (let call = 0; call < 76; call++) {
  const [inputTokens, outputTokens] = [40_000, 6000].map((most) => Math.floor(most * random()));
  const model = random() < 0.3 ? "claude-opus-4-1" : "gpt-4o";
  const cost = Math.round((model === "gpt-4o" ? 3 : 18) * (inputTokens + 5 * outputTokens));
  const usage = { inputTokens, outputTokens, totalTokens: inputTokens + outputTokens };
  const note = {
    model,
    usage,
    exact: true,
    cost,
    user: `member_${1 + Math.floor(4 * random() ** 2)}`,
  };
  const options = { cost: Math.round(1.25 * cost), tier: "pro" };
  await record({ kind: "charge", namespace: monthly, identifier: "user_1001", options, note }).done;
}
await lymit.flush();

const PAGES = {
  overview: "#/",
  namespace: "#/namespaces/chat_tokens",
  customer: "#/customer",
  feed: "#/feed",
  keys: "#/keys",
  projects: "#/projects",
  audit: "#/audit",
  lab: "lab?ceiling=6&interval=2s",
};
const browser = await launchBrowser();
for (const [colorScheme, width] of looks) {
  const page = await browser.newPage({ colorScheme, viewport: { width, height: 720 } });
  await page.goto(server.dashboardUrl);
  for (const [name, path] of Object.entries(PAGES)) {
    await page.goto(`${server.url}/${path}`);
    if (name === "customer") {
      await page.getByRole("searchbox").fill("user_1001");
      await page.keyboard.press("Enter");
    }
    if (name === "lab")
      for (let press = 0; press < 11; press++) await page.keyboard.press("Space", { delay: 110 });
    else await sleep(900);
    await page.screenshot({
      path: `${directory}/${name}${process.argv[2] ? `-${colorScheme}-${width}` : ""}.png`,
      fullPage: name !== "feed",
    });
    if (name === "customer" && !process.argv[2]) {
      const box = await page.getByRole("region", { name: "monthly", exact: true }).boundingBox();
      const clip = { x: box.x - 12, y: box.y - 12, width: box.width + 24, height: 965 };
      await page.screenshot({ path: `${directory}/spending.png`, fullPage: true, clip });
    }
  }
}
await Promise.all([browser.close(), server.close()]);
