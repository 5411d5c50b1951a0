// A plain model of the limiter, which the engine is compared with in TypeScript and in Lua.

import {
  available,
  DAY,
  firstTime,
  giveBack,
  hasEnded,
  held,
  MAX_TIME,
  max,
  min,
  resetTime,
} from "./model-allowance";
import {
  credits,
  draw,
  dropExpired,
  freeParts,
  newGroup,
  openIn,
  owed,
  pay,
  pledged,
  repay,
  returnDraws,
  spendable,
  takeDue,
  takesGrants,
} from "./model-wallet";

export class Model {
  /** All that is known of each identifier. */
  people = new Map();
  receipts = new Map();
  keys = new Map();

  apply(call, now) {
    const time = BigInt(now);
    const skipped = this.useKey(call[0], time);
    if (["grant", "revoke", "grants"].includes(call[0].kind))
      return [this.onGrants(call[0], skipped, time)];
    const before = new Map(
      call.map(({ identifier }) => [identifier, copyOf(this.people.get(identifier))]),
    );
    const items = call.map((operation, place) =>
      this.open(
        skipped ? { ...operation, kind: "probe" } : operation,
        time,
        call.findIndex(({ identifier }) => identifier === operation.identifier) < place,
      ),
    );
    if (["limit", "reserve", "probe"].includes(call[0].kind)) this.request(items, time);
    else if (!skipped) this[call[0].kind](items[0], time);
    const reports = items.map((item) => ({ ...report(item, time), skipped }));
    // A call that writes nothing leaves a lapse for the next to see, under that call's numbers.
    for (const { identifier } of items) {
      if (!items.some((item) => item.identifier === identifier && item.wrote))
        this.people.set(identifier, before.get(identifier));
    }
    return reports;
  }

  /** Says why not, if the key has been used. */
  useKey({ kind, key, identifier, cost }, time) {
    if (key === undefined) return undefined;
    const name = [kind === "revoke" ? "grant" : kind, key, identifier].join();
    const used = this.keys.get(name);
    if (kind === "revoke") return void this.keys.set(name, { until: MAX_TIME });
    if (used?.until > time) return (used.cost ?? cost) === cost ? "repeated" : "conflict";
    this.keys.set(name, { cost, until: kind === "grant" ? MAX_TIME : time + 35n * DAY });
    return undefined;
  }

  /** Brings an identifier's wallet up to `time`. What a lapse gives back waits for the count to be opened. */
  personOf({ identifier }, time) {
    const person = this.people.get(identifier) ?? { wallet: { grants: [], groups: [] } };
    const { wallet } = person;
    this.people.set(identifier, person);
    for (const group of wallet.groups) {
      const lapsed = openIn(group).filter(({ until, isSlot }) => until <= time && !isSlot);
      for (const hold of lapsed) group.keptUntil = max(group.keptUntil, hold.until + DAY);
      for (const hold of lapsed) {
        const refund = hold.amount - min(hold.amount, hold.lapseCost ?? hold.amount);
        const freed = min(group.pledged, refund);
        Object.assign(hold, {
          isOpen: false,
          amount: hold.amount - refund,
          toRefund: refund - freed,
        });
        group.pledged -= freed;
        draw(wallet, group, takeDue(group), time);
      }
    }
    dropExpired(wallet, time);
    return person;
  }

  onGrants(operation, skipped, time) {
    const { kind, key, cost, identifier, expiresAt = MAX_TIME } = operation;
    const before = copyOf(this.people.get(identifier));
    const { wallet } = this.personOf(operation, time);
    const live = () =>
      freeParts(wallet).filter(({ grant }) => grant.expiresAt > time && grant.left > 0n);
    const revoked = wallet.grants.find(
      (grant) => kind === "revoke" && grant.key === key && grant.expiresAt > time,
    );
    const granted = live().find(({ grant }) => grant === revoked)?.amount ?? 0n;
    if (revoked) Object.assign(revoked, { left: revoked.left - granted, expiresAt: time });
    if (kind === "grant" && !skipped && expiresAt > time)
      wallet.grants.push({ key, left: BigInt(cost), expiresAt: BigInt(expiresAt) });
    const grants = live().map(({ grant, amount }) => ({
      key: grant.key,
      remaining: Number(amount),
    }));
    if (kind === "grants" || skipped) this.people.set(identifier, before);
    else if (wallet.debt?.until > time) {
      const [unpaid, credit] = [copyOf(this.people.get(identifier)), credits(wallet)];
      this.open({ ...operation, policy: wallet.debt.policy, anchor: 0 }, time);
      if (credits(wallet) === credit) this.people.set(identifier, unpaid);
    }
    return {
      credits: Number(credits(wallet)),
      granted: Number(granted),
      skipped,
      grants: kind === "grants" ? grants : undefined,
    };
  }

