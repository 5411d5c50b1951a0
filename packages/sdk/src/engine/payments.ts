// What grants and overage pay is noted on the working copy of a wallet, until an entry takes it.

import type { Payment, Wallet } from "./types";

export function addPayment(
  payments: Payment[],
  { id, key, expiresAt }: Omit<Payment, "amount">,
  amount: number,
): void {
  if (amount === 0) return;
  for (const payment of payments) {
    if (payment.id === id && payment.amount > 0 === amount > 0) {
      payment.amount += amount;
      return;
    }
  }
  payments[payments.length] = { id, key, amount, expiresAt };
}

/** Notes what a grant has paid, or has got back if that is negative. */
export function notePayment(
  { changes }: Wallet,
  grant: Omit<Payment, "amount">,
  amount: number,
): void {
  if (changes !== undefined) addPayment(changes.paid, grant, amount);
}

export function noteExpiry(
  { changes }: Wallet,
  grant: Omit<Payment, "amount">,
  amount: number,
): void {
  if (changes !== undefined) addPayment(changes.expired, grant, amount);
}

/** Moves up to `most` out of these payments, in their order. A negative `most` takes all that came back. */
export function takePayments(payments: Payment[], most: number): Payment[] {
  const taken: Payment[] = [];
  let left = most;
  for (const payment of payments) {
    const part =
      most < 0 ? Math.min(payment.amount, 0) : Math.max(Math.min(payment.amount, left), 0);
    addPayment(taken, payment, part);
    payment.amount -= part;
    left -= part;
  }
  return taken;
}

/** Moves all that is left out of these payments. */
export function takeAllPayments(payments: Payment[]): Payment[] {
  const taken: Payment[] = [];
  for (const payment of payments) {
    addPayment(taken, payment, payment.amount);
    payment.amount = 0;
  }
  return taken;
}
