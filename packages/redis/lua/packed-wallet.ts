import { type FirstWallet, fromFirstWallet } from "../../sdk/src/engine/released";
import type {
  Draw,
  Grant,
  HeldAmounts,
  LastTier,
  LastWindow,
  Rule,
  Wallet,
} from "../../sdk/src/engine/types";
import { grantsOf } from "../../sdk/src/engine/wallet";
import { EPOCH_BYTES, packHolds, SLOT_BYTES, slotsFor, unpackHolds } from "./packed-holds";

// A wallet is stored where a section has its log. Its sums come first, and its grants last, since
// most calls need only the sums.
//
//   wallet: 2 u8, time, changesAt, expiresAt, credits, held, parts u16, part…, grants u16, grant…
//   part:   a kind u8, and the fields of one of `PART`
//   grant:  id, amount, remaining, expiresAt, key's length u16, key
//
// Version 1:
//
//   wallet: 1 u8, grants u16, debt, alert, grant…
//   grant:  id, amount, remaining, expiresAt, time, slots u8, key's length u16, key,
//           [open reservations, as in packed-holds.ts]

const WALLET_VERSION = 2;
const PART = {
  debt: 1,
  alert: 2,
  tier: 3,
  window: 4,
  pledge: 5,
  expiring: 6,
  overage: 7,
  lapsed: 8,
  rule: 9,
};

export interface PackedWallet extends Wallet {
  /** What it was read from, and where its grants begin. */
  bytes: string;
  grantsAt: number;
  parts: number;
  /** How many of those bytes are the count before it. */
  countBytes: number;
}

function unpackFirstWallet(bytes: string, start: number): Wallet {
  const [, count, owed, owedUntil, limit, rate, period, shape, afterDebt] = struct.unpack(
    "<BHdddddd",
    bytes,
    start,
  );
  const [threshold, alertedUntil, first] = struct.unpack("<dd", bytes, afterDebt);
  const wallet: FirstWallet = { grants: [] };
  if (owed > 0) wallet.debt = { amount: owed, until: owedUntil, limit, rate, period, shape };
  if (threshold > 0) wallet.alert = { threshold, until: alertedUntil };
  let at = first;
  for (const index of $range(0, count - 1)) {
    const [id, amount, remaining, expiresAt, time, slots, length, keyAt] = struct.unpack(
      "<dddddBH",
      bytes,
      at,
    );
    at = keyAt + length;
    const key = string.sub(bytes, keyAt, at - 1);
    const holds = slots > 0 ? unpackHolds(bytes, at, slots) : undefined;
    wallet.grants[index] = { id, key, amount, remaining, expiresAt, time, holds };
    if (slots > 0) at += EPOCH_BYTES + SLOT_BYTES * slots;
  }
  return fromFirstWallet(wallet);
}

function readGrants(wallet: Wallet): Grant[] {
  const { bytes, grantsAt } = wallet as PackedWallet;
  const grants: Grant[] = [];
  let [count, at] = struct.unpack("<H", bytes, grantsAt);
  for (const index of $range(0, count - 1)) {
    const [id, amount, remaining, expiresAt, length, keyAt] = struct.unpack("<ddddH", bytes, at);
    at = keyAt + length;
    grants[index] = { id, key: string.sub(bytes, keyAt, at - 1), amount, remaining, expiresAt };
  }
  return grants;
}

/** Reads one part into the wallet, and gives the place after it. */
function unpackPart(wallet: Wallet, bytes: string, start: number): number {
  const kind = string.byte(bytes, start);
  if (kind === PART.alert) {
    const [threshold, until, after] = struct.unpack("<dd", bytes, start + 1);
    wallet.alert = { threshold, until };
    return after;
  }
  if (kind === PART.expiring) {
    const [amount, until, after] = struct.unpack("<dd", bytes, start + 1);
    wallet.expiring = { amount, until };
    return after;
  }
  if (kind === PART.overage) {
    const [amount, since, until, after] = struct.unpack("<ddd", bytes, start + 1);
    wallet.overage = { amount, since, until };
    return after;
  }
  if (kind === PART.rule) {
    const [algorithm, limit, rate, overage, until, setAt, after] = struct.unpack(
      "<dddddd",
      bytes,
      start + 1,
    );
    wallet.rule = { algorithm, limit, rate, overage, until, setAt };
    return after;
  }
  if (kind === PART.lapsed) {
    const [id, amount, expiresAt, since, until, length, at] = struct.unpack(
      "<dddddH",
      bytes,
      start + 1,
    );
    wallet.lapsed ??= [];
    wallet.lapsed.push({
      id,
      key: string.sub(bytes, at, at + length - 1),
      amount,
      expiresAt,
      since,
      until,
    });
    return at + length;
  }
  if (kind === PART.debt || kind === PART.tier) {
    const [limit, rate, period, shape, overage, until, amount, after] = struct.unpack(
      "<ddddddd",
      bytes,
      start + 1,
    );
    wallet[kind === PART.debt ? "debt" : "tier"] = {
      limit,
      rate,
      period,
      shape,
      overage,
      until,
      amount,
    };
    return after;
  }
  if (kind === PART.window) {
    const [anchor, period, until, isZoned, count, at] = struct.unpack("<dddBB", bytes, start + 1);
    wallet.window = { anchor, period, until, isZoned: isZoned === 1 };
    if (count > 0) {
      wallet.window.boundaries = [];
      for (const index of $range(0, count - 1)) {
        const [boundary] = struct.unpack("<d", bytes, at + 8 * index);
        wallet.window.boundaries[index] = boundary;
      }
    }
    return at + 8 * count;
  }
  const [slots, count, at] = struct.unpack("<BH", bytes, start + 1);
  const drawsAt = at + EPOCH_BYTES + SLOT_BYTES * slots;
  const draws: Draw[] = [];
  for (const index of $range(0, count - 1)) {
    const [grantId, amount, since, last, until] = struct.unpack(
      "<ddddd",
      bytes,
      drawsAt + 40 * index,
    );
    draws[index] = { grantId, amount, since, last, until };
  }
  wallet.pledges ??= [];
  wallet.pledges.push({ holds: unpackHolds(bytes, at, slots) as HeldAmounts, draws });
  return drawsAt + 40 * count;
}