  open(operation, time, isOpenAlready) {
    const { algorithm, shadow, ...numbers } = operation.policy;
    const policy = { algorithm, shadow, anchor: BigInt(operation.anchor) };
    for (const name of ["limit", "rate", "period", "maxHold"]) policy[name] = BigInt(numbers[name]);
    const person = this.personOf(operation, time);
    const { wallet } = person;
    if (!isOpenAlready && (operation.kind === "reset" || hasEnded(policy, person.account, time))) {
      person.account = { charges: [], group: newGroup() };
      wallet.groups.push(person.account.group);
    }
    const { account } = person;
    const [cost, minCost] = [BigInt(operation.cost), BigInt(operation.minCost)];
    const item = {
      ...operation,
      policy,
      cost,
      minCost,
      account,
      wallet,
      fits: true,
      granted: 0n,
      delay: 0n,
    };
    for (const hold of account.group.holds) {
      if (hold.toRefund > 0n) giveBack(policy, account, hold, hold.toRefund, time);
      hold.toRefund = 0n;
    }
    if (operation.kind === "reset") wallet.debt = undefined;
    repay(item, time);
    return item;
  }

  request(items, time) {
    for (const item of items) {
      const { policy, account, cost, minCost } = item;
      const others = items.filter((other) => other !== item && other.account === account);
      const alongside = others.reduce(
        (total, other) => total + max(other.granted, other.minCost),
        0n,
      );
      const left = spendable(item, time);
      const room = left - alongside;
      const isBlocked = policy.limit === 0n && policy.algorithm !== "balance";
      item.fits = !isBlocked && minCost <= room;
      if (item.fits) {
        item.granted = cost <= room ? cost : max(minCost, room / 2n);
        continue;
      }
      const needed = minCost + alongside;
      if (!isBlocked) {
        item.fitsAt = firstFit(item, needed, time);
        const onlyHolds = allHeld(item, time) > 0n && needed <= left + allHeld(item, time);
        const wait = item.fitsAt === undefined ? undefined : item.fitsAt - time;
        item.retryAfter = onlyHolds ? min(wait ?? 1000n, 1000n) : wait;
      }
      item.refusal = report(item, time);
    }
    const admitted = items.every(
      ({ fits, policy, kind }) => (fits || policy.shadow) && kind !== "probe",
    );
    for (const item of items) {
      if (admitted && item.fits) this.take(item, time);
      else item.granted = 0n;
    }
  }

  take(item, time) {
    const { policy, account, granted, receiptId } = item;
    if (item.kind === "reserve" && this.receipts.has(receiptId)) {
      item.granted = 0n;
      return;
    }
    if (granted > 0n && policy.algorithm === "leakyBucket" && !policy.shadow) {
      item.delay = resetTime(policy, account, time) - time;
    }
    const isSlot = policy.algorithm === "concurrency";
    const until = time + (isSlot ? policy.period : policy.maxHold);
    const hold = { receiptId, amount: granted, until, isOpen: true, isSlot };
    if (item.lapseCost >= 0) hold.lapseCost = BigInt(item.lapseCost);
    if (item.kind === "reserve") this.receipts.set(receiptId, { at: time });
    if (granted === 0n) return;
    if (item.kind === "reserve") account.group.holds.push(hold);
    hold.charge = pay(item, granted, time);
    item.wrote = true;
  }

  reset(item) {
    item.wrote = true;
  }

