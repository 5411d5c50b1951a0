/** A shard whose clock is `clock()`. Each method reads the time before it first waits. */
export function onClock(Shard, clock) {
  class Clocked extends Shard {}
  for (const method of ["applyBatches", "askLedger"]) {
    Clocked.prototype[method] = function (...args) {
      const realNow = Date.now;
      Date.now = clock;
      try {
        return Shard.prototype[method].apply(this, args);
      } finally {
        Date.now = realNow;
      }
    };
  }
  return Clocked;
}
