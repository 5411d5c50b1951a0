import { isRequest, refuses } from "../../engine/apply";
import { NONE } from "../../engine/constants";
import type { Operation, Policy, Verdict } from "../../engine/types";
import type { Call, CallReply } from "../../store/contract";
import { shardOf } from "../../store/keys";
import type { DeclaredCall, Stage } from "./stage";

const LIFETIME = 1000;
const MAX_ENTRIES = 10_000;
const CHANGE_SLOTS = 1024;

interface Entry {
  call: Call;
  verdicts: Verdict[];
  /** Of the limit that refused. Its identifier is the entry's key. */
  namespace: string;
  refusedAt: number;
}

/**
 * Repeats a refusal for up to a second, so that a flood costs the store little. It answers only
 * the same question, since `retryAfter` for another cost would be a guess.
 */
export class RefusalCache implements Stage {
  private readonly entries = new Map<string, Entry>();
  /** Moves on when room may have been made, so that a refusal still in flight is not kept. */
  private version = 0;
  /** The version at the last such change, by a hash of the identifier. */
  private readonly changedAt = new Float64Array(CHANGE_SLOTS);

  constructor(
    private readonly next: Stage,
    private readonly onRepeat?: (call: DeclaredCall, verdicts: Verdict[]) => void,
  ) {}

  send(call: DeclaredCall, onReply: (reply: CallReply) => void): void {
    const verdicts = this.lookUp(call);
    if (verdicts) {
      this.onRepeat?.(call, verdicts);
      return onReply({ verdicts });
    }
    const { version } = this;
    this.next.send(call, (reply) => {
      if (reply.verdicts) this.update(call, reply.verdicts, version);
      onReply(reply);
    });
  }

  forget(identifier: string): void {
    this.entries.delete(identifier);
  }

  /** The cached refusal, if there is one. Any other call may change the count, and clears it. */
  private lookUp(call: Call): Verdict[] | undefined {
    const first = call[0] as Operation;
    if (!isRequest(first)) this.changedAt[shardOf(first.identifier, CHANGE_SLOTS)] = ++this.version;
    if (this.entries.size === 0) return undefined;
    for (const { identifier, policy } of call) {
      const entry = this.entries.get(identifier);
      if (entry?.namespace !== policy.namespace) continue;
      const verdicts = repeat(entry, call);
      if (verdicts) return verdicts;
      this.entries.delete(identifier);
    }
    return undefined;
  }

  private update(call: Call, verdicts: Verdict[], version: number): void {
    // Clears what was cached while this call was in flight.
    if (!isRequest(call[0] as Operation)) return void this.lookUp(call);
    const place = verdicts.findIndex(refuses);
    if (place < 0) return;
    const { identifier, policy, maxDelay } = call[place] as Operation;
    const mayClearSoon =
      maxDelay !== NONE ||
      verdicts.some(({ fits, held }) => !fits && held > 0) ||
      (this.changedAt[shardOf(identifier, CHANGE_SLOTS)] as number) > version;
    if (mayClearSoon) return;
    if (this.entries.size >= MAX_ENTRIES) this.entries.clear();
    const { namespace } = policy;
    this.entries.set(identifier, {
      call,
      verdicts: [...verdicts],
      namespace,
      refusedAt: Date.now(),
    });
  }
}

/** A call with an `override` gets a policy of its own, so the numbers are compared. */
function isSamePolicy(a: Policy, b: Policy): boolean {
  return a === b || JSON.stringify(a, withoutDeclaration) === JSON.stringify(b, withoutDeclaration);
}

const withoutDeclaration = (field: string, value: unknown) =>
  field === "declaration" ? undefined : value;

/** A limit that had room may be asked for any cost that it still has room for. */
function isAnswered(before: Operation, verdict: Verdict, again: Operation | undefined): boolean {
  return (
    again?.kind === before.kind &&
    again.identifier === before.identifier &&
    again.anchor === before.anchor &&
    (again.minCost === before.minCost || (verdict.fits && again.minCost <= verdict.remaining)) &&
    isSamePolicy(again.policy, before.policy)
  );
}

function repeat({ call, verdicts, refusedAt }: Entry, again: Call): Verdict[] | undefined {
  const age = Date.now() - refusedAt;
  const stands = (verdict: Verdict, place: number) =>
    (verdict.retryAfter === NONE || age < verdict.retryAfter) &&
    isAnswered(call[place] as Operation, verdict, again[place]);
  if (age < 0 || age >= LIFETIME || again.length !== call.length || !verdicts.every(stands))
    return undefined;
  return verdicts.map((verdict) => ({
    ...verdict,
    now: verdict.now + age,
    retryAfter: verdict.retryAfter === NONE ? NONE : verdict.retryAfter - age,
  }));
}
