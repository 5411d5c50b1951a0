/** Requests, in columns, with each identifier and tier stored once. */
export class Traffic {
  readonly times: number[] = [];
  readonly costs: number[] = [];
  readonly identifiers: string[] = [];
  readonly tiers: (string | undefined)[] = [];
  private readonly names = new Map<string, string>();

  add(time: number, identifier: string, cost: number, tier: string | undefined): void {
    this.times.push(time);
    this.costs.push(cost);
    this.identifiers.push(this.shared(identifier));
    this.tiers.push(tier && this.shared(tier));
  }

  /** The rows by time. Logs are seldom quite in order. */
  order(): number[] {
    const { times } = this;
    return Array.from(times.keys()).sort((a, b) => (times[a] as number) - (times[b] as number));
  }

  private shared(name: string): string {
    const known = this.names.get(name);
    if (known === undefined) this.names.set(name, name);
    return known ?? name;
  }
}
