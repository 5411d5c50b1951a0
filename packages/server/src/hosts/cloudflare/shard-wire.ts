import {
  type Batch,
  type BatchReply,
  bareOperation,
  type DeclaredPolicy,
  decodeReply,
  encodeOperation,
  indexIn,
  type Operation,
  type Policy,
  type WireOperation,
} from "@lymit/sdk/internal";

// Between the Worker and a shard, as JSON text: RPC copies one string faster than many objects.

interface PackedBatches {
  policies: Policy[];
  batches: (Omit<Batch, "calls"> & { calls: WireOperation[][] })[];
}

/** Leaves out the declaration that a policy came from. */
function numbersOf(policy: Policy): Policy {
  const { declaration: _, ...numbers } = policy as DeclaredPolicy;
  return numbers;
}

function fromRow(row: WireOperation, policies: Policy[]): Operation {
  const [kind, policy, identifier, cost, receiptId, minCost, anchor, more] = row;
  const operation = bareOperation(kind, policies[policy] as Policy, identifier, cost);
  return row.length === 4
    ? operation
    : Object.assign(operation, { receiptId, minCost, anchor }, more);
}

export function packBatches(batches: Batch[]): string {
  const policies = new Map<Policy, number>();
  const pack = (operation: Operation) =>
    encodeOperation(operation, indexIn(policies, operation.policy));
  return JSON.stringify({
    batches: batches.map(({ id, sentAt, timeout, calls }) => ({
      id,
      sentAt,
      timeout,
      calls: calls.map((call) => call.map(pack)),
    })),
    policies: [...policies.keys()].map(numbersOf),
  } satisfies PackedBatches);
}

export function unpackBatches(text: string): Batch[] {
  const { policies, batches } = JSON.parse(text) as PackedBatches;
  const unpack = (call: WireOperation[]) => call.map((row) => fromRow(row, policies));
  return batches.map((batch) => ({ ...batch, calls: batch.calls.map(unpack) }));
}

export function unpackReplies(text: string, batches: Batch[]): BatchReply[] {
  const replies = JSON.parse(text) as unknown[];
  return batches.map(({ calls }, index) => decodeReply(replies[index], calls) as BatchReply);
}
