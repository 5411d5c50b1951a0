import { Lymit, memoryStore } from "@lymit/sdk";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { meteredFetch } from "../index";

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

/** Starts calls that never answer, and gives the caps of those that have been sent a second later. */
async function capsOf(limit, count, fields) {
  const config = { algorithm: "fixedWindow", limit, window: "1d" };
  const namespace = new Lymit({ store: memoryStore({ now: () => 0 }) }).namespace("daily", config);
  const fetch = vi.fn(() => new Promise(() => {}));
  const body = JSON.stringify({ model: "gpt-4o", messages: [], ...fields });
  for (let call = 0; call < count; call++)
    void meteredFetch({ namespace, identifier: "ann", fetch })(
      "http://127.0.0.1/chat/completions",
      { method: "POST", body },
    );
  await vi.advanceTimersByTimeAsync(1000);
  return fetch.mock.calls.map(([, init]) => JSON.parse(init.body).max_completion_tokens);
}

test.each([
  ["a lone call takes what there is", 9000, 1, {}, [9000]],
  ["with plenty, none is capped", 1e6, 3, {}, [undefined, undefined, undefined]],
  ["calls that start together share it", 12_000, 3, {}, [4000, 4000, 4000]],
  ["unless that leaves each too little, when they take turns", 12_000, 5, {}, [12_000]],
  [
    "calls that reason share only where each has room to think",
    150_000,
    3,
    { model: "gpt-5" },
    [50_000, 50_000, 50_000],
  ],
])("%s", async (_name, limit, count, fields, caps) => {
  expect(await capsOf(limit, count, fields)).toEqual(caps);
});
