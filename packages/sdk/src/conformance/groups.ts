import { budgets, type Case, forEachAlgorithm, left, same, shows } from "./rig";

const { fixedWindow: ten } = budgets(10);

export const groupCases: Record<string, Case> = {
  ...forEachAlgorithm({
    async "a refusal by the workspace takes nothing from the user"(rig, budget) {
      const [user, pool] = [rig.declare(budget(10), "user"), rig.declare(budget(5), "pool")];
      const claims = [
        { namespace: user, identifier: "user", cost: 4 },
        { namespace: pool, identifier: "team", cost: 4 },
      ];
      await shows(rig.lymit.limitAll(claims), { success: true });
      for (const refused of [
        await rig.lymit.limitAll(claims),
        await rig.lymit.reserveAll(claims),
      ]) {
        same(
          refused.results.map(({ success, remaining }) => [success, remaining]),
          [
            [true, 6],
            [false, 1],
          ],
        );
      }
      await left(user, "user", 6);
    },

    async "a limit listed twice is judged by the sum"(rig, budget) {
      const claim = { namespace: rig.declare(budget(10)), identifier: "a" };
      const twice = (cost: number) =>
        rig.lymit.limitAll([
          { ...claim, cost },
          { ...claim, cost },
        ]);
      await shows(twice(6), { success: false, retryAfter: undefined });
      same(
        (await twice(4)).results.map(({ remaining }) => remaining),
        [2, 2],
      );
    },
  }),

  async "a refused user never touches the workspace's pool"(rig) {
    const [user, pool] = [rig.declare({ ...ten, limit: 1 }, "user"), rig.declare(ten, "pool")];
    const claims = [
      { namespace: user, identifier: "user" },
      { namespace: pool, identifier: "team" },
    ];
    const all = await Promise.all(Array.from({ length: 20 }, () => rig.lymit.limitAll(claims)));
    same(all.filter(({ success }) => success).length, 1, "the number admitted");
    same(
      all.every(({ results }) => results[1]?.success),
      true,
      "that the pool alone had room",
    );
    await left(pool, "team", 9);
  },

  async "two windows of one namespace are both charged"(rig) {
    const [hour, day] = [rig.declare(ten), rig.declare({ ...ten, window: "1d" })];
    await rig.lymit.limitAll([
      { namespace: hour, identifier: "a", cost: 6 },
      { namespace: day, identifier: "a", cost: 7 },
    ]);
    await left(hour, "a", 4);
    await left(day, "a", 3);
  },

  async "a group waits for its slowest refusal"(rig) {
    const [minute, hour] = [
      rig.declare({ ...ten, window: "1m" }, "minute"),
      rig.declare(ten, "hour"),
    ];
    const claims = [
      { namespace: minute, identifier: "user", cost: 10 },
      { namespace: hour, identifier: "team", cost: 10 },
    ];
    await rig.lymit.limitAll(claims);
    await shows(rig.lymit.limitAll(claims), { retryAfter: 3_600_000 });
  },

  async "a shadowed limit does not stop its group"(rig) {
    const [trial, real] = [
      rig.declare({ ...ten, shadow: true }, "trial"),
      rig.declare(ten, "real"),
    ];
    const { results } = await shows(
      rig.lymit.limitAll([
        { namespace: trial, identifier: "user", cost: 11 },
        { namespace: real, identifier: "team" },
      ]),
      { success: true },
    );
    same(
      results.map(({ shadowed, remaining }) => [shadowed, remaining]),
      [
        [true, 10],
        [undefined, 9],
      ],
    );
  },

  async "reserveAll settles each limit at its own cost"(rig) {
    const slots = rig.declare({ algorithm: "concurrency", limit: 1 }, "slots");
    const pool = rig.declare(ten, "pool");
    const group = await rig.lymit.reserveAll([
      { namespace: slots, identifier: "user" },
      { namespace: pool, identifier: "team", cost: 8 },
    ]);
    await left(pool, "team", 2, 8);
    await group.settle([0, 3]);
    await left(slots, "user", 1);
    await left(pool, "team", 7);
  },
};
