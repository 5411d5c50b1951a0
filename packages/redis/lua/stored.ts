import type { StateRecord } from "../../sdk/src/engine/record";
import type { Cohort, Log, Receipt } from "../../sdk/src/engine/types";

// The stored format. Numbers are little-endian doubles, since printing them would lose digits.
//
//   count:   section…
//   section: version u8, shape, expiresAt, time, amount, carry, cohorts u8, log entries u16,
//            [epoch, (since, until, takenAt, amount)…], [(time, amount)…]
//   receipt: version u8, expiresAt, amount, takenAt, until, epoch

export const FORMAT_VERSION = 1;
export const SECTION = "<BdddddBH";
/** The length of a count that is one section, with no reservations and no log. */
export const PLAIN_BYTES = 44;
const RECEIPT = "<Bddddd";
const COHORT_BYTES = 32;
const ENTRY_BYTES = 16;

/** A log that stays packed, so that a call pays only for the entries that it touches. */
interface PackedLog extends Log {
  bytes?: string;
  start?: number;
  packedSize?: number;
}

function checkVersion(version: number): void {
  if (version !== FORMAT_VERSION) {
    error("a key under this prefix was not written by this version of Lymit", 0);
  }
}

function unpackLog(bytes: string, start: number, size: number): PackedLog {
  const cells = setmetatable([] as number[], {
    __index(key: number) {
      const [cell] = struct.unpack("<d", bytes, start + 8 * (key - 1));
      return cell;
    },
  });
  return { cells, size, bytes, start, packedSize: size };
}

/** Copies the untouched entries as they are, and packs from the first changed one on. */
function packLog(log: PackedLog, first: number): string {
  let changed = Math.min(log.packedSize ?? 0, log.size);
  for (const [key] of pairs(log.cells)) {
    changed = Math.min(changed, Math.floor(((key as number) - 1) / 2));
  }
  const start = log.start ?? 0;
  const parts = [
    string.sub(log.bytes ?? "", start + ENTRY_BYTES * first, start + ENTRY_BYTES * changed - 1),
  ];
  for (let index = Math.max(changed, first); index < log.size; index++) {
    parts.push(
      struct.pack("<dd", log.cells[2 * index] as number, log.cells[2 * index + 1] as number),
    );
  }
  return table.concat(parts);
}

export function unpackRecord(bytes: string, position: number): StateRecord {
  const [version, shape, expiresAt, time, amount, carry, cohortCount, logSize, after] =
    struct.unpack(SECTION, bytes, position);
  checkVersion(version);
  const record = { shape, expiresAt, time, amount, carry } as StateRecord;
  let at = after;
  if (cohortCount > 0) {
    const [epoch] = struct.unpack("<d", bytes, at);
    const cohorts: Cohort[] = [];
    for (const index of $range(0, cohortCount - 1)) {
      const [since, until, takenAt, held] = struct.unpack(
        "<dddd",
        bytes,
        at + 8 + COHORT_BYTES * index,
      );
      cohorts[index] = { since, until, takenAt, amount: held };
    }
    record.holds = { epoch, cohorts };
    at += 8 + COHORT_BYTES * cohortCount;
  }
  if (logSize > 0) {
    record.log = unpackLog(bytes, at, logSize);
    at += ENTRY_BYTES * logSize;
  }
  if (at <= bytes.length) record.older = unpackRecord(bytes, at);
  return record;
}

export function packRecord(record: StateRecord): string {
  const { log, holds, older } = record;
  // A log's `carry` counts its expired entries, which are left out.
  let bytes = struct.pack(
    SECTION,
    FORMAT_VERSION,
    record.shape,
    record.expiresAt,
    record.time,
    record.amount,
    log === undefined ? record.carry : 0,
    holds === undefined ? 0 : holds.cohorts.length,
    log === undefined ? 0 : log.size - record.carry,
  );
  if (holds !== undefined) {
    const parts = [bytes, struct.pack("<d", holds.epoch)];
    for (const cohort of holds.cohorts) {
      parts.push(struct.pack("<dddd", cohort.since, cohort.until, cohort.takenAt, cohort.amount));
    }
    bytes = table.concat(parts);
  }
  if (log !== undefined) bytes += packLog(log, record.carry);
  return older === undefined ? bytes : bytes + packRecord(older);
}

export function unpackReceipt(bytes: string): Receipt {
  const [version, expiresAt, amount, takenAt, until, epoch] = struct.unpack(RECEIPT, bytes, 1);
  checkVersion(version);
  return { expiresAt, amount, takenAt, until, epoch };
}

export function packReceipt(receipt: Receipt): string {
  const { expiresAt, amount, takenAt, until, epoch } = receipt;
  return struct.pack(RECEIPT, FORMAT_VERSION, expiresAt, amount, takenAt, until, epoch);
}
