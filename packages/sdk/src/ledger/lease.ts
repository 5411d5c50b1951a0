import type { AskLedger } from "./actions";
import type { Answer, Offset } from "./contract";
import type { Entry } from "./entry";

/** How long a consumer that has died keeps the others waiting. */
export const LEASE = 10_000;

export interface Feed {
  consumer: string;
  thresholds?: boolean;
}

export interface Sending {
  /** The milliseconds since the first try whose outcome is unknown, or 0 if this is the first. */
  sinceFirst: number;
  /** Says that this try has certainly not arrived. */
  refused(): void;
}

/** A consumer's turn at one partition, and the entries that it has read there. */
export class Lease {
  entries: Entry[] = [];
  private readonly holder = crypto.randomUUID();
  private readonly askedAt = Date.now();
  private rows: [position: number, entry: Entry][] = [];
  private readonly taken: Set<number>;
  private readonly sent: Record<string, number>;
  private position: number;
  /** Where the consumer will be once it has taken all of `rows`. */
  private end: number;
  private saving: Promise<boolean> = Promise.resolve(true);
  private queued: Promise<boolean> | undefined;
  private isReleased = false;

  constructor(
    private readonly ask: AskLedger,
    private readonly feed: Feed,
    private readonly partition: number,
    private readonly status: Answer<"offset">,
  ) {
    this.position = this.end = status.offset?.position ?? 0;
    this.taken = new Set(status.offset?.taken);
    this.sent = { ...status.offset?.sent };
  }

  /** False if another process came first. */
  async acquire(limit: number): Promise<boolean> {
    if (!(await this.save())) return false;
    const { feed, partition, position: after } = this;
    const through = this.status.head;
    const { moved } = this.status.offset ?? {};
    const { rows } = await this.ask("log", {
      thresholds: feed.thresholds,
      partition,
      after,
      through,
      limit,
      moved,
    });
    for (const [position, entry, sentAt] of rows) {
      if (entry) this.rows.push([position, entry]);
      if (sentAt) this.sent[position] ??= sentAt;
    }
    this.end = rows.length < limit ? through : (rows.at(-1)?.[0] as number);
    this.entries = this.rows.flatMap(([position, entry]) =>
      this.taken.has(position) ? [] : entry,
    );
    return true;
  }

  markTaken(entries: Entry[]): void {
    const given = new Set(entries);
    for (const [position, entry] of this.rows) if (given.has(entry)) this.taken.add(position);
  }

  /** As `Delivery.sending`. */
  async markSending(entry: Entry): Promise<Sending | undefined> {
    const [position = 0] = this.rows.find(([, each]) => each === entry) ?? [];
    const first = this.sent[position];
    this.sent[position] ??= this.now();
    if (!(await this.save())) return undefined;
    return {
      sinceFirst: this.now() - (first ?? this.now()),
      refused: () => void (first ?? delete this.sent[position]),
    };
  }

  release(): Promise<boolean> {
    this.isReleased = true;
    return this.save();
  }

  /** Saves what has been taken, and renews the lease. Saves that wait for an earlier one go as one. */
  save(): Promise<boolean> {
    const send = async () => {
      this.queued = undefined;
      const { feed, partition, status } = this;
      const replaces = status.offset?.holder ?? "";
      return (await this.ask("commit", { ...feed, partition, replaces, offset: this.offset() }))
        .isSaved;
    };
    this.queued ??= this.saving.then(send, send);
    this.saving = this.queued;
    return this.queued;
  }

  /** By the store's clock. */
  private now(): number {
    return this.status.now + Math.max(Date.now() - this.askedAt, 0);
  }

  private offset(): Offset {
    const first = this.rows.find(([position]) => !this.taken.has(position));
    this.position = Math.max(this.position, first ? first[0] - 1 : this.end);
    const { position, holder } = this;
    const open = Object.entries(this.sent).filter(
      ([each]) => Number(each) > position && !this.taken.has(Number(each)),
    );
    return {
      position,
      taken: [...this.taken].filter((each) => each > position),
      sent: Object.fromEntries(open),
      holder,
      until: this.isReleased ? 0 : this.now() + LEASE,
      moved: this.status.offset?.moved,
    };
  }
}