/** It fills in `spare`, if it is given one. */
export function unpackWallet(bytes: string, start: number, spare?: PackedWallet): PackedWallet {
  const [version, time, changesAt, expiresAt, credits, held, parts, first] = struct.unpack(
    "<BdddddH",
    bytes,
    start,
  );
  if (version === 1) return { ...unpackFirstWallet(bytes, start), bytes } as PackedWallet;
  if (version !== WALLET_VERSION) error("grants under this prefix need a newer Lymit", 0);
  const wallet = spare ?? ({} as PackedWallet);
  wallet.time = time;
  wallet.changesAt = changesAt;
  wallet.expiresAt = expiresAt;
  wallet.credits = credits;
  wallet.held = held;
  wallet.readGrants = readGrants;
  wallet.bytes = bytes;
  wallet.grantsAt = first;
  if (wallet.parts !== 0) {
    wallet.pledges = undefined;
    wallet.expiring = undefined;
    wallet.overage = undefined;
    wallet.lapsed = undefined;
    wallet.rule = undefined;
    wallet.debt = undefined;
    wallet.alert = undefined;
    wallet.tier = undefined;
    wallet.window = undefined;
  }
  wallet.parts = parts;
  for (const _ of $range(1, parts)) wallet.grantsAt = unpackPart(wallet, bytes, wallet.grantsAt);
  return wallet;
}

function packWindow({ anchor, period, until, isZoned, boundaries = [] }: LastWindow): string {
  let bytes = struct.pack(
    "<BdddBB",
    PART.window,
    anchor,
    period,
    until,
    isZoned ? 1 : 0,
    boundaries.length,
  );
  for (const boundary of boundaries) bytes += struct.pack("<d", boundary);
  return bytes;
}

function packTier(
  kind: number,
  { limit, rate, period, shape, overage, until }: LastTier,
  amount: number,
): string {
  return struct.pack("<Bddddddd", kind, limit, rate, period, shape, overage, until, amount);
}

export function packRule({ algorithm, limit, rate, overage, until, setAt }: Rule): string {
  return struct.pack("<dddddd", algorithm, limit, rate, overage, until, setAt);
}

export function packWallet(wallet: Wallet): string {
  const {
    time,
    changesAt,
    expiresAt,
    credits,
    held,
    expiring,
    debt,
    alert,
    tier,
    window,
    overage,
  } = wallet;
  const parts: string[] = [];
  if (alert !== undefined)
    parts.push(struct.pack("<Bdd", PART.alert, alert.threshold, alert.until));
  if (expiring !== undefined)
    parts.push(struct.pack("<Bdd", PART.expiring, expiring.amount, expiring.until));
  if (overage !== undefined)
    parts.push(struct.pack("<Bddd", PART.overage, overage.amount, overage.since, overage.until));
  for (const { id, key, amount, expiresAt: end, since, until } of wallet.lapsed ?? [])
    parts.push(
      struct.pack("<BdddddH", PART.lapsed, id, amount, end, since, until, key.length) + key,
    );
  if (wallet.rule !== undefined) parts.push(struct.pack("<B", PART.rule) + packRule(wallet.rule));
  if (debt !== undefined) parts.push(packTier(PART.debt, debt, debt.amount));
  if (tier !== undefined) parts.push(packTier(PART.tier, tier, 0));
  if (window !== undefined) parts.push(packWindow(window));
  for (const { holds, draws } of wallet.pledges ?? []) {
    const slots = slotsFor(holds);
    let bytes = struct.pack("<BBH", PART.pledge, slots, draws.length) + packHolds(holds, slots);
    for (const { grantId, amount, since, last, until } of draws)
      bytes += struct.pack("<ddddd", grantId, amount, since, last, until);
    parts.push(bytes);
  }
  const head = struct.pack(
    "<BdddddH",
    WALLET_VERSION,
    time,
    changesAt,
    expiresAt,
    credits,
    held,
    parts.length,
  );
  const grants = grantsOf(wallet);
  parts.push(struct.pack("<H", grants.length));
  for (const grant of grants)
    parts.push(
      struct.pack(
        "<ddddH",
        grant.id,
        grant.amount,
        grant.remaining,
        grant.expiresAt,
        grant.key.length,
      ) + grant.key,
    );
  return head + table.concat(parts);
}
