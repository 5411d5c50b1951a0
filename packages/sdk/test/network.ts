import { afterEach, beforeEach, vi } from "vitest";
import { Lymit, LymitError } from "../src/index";
import { mapStore } from "./map-store";

export const ten = { algorithm: "fixedWindow", limit: 10, window: "1d" };

/** A store across a pretend network, whose `fault` a test can set. */
export function setUp(options = {}) {
  const link = { fault: undefined, batches: [], store: mapStore(Date.now) };
  const store = {
    batchSize: 8,
    async send(batch) {
      link.batches.push(batch);
      if (link.fault === "hang") return new Promise(() => {});
      if (link.fault && link.fault !== "lost reply") throw new LymitError(link.fault, "It broke.");
      const { reply } = link.store.execute(batch);
      if (link.delay) await new Promise((resolve) => setTimeout(resolve, link.delay));
      if (link.fault) throw new LymitError("network_error", "The reply was lost.");
      return reply;
    },
  };
  const onError = vi.fn();
  const lymit = new Lymit({ store, onError, ...options });
  return { link, onError, lymit, ns: lymit.namespace("api", ten) };
}

/** Moves the clock in small steps, letting batches go out between them. */
export async function pass(ms) {
  for (let left = ms; left >= 0; left -= 50) {
    await new Promise((resolve) => setImmediate(resolve));
    await vi.advanceTimersByTimeAsync(Math.min(left, 50));
  }
}

export async function after(ms, pending) {
  let value;
  pending.then((result) => {
    value = result;
  });
  await pass(ms);
  return value;
}

export function useFakeClock() {
  beforeEach(() => {
    vi.useFakeTimers({
      now: 0,
      toFake: ["setTimeout", "clearTimeout", "setInterval", "clearInterval", "Date"],
    });
  });
  afterEach(() => vi.useRealTimers());
}
