// An allowance in BigInt, written from the rules and not from the engine. It keeps whole histories,
// and finds every time by searching for the first millisecond that will do.

export const DAY = 86_400_000n;
export const MAX_TIME = 8_640_000_000_000_000n;

export const min = (a, b) => (a < b ? a : b);
export const max = (a, b) => (a > b ? a : b);
const floorDiv = (a, b) => a / b - (a % b < 0n ? 1n : 0n);
export const sum = (items) => items.reduce((total, { amount }) => total + amount, 0n);

export function firstTime(from, isTrue) {
  let [low, high] = [from, MAX_TIME];
  while (low < high) {
    const middle = (low + high) / 2n;
    if (isTrue(middle)) high = middle;
    else low = middle + 1n;
  }
  return low;
}

function windowEnd({ period, anchor }, time) {
  if (period > 0n) {
    const origin = period % (7n * DAY) === 0n ? BigInt(Date.UTC(1970, 0, 5)) : 0n;
    return ((time - origin) / period + 1n) * period + origin;
  }
  const [today, billed] = [new Date(Number(time)), new Date(Number(anchor))];
  const timeOfDay = anchor - floorDiv(anchor, DAY) * DAY;
  return [0, 1]
    .map((ahead) => {
      const [year, month] = [today.getUTCFullYear(), today.getUTCMonth() + ahead];
      const lastDay = new Date(Date.UTC(year, month + 1, 0)).getUTCDate();
      return BigInt(Date.UTC(year, month, Math.min(billed.getUTCDate(), lastDay))) + timeOfDay;
    })
    .find((end) => end > time);
}

/** A bucket's level in 1/period of a unit. */
function level(policy, bucket, time) {
  const full = policy.limit * policy.period;
  if (!bucket || time >= bucket.fullAt) return full;
  return min(full, bucket.level + policy.rate * (time - bucket.at));
}

function queue(policy, bucket, time) {
  return bucket && time < MAX_TIME ? max(0n, bucket.queue - policy.rate * (time - bucket.at)) : 0n;
}

/** Whole units left at `time`, if only `charges` had been made. */
export function available(policy, { bucket, charges, group }, time) {
  const { algorithm, limit, period } = policy;
  if (algorithm === "tokenBucket") return floorDiv(level(policy, bucket, time), period);
  if (algorithm === "leakyBucket")
    return floorDiv(limit * period - queue(policy, bucket, time), period);
  if (algorithm === "balance") return -sum(charges);
  if (algorithm === "concurrency")
    return limit - sum(group.holds.filter(({ until }) => until > time));
  if (algorithm === "slidingLog")
    return limit - sum(charges.filter(({ at }) => at + period > time));
  const current = sum(charges.filter(({ end }) => end > time));
  if (algorithm === "fixedWindow") return limit - current;
  const end = windowEnd(policy, time);
  const previous = sum(charges.filter((charge) => charge.end === end - period));
  return floorDiv((limit - current) * period - previous * (end - time), period);
}

export function held(policy, account, time) {
  const open = account.group.holds.filter(({ until }) => until > time);
  const ofAllowance = sum(open) - account.group.pledged;
  const now = available(policy, account, time);
  if (policy.algorithm === "tokenBucket") return min(ofAllowance, policy.limit - now);
  if (policy.algorithm === "fixedWindow") return ofAllowance;
  if (policy.algorithm === "balance") return 0n;
  const charges = account.charges.filter((charge) => !open.some((hold) => hold.charge === charge));
  return available(policy, { ...account, charges, group: { holds: [] } }, time) - now;
}

export function resetTime(policy, account, time) {
  const { algorithm } = policy;
  if (algorithm === "tokenBucket") return max(account.bucket?.fullAt ?? time, time);
  if (algorithm === "balance") return time;
  if (algorithm === "slidingWindow") return windowEnd(policy, time);
  if (algorithm === "fixedWindow")
    return account.charges.find(({ end }) => end > time)?.end ?? windowEnd(policy, time);
  return firstTime(time, (later) => available(policy, account, later) === policy.limit);
}

export function spend(policy, account, amount, time) {
  if (policy.algorithm === "tokenBucket") {
    const full = policy.limit * policy.period;
    const after = min(full, level(policy, account.bucket, time) - amount * policy.period);
    const fullAt = firstTime(time, (later) => after + policy.rate * (later - time) >= full);
    account.bucket = { level: after, at: time, fullAt };
  } else if (policy.algorithm === "leakyBucket") {
    account.bucket = {
      queue: queue(policy, account.bucket, time) + amount * policy.period,
      at: time,
    };
  } else if (policy.algorithm !== "concurrency") {
    const end = policy.algorithm === "slidingLog" ? undefined : resetTime(policy, account, time);
    account.charges.push({ amount, at: time, end });
    const { holds, keptUntil } = account.group;
    account.lastsUntil = holds.reduce(
      (last, { until, isOpen }) => (isOpen ? max(last, until) : last),
      keptUntil,
    );
    return account.charges.at(-1);
  }
}

/** Returns part of a reservation to its count. */
export function giveBack(policy, account, hold, amount, time) {
  if (/fixedWindow|tokenBucket|balance/.test(policy.algorithm))
    spend(policy, account, -amount, time);
  else if (hold.charge) hold.charge.amount -= amount;
}

/** Whether a count starts afresh, so that no refund can reach it. */
export function hasEnded(policy, account, time) {
  const { algorithm } = policy;
  if (!account) return true;
  if (algorithm === "fixedWindow") return account.charges.every(({ end }) => end <= time);
  if (algorithm === "balance") return sum(account.charges) === 0n && !(account.lastsUntil > time);
  if (algorithm === "leakyBucket") return queue(policy, account.bucket, time) === 0n;
  return account.bucket?.fullAt <= time;
}
