// The one suite that the built SDK passes on every runtime. It is given the SDK, so that each can
// load it in its own way, and returns what it saw.

exports.smoke = async function smoke({ Lymit, LymitError, memoryStore }, server, user) {
  const seen = {};
  const clients = {
    memory: new Lymit({ store: memoryStore() }),
    remote: server.client ?? new Lymit(server),
  };
  for (const [name, lymit] of Object.entries(clients)) {
    const tokens = lymit.namespace("tokens", {
      algorithm: "tokenBucket",
      capacity: 100,
      refillRate: 1,
      interval: "1d",
    });
    const slots = lymit.namespace("slots", { algorithm: "concurrency", limit: 1 });
    const burst = await Promise.all([1, 2, 3, 4].map(() => tokens.limit(user, { cost: 30 })));
    const reservation = await tokens.reserve(user, { cost: 8 });
    // Left open, since its renewals must not keep the process alive.
    await slots.reserve(user);
    seen[name] = {
      admitted: burst.filter(({ success, degraded }) => success && !degraded).length,
      settled: (await lymit.settle(reservation.id, 3)).remaining,
      slotTaken: !(await slots.reserve(user)).success,
      badCost: await tokens
        .limit(user, { cost: -1 })
        .catch((error) => error instanceof LymitError && error.code),
    };
  }
  return seen;
};
