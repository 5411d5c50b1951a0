import { MAX_TIME } from "../../sdk/src/engine/constants";
import {
  readRecord,
  recordExpiry,
  type StateRecord,
  WALLET_SHAPE,
  withWallet,
  writeRecord,
} from "../../sdk/src/engine/record";
import type { Policy, StateStorage } from "../../sdk/src/engine/types";
import { type RecordedOperation, redisLedger } from "./ledger";
import { EPOCH_BYTES, packHolds, SLOT_BYTES, slotsFor, unpackHolds } from "./packed-holds";
import type { PackedLog } from "./packed-log";
import { packReceipt, unpackReceipt } from "./packed-receipt";
import { type PackedWallet, unpackWallet } from "./packed-wallet";
import {
  FORMAT_VERSION,
  LONG_BYTES,
  PLAIN_BYTES,
  packRecord,
  patchRecord,
  SECTION,
  unpackRecord,
} from "./stored";

export interface PlacedPolicy extends Policy {
  retention?: number;
  /** Whether it has no overage, thresholds, history or zone of the call's. */
  isPlain?: boolean;
}

/** An operation that names its keys by their place in KEYS, from 1 as Lua counts. */
export interface PlacedOperation extends RecordedOperation {
  policy: PlacedPolicy;
  place: number;
  receiptPlace: number;
}

/** A count with few reservations is unpacked for each use. With many it is a busy pool, and is kept unpacked. */
const SMALL_SLOTS = 6;
const LAST_HEAD_BYTE = string.format("%d", LONG_BYTES - 1);

// Redis cannot roll back, so nothing is written until the whole batch has been decided.
let keyNames: string[];
/** Each key's bytes, or false if it has none, or they have moved to `records`. */
let values: LuaTable<number, string | false>;
/** The counts that are not small, unpacked. A small one is cheaper left as bytes. */
let records = new LuaTable<number, StateRecord | undefined>();
/** The logs that were too long to read whole. */
let longLogs = new LuaTable<number, PackedLog | undefined>();
/** The wallets that follow a small count, and have not changed. Once that has, `values` has it alone. */
const wallets = new LuaTable<number, PackedWallet | false>();
/** Those of earlier batches, to be filled in again. */
const spareWallets = new LuaTable<number, PackedWallet | undefined>();
/** Whether `records` and `longLogs` have anything in them. Most batches leave them empty. */
let hasRecords = false;
/** When each key that changed is to expire. */
const expiries = new LuaTable<number, number | false>();
/** When each plain count was to expire, as it was read. */
const storedExpiries = new LuaTable<number, number | false>();

/** Reads a batch's keys, or only their heads if any may be a long log. Gives the first's value. */
export function readKeys(keys: string[], hasLogs: boolean): string | false {
  keyNames = keys;
  if (hasRecords) {
    records = new LuaTable();
    longLogs = new LuaTable();
    hasRecords = false;
  }
  values = hasLogs ? new LuaTable() : redis.call("MGET", ...keys);
  for (const key of $range(1, keys.length)) {
    expiries.set(key, false);
    storedExpiries.set(key, false);
    wallets.set(key, false);
    if (hasLogs) values.set(key, readHead(keys[key - 1] as string));
  }
  return hasLogs && values.get(1) ? redis.call("GET", keys[0] as string) : values.get(1);
}

function readHead(name: string): string | false {
  // The ledger's keys are not strings. A prefix has no brace, so the first one ends the hash tag.
  if (string.find(name, "^[^}]*}:@")[0] !== undefined) return false;
  const head = redis.call<string>("GETRANGE", name, "0", LAST_HEAD_BYTE);
  return head !== "" && head;
}

function openRecord(key: number, bytes: string): void {
  const isHead = bytes.length === LONG_BYTES;
  const record = unpackRecord({ bytes, name: isHead ? keyNames[key - 1] : undefined }, bytes, 1);
  record.wallet ??= wallets.get(key) || undefined;
  wallets.set(key, false);
  keepRecord(key, record);
  if (isHead) longLogs.set(key, record.log as PackedLog | undefined);
}

function keepRecord(key: number, record: StateRecord | undefined): void {
  records.set(key, record);
  values.set(key, false);
  hasRecords = true;
}

function recordAt(key: number): StateRecord | undefined {
  const bytes = values.get(key);
  if (bytes) openRecord(key, bytes);
  return records.get(key);
}

function replaceRecord(key: number, record: StateRecord | undefined): void {
  keepRecord(key, record);
  expiries.set(key, record === undefined ? 0 : recordExpiry(record));
}

/** The wallet, if that is all that follows the first `length` bytes of a key. */
function walletAfter(key: number, bytes: string, length: number): PackedWallet | undefined {
  if (bytes.length === LONG_BYTES || bytes.length < length + PLAIN_BYTES) return undefined;
  const [version, shape] = struct.unpack("<Bd", bytes, length + 1);
  if (version !== FORMAT_VERSION || shape !== WALLET_SHAPE) return undefined;
  const wallet = unpackWallet(bytes, length + PLAIN_BYTES + 1, spareWallets.get(key));
  wallet.countBytes = length;
  spareWallets.set(key, wallet);
  wallets.set(key, wallet);
  return wallet;
}

export const isUnpacked = (key: number) => records.get(key) !== undefined;

export function snapshotKey(key: number): LuaMultiReturn<[string | false, number | false]> {
  return $multi(values.get(key), expiries.get(key));
}

export function restoreKey(key: number, bytes: string | false, expiry: number | false): void {
  values.set(key, bytes);
  expiries.set(key, expiry);
}

function saveBytes(key: number, bytes: string, expiry: number): void {
  values.set(key, bytes);
  expiries.set(key, expiry);
}

