import { FIRST_LIVE } from "../../sdk/src/engine/log";
import { type StateRecord, WALLET_SHAPE, withWallet } from "../../sdk/src/engine/record";
import type { Wallet } from "../../sdk/src/engine/types";
import {
  EPOCH_BYTES,
  MOST_SLOTS,
  packHolds,
  SLOT_BYTES,
  slotsFor,
  unpackHolds,
} from "./packed-holds";
import {
  bytesOf,
  ENTRY_BYTES,
  type PackedLog,
  packLog,
  patchLog,
  type Source,
  unpackLog,
} from "./packed-log";
import { packWallet, unpackWallet } from "./packed-wallet";

// The stored format. Numbers are little-endian doubles, since printing them would lose digits.
//
//   count:   section…, until the end or a zero byte
//   section: version u8, shape, expiresAt, time, amount, carry, slots u8, log entries u16,
//            [open reservations, as in packed-holds.ts], [(time, amount)…]
//
// A section of the shape `WALLET_SHAPE` holds a wallet, as in packed-wallet.ts.
// Empty slots are padding, which lets a long log stay in place as reservations change.

export const FORMAT_VERSION = 1;
export const SECTION = "<BdddddBH";
/** The length of a count that is one section, with no reservations and no log. */
export const PLAIN_BYTES = 44;
/** A count as long as this is read and written in parts. It covers a section up to its log. */
export const LONG_BYTES = 4096;
const MOST_ENTRIES = 65_535;
const END = "\0";

function checkVersion(version: number): void {
  if (version !== FORMAT_VERSION) {
    error("a key under this prefix was not written by this version of Lymit", 0);
  }
}

/** `head` is the value from the place `start` on, at least up to the log. Places count from 1. */
export function unpackRecord(source: Source, head: string, start: number): StateRecord {
  const [version, shape, expiresAt, time, amount, carry, slots, logSize, after] = struct.unpack(
    SECTION,
    head,
    1,
  );
  checkVersion(version);
  const record = { shape, expiresAt, time, amount, carry } as StateRecord;
  let at = start + PLAIN_BYTES;
  if (slots > 0) {
    record.holds = unpackHolds(head, after, slots);
    at += EPOCH_BYTES + SLOT_BYTES * slots;
  }
  const logAt = at;
  at += ENTRY_BYTES * logSize;
  if (at <= source.bytes.length || source.name !== undefined) {
    const rest = bytesOf(source, at, at + LONG_BYTES - 1);
    if ((string.byte(rest) ?? 0) !== 0) record.older = unpackRecord(source, rest, at);
  }
  const { older } = record;
  if (shape === WALLET_SHAPE)
    return withWallet(older, unpackWallet(bytesOf(source, logAt, at - 1), 1)) as StateRecord;
  if (logSize > 0) record.log = unpackLog(source, logAt, logSize);
  if (older !== undefined) {
    record.wallet = older.wallet;
    older.wallet = undefined;
    if (older.shape === WALLET_SHAPE) record.older = undefined;
  }
  return record;
}

function packWalletSection(wallet: Wallet): string {
  const bytes = packWallet(wallet);
  const entries = Math.ceil(bytes.length / ENTRY_BYTES);
  if (entries > MOST_ENTRIES) error("these grants have too many open reservations", 0);
  const head = struct.pack(
    SECTION,
    FORMAT_VERSION,
    WALLET_SHAPE,
    wallet.expiresAt,
    0,
    0,
    0,
    0,
    entries,
  );
  return head + bytes + string.rep(END, entries * ENTRY_BYTES - bytes.length);
}

/** A section up to its log, with `room` for that many slots, and without `dropped` entries. */
function packHead(record: StateRecord, room: number, dropped: number): string {
  const { log, holds } = record;
  const fixed = struct.pack(
    SECTION,
    FORMAT_VERSION,
    record.shape,
    record.expiresAt,
    record.time,
    record.amount,
    record.carry - dropped,
    room,
    log === undefined ? 0 : log.size - dropped,
  );
  return room === 0 ? fixed : fixed + packHolds(holds, room);
}

export function packRecord(record: StateRecord): string {
  const counts = record.shape === WALLET_SHAPE ? "" : packCounts(record);
  return record.wallet === undefined ? counts : counts + packWalletSection(record.wallet);
}

function packCounts(record: StateRecord): string {
  const { log, holds, older } = record;
  // The expired entries are left out.
  const entries = log === undefined ? "" : packLog(log, record[FIRST_LIVE]);
  let room = slotsFor(holds);
  if (room > 0 && entries.length >= LONG_BYTES) room = MOST_SLOTS;
  const bytes = packHead(record, room, log === undefined ? 0 : record[FIRST_LIVE]) + entries;
  return older === undefined ? bytes : bytes + packCounts(older);
}

/** Writes only what changed of a count that is one long log. False if it must be written whole. */
export function patchRecord(name: string, record: StateRecord, stored: PackedLog): boolean {
  const { log, holds, older } = record;
  if (log !== stored || older !== undefined || record.wallet !== undefined) return false;
  const room = Math.max(stored.start - 1 - PLAIN_BYTES - EPOCH_BYTES, 0) / SLOT_BYTES;
  // A third of it has expired, or the reservations do not fit.
  if (3 * record[FIRST_LIVE] > stored.size || slotsFor(holds) > room) return false;
  redis.call("SETRANGE", name, "0", packHead(record, room, 0));
  patchLog(name, stored);
  redis.call("SETRANGE", name, stored.start - 1 + ENTRY_BYTES * stored.size, END);
  return true;
}
