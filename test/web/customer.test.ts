// After each action on a customer's page, a real app is asked whether the page told the truth.

import { lymitMiddleware } from "@lymit/middleware-hono";
import { Hono } from "hono";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { newTenant } from "../server/tenant";
import { launchBrowser } from "../support/browser.js";
import { startServer } from "../support/cli.js";
import { startDirect } from "../support/direct.js";
import { startNodeHost, startWorkersHost } from "../support/hosts.js";
import { describeWith } from "../support/programs";
import { act, begin, button, finish, link, region, submit } from "./operator.js";
import { visit } from "./visitor.js";

const monthly = (limit, more) => ({
  algorithm: "fixedWindow",
  limit,
  window: "10y",
  history: "30d",
  ...more,
});

async function onServer(start) {
  const host = await start();
  return {
    close: host.close,
    open: async (settings) => ({
      ...(await newTenant(host, settings)),
      url: `${host.urls[0]}/#token=${host.adminToken}`,
    }),
  };
}

async function onStore(kind) {
  const store = await startDirect(kind);
  let apps = 0;
  return {
    close: store.close,
    async open() {
      const prefix = `app${++apps}`;
      const lymit = store.connect({ prefix });
      await lymit.namespace("first", monthly(1)).limit("first");
      const flags = [`--${kind}`, store.url, "--prefix", prefix, "--port", "0"];
      const dashboard = await startServer(["dashboard", ...flags]);
      onTestFinished(() => dashboard.stop());
      return { lymit, url: dashboard.dashboardUrl };
    },
  };
}

