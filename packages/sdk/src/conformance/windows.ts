import { budgets, type Case, START, same, shows } from "./fixture";

const HOUR = 3_600_000;
const ten = { algorithm: "fixedWindow", limit: 10 } as const;
const at = (time: string) => Date.parse(`2100-${time}Z`);

export const windowCases: Record<string, Case> = {
  async "a window can begin at first use, and not at a look or a cancelled reservation"(fixture) {
    const ns = fixture.declare({ ...ten, window: "5h", start: "firstUse" });
    await ns.limit("a", { cost: 0 });
    await (await ns.reserve("a")).cancel();
    fixture.now += 1234;
    await shows(ns.limit("a", { cost: 10 }), { reset: START + 1234 + 5 * HOUR });
    fixture.now += 5 * HOUR - 1;
    await shows(ns.limit("a"), { success: false, retryAfter: 1 });
    fixture.now += HOUR;
    await shows(ns.limit("a"), { remaining: 9, reset: fixture.now + 5 * HOUR });
  },

  async "windows of days, several months and a year follow an anchor"(fixture) {
    const anchor = Date.parse("2098-08-31T09:30Z");
    const ends = { "30d": "02-22T09:30", "3mo": "02-28T09:30", "1y": "08-31T09:30" } as const;
    for (const [window, end] of Object.entries(ends) as [keyof typeof ends, string][]) {
      const ns = fixture.declare({ ...ten, window, start: "anchor" }, window);
      await shows(ns.limit("a", { anchor }), { reset: at(end) });
    }
    await shows(fixture.declare({ ...ten, window: "3mo" }).limit("a"), {
      reset: at("04-01T00:00"),
    });
  },

  async "a day in a time zone lasts 23 hours when its clocks go forward"(fixture) {
    const ns = fixture.declare({ ...ten, window: "1d", timeZone: "America/New_York" });
    fixture.now = at("03-14T04:59:59.999");
    await shows(ns.limit("a", { cost: 10 }), { reset: at("03-14T05:00") });
    fixture.now += 1;
    await shows(ns.limit("a", { cost: 10 }), { success: true, reset: at("03-15T04:00") });
    await shows(ns.limit("b", { timeZone: "Asia/Kathmandu" }), { reset: at("03-14T18:15") });
  },

  async "a month that follows an anchor turns in its config's zone, whatever zone a call gives"(
    fixture,
  ) {
    const options = { anchor: Date.parse("2099-03-01T00:00+09:00"), timeZone: "America/Chicago" };
    fixture.now = at("10-15T00:00");
    for (const [timeZone, end] of [
      [undefined, "10-28T15:00"],
      ["Asia/Tokyo", "10-31T15:00"],
    ]) {
      const ns = fixture.declare({ ...ten, window: "1mo", timeZone }, timeZone ? "tokyo" : "utc");
      const reservation = await shows(ns.reserve("a", options), { reset: at(end as string) });
      await shows(fixture.lymit.settle(reservation.id, 4), {
        remaining: 6,
        reset: at(end as string),
      });
    }
  },

  async "under a new anchor, a count ends at the boundary that is nearest to its old end"(fixture) {
    const ns = fixture.declare({ ...ten, window: "1mo" });
    const moves = [
      ["01-08", "03-08", "04-08"],
      ["01-20", "03-20", "04-20"],
      ["01-28", "02-28", "03-28"],
    ].map((days) => days.map((day) => at(`${day}T00:00`)) as [number, number, number]);
    for (const [anchor, end, next] of moves) {
      const user = String(anchor);
      fixture.now = at("02-11T00:00");
      await ns.limit(user, { cost: 9, anchor: at("01-10T00:00") });
      await shows(ns.limit(user, { anchor }), { remaining: 0, reset: end });
      fixture.now = end - 1;
      await shows(ns.limit(user, { anchor }), { success: false, retryAfter: 1 });
      fixture.now = end;
      await shows(ns.limit(user, { anchor }), { remaining: 9, reset: next });
    }
  },

  async "hopping between zones gives one allowance a day, and never none"(fixture) {
    const ns = fixture.declare({ ...ten, window: "1d" });
    const admittedAt: number[] = [];
    for (let hour = 0; hour < 72; hour++, fixture.now += HOUR) {
      // The zone whose day ends in an hour, and the one whose day has just begun.
      for (const midnight of [hour + 1, hour]) {
        const behind = ((midnight + 12) % 24) - 12;
        const timeZone = `Etc/GMT${behind < 0 ? "" : "+"}${behind}`;
        if ((await ns.limit("a", { cost: 10, timeZone })).success) admittedAt.push(hour);
      }
    }
    same(admittedAt, [0, 1, 25, 49]);
  },

  async "a month that is moved some hours sooner does not cost the next one"(fixture) {
    const ns = fixture.declare({ ...ten, window: "1mo" });
    await ns.limit("a", { cost: 10 });
    fixture.now = at("03-01T00:00");
    await shows(ns.limit("a", { timeZone: "Asia/Tokyo" }), {
      remaining: 9,
      reset: at("03-31T15:00"),
    });
  },
};

export const thresholdCases: Record<string, Case> = {
  async "each threshold is told once a window, on what is settled"(fixture) {
    const ns = fixture.declare({ ...budgets(100).fixedWindow, thresholds: [1, 0.5, 0.8] });
    const told = async () => {
      await fixture.lymit.flush();
      return fixture.thresholds.splice(0).map(({ threshold, remaining }) => [threshold, remaining]);
    };
    const reservation = await ns.reserve("a", { cost: 95 });
    await ns.limit("a", { cost: 5 });
    same(await told(), []);
    await fixture.lymit.settle(reservation.id, 75);
    same(await told(), [
      [0.5, 20],
      [0.8, 20],
    ]);
    await Promise.all([
      ns.limit("a", { cost: 10 }),
      ns.limit("a", { cost: 10 }),
      ns.charge("a", { cost: 9 }),
    ]);
    same(await told(), [[1, 0]]);
    await ns.reset("a");
    await ns.limit("a", { cost: 50 });
    fixture.now += HOUR;
    await ns.limit("a", { cost: 60 });
    same(await told(), [
      [0.5, 50],
      [0.5, 40],
    ]);
  },

  async "a bucket's threshold is told again only once it has been full"(fixture) {
    const ns = fixture.declare({ ...budgets(100).tokenBucket, thresholds: [0.8] });
    for (const [hours, cost] of [
      [0, 80],
      [0.1, 10],
      [1, 80],
    ] as const) {
      fixture.now += hours * HOUR;
      await ns.limit("a", { cost });
    }
    await fixture.lymit.flush();
    same(
      fixture.thresholds.map(({ identifier }) => identifier),
      ["a", "a"],
    );
  },
};
