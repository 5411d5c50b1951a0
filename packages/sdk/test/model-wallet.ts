// Grants in BigInt. The reservations of one count are a group, with what is pledged for them.

import { available, DAY, MAX_TIME, max, min, resetTime, spend, sum } from "./model-allowance";

export const takesGrants = ({ algorithm }) =>
  ["fixedWindow", "tokenBucket", "balance"].includes(algorithm);

export const newGroup = () => ({ holds: [], pledged: 0n, draws: [], keptUntil: 0n });

export const openIn = (group) => group.holds.filter(({ isOpen }) => isOpen);

export const pledged = ({ groups }) => groups.reduce((total, group) => total + group.pledged, 0n);

const inOrder = ({ grants }) => grants.toSorted((a, b) => Number(a.expiresAt - b.expiresAt));

/** Each grant, with what of it is neither spent nor pledged. */
export function freeParts(wallet) {
  let rest = pledged(wallet);
  return inOrder(wallet).map((grant) => {
    const amount = max(grant.left - rest, 0n);
    rest -= grant.left - amount;
    return { grant, amount };
  });
}

export const credits = (wallet, time = 0n) =>
  sum(freeParts(wallet).filter(({ grant }) => grant.expiresAt > time));

/** A grant that has ended keeps only what is pledged of it. */
export function dropExpired(wallet, time) {
  for (const { grant, amount } of freeParts(wallet))
    if (grant.expiresAt <= time) grant.left -= amount;
  for (const group of wallet.groups) group.draws = group.draws.filter(({ until }) => until > time);
}

export function spendable({ policy, account, wallet }, time) {
  const [left, credit] = [available(policy, account, time), credits(wallet)];
  return credit > 0n ? max(left, 0n) + credit : left;
}

/** Takes off a group's pledge what its open reservations can no longer give back. */
export function takeDue(group) {
  const due = max(group.pledged - sum(openIn(group)), 0n);
  group.pledged -= due;
  return due;
}

export function draw(wallet, group, wanted, time) {
  let rest = wanted;
  for (const grant of inOrder(wallet)) {
    const amount = min(grant.left, rest);
    grant.left -= amount;
    rest -= amount;
    if (amount === 0n || group.keptUntil <= time) continue;
    const earlier = group.draws.at(-1)?.grant === grant ? group.draws.pop().amount : 0n;
    group.draws.push({ grant, amount: earlier + amount, until: group.keptUntil });
  }
}

/** Gives back draws: first those since a hold lapsed, and the longest-lived grant's. Returns how much. */
export function returnDraws(wallet, group, hold, most, refund, time) {
  let rest = most;
  const rank = ({ grant }) => (grant.expiresAt > time ? inOrder(wallet).indexOf(grant) : -1);
  const isRecent = ({ until }) => until >= hold.until + DAY;
  for (const each of group.draws.toSorted(
    (a, b) => isRecent(b) - isRecent(a) || rank(b) - rank(a),
  )) {
    const room = each.grant.expiresAt > time ? rest : max(refund - (most - rest), 0n);
    const amount = min(each.amount, room);
    each.amount -= amount;
    rest -= amount;
    if (each.grant.expiresAt > time) each.grant.left += amount;
  }
  group.draws = group.draws.filter(({ amount }) => amount > 0n);
  return most - rest;
}

function payByCredit({ wallet, account: { group } }, amount, time) {
  group.pledged += amount;
  draw(wallet, group, takeDue(group), time);
}

export function owed({ policy, account, wallet: { debt } }, time) {
  return debt?.until > time ? max(min(debt.amount, -available(policy, account, time)), 0n) : 0n;
}

/** From the allowance, then by credit, and then as a debt. Returns the count's own charge. */
export function pay(item, cost, time) {
  const { policy, account, wallet } = item;
  const shortfall = max(cost - max(available(policy, account, time), 0n), 0n);
  const byCredit = min(shortfall, credits(wallet));
  const before = owed(item, time);
  payByCredit(item, byCredit, time);
  const charge = spend(policy, account, cost - byCredit, time);
  if (shortfall === byCredit || policy.algorithm === "concurrency") return charge;
  let until = policy.algorithm === "balance" ? MAX_TIME : resetTime(policy, account, time);
  if (policy.algorithm === "slidingWindow") until += policy.period;
  wallet.debt = { amount: before + shortfall - byCredit, until, policy };
  return charge;
}

export function repay(item, time) {
  const { policy, account, wallet } = item;
  const debt = owed(item, time);
  const repaid = min(debt, credits(wallet));
  wallet.debt = debt > repaid ? { ...wallet.debt, amount: debt - repaid } : undefined;
  if (repaid === 0n) return;
  payByCredit(item, repaid, time);
  spend(policy, account, -repaid, time);
}
