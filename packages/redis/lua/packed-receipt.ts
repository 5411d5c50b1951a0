import { type FirstReceipt, fromFirstReceipt } from "../../sdk/src/engine/released";
import type { Receipt, ReceiptState } from "../../sdk/src/engine/types";

//   version 1: 1 u8, expiresAt, amount, takenAt, until, epoch, (grant's id, amount)…
//   version 2: 2 u8, expiresAt, amount, takenAt, until, epoch, state u8

const RECEIPT_VERSION = 2;
const STATES: ReceiptState[] = [
  "open",
  "provisional",
  "settled",
  "key",
  "revoked",
  "lapsed",
  "refunded",
];
const STATE_CODES = {
  open: 0,
  provisional: 1,
  settled: 2,
  key: 3,
  revoked: 4,
  lapsed: 5,
  refunded: 6,
};

export function unpackReceipt(bytes: string): Receipt {
  const [version, expiresAt, amount, takenAt, until, epoch, after] = struct.unpack(
    "<Bddddd",
    bytes,
    1,
  );
  if (version === RECEIPT_VERSION) {
    const state = STATES[string.byte(bytes, after)] as ReceiptState;
    return { state, expiresAt, amount, takenAt, until, epoch };
  }
  if (version !== 1) error("a receipt under this prefix needs a newer Lymit", 0);
  const draws: FirstReceipt["draws"] = [];
  for (const at of $range(after, bytes.length, 16)) {
    const [grantId, drawn] = struct.unpack("<dd", bytes, at);
    draws.push({ grantId, amount: drawn });
  }
  return fromFirstReceipt({ expiresAt, amount, takenAt, until, epoch, draws });
}

export function packReceipt({ state, expiresAt, amount, takenAt, until, epoch }: Receipt): string {
  return struct.pack(
    "<BdddddB",
    RECEIPT_VERSION,
    expiresAt,
    amount,
    takenAt,
    until,
    epoch,
    STATE_CODES[state],
  );
}
