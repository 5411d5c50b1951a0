// How the client and Lymit's other packages use a namespace, beyond its public methods.

import type { DeclaredPolicy } from "../config/declaration";
import {
  buildOperation,
  type DeclaredOperation,
  MAX_CALL_SIZE,
  type ReserveOptions,
} from "../config/operation";
import { refuses } from "../engine/apply";
import type { Counting, Note, OperationKind, Verdict } from "../engine/types";
import { badRequest, invalid, isOutage, type LymitError, toLymitError } from "../errors";
import type { Namespace } from "./namespace";
import { OpenReservation } from "./open-reservation";
import type { PendingWrite } from "./pipeline/pending-writes";

/** An operation as a caller asks for it, before it is checked. */
export interface Claim {
  kind: OperationKind;
  namespace: Namespace;
  identifier: string;
  options?: ReserveOptions;
  /** What stays charged if the reservation lapses. Default all of it. */
  lapseCost?: number;
  /** How many ms `admitWaiting` may wait for it to fit. */
  wait?: number;
  hidden?: boolean;
  /** Whether it is on a model's tokens, whatever its namespace counts in. */
  isBudget?: boolean;
  /** For its entry, where the namespace has `history`. */
  note?: Note;
  /** Given on any claim, it holds for the whole call. */
  counting?: Counting;
}

export interface Admission {
  success: boolean;
  /** With the store's clock and the policy after overrides, which headers need. */
  verdicts: Verdict[];
  /** For each claim, its reservation if it is one. */
  reservations: (OpenReservation | undefined)[];
  /** For a refusal that its `counting` left out of the figures. Call it if that was the last try. */
  countRefusal?(): void;
}

/** Checks that namespaces can share a call. */
export function checkNamespaces(namespaces: readonly Namespace[]): void {
  if (namespaces.length === 0 || namespaces.length > MAX_CALL_SIZE) {
    throw invalid("The number of limits", namespaces.length, `1 to ${MAX_CALL_SIZE}`);
  }
  for (const namespace of namespaces) {
    if (!namespace?.pipeline)
      throw invalid("namespace", namespace, "what lymit.namespace() returned");
    if (!isSameClient(namespace, namespaces[0] as Namespace)) {
      throw badRequest(`${namespace.name} is from another Lymit client. Declare them all on one.`);
    }
  }
}

export const isSameClient = (a: Namespace, b: Namespace) => a.pipeline === b.pipeline;

/** Whether the namespace counts in this process, where a call takes no round trip. */
export const isLocal = (namespace: Namespace) => namespace.pipeline.isLocal;

/** The numbers that the code declares, before any override of a server's. */
export function declaredPolicy(
  namespace: Namespace,
  tier?: string | null,
  override?: unknown,
): DeclaredPolicy {
  return namespace.declaration.policy(tier, override);
}

/** Tells the `onError` of the namespace's client. */
export function reportError(namespace: Namespace, thrown: unknown): LymitError {
  const error = toLymitError(thrown);
  namespace.pipeline.onError(error);
  return error;
}

function toOperation({ kind, namespace, identifier, options, lapseCost, isBudget, note }: Claim) {
  const operation = buildOperation(kind, namespace.declaration, identifier, options);
  if (lapseCost !== undefined) operation.lapseCost = lapseCost;
  if (note) operation.note = note;
  if (isBudget) operation.isBudget = true;
  return operation;
}

/** Decides claims of one client together. It needs no promise when the store is in this process. */
export function admit(
  claims: readonly Claim[],
  degradesOn: (error: LymitError) => boolean = isOutage,
): Admission | Promise<Admission> {
  const { pipeline } = (claims[0] as Claim).namespace;
  const call = claims.map(toOperation);
  const counting =
    (pipeline.reporter ?? pipeline.telemetry) && claims.find((claim) => claim.counting)?.counting;
  if (counting) for (const operation of call) operation.counting = counting;
  const toAdmission = (verdicts: Verdict[]): Admission => {
    const success = !verdicts.some(refuses);
    for (let place = 0; place < claims.length; place++)
      if (claims[place]?.hidden)
        verdicts[place] = { ...(verdicts[place] as Verdict), isHidden: true };
    const reservations = call.map((operation, index) =>
      operation.kind === "reserve"
        ? new OpenReservation(pipeline, operation, verdicts[index] as Verdict, success)
        : undefined,
    );
    if (success || !counting) return { success, verdicts, reservations };
    const countRefusal = () => pipeline.countRefusal(call, verdicts);
    return { success, verdicts, reservations, countRefusal };
  };
  return pipeline.run(call, toAdmission, degradesOn);
}

/** Records what has been spent, and goes on trying through an outage. */
export function record(claim: Claim, fields?: Partial<DeclaredOperation>): PendingWrite {
  return claim.namespace.pipeline.writes.add(Object.assign(toOperation(claim), fields));
}

/** Has `flush()` wait for a response that has ended, and whose cost is still being worked out. */
export function awaitClosing(
  namespace: Namespace,
  work: Promise<unknown>,
  stopCalls: () => void,
): void {
  namespace.pipeline.writes.awaitClosing(work, stopCalls);
}

/** Whether the store failed the last call of the namespace's client. */
export const isStoreDown = (namespace: Namespace) => namespace.pipeline.monitor.downFor >= 0;

/** Resolves once a server has been told of the refusals that it did not see, if there are any. */
export const refusalsReported = (namespace: Namespace) => namespace.pipeline.reporter?.sent();

export const telemetryOf = (namespace: Namespace) => namespace.pipeline.telemetry;