describeWith("chromium", "a customer's page", () => {
  let browser;
  beforeAll(async () => {
    browser = await launchBrowser();
  });
  afterAll(() => browser.close());

  for (const [program, name, start] of [
    [undefined, "lymit dev", () => onServer(startWorkersHost)],
    ["redis-server", "lymit serve", () => onServer(startNodeHost)],
    ["redis-server", "lymit dashboard with Redis", () => onStore("redis")],
    ["initdb", "lymit dashboard with Postgres", () => onStore("postgres")],
  ]) {
    describeWith(program, `on ${name}`, () => {
      let place;
      beforeAll(async () => {
        place = await start();
      });
      afterAll(() => place.close());

      async function open(settings) {
        const tenant = await place.open(settings);
        const limits = [
          { namespace: tenant.lymit.namespace("own", monthly(3)) },
          { namespace: tenant.lymit.namespace("team", monthly(100)), by: "workspace" },
        ];
        const identify = (c) => ({
          user: c.req.query("user"),
          workspace: c.req.query("workspace"),
        });
        const app = new Hono()
          .use(lymitMiddleware({ limits, identify }))
          .get("/", (c) => c.text("ok"));
        const ask = async (query) => (await app.request(`/?${query}`)).status;
        const visitor = await visit(browser, tenant.url);
        const { page } = visitor;
        onTestFinished(() => page.context().close());
        if (tenant.project) await page.getByLabel("Project").selectOption(tenant.project);
        async function find(identifier) {
          await link(page, "Customer").click();
          await page.getByRole("searchbox", { name: "Find a customer" }).fill(identifier);
          await page.keyboard.press("Enter");
          await region(page, "team").waitFor();
        }
        const says = (text) => page.getByRole("status").filter({ hasText: text }).waitFor();
        /** A rule takes a moment to reach a server's other process, and a look spends nothing. */
        const settled = (identifier, limit) =>
          expect
            .poll(async () => (await limits[1].namespace.limit(identifier, { cost: 0 })).limit, {
              timeout: 5000,
            })
            .toBe(limit);
        return { ...tenant, ...visitor, limits, ask, find, says, settled };
      }

      test("a user's grant, revoke, refund, raise, reset and forgetting are what the app then does", async () => {
        const { page, ask, find, says, limits, errors, problems } = await open();
        const ann = "user=ann&workspace=acme";
        const admitted = async () => {
          let count = 0;
          while ((await ask(ann)) === 200) count++;
          await says("Blocked. In own, they have spent their allowance");
          return count;
        };
        await ask(ann);
        await find("ann");
        await says("They have room");
        expect(await admitted()).toBe(2);
        const own = region(page, "own");

        await act(page, button(own, "Grant"), { Amount: "2", "Expires in": "30 days" });
        await own.getByText("2 in grants").waitFor();
        expect(await problems()).toEqual([]);
        expect(await admitted()).toBe(2);
        await act(page, button(own, "Grant"), { Amount: "5" });
        await act(page, button(own, "Revoke"));
        await says("Took back 5.");
        expect(await admitted()).toBe(0);
        await act(page, button(region(page, "Spending in own"), "Refund"));
        await says("Refunded 1.");
        expect(await admitted()).toBe(1);
        await act(page, button(own, "Raise"), { limit: "7" });
        await expect
          .poll(async () => (await limits[0].namespace.limit("ann", { cost: 0 })).limit, {
            timeout: 5000,
          })
          .toBe(7);
        expect(await admitted()).toBe(4);
        await act(page, button(own, "Remove"));
        await expect
          .poll(async () => (await limits[0].namespace.limit("ann", { cost: 0 })).limit, {
            timeout: 5000,
          })
          .toBe(3);
        expect(await admitted()).toBe(0);
        await act(page, button(own, "Reset"));
        expect(await admitted()).toBe(3);
        await act(page, button(page, "Forget"));
        await says("Nothing is counted");
        expect(await admitted()).toBe(3);
        const { entries } = await limits[1].namespace.entries("acme");
        expect([entries.length, entries.filter(({ user }) => user).length]).toEqual([16, 3]);
        expect(errors).toEqual([]);
      });

      test("a block reaches a workspace and a user who has none, and says where it reaches nobody", async () => {
        const { page, ask, find, says, settled } = await open();
        await ask("user=ann&workspace=acme");
        await ask("user=bob");

        await find("ann");
        await act(page, button(region(page, "team"), "Block"));
        await says("Saved the rule. Nothing is counted under this name in team");
        await says("They may be refused. In team, the identifier rule");
        await settled("ann", 0);
        expect(await ask("user=ann&workspace=acme")).toBe(200);
        await act(page, button(region(page, "team"), "Reset"));
        await says('Nothing was counted for "ann" in team');

        for (const [identifier, counted, query] of [
          ["acme", "acme", "user=cy&workspace=acme"],
          ["bob", "user:bob", "user=bob"],
        ]) {
          await find(identifier);
          await act(page, button(page, "Block everywhere"));
          await says(/^Blocked\. In [\w, ]*team, the identifier rule sets their limit to 0/);
          await settled(counted, 0);
          expect(await ask(query)).toBe(429);
          await act(page, button(page, "Unblock"));
          await says("They have room");
          await expect.poll(() => ask(query), { timeout: 5000 }).toBe(200);
        }
      });

      /** The server has the next such request, and the page never has its reply. */
      const loseReply = (page, action) =>
        page.route(`**/admin/v1/${action}`, (route) => route.fetch().then(() => route.abort()), {
          times: 1,
        });

      async function retry(page, action, opener, fields) {
        await loseReply(page, action);
        await begin(page, opener, fields);
        await submit(page);
        await page.getByText("It is not known whether this was saved").waitFor();
        await finish(page);
      }

      test("a change whose reply is lost says so, and happens once", async () => {
        const { page, ask, find, says, limits } = await open();
        await ask("user=ann");
        await find("ann");
        const [own, { namespace }] = [region(page, "own"), limits[0]];
        await retry(page, "grants/create", button(own, "Grant"), { Amount: "5" });
        expect(await namespace.grants("ann")).toMatchObject([{ remaining: 5 }]);
        await retry(page, "grants/revoke", button(own, "Revoke"));
        await says("The grant is revoked.");
        await retry(page, "overrides/set", button(own, "Raise"), { limit: "9" });
        await retry(page, "overrides/remove", button(own, "Remove"));
        await says("Removed the override");
      });

      if (name.includes("dashboard")) {
        test("its overview is from the ledger, and it offers nothing that needs a server", async () => {
          const { page, ask, errors, problems } = await open();
          for (const user of ["ann", "bob"]) await ask(`user=${user}&workspace=acme`);
          await region(page, "Spending in team")
            .getByRole("listitem")
            .filter({ hasText: /2$/ })
            .waitFor();
          expect(await page.getByRole("navigation").getByRole("link").allTextContents()).toEqual([
            "Overview",
            "Customer",
            "Lab",
          ]);
          expect(await problems()).toEqual([]);
          await link(page, "team").click();
          await region(page, "Policy").waitFor();
          expect(await page.getByText(/override|Live|latency/).count()).toBe(0);
          expect(errors).toEqual([]);
        });
      }
      if (name !== "lymit serve") return;

      test("a key is made once, is shown after Esc and Back, and is not once it is revoked", async () => {
        const { page, admin } = await open();
        await link(page, "Keys").click();
        await retry(page, "keys/create", button(page, "New key"));
        expect((await admin("keys/list", {})).keys).toHaveLength(2);

        let release;
        const held = new Promise((resolve) => {
          release = resolve;
        });
        await page.route("**/keys/create", (route) => held.then(() => route.continue()));
        await begin(page, button(page, "New key"), { "What it is for": "late" });
        await submit(page);
        for (let times = 0; times < 3; times++) await page.keyboard.press("Escape");
        await page.goBack();
        await page.getByRole("dialog").getByText("Working…").waitFor();
        release();
        const secret = page.locator(".secret code");
        const { hint } = await expect
          .poll(async () => (await admin("keys/list", {})).keys.length)
          .toBe(3)
          .then(async () => (await admin("keys/list", {})).keys.find((key) => key.name === "late"));
        await expect.poll(() => secret.textContent()).toContain(hint.slice(-4));
        await act(page, button(page.getByRole("row", { name: /late/ }), "Revoke"));
        await secret.waitFor({ state: "detached" });
      });

      test("too little left, a tier that would fall and a plan's refusals are named", async () => {
        const { page, lymit, find, says, ask, project, admin } = await open();
        const budget = lymit.namespace("budget", monthly(10, { tiers: { pro: { limit: 200 } } }));
        await ask("user=ann");
        await budget.limit("ann", { cost: 9 });
        await budget.limit("ann", { cost: 4 });
        await expect
          .poll(async () => (await admin("customers/get", { identifier: "ann" })).refusals.length, {
            timeout: 5000,
          })
          .toBe(1);
        await find("ann");
        await says(
          "In budget, too little is left: their last refused call needed 4, and they have 1.",
        );

        await page.goto(page.url().replace("customer", "namespaces/budget"));
        await begin(page, button(page, "New override"), { limit: "20" });
        await page.getByRole("dialog").getByText("Everyone").click();
        await submit(page);
        await page.getByText("pro's limit falls from 200 to 20").waitFor();
        await button(page, "Cancel").click();

        const free = await open({ plan: "free" });
        const bucket = { algorithm: "tokenBucket", capacity: 5, refillRate: 1, interval: "1s" };
        await expect(free.lymit.namespace("bucket", bucket).limit("a")).rejects.toThrow();
        await free.page.getByText("so every call to bucket fails").waitFor();
        expect(free.project).not.toBe(project);
      });

      test("forgetting clears an open feed of one person, and a page that cannot be read shows no old rows", async () => {
        const { page, ask, admin } = await open();
        await link(page, "Live feed").click();
        await button(page, "Reveal identifiers").click();
        for (const user of ["ann", "joann"]) await ask(`user=${user}`);
        await link(page, "ann").waitFor();
        await button(page, "Pause").click();
        await admin("customers/forget", { identifier: "ann" });
        await link(page, "ann").waitFor({ state: "detached" });
        await link(page, "joann").waitFor();
        expect(await page.getByText(/^(user:)?ann$/).count()).toBe(0);

        for (let rule = 0; rule < 55; rule++)
          await admin("overrides/set", {
            namespace: "own",
            identifier: `u${rule}`,
            numbers: { limit: 9 },
          });
        await link(page, "Audit log").click();
        await button(page, "Next").waitFor();
        await page.route("**/audit/list", () => {});
        await button(page, "Next").click();
        await page.getByRole("table").waitFor({ state: "detached", timeout: 3000 });
      });
    });
  }
});
