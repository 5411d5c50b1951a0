// Which scope the running code is under.

import { badRequest, declaredPolicy, isSameClient } from "@lymit/sdk/internal";
import type { TokenLimit } from "../budget/limit";
import type { ModelCall } from "../budget/model-call";
import { builtin } from "../builtin";
import { limitsOf, type Scope } from "./scope";

interface Context {
  scope: Scope;
  /** Calls that an outer layer is metering and sending, which an inner one must not count again. */
  sending?: readonly ModelCall[];
}

interface Shared {
  storage?: {
    getStore(): Context | undefined;
    run<Result>(context: Context | undefined, work: () => Result): Result;
  };
  /** Set by `register`, to wrap the global `fetch` again if something has replaced it. */
  keepFetchWrapped?: () => void;
  /** Whether the app's code has any of the ways to let Lymit see its calls. */
  isWired?: boolean;
  /** The things that are done once in a process, and have been. */
  done: Set<string>;
}

const SHARED = Symbol.for("lymit.context.v2");
const host = globalThis as { [SHARED]?: Shared; AsyncLocalStorage?: new () => Shared["storage"] };

/** On the global, since an app may load several copies of this module, as Next does for each route. */
export function shared(): Shared {
  if (host[SHARED]) return host[SHARED];
  const Storage = host.AsyncLocalStorage ?? builtin("async_hooks")?.AsyncLocalStorage;
  host[SHARED] = { storage: Storage && new Storage(), done: new Set() };
  return host[SHARED];
}

export function isFirstTime(name: string): boolean {
  const { done } = shared();
  return done.size < done.add(name).size;
}

/** For what cannot work without AsyncLocalStorage, and so must not pass calls on uncounted. */
export function requireContext(feature: string): void {
  if (shared().storage) return;
  throw badRequest(
    `${feature} needs AsyncLocalStorage. On Cloudflare Workers, add nodejs_compat to compatibility_flags, with a compatibility_date of 2024-09-23 or later.`,
  );
}

export function warnOfNoBudget(): void {
  if (!isFirstTime("no budget")) return;
  console.warn(
    "[lymit] A model call ran under no budget, so nobody was charged. Put its route behind a token limit, or wrap the job, or each message of a socket, in withBudget().",
  );
}

/** How long a scope outlives its request. */
export function maxHoldOf({ limits }: Scope): number {
  return Math.max(...limits.map(({ namespace }) => declaredPolicy(namespace).maxHold));
}

/** The scopes that the running code is charged to. A worker that a request once started is under none. */
export function currentScopes(): readonly Scope[] {
  const chain = shared().storage?.getStore()?.scope.chain ?? [];
  return chain.filter((scope) => !scope.endedAt || Date.now() - scope.endedAt <= maxHoldOf(scope));
}

/** The scopes that are charged along with these limits. None are if they may be a stranger's. */
export function scopesAround(limits: TokenLimit[]): readonly Scope[] {
  const around = currentScopes();
  const theirs = limitsOf(around);
  const namesAnother = limits.some(({ namespace, identifier }) => {
    const there = theirs.filter(
      (each) => each.namespace.name === namespace.name && isSameClient(each.namespace, namespace),
    );
    return there.length > 0 && there.every((each) => each.identifier !== identifier);
  });
  return namesAnother || around.some(({ endedAt }) => endedAt) ? [] : around;
}

/** The calls that outer layers are sending now. */
export function callsBeingSent(): ModelCall[] {
  return (
    shared()
      .storage?.getStore()
      ?.sending?.filter(({ stage }) => stage !== "answering" && stage !== "ended") ?? []
  );
}

/** Each count of these scopes once, but for those that an outer layer is charging for this call. */
export function limitsToCharge(scopes: readonly Scope[]): TokenLimit[] {
  const sending = callsBeingSent();
  return limitsOf(scopes).filter((limit) => !sending.some((call) => call.accountOf(limit)));
}

/** Model calls that `work` makes, at once or later, are charged to `scope`, unless they are `call`. */
export function runUnder<Result>(scope: Scope, work: () => Result, call?: ModelCall): Result {
  const { storage } = shared();
  const context = { scope, sending: call && [...callsBeingSent(), call] };
  return storage ? storage.run(context, work) : work();
}

/** `task` will run under the scope that the caller is under now, or under none if they are. */
export function bindToScope<Task extends (...args: never[]) => unknown>(task: Task): Task {
  const context = shared().storage?.getStore();
  return function (this: unknown, ...args) {
    return shared().storage?.run(context, () => task.apply(this, args));
  } as Task;
}
