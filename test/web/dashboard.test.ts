import { Lymit } from "@lymit/sdk";
import { adminClient } from "@lymit/server/admin";
import { afterAll, beforeAll, expect, test } from "vitest";
import { launchBrowser } from "../support/browser.js";
import { startServer } from "../support/cli.js";
import { startNodeHost } from "../support/hosts.js";
import { listen } from "../support/http.js";
import { describeWith } from "../support/programs";
import { LOOKS, visit } from "./visitor.js";

const HTML = '<img src=x onerror="alert(1)"><b>bold</b>';
const config = { algorithm: "slidingLog", limit: 2, window: "1h", tiers: { pro: { limit: 20 } } };

describeWith("chromium", "the dashboard", () => {
  let browser;
  let dev;
  let api;
  const declare = (apiKey) =>
    new Lymit({ apiKey, baseUrl: dev.url, timeout: "10s" }).namespace("api", config);
  const press = (page, name) => page.getByRole("button", { name, exact: true }).first().click();
  const field = (page, name) => page.getByRole("textbox", { name, exact: true });

  async function openNamespace(options) {
    const visitor = await visit(browser, dev.dashboardUrl, options);
    await visitor.page.getByRole("link", { name: "api", exact: true }).click();
    await visitor.page.getByRole("heading", { name: "Policy" }).waitFor();
    return visitor;
  }

  beforeAll(async () => {
    [browser, dev] = await Promise.all([launchBrowser(), startServer(["dev", "--port", "0"])]);
    dev.admin = adminClient({ baseUrl: dev.url, adminToken: dev.adminToken });
    api = declare(dev.apiKey);
  });
  afterAll(() => Promise.all([browser.close(), dev.stop("SIGTERM")]));

  test("dev's link signs in, and the empty page fills as traffic comes", async () => {
    const { page, errors, origins, gzippedBytes } = await visit(browser, dev.dashboardUrl);
    await page.getByText("No live traffic yet").waitFor();
    expect(page.url()).not.toContain(dev.adminToken);
    for (let call = 0; call < 3; call++) await api.limit(HTML);
    await page.getByRole("region", { name: "Decisions" }).getByText("1 refused").waitFor();
    expect([errors, origins()]).toEqual([[], [dev.url]]);
    expect(await gzippedBytes()).toBeLessThan(150_000);
    await page.close();
  });

  test("without the link it asks for the token, and refuses a wrong one", async () => {
    const { page, problems } = await visit(browser, dev.url);
    await page.getByLabel("Admin token").fill(dev.apiKey);
    await page.keyboard.press("Enter");
    await page.getByText("That is not this server's admin token.").waitFor();
    expect(await problems()).toEqual([]);
    await page.getByLabel("Admin token").fill(dev.adminToken);
    await page.keyboard.press("Enter");
    await press(page, "Sign out");
    await page.reload();
    await page.getByLabel("Admin token").waitFor();
    await page.close();
  });

  test("the policy shows which layer set each number, and a wrong number says why", async () => {
    const { page } = await openNamespace();
    await press(page, "New override");
    await page.getByRole("radio", { name: "A tier" }).check();
    await field(page, "Tier").fill("Pro");
    for (const [window, message] of [
      ["1M", "ambiguous"],
      ["60", "needs a unit"],
    ]) {
      await field(page, "window").fill(window);
      await press(page, "Save");
      await page.getByRole("alert").getByText(message).waitFor();
    }
    await field(page, "window").fill("");
    await field(page, "limit").fill("30");
    await press(page, "Save");
    await page.getByRole("row", { name: "pro · limit 20 30 tier override" }).waitFor();
    await page.close();
  });

  test("an identifier made of HTML is masked, and once revealed shows as text", async () => {
    const { page, errors } = await openNamespace();
    for (const link of [undefined, "Live feed"]) {
      if (link) await page.getByRole("link", { name: link }).click();
      await page
        .getByText(/…#[0-9a-f]{4}/)
        .first()
        .waitFor();
      expect(await page.getByText(HTML).count()).toBe(0);
      await press(page, "Reveal identifiers");
      await page.getByText(HTML).first().waitFor();
      expect(await page.locator("main img, main b").count()).toBe(0);
    }
    await api.limit("newcomer");
    await page.getByRole("row", { name: /admitted api newcomer Spent 1/ }).waitFor();
    expect(errors).toEqual([]);
    await page.close();
  });

  test.each(LOOKS)(
    "axe finds nothing serious in the %s theme at %i px",
    async (colorScheme, width) => {
      const long = "x".repeat(64);
      await new Lymit({ apiKey: dev.apiKey, baseUrl: dev.url })
        .namespace(long, config)
        .limit(long.repeat(4), { cost: 9 });
      await dev.admin("keys/create", { name: long });
      await dev.admin("overrides/set", {
        namespace: "api",
        identifier: long.repeat(4),
        numbers: { limit: 0 },
      });
      const { page, errors, problems } = await openNamespace({
        colorScheme,
        viewport: { width, height: 800 },
      });
      await page.getByRole("button", { name: "Edit" }).last().waitFor();
      expect(await problems(), "namespace").toEqual([]);
      expect(await page.getByText(long).count()).toBe(0);
      await press(page, "Reveal identifiers");
      expect(await problems(), "revealed").toEqual([]);
      await page.getByRole("link", { name: long.repeat(4) }).click();
      await page.getByText("Blocked.").waitFor();
      expect(await problems(), "customer").toEqual([]);
      await press(page, "Edit");
      expect(await problems(), "dialog").toEqual([]);
      await press(page, "Cancel");
      for (const link of ["Overview", "Live feed", "Keys", "Projects", "Audit log"]) {
        await page.getByRole("link", { name: link }).click();
        await page.getByRole("heading", { name: link, level: 1 }).waitFor();
        await page.locator("tbody tr").first().waitFor();
        expect(await problems(), link).toEqual([]);
      }
      expect(errors).toEqual([]);
      await page.close();
    },
  );

  describeWith("redis-server", "on the Node host", () => {
    test("pages carry a strict CSP, and another origin cannot make admin calls", async ({
      onTestFinished,
    }) => {
      const host = await startNodeHost();
      const other = await listen((_request, response) =>
        response.setHeader("content-type", "text/html").end("<title>Other</title>"),
      );
      onTestFinished(() => Promise.all([host.close(), other.close()]));
      for (const [url, adminToken] of [
        [host.urls[0], host.adminToken],
        [dev.url, dev.adminToken],
      ]) {
        for (const path of ["/", "/lab"]) {
          expect((await fetch(url + path)).headers.get("content-security-policy")).toMatch(
            /^default-src 'none'; script-src 'self';(?!.*unsafe).*frame-ancestors 'none'/,
          );
        }
        const { page } = await visit(browser, `${url}/#token=${adminToken}`);
        await page.getByRole("heading", { name: "Overview" }).waitFor();
        await page.goto(other.url);
        const body = '{"id":"forged"}';
        const attempts = [
          { mode: "no-cors", credentials: "include" },
          { headers: { authorization: `Bearer ${adminToken}` } },
        ];
        await page.evaluate(
          ([target, body, attempts]) =>
            Promise.allSettled(
              attempts.map((init) => fetch(target, { method: "POST", body, ...init })),
            ),
          [`${url}/admin/v1/projects/create`, body, attempts],
        );
        await page.goto(`${url}/#/projects`);
        await page.getByRole("button", { name: "Change plan" }).waitFor();
        expect(await page.getByText("forged").count()).toBe(0);
        await page.close();
      }
    });
  });
});
