import { Lymit, usd } from "@lymit/sdk";
import { afterAll, beforeAll, expect, test } from "vitest";
import { lymit, project, startServer } from "../support/cli.js";

const cwd = project({});
const run = (line) => lymit(line.split(" "), { cwd });
let dev;
let monthly;
beforeAll(async () => {
  dev = await startServer(["dev", "--port", "0"], { cwd });
  const config = {
    algorithm: "fixedWindow",
    limit: usd(20),
    window: "10y",
    unit: "usd",
    history: "90d",
  };
  monthly = new Lymit({ apiKey: dev.apiKey, baseUrl: dev.url, timeout: "10s" }).namespace(
    "monthly",
    config,
  );
  await monthly.limit("acme", { cost: usd(1.5), user: "=cmd|' /C calc'!A0", tags: { a: "x,y" } });
  await monthly.limit("007", { cost: 1, user: "\u001b[2Jann\n" });
  await Promise.all(Array.from({ length: 2500 }, () => monthly.limit("busy", { cost: 2 })));
});
afterAll(() => dev.stop("SIGTERM"));

test("usage ranks everyone, and splits one identifier's spending", async () => {
  expect((await run("usage monthly")).text).toMatch(
    /^IDENTIFIER +AMOUNT\nacme +\$1\.50\nbusy +\$0\.005\n007 +\$0\.000001\n$/,
  );
  expect((await run("usage monthly acme --by tag:a --json")).json().usage).toEqual([
    { "tag:a": "x,y", amount: 1_500_000, calls: 1 },
  ]);
  expect((await run("usage monthly 007 --by user")).text).toContain("\\u001b[2Jann\\u000a");
  expect((await run("usage monthly --to 2020-01-01")).text).toContain("Nothing is on record");
});

test("its CSV has every entry, with exact dollars, and users' text as text", async () => {
  const lines = (await run("usage monthly --from 2020-01-01 --csv")).text.split("\r\n");
  expect([lines.length, lines[0]]).toEqual([
    2504,
    expect.stringMatching(/^"id","at","kind","identifier"/),
  ]);
  expect(lines.find((line) => line.includes("acme"))).toContain(
    `"acme","'=cmd|' /C calc'!A0",,"usd",1.500000,1.500000,0.000000`,
  );
  expect(lines.find((line) => line.includes("ann"))).toContain(
    `"'007","\\u001b[2Jann\\u000a",,"usd",0.000001`,
  );
  expect((await run("usage monthly busy --entries --json")).text.trim().split("\n")).toHaveLength(
    2500,
  );
});

test.each([
  ["usage monthly --from 2027-02-30", "--from is not a date"],
  ["usage monthly --by model", "Name the identifier"],
  ["usage monthly acme --by week", '"tag:<name>"'],
  ["refund monthly acme 1-1", "no such entry"],
])("%s says what is wrong", async (line, words) =>
  expect(await run(line)).toMatchObject({ code: 1, text: expect.stringContaining(words) }),
);

test("refund gives a charge back once", async () => {
  const [, id] = /\n(\S+) /.exec((await run("usage monthly acme --entries")).text);
  expect((await run(`refund monthly acme ${id}`)).text).toContain("Refunded $1.50 to acme");
  expect((await run(`refund monthly acme ${id}`)).text).toContain("refunded before");
  expect((await monthly.limit("acme", { cost: 0 })).remaining).toBe(usd(20));
});
