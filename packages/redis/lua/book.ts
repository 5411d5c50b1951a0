import {
  readRecord,
  recordExpiry,
  type StateRecord,
  writeRecord,
} from "../../sdk/src/engine/record";
import type { Book, Operation, Receipt } from "../../sdk/src/engine/types";
import { packReceipt, packRecord, unpackReceipt, unpackRecord } from "./stored";

/** An operation that names its keys by their place in KEYS, from 0. */
export interface KeyedOperation extends Operation {
  key: number;
  receiptKey: number;
}

// Every key is read once here and written at most once at the end. Redis cannot roll back, so
// nothing is written until the whole batch has been decided.
export const storedValues = redis.call<(string | false)[]>("MGET", ...KEYS);
const records = new LuaTable<number, StateRecord | undefined>();
const receipts = new LuaTable<number, Receipt | undefined>();
const changedKeys = new LuaTable<number, boolean>();

export const redisBook: Book = {
  load(operation: KeyedOperation, state) {
    const key = operation.key;
    let record = records.get(key);
    const bytes = storedValues[key];
    if (record === undefined && bytes) {
      record = unpackRecord(bytes, 1);
      records.set(key, record);
    }
    readRecord(record, operation.policy.shape, state);
  },

  save(operation: KeyedOperation, state) {
    const key = operation.key;
    records.set(key, writeRecord(records.get(key), operation.policy.shape, state));
    changedKeys.set(key, true);
  },

  erase({ key }: KeyedOperation) {
    records.set(key, undefined);
    storedValues[key] = false;
    changedKeys.set(key, true);
  },

  loadReceipt({ receiptKey }: KeyedOperation) {
    const bytes = storedValues[receiptKey];
    return bytes ? unpackReceipt(bytes) : receipts.get(receiptKey);
  },

  saveReceipt({ receiptKey }: KeyedOperation, receipt) {
    receipts.set(receiptKey, receipt);
    storedValues[receiptKey] = false;
    changedKeys.set(receiptKey, true);
  },
};

/** Writes what changed. Each key outlives its state by `grace` ms or a little more. */
export function commitBook(now: number, grace: number): void {
  // Printing a number is slow, and most keys of a batch share one.
  const printed = new LuaTable<number, string | undefined>();
  for (const [key] of changedKeys) {
    const record = records.get(key);
    const receipt = receipts.get(key);
    const expiresAt = record === undefined ? (receipt?.expiresAt ?? 0) : recordExpiry(record);
    if (expiresAt <= now) {
      redis.call("DEL", KEYS[key] as string);
      continue;
    }
    const seconds = Math.ceil((expiresAt - now + grace) / 1000);
    const ttl = printed.get(seconds) ?? string.format("%d", seconds);
    printed.set(seconds, ttl);
    const bytes = record === undefined ? packReceipt(receipt as Receipt) : packRecord(record);
    redis.call("SET", KEYS[key] as string, bytes, "EX", ttl);
  }
}
