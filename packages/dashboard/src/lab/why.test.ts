import fc from "fast-check";
import { afterEach, expect, test, vi } from "vitest";
import { ALGORITHMS, declare } from "./settings";
import { whySettled } from "./why";
import { World } from "./world";

afterEach(() => vi.restoreAllMocks());

function figureIn(text, pattern) {
  return Number(pattern.exec(text)?.[1].replaceAll(",", "") ?? 0);
}

const numbers = fc.record({
  ceiling: fc.integer({ min: 1500, max: 6000 }),
  cost: fc.integer({ min: 1, max: 1500 }),
  rate: fc.integer({ min: 50, max: 1000 }),
  window: fc.constantFrom("1s", "3s", "5s", "30s"),
});
const requests = fc.array(
  fc.record({ gap: fc.nat(3000), luck: fc.constantFrom(0, 0.3, 0.6, 0.9, 0.99) }),
  { minLength: 1, maxLength: 12 },
);

test.each(Object.keys(ALGORITHMS))("%s: a settle's figures are the balance's", (algorithm) => {
  const random = vi.spyOn(Math, "random");
  let settles = 0;
  const property = fc.property(numbers, requests, (settings, requests) => {
    const { base } = declare({ mode: "llm", algorithm, interval: "1s", ...settings });
    const world = new World(base, settings.cost, true);
    world.now = Date.UTC(2030, 0, 1);
    for (const { gap, luck } of requests) {
      random.mockReturnValue(luck);
      world.fire();
      world.advance(gap);
    }
    world.advance(600_000);

    for (const { trace, stream } of world.flights.filter(({ stream }) => stream)) {
      const { before, after } = stream.settlement;
      const text = whySettled(trace, stream.settlement);
      const returned = figureIn(text, /([\d,]+) returned/);
      const change = returned - figureIn(text, /([\d,]+) more charged/);
      expect(change, text).toBe(after.available - before.available);
      const balance = figureIn(text, /Now ([\d,]+)/) - figureIn(text, /([\d,]+) owed/);
      expect(balance, text).toBe(after.available);
      if (algorithm !== "leakyBucket")
        expect(change + figureIn(text, /The \w+ ([\d,]+)/), text).toBe(
          settings.cost - stream.tokens,
        );
      settles++;
    }
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
  expect(settles).toBeGreaterThan(500);
});
