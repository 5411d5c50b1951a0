import {
  readRecord,
  recordExpiry,
  type StateRecord,
  writeRecord,
} from "../../sdk/src/engine/record";
import type { Book, Operation } from "../../sdk/src/engine/types";
import {
  FORMAT_VERSION,
  PLAIN_BYTES,
  packReceipt,
  packRecord,
  SECTION,
  unpackReceipt,
  unpackRecord,
} from "./stored";

/** An operation that names its keys by their place in KEYS, from 1 as Lua counts. */
export interface KeyedOperation extends Operation {
  key: number;
  receiptKey: number;
}

// Every key is read once here and written at most once at the end. Redis cannot roll back, so
// nothing is written until the whole batch has been decided.
export const values = redis.call<LuaTable<number, string | false>>("MGET", ...KEYS);
/** Counts with more than one plain section, unpacked. A plain one is cheaper left as bytes. */
const records = new LuaTable<number, StateRecord | undefined>();
/** The keys to write, and when each expires. */
const expiries = new LuaTable<number, number>();

/** When each plain count was to expire, as it was read. */
const storedExpiries = new LuaTable<number, number>();

// Lua keeps a table as an array only if it is filled from 1, which is the reply's key.
expiries.set(1, 0);
storedExpiries.set(1, 0);

export const redisBook: Book = {
  load({ key, policy }: KeyedOperation, state) {
    const bytes = values.get(key);
    if (bytes && bytes.length === PLAIN_BYTES) {
      const [version, shape, expiresAt, time, amount, carry] = struct.unpack(SECTION, bytes, 1);
      if (version === FORMAT_VERSION && shape === policy.shape) {
        if (expiries.get(key) === undefined) storedExpiries.set(key, expiresAt);
        state.expiresAt = expiresAt;
        state.time = time;
        state.amount = amount;
        state.carry = carry;
        state.log = undefined;
        state.holds = undefined;
        return;
      }
    }
    if (bytes) {
      records.set(key, unpackRecord(bytes, 1));
      values.set(key, false);
    }
    readRecord(records.get(key), policy.shape, state);
  },

  save({ key, policy }: KeyedOperation, state) {
    let record = records.get(key);
    if (record === undefined && state.holds === undefined && state.log === undefined) {
      values.set(
        key,
        struct.pack(
          SECTION,
          FORMAT_VERSION,
          policy.shape,
          state.expiresAt,
          state.time,
          state.amount,
          state.carry,
          0,
          0,
        ),
      );
      expiries.set(key, state.expiresAt);
      return;
    }
    record = writeRecord(record, policy.shape, state);
    records.set(key, record);
    values.set(key, false);
    expiries.set(key, recordExpiry(record));
  },

  erase({ key }: KeyedOperation) {
    records.set(key, undefined);
    values.set(key, false);
    expiries.set(key, 0);
  },

  loadReceipt({ receiptKey }: KeyedOperation) {
    const bytes = values.get(receiptKey);
    return bytes ? unpackReceipt(bytes) : undefined;
  },

  saveReceipt({ receiptKey }: KeyedOperation, receipt) {
    values.set(receiptKey, receipt !== undefined && packReceipt(receipt));
    expiries.set(receiptKey, receipt?.expiresAt ?? 0);
  },
};

/**
 * For a run of the same call on one key. The engine's scratch state is still the right one after
 * each, so nothing need be loaded, and saving can wait for the last.
 */
export const scratchBook = {
  changed: false,
  load(this: unknown) {},
  save(this: { changed: boolean }) {
    this.changed = true;
  },
};

/** Writes what changed. Each key outlives its state by `grace` ms. */
export function commitBook(now: number, grace: number): void {
  const keys = KEYS;
  expiries.delete(1);
  // Printing a number is slow, and most keys of a batch share one.
  let lastExpiry = 0;
  let ttl = "";
  for (const [key, expiresAt] of expiries) {
    const name = keys[key - 1] as string;
    if (expiresAt <= now) {
      redis.call("DEL", name);
    } else if (expiresAt === storedExpiries.get(key) && values.get(key)) {
      // The same length and the same TTL, so it can be overwritten in place, which is cheaper.
      redis.call("SETRANGE", name, "0", values.get(key) as string);
    } else {
      if (expiresAt !== lastExpiry) ttl = string.format("%d", expiresAt - now + grace);
      lastExpiry = expiresAt;
      redis.call(
        "PSETEX",
        name,
        ttl,
        values.get(key) || packRecord(records.get(key) as StateRecord),
      );
    }
  }
}
