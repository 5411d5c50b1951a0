// Works the dashboard with a double click on every button that changes something.

export const button = (within, name) => within.getByRole("button", { name, exact: true }).first();
export const link = (page, name) => page.getByRole("link", { name, exact: true }).first();
export const region = (page, name) => page.getByRole("region", { name, exact: true });

/** Opens a change's dialog and fills it in. */
export async function begin(page, opener, fields = {}) {
  await opener.dblclick();
  for (const [name, text] of Object.entries(fields))
    await page.getByRole("dialog").getByRole("textbox", { name, exact: true }).fill(text);
}

export const submit = (page) => page.locator("dialog [type=submit]").dblclick();

export async function finish(page) {
  await submit(page);
  await page.getByRole("dialog").waitFor({ state: "detached" });
}

export async function act(page, opener, fields) {
  await begin(page, opener, fields);
  await finish(page);
}
