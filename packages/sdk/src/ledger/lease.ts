import type { AskLedger } from "./actions";
import type { Answer, Offset } from "./contract";
import type { Entry } from "./entry";

/** How long a consumer that has died keeps the others waiting. */
export const LEASE = 10_000;

export interface Feed {
  consumer: string;
  thresholds?: boolean;
}

/** A consumer's turn at one partition, and the entries that it has read there. */
export class Lease {
  entries: Entry[] = [];
  private readonly holder = crypto.randomUUID();
  private readonly askedAt = Date.now();
  private rows: [position: number, entry: Entry][] = [];
  private readonly taken: Set<number>;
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
    this.rows = rows.filter((row): row is [number, Entry] => row[1] !== null);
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

  private offset(): Offset {
    const first = this.rows.find(([position]) => !this.taken.has(position));
    this.position = Math.max(this.position, first ? first[0] - 1 : this.end);
    const { position, holder } = this;
    const until = this.isReleased
      ? 0
      : this.status.now + Math.max(Date.now() - this.askedAt, 0) + LEASE;
    return {
      position,
      taken: [...this.taken].filter((each) => each > position),
      holder,
      until,
      moved: this.status.offset?.moved,
    };
  }
}