  settle(item, time) {
    if (this.receipts.get(item.receiptId)?.at === undefined) return;
    this.charge(item, time);
    this.receipts.delete(item.receiptId);
  }

  charge(item, time) {
    const { policy, account, wallet, cost, receiptId } = item;
    const { at } = this.receipts.get(receiptId) ?? { at: time };
    if (at === undefined) return;
    const [group = newGroup(), hold = { amount: 0n }] = this.receipts.has(receiptId)
      ? findHold(wallet, receiptId)
      : [];
    this.receipts.set(receiptId, {});
    if (policy.algorithm !== "leakyBucket") item.delay = time - at;
    const isSameCount = group === account.group;
    let refund = max(hold.amount - cost, 0n);
    const unpaid = max(cost - hold.amount, 0n);
    item.wrote = unpaid > 0n || isSameCount || group.pledged > 0n || group.draws.length > 0;
    group.holds = group.holds.filter((other) => other !== hold);
    const most = hold.isOpen ? 0n : isSameCount ? refund : hold.amount;
    const returned = most > 0n ? returnDraws(wallet, group, hold, most, refund, time) : 0n;
    const paidAgain = max(returned - refund, 0n);
    refund = max(refund - returned, 0n);
    const freed = min(group.pledged, refund);
    group.pledged -= freed;
    refund -= freed;
    const due = takeDue(group) + paidAgain;
    if (isSameCount) giveBack(policy, account, hold, refund, time);
    if (unpaid + due > 0n || (item.wrote && takesGrants(policy))) pay(item, unpaid + due, time);
    dropExpired(wallet, time);
    repay(item, time);
  }

  renew(item, time) {
    const { policy, account, wallet, receiptId } = item;
    const [group, hold] = findHold(wallet, receiptId);
    const at = this.receipts.get(receiptId)?.at;
    if (!hold || at === undefined || time >= at + policy.maxHold) return;
    hold.until = time + policy.period;
    item.wrote = true;
    group.holds = group.holds.filter((other) => other !== hold);
    account.group.holds.push(hold);
  }
}

/** As `structuredClone`, which would take a third of the tests' time. */
function copyOf(value, copies = new Map()) {
  if (typeof value !== "object" || value === null) return value;
  if (copies.has(value)) return copies.get(value);
  const copy = Array.isArray(value) ? [] : {};
  copies.set(value, copy);
  for (const key of Object.keys(value)) copy[key] = copyOf(value[key], copies);
  return copy;
}

function findHold({ groups }, receiptId) {
  const pairs = groups.flatMap((group) => group.holds.map((hold) => [group, hold]));
  return pairs.find(([, hold]) => hold.receiptId === receiptId) ?? [];
}

const allHeld = ({ policy, account, wallet }, time) =>
  held(policy, account, time) + pledged(wallet);

/** Grants expire, so each stretch between two expiries is searched by itself. */
function firstFit({ policy, account, wallet }, needed, time) {
  if (policy.algorithm === "balance") return undefined;
  const expiries = freeParts(wallet).map(({ grant }) => grant.expiresAt);
  for (const from of [time, ...expiries.filter((expiry) => expiry > time)]) {
    const credit = credits(wallet, from);
    if (needed - credit > policy.limit) return undefined;
    const at = firstTime(from, (later) => available(policy, account, later) >= needed - credit);
    if (credits(wallet, min(at, MAX_TIME - 1n)) === credit) return at;
  }
}

function report(item, time) {
  if (item.refusal) return item.refusal;
  const { policy, account, fits, fitsAt } = item;
  const aligned = /Window|balance/.test(policy.algorithm);
  return {
    fits,
    remaining: Number(max(0n, spendable(item, time))),
    credits: Number(credits(item.wallet, time)),
    owed:
      fits || (policy.limit === 0n && policy.algorithm !== "balance")
        ? 0
        : Number(owed(item, time)),
    reset: Number(fitsAt !== undefined && !aligned ? fitsAt : resetTime(policy, account, time)),
    retryAfter: Number(item.retryAfter ?? -1n),
    held: Number(allHeld(item, time)),
    delay: Number(item.delay),
    granted: item.kind === "limit" || item.kind === "reserve" ? Number(item.granted) : undefined,
  };
}
