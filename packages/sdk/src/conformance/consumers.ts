import type { Namespace } from "../client/namespace";
import { DAY } from "../engine/constants";
import type { Entry } from "../ledger/entry";
import { type Case, same } from "./fixture";
import { recorded } from "./ledger";

const roomy = { ...recorded, limit: 1_000_000 };

async function take(ns: Namespace, name = "billing"): Promise<Entry[]> {
  const all: Entry[] = [];
  await ns.consume(name, (entries) => void all.push(...entries));
  return all;
}

const amountsOf = (entries: Entry[]) => entries.map(({ amount }) => amount);
const upTo = (length: number) => Array.from({ length }, (_, index) => index + 1);

export const consumerCases: Record<string, Case> = {
  async "consumers of one name share the entries, in order for each identifier"(fixture) {
    const ns = fixture.declare(roomy);
    const identifiers = ["a", "b", "c"];
    for (const cost of upTo(5))
      await Promise.all(
        upTo(150).map((each) => ns.limit(identifiers[each % 3] as string, { cost })),
      );
    const all: Entry[] = [];
    await Promise.all(
      upTo(3).map(() => ns.consume("billing", async (entries) => void all.push(...entries))),
    );
    same(new Set(all.map(({ id }) => id)).size, 750);
    for (const identifier of identifiers)
      same(
        amountsOf(all.filter((each) => each.identifier === identifier)),
        upTo(250).map((each) => Math.ceil(each / 50)),
      );
    same([(await take(ns)).length, (await take(ns, "warehouse")).length], [0, 750]);
  },

  async "a batch that fails comes again, without what was marked as taken"(fixture) {
    const ns = fixture.declare(roomy);
    for (const cost of upTo(4)) await ns.limit("a", { cost });
    const failing = ns.consume("billing", async ([first, , third], { taken }) => {
      await Promise.all([taken(first as Entry), taken(third as Entry)]);
      throw new Error("The insert failed.");
    });
    same(await failing.catch((error) => error.message), "The insert failed.");
    same(amountsOf(await take(ns)), [2, 4]);
  },

  async "the entries of a consumer that hangs go to the next, once its lease has ended"(fixture) {
    const ns = fixture.declare(roomy);
    await ns.limit("a", { cost: 7 });
    let [resume, hanging] = [() => {}, Promise.resolve()];
    await new Promise<void>((started, failed) => {
      hanging = ns.consume("billing", () => {
        started();
        return new Promise<void>((resolve) => (resume = resolve));
      });
      hanging.catch(failed);
    });
    fixture.now += 60_000;
    same(amountsOf(await take(ns)), [7]);
    await ns.limit("a", { cost: 8 });
    same(amountsOf(await take(ns)), [8]);
    resume();
    await hanging;
    same(await take(ns), []);
  },

  async "an entry outlives its history until its consumers have taken it"(fixture) {
    const ns = fixture.declare(roomy);
    await take(ns);
    await ns.limit("a", { cost: 7 });
    fixture.now += 41 * DAY;
    for (const _ of upTo(3)) await Promise.all(upTo(200).map(() => ns.limit("a")));
    same((await ns.entries("a", { limit: 1000 })).entries.length, 600);
    same(amountsOf(await take(ns)).slice(0, 2), [7, 1]);
  },

  async "a threshold is told again if its handler fails, and then no more"(fixture) {
    const ns = fixture.declare({ ...recorded, thresholds: [0.5, 0.8] });
    fixture.handlersToFail = 1;
    const { reset } = await ns.limit("a", { cost: 90 });
    for (const _ of upTo(3)) await fixture.lymit.flush();
    const event = (threshold: number) => ({
      namespace: ns.name,
      identifier: "a",
      threshold,
      limit: 100,
      remaining: 10,
      reset,
    });
    same(fixture.thresholds, [event(0.5), event(0.8)]);
  },
};
