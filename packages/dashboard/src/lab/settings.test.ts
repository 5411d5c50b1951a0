import { expect, test } from "vitest";
import { fromQuery, toQuery } from "./settings";

test.each([
  ["ceiling=many", 'Give "Capacity" a whole number, 0 or more.'],
  ["algorithm=slidingLog&ceiling=1.5", 'Give "Limit" a whole number, 0 or more.'],
  ["ceiling=1e13", 'Make "Capacity" 1,000,000,000,000 or less.'],
  ["mode=llm&cost=0", 'Give "Reserve each" a whole number, 1 or more.'],
  ["algorithm=leakyBucket&rate=-1", 'Give "Drain" a whole number, 1 or more.'],
  ["interval=0", 'Give "Every" a length of time from 1ms to 366d, such as 30s or 5m.'],
  ["mode=chat", "Its mode must be requests or llm."],
])("a link with %s says what to change", (query, advice) => {
  expect(fromQuery(query).problem).toBe(
    `The link's settings were not used, so these are the defaults. ${advice}`,
  );
});

test("an empty setting is left out of a link, and read as its default", () => {
  const { settings } = fromQuery("algorithm=fixedWindow");
  expect(toQuery({ ...settings, rate: Number.NaN, interval: "" })).not.toMatch(/rate|interval/);
  expect(fromQuery("algorithm=fixedWindow&mode=&ceiling=&window=")).toEqual({ settings });
});