export const redisStorage: StateStorage = {
  ledger: redisLedger,

  load({ place: key, policy }: PlacedOperation, state) {
    const bytes = values.get(key);
    if (bytes && bytes.length >= PLAIN_BYTES) {
      const [version, shape, expiresAt, time, amount, carry, slots, logSize] = struct.unpack(
        SECTION,
        bytes,
        1,
      );
      const length = slots === 0 ? PLAIN_BYTES : PLAIN_BYTES + EPOCH_BYTES + SLOT_BYTES * slots;
      const isSmall =
        version === FORMAT_VERSION &&
        shape === policy.shape &&
        slots <= SMALL_SLOTS &&
        logSize === 0;
      let wallet = wallets.get(key) || undefined;
      if (isSmall && bytes.length !== length) wallet ??= walletAfter(key, bytes, length);
      if (isSmall && (bytes.length === length || wallet !== undefined)) {
        if ((slots === 0 || wallet !== undefined) && expiries.get(key) === false) {
          const expiry = expiresAt + (policy.retention ?? 0);
          storedExpiries.set(
            key,
            wallet === undefined ? expiry : Math.max(expiry, wallet.expiresAt),
          );
        }
        state.expiresAt = expiresAt;
        state.time = time;
        state.amount = amount;
        state.carry = carry;
        state.log = undefined;
        state.holds = slots === 0 ? undefined : unpackHolds(bytes, PLAIN_BYTES + 1, slots);
        state.wallet = wallet;
        return;
      }
    }
    readRecord(recordAt(key), policy.shape, state);
  },

  save({ place: key, policy }: PlacedOperation, state) {
    const record = records.get(key);
    const { holds } = state;
    const wallet = wallets.get(key) || undefined;
    let slots = holds === undefined ? 0 : slotsFor(holds);
    // Padding lets the count be written over its old self, and the wallet stay where it is.
    if (wallet !== undefined)
      slots = Math.max(slots, (wallet.countBytes - PLAIN_BYTES - EPOCH_BYTES) / SLOT_BYTES);
    if (record === undefined && slots <= SMALL_SLOTS && state.log === undefined) {
      const { expiresAt, time, amount, carry } = state;
      const head = struct.pack(
        SECTION,
        FORMAT_VERSION,
        policy.shape,
        expiresAt,
        time,
        amount,
        carry,
        slots,
        0,
      );
      const expiry = expiresAt + (policy.retention ?? 0);
      saveBytes(
        key,
        slots === 0 ? head : head + packHolds(holds, slots),
        wallet === undefined ? expiry : Math.max(expiry, wallet.expiresAt),
      );
      return;
    }
    replaceRecord(
      key,
      writeRecord(wallet === undefined ? record : recordAt(key), policy.shape, state),
    );
  },

  saveWallet({ place: key }: PlacedOperation, wallet) {
    replaceRecord(key, withWallet(recordAt(key), wallet));
  },

  erase({ place: key }: PlacedOperation) {
    replaceRecord(key, withWallet(undefined, recordAt(key)?.wallet));
  },

  loadReceipt({ receiptPlace }: PlacedOperation) {
    const bytes = values.get(receiptPlace);
    return bytes ? unpackReceipt(bytes) : undefined;
  },

  saveReceipt({ receiptPlace }: PlacedOperation, receipt) {
    values.set(receiptPlace, receipt !== undefined && packReceipt(receipt));
    expiries.set(receiptPlace, receipt?.expiresAt ?? 0);
  },
};

/**
 * For a run of the same call on one key. The engine's scratch state is still the right one after
 * each, so only the first loads it, and saving can wait for the last.
 */
export const deferredStorage = {
  changed: false,
  load: redisStorage.load,
  saveWallet(this: unknown) {},
  save(this: { changed: boolean }) {
    this.changed = true;
  },
};

let lastLife = 0;
let lastLifeText = "0";

/** Printing a number is slow, and most keys of a batch share one. */
export function ttlText(life: number): string {
  if (life !== lastLife) lastLifeText = string.format("%d", life);
  lastLife = life;
  return lastLifeText;
}

function rewrite(key: number, name: string, ttl: string): void {
  const record = records.get(key) as StateRecord;
  const longLog = longLogs.get(key);
  const bytes = values.get(key);
  if (!bytes && longLog !== undefined && patchRecord(name, record, longLog)) {
    redis.call("PEXPIRE", name, ttl);
  } else redis.call("PSETEX", name, ttl, bytes || packRecord(record));
}

/** Writes what changed. Each key outlives its state by `grace` ms. */
export function writeKeys(now: number, grace: number): void {
  for (const key of $range(2, keyNames.length)) {
    const expiresAt = expiries.get(key);
    if (expiresAt !== false) {
      const name = keyNames[key - 1] as string;
      const wallet = wallets.get(key) || undefined;
      const isKept = expiresAt === storedExpiries.get(key);
      if (
        wallet !== undefined &&
        !(isKept && (values.get(key) as string).length === wallet.countBytes)
      )
        values.set(key, values.get(key) + string.sub(wallet.bytes, wallet.countBytes + 1));
      const bytes = values.get(key);
      if (expiresAt <= now) redis.call("DEL", name);
      // It has the same TTL and is no shorter, so it can be overwritten in place, which is cheaper.
      else if (bytes && isKept) redis.call("SETRANGE", name, "0", bytes);
      // With no TTL, which also keeps it from a policy that evicts volatile keys.
      else if (expiresAt >= MAX_TIME)
        redis.call("SET", name, bytes || packRecord(records.get(key) as StateRecord));
      else rewrite(key, name, ttlText(expiresAt - now + grace));
    }
  }
}
