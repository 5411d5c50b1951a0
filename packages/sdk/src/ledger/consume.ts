import { inBackground, sleep } from "../client/runtime";
import type { AskLedger } from "./actions";
import type { Entry } from "./entry";
import { type Feed, LEASE, Lease, type Sending } from "./lease";

export interface Delivery {
  namespace: string;
  /** Saves that this entry has been handled, so that it does not come again if the rest of its batch fails. */
  taken(entry: Entry): Promise<void>;
  /**
   * Saves that this entry is about to be sent, for a receiver that knows a repeat for only a while.
   * Resolves with nothing if another process has taken over, which will send it.
   */
  sending(entry: Entry): Promise<Sending | undefined>;
}

/** If it throws, its entries are delivered again. */
export type Consumer = (entries: Entry[], delivery: Delivery) => unknown;

const PER_PARTITION = 200;
/** A batch takes no further partition once it has this many entries. */
const ENOUGH = 100;
const BUSY_PAUSE = 200;

async function deliver(leases: Lease[], namespace: string, handler: Consumer): Promise<void> {
  const entries = leases.flatMap((lease) => lease.entries);
  if (entries.length === 0) return;
  // The next renewal makes up for one that fails.
  const renew = () => void Promise.allSettled(leases.map((lease) => lease.save()));
  const renewal = inBackground(setInterval(renew, LEASE / 4));
  const leaseOf = (entry: Entry) => leases.find((each) => each.entries.includes(entry));
  const sending = async (entry: Entry) => leaseOf(entry)?.markSending(entry);
  async function taken(entry: Entry): Promise<void> {
    const lease = leaseOf(entry);
    lease?.markTaken([entry]);
    await lease?.save();
  }
  try {
    await handler([...entries], { namespace, taken, sending });
    for (const lease of leases) lease.markTaken(lease.entries);
  } finally {
    clearInterval(renewal);
  }
}

/**
 * Gives the handler every entry that the feed's consumer has not taken. It waits for the partitions
 * that another process is working on, since that one may have died.
 */
export async function consume(
  ask: AskLedger,
  namespace: string,
  feed: Feed,
  handler: Consumer,
  pause = sleep,
): Promise<void> {
  // Under steady traffic there is always more. So it goes to the end of the log twice, and no further.
  let goals: number[] | undefined;
  for (let passes = 0; passes < 2; ) {
    const { offsets } = await ask("offsets", { ...feed });
    const heads = goals ?? offsets.map(({ head }) => head);
    const behind = [...offsets.entries()].filter(([partition, { offset, head }]) => {
      // One that has never been here must say so, or its entries would not wait for it.
      return !offset || offset.position < Math.min(heads[partition] as number, head);
    });
    if (behind.length === 0 && !goals) return;
    goals = behind.length > 0 ? heads : undefined;
    if (!goals) passes++;

    const free = behind.filter(([, { offset, now }]) => (offset?.until ?? 0) <= now);
    const leases: Lease[] = [];
    try {
      let size = 0;
      await Promise.all(
        free.map(async ([partition, status]) => {
          if (size >= ENOUGH) return;
          size += status.head - (status.offset?.position ?? 0);
          const lease = new Lease(ask, feed, partition, status);
          if (await lease.acquire(PER_PARTITION)) leases.push(lease);
        }),
      );
      await deliver(leases, namespace, handler);
    } catch (error) {
      await Promise.allSettled(leases.map((lease) => lease.release()));
      throw error;
    }
    await Promise.all(leases.map((lease) => lease.release()));
    if (goals && leases.length === 0) await pause(BUSY_PAUSE);
  }
}
