// The dashboard as an operator uses it, with a double click on every button that changes something.

import { Lymit, usd } from "@lymit/sdk";
import { record } from "@lymit/sdk/internal";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { hourly, newTenant } from "../server/tenant";
import { launchBrowser } from "../support/browser.js";
import { startNodeHost, startWorkersHost } from "../support/hosts.js";
import { mixedTraffic } from "../support/mixed-traffic.js";
import { eventually } from "../support/processes.js";
import { describeWith } from "../support/programs";
import { act, begin, button, finish, link, region, submit } from "./operator.js";
import { visit } from "./visitor.js";

const bucket = {
  algorithm: "tokenBucket",
  capacity: 5,
  refillRate: 1,
  interval: "1d",
  tiers: { pro: { capacity: 20 } },
};

describeWith("chromium", "operating the dashboard", () => {
  let browser;
  beforeAll(async () => {
    browser = await launchBrowser();
  });
  afterAll(() => browser.close());

  for (const [program, name, start] of [
    [undefined, "of lymit dev", startWorkersHost],
    ["redis-server", "of lymit serve", startNodeHost],
  ]) {
    describeWith(program, name, () => {
      let host;
      beforeAll(async () => {
        host = await start();
      });
      afterAll(() => host.close());

      /** A new project with a live key, open in a new tab. */
      async function open(settings) {
        const tenant = await newTenant(host, settings);
        const { page } = await visit(browser, `${host.urls[0]}/#token=${host.adminToken}`);
        onTestFinished(() => page.context().close());
        await page.getByLabel("Project").selectOption(tenant.project);
        const audit = async () =>
          (await tenant.admin("audit/list", {})).entries
            .filter(({ project }) => project)
            .map(({ action }) => action)
            .reverse()
            .slice(2);
        async function find(identifier) {
          await link(page, "Customer").click();
          await page.getByRole("searchbox", { name: "Find a customer" }).fill(identifier);
          await page.keyboard.press("Enter");
        }
        return { ...tenant, page, audit, find };
      }

      test("a customer's page explains their spending and refunds a charge, and a namespace's gives the margin", async () => {
        const { page, lymit, find, audit } = await open();
        const monthly = lymit.namespace("monthly", {
          algorithm: "fixedWindow",
          limit: usd(20),
          window: "1mo",
          unit: "usd",
          history: "90d",
        });
        const usage = { inputTokens: 1000, outputTokens: 20, totalTokens: 1020 };
        const spend = (cost, model, user) =>
          record({
            kind: "charge",
            namespace: monthly,
            identifier: "acme",
            options: { cost },
            note: { model, user, usage, exact: true, cost: cost / 2 },
          }).done;
        for (let call = 0; call < 11; call++) await spend(usd(0.5), "small", "<b>ann</b>");
        await spend(usd(4), "large", "bob");
        await find("acme");
        const card = region(page, "Spending in monthly");
        await expect
          .poll(() => card.getByRole("listitem").allTextContents())
          .toEqual(["small$5.50", "large$4.00", "<b>ann</b>$5.50", "bob$4.00"]);
        await act(page, button(card, "Refund"));
        expect((await monthly.limit("acme", { cost: 0 })).remaining).toBe(usd(14.5));
        await card.getByRole("cell", { name: "-$4.00" }).waitFor();
        await button(card, "Older").click();
        await expect.poll(() => card.getByRole("row").count()).toBe(4);
        expect(await audit()).toEqual(["refunded"]);

        await link(page, "fixedWindow").click();
        await region(page, "Spending in monthly")
          .getByText("$0.75, 14% of what was charged")
          .waitFor();
      });

      test("the overview equals the app's tally, and the most refused leads to their page", async () => {
        const { page, key } = await open();
        const tally = await mixedTraffic(
          [new Lymit({ apiKey: key.apiKey, baseUrl: host.urls[0], timeout: "10s" })],
          11,
        );
        for (const [namespace, { admitted, refused, cost }] of Object.entries(tally)) {
          const cells = page
            .getByRole("row")
            .filter({ has: link(page, namespace) })
            .getByRole("cell");
          const [unit, shown] = [
            namespace === "tokens" ? " tokens" : "",
            (each) => each.toLocaleString("en"),
          ];
          await expect
            .poll(async () => (await cells.allTextContents()).slice(3), { timeout: 10_000 })
            .toEqual([shown(admitted), shown(refused), shown(cost) + unit]);
        }
        expect(await region(page, "Cost spent").count()).toBe(0);
        await link(page, "api").click();
        await page.locator(".ranking").last().getByRole("link").first().click();
        const identifier = await page
          .getByRole("heading", { level: 1, name: /^user/ })
          .textContent();
        expect(tally.api.refusals[identifier]).toBe(Math.max(...Object.values(tally.api.refusals)));
        await page.getByText(/In api[\w, ]*, they have spent their allowance/).waitFor();
        expect(page.url()).not.toContain(identifier);
      });

      test("a customer's page says why they are blocked, and each act happens once", async () => {
        const { page, lymit, audit, find } = await open();
        const { api, money } = lymit.namespaces({
          namespaces: { api: bucket, money: { algorithm: "balance", unit: "usd" } },
        });
        const ask = (cost = 0) => api.limit("ivy", { cost, tier: "pro" });
        await ask(20);
        await ask(1);
        await money.charge("ivy", { cost: usd(0.5) });
        await find("ivy ");
        await page.getByText("It has a space at one end.").waitFor();
        await link(page, "ivy").click();
        await page
          .getByText("In api, they have spent their allowance. In money, they owe $0.50.")
          .waitFor();
        await region(page, "api").getByText("0 of 20 left").waitFor();
        await region(page, "Latest refusals").getByText("tier pro").waitFor();

        await act(page, button(region(page, "money"), "Grant"), { Dollars: "3" });
        expect(await money.grants("ivy")).toMatchObject([{ amount: usd(3), remaining: usd(2.5) }]);
        await act(page, button(page, "Revoke"));
        await begin(page, button(page, "Raise"), { capacity: "1,000" });
        await submit(page);
        await page.getByText("A larger bucket is not topped up").waitFor();
        expect(await audit()).toEqual(["granted", "grant revoked"]);
        await finish(page);
        await eventually(async () => (await ask()).remaining === 1000, 2000);
        await ask(7);
        await act(page, button(region(page, "api"), "Reset"));
        expect((await ask()).remaining).toBe(1000);
        await begin(page, button(page, "Block"));
        await submit(page);
        await page.getByText("This replaces a ceiling of 1,000 in api").waitFor();
        await finish(page);
        await act(page, button(page, "Unblock"));
        await act(page, button(page, "Block everywhere"));
        await page.getByText("In api, the identifier rule sets their capacity to 0.").waitFor();
        await act(page, button(page, "Forget"));
        await page.getByText('Nothing is counted for "ivy"').waitFor();
        expect(await audit()).toEqual([
          ...["granted", "grant revoked", "override set", "reset", "reset"],
          ...["override set", "override removed", "override set", "customer forgotten"],
        ]);
      });

      test("a search that begins before its page is painted keeps the focus, and is followed", async () => {
        const { page } = await open();
        /** Opens the page, and acts as soon as its box is there. */
        const atOnce = (submits) =>
          page.evaluate(async (submits) => {
            const drawn = new Promise((resolve) =>
              new MutationObserver(() => {
                if (document.querySelector("h1")?.textContent === "Customer") resolve();
              }).observe(document.body, { childList: true, subtree: true }),
            );
            location.hash = "#/customer";
            await drawn;
            const box = document.querySelector("[type=search]");
            box.focus();
            box.value = "ivy";
            if (submits) box.form.requestSubmit();
            for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
            return document.activeElement === box;
          }, submits);
        expect(await atOnce(false)).toBe(true);
        await link(page, "Overview").click();
        await page.getByRole("heading", { level: 1, name: "Overview" }).waitFor();
        await atOnce(true);
        await page.getByText('Nothing is counted for "ivy"').waitFor();
      });

      test("the override forms do what they say, and question what would miss", async () => {
        const { page, lymit, admin, audit } = await open();
        const api = lymit.namespace("api", hourly(5, { tiers: { pro: { limit: 20 } } }));
        for (const user of ["ivy", "max"]) await api.limit(user);
        const rules = async () => (await admin("overrides/list", {})).overrides;
        await link(page, "api").click();
        await begin(page, button(page, "New override"), {
          Identifier: "ivy ",
          limit: "500",
          "Expires in": "7d",
        });
        await submit(page);
        await page.getByText('does not match "ivy"').waitFor();
        await finish(page);
        await begin(page, button(page, "New override"), { Identifier: "ivy", window: "2h" });
        await submit(page);
        await page.getByText("A window of another length has its own count").waitFor();
        await finish(page);
        expect(await rules()).toMatchObject([
          {
            identifier: "ivy",
            numbers: { limit: 500, window: "2h" },
            expiresAt: expect.any(Number),
          },
        ]);
        await page.getByText("limit 500, window 2h", { exact: true }).waitFor();
        await begin(page, button(page, "Edit"), {
          Identifier: "max",
          window: "",
          "Expires in": "never",
        });
        await finish(page);
        expect(
          (await rules()).map((each) => [each.identifier, each.numbers, each.expiresAt]),
        ).toEqual([["max", { limit: 500 }, undefined]]);

        await begin(page, button(page, "New override"), { limit: "0" });
        await page.getByRole("radio", { name: "Everyone" }).check();
        await submit(page);
        await page.getByRole("checkbox", { name: "Also give those tiers" }).check();
        await finish(page);
        await eventually(async () => !(await api.limit("new", { tier: "pro" })).success, 2000);
        await page.getByRole("row", { name: /^Tier pro/ }).waitFor();
        await act(page, button(page, "Remove"));
        expect(await rules()).toHaveLength(2);
        await begin(page, button(page, "Reset everyone"));
        await page.keyboard.press("Escape");
        expect(await audit()).not.toContain("reset");
        await act(page, button(page, "Reset everyone"));
        expect((await audit()).filter((action) => action === "reset")).toHaveLength(1);
      });

      test("keys, plans and the audit log", async () => {
        const { page, admin, project, clientOf, audit } = await open({ plan: "pro" });
        await link(page, "Keys").click();
        await act(page, button(page, "New key"), { "What it is for": "Browser" });
        const keyed = clientOf(
          await page.getByText(/^lym_live_[0-9a-f]{48}$/).textContent(),
        ).namespace("api", hourly(5));
        expect((await keyed.limit("a")).success).toBe(true);
        await act(page, button(page.getByRole("row", { name: /Browser/ }), "Revoke"));
        await eventually(() => keyed.limit("a").then(() => false, Boolean), 2000);

        await link(page, "Projects").click();
        await act(page, button(page, "New project"), { "Its id": `${project}-b` });
        await begin(page, button(page.getByRole("row", { name: `${project} pro` }), "Change plan"));
        await page.keyboard.press("ArrowUp");
        await submit(page);
        await page.getByText("Calls to its token buckets will fail.").waitFor();
        expect(await audit()).toEqual(["key created", "key revoked"]);
        for (let count = 0; count < 60; count++)
          await admin("overrides/set", { namespace: "api", numbers: { limit: count } });
        await finish(page);

        await link(page, "Audit log").click();
        await page.getByRole("row", { name: `${project} plan changed from pro to free` }).waitFor();
        await button(page, "Next").click();
        await page.getByRole("row", { name: /key revoked Browser, lym_live_…/ }).waitFor();
      });

      test("after a sign-out, Back shows neither the dashboard nor a secret", async () => {
        const { page } = await open();
        await link(page, "Keys").click();
        await act(page, button(page, "New key"));
        await page.evaluate(() =>
          addEventListener("pageshow", ({ persisted }) =>
            sessionStorage.setItem("restored", persisted),
          ),
        );
        await link(page, "Lab").click();
        await link(page, "Dashboard").click();
        await button(page, "Sign out").click();
        const session = await page.context().newCDPSession(page);
        // Playwright loses track of a page that comes back from the cache.
        const run = async (expression) =>
          (await session.send("Runtime.evaluate", { expression })).result.value;
        await run("history.go(-2)");
        await eventually(async () => (await run('sessionStorage.getItem("restored")')) === "true");
        const text = await run("document.body.innerText");
        expect([text.includes("Admin token"), text.includes("lym_live_")]).toEqual([true, false]);
      });

      test("the feed keeps a refusal under load, filters, and holds still while paused", async () => {
        const { page, lymit } = await open();
        const api = lymit.namespace("api", hourly(1000));
        await link(page, "Live feed").click();
        await api.limit("needle", { cost: 5000 });
        const refusal = page.getByRole("row", { name: /refused/ });
        await refusal.waitFor();
        await eventually(async () => {
          await Promise.all(Array.from({ length: 50 }, (_, index) => api.limit(`user${index}`)));
          return (await page.getByRole("row").count()) > 200;
        });
        await button(page, "Pause").click();
        await button(page, "Reveal identifiers").click();
        await page.getByRole("radio", { name: "Refused" }).check();
        await expect
          .poll(() => page.locator("tbody tr").allTextContents())
          .toEqual([expect.stringContaining("needle")]);
      });

      test("a spent quota is named on every page, and a project that is gone traps no tab", async () => {
        await host.admin("plans/set", { id: "tiny", features: [], monthlyDecisions: 2 });
        const { page, lymit } = await open({ plan: "tiny" });
        for (let call = 0; call < 5; call++)
          await lymit
            .namespace("api", hourly(9))
            .limit("a")
            .catch(() => {});
        for (const name of ["Overview", "Keys"]) {
          await link(page, name).click();
          await page.getByText(/are used up\. The server has turned away 3 more/).waitFor();
        }
        await page.evaluate(() => sessionStorage.setItem("lymit-view", '{"project":"gone"}'));
        await page.reload();
        await page.getByText("The project gone is not on this server.").waitFor();
        await page.getByRole("heading", { name: "Keys of default" }).waitFor();
      });

      if (!program) return;
      test.each([
        ["stopped", (redis) => redis.kill(), (redis) => redis.start()],
        ["frozen", (redis) => redis.signal("SIGSTOP"), (redis) => redis.signal("SIGCONT")],
      ])(
        "a Redis that is %s is named, nothing is saved, and the page recovers",
        async (_how, fail, mend) => {
          const { page, audit } = await open();
          await link(page, "Keys").click();
          await fail(host.redis);
          const notice = page.getByText("Redis is not answering, so nothing can be read or saved.");
          try {
            await notice.waitFor({ timeout: 5000 });
            await begin(page, button(page, "New key"));
            await submit(page);
            await page.getByRole("dialog").getByText("Nothing was changed.").waitFor();
            await button(page, "Cancel").click();
            await page.reload();
            await notice.waitFor({ timeout: 5000 });
          } finally {
            await mend(host.redis);
          }
          await notice.waitFor({ state: "detached" });
          await page.locator("tbody tr").waitFor();
          expect(await audit()).toEqual([]);
        },
      );
    });
  }
});
