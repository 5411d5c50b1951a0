// A reservation that is open during a run is at both ends, and so is a grant that will expire. Each
// end may put it on record, and a later run must leave it there once.

import { DAY, groupText, readRow, rowOf, type StoredEntry } from "@lymit/sdk/internal";
import type { ActionInput } from "@lymit/server/admin";
import type { End } from "./ends";
import type { Job } from "./job";
import { forEachPartition, marked } from "./pages";

export type Total = ActionInput<"move/write-totals">["totals"][number];

const expiryOf = ({ identifier, payments, at }: StoredEntry) =>
  JSON.stringify([identifier, payments[0]?.id, at]);

const isOfCall = ({ kind, call }: StoredEntry) =>
  call !== 0 && (kind === "charge" || kind === "lapse" || kind === "correction");

function sumOf(earlier: StoredEntry | undefined, entry: StoredEntry): StoredEntry {
  if (!earlier) return entry;
  const [amount, cost] = [earlier.amount + entry.amount, earlier.cost + entry.cost];
  return { ...earlier, amount, cost, payments: [...earlier.payments, ...entry.payments] };
}

const nameOf = ({ origin }: End) => `moved-${origin}`;

/** A lapse shows no usage, so that part of its draft can carry its source into the entry. */
export function copyOfDraft<Draft extends Parameters<typeof readRow>[0]>(
  from: End,
  draft: Draft,
): Draft {
  const entry = readRow(draft);
  const { body } = rowOf(draft, {
    ...entry,
    note: { ...entry.note, usage: {}, responseId: nameOf(from) },
  });
  return { ...draft, body: marked(body, `${from.origin}.0`) };
}

/** What both ends have recorded in one namespace. */
export class Repeats {
  private readonly ownLapses = new Map<number, StoredEntry>();
  private readonly ownExpiries = new Set<string>();
  private readonly ownSettled = new Set<number>();
  /** For each call, the sum of what is to be taken back. */
  private readonly repeated = new Map<number, StoredEntry>();
  private hasOwnEntries = false;

  constructor(
    private readonly job: Job,
    private readonly log: string,
  ) {}

  async readTarget(): Promise<void> {
    const { to } = this.job;
    await forEachPartition(to, async (partition) => {
      for await (const page of to.contents.entries(this.log, partition))
        for (const entry of page.map(readRow)) if (entry.origins.length === 0) this.noteOwn(entry);
    });
  }

  private noteOwn(entry: StoredEntry): void {
    this.hasOwnEntries = true;
    if (entry.kind === "lapse") this.ownLapses.set(entry.call, entry);
    else if (entry.kind === "expire") this.ownExpiries.add(expiryOf(entry));
    // A correction alone is of the source's entry, and repeats nothing.
    else if (isOfCall(entry) && (entry.kind === "charge" || this.ownLapses.has(entry.call)))
      this.ownSettled.add(entry.call);
  }

  /** Takes note of one of the source's entries, and says whether to copy it. */
  isNew(row: Parameters<typeof readRow>[0]): boolean {
    if (!this.hasOwnEntries) return true;
    const entry = readRow(row);
    if (!isOfCall(entry)) return entry.kind !== "expire" || !this.ownExpiries.has(expiryOf(entry));
    const { call } = entry;
    const lapse = this.ownLapses.get(call);
    if (this.ownSettled.has(call)) this.repeated.set(call, sumOf(this.repeated.get(call), entry));
    else if (lapse) this.repeated.set(call, lapse);
    return true;
  }

  /** Takes back the source's record of a call that the target has settled, or else the target's lapse. Gives what that takes off the totals. */
  async correct(history: number): Promise<Total[]> {
    const {
      job: { from, to },
      log,
    } = this;
    // A settle that costs nothing leaves no entry at the source, but it does drop the draft.
    const closed = new Map(
      [...this.ownLapses].filter(
        ([call, { note }]) => note?.responseId === nameOf(from) && !this.ownSettled.has(call),
      ),
    );
    if (closed.size > 0)
      for await (const page of from.contents.drafts())
        for (const { call } of page) closed.delete(call);
    const totals: Total[] = [];
    for (const [call, repeat] of new Map([...closed, ...this.repeated])) {
      const { at, identifier, note } = repeat;
      const [amount, cost, source] = [-repeat.amount, -repeat.cost, `${from.origin}.${call}`];
      const payments = repeat.payments.map((payment) => ({ ...payment, amount: -payment.amount }));
      const row = rowOf(
        { identifier },
        {
          ...repeat,
          note: { ...note, usage: undefined },
          kind: "correction",
          amount,
          cost,
          payments,
        },
      );
      const entry = {
        ...row,
        body: marked(row.body, source, 1),
        log,
        position: 1,
        expiresAt: at + history,
      };
      await to.call("move/write-log", { entries: [entry], source });
      const group = marked(groupText(note), source);
      totals.push({
        log,
        day: Math.floor(at / DAY),
        identifier,
        user: note?.user,
        group,
        amount,
        calls: -1,
        cost,
      });
    }
    return totals;
  }
}
