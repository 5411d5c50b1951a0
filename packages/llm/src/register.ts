// Importing this wraps the global `fetch`, so that every model call is charged to the request or
// the `withBudget` that it runs under. Import it before any provider's client is made.

import { builtin, isNode } from "./builtin";
import { isOfInterest, meterFetch } from "./fetch/meter-fetch";
import { type FetchArguments, OutgoingRequest } from "./fetch/outgoing-request";
import { bindTasks } from "./node/bind-tasks";
import { currentScopes, requireContext, shared } from "./scope/context";
import type { Fetch } from "./scope/scope";

const wrappers = new WeakSet<typeof fetch>();

/** A proxy keeps whatever properties a framework or a test has put on its own `fetch`. */
function wrap(original: typeof fetch): typeof fetch {
  const send: Fetch = (...args) => original(...args);
  const wrapper = new Proxy(original, {
    apply(target, self, args: FetchArguments) {
      const request = new OutgoingRequest(args[0], args[1]);
      if (!isOfInterest(request)) return Reflect.apply(target, self, args);
      return meterFetch(currentScopes(), request, { send, isGlobal: true });
    },
  });
  wrappers.add(wrapper);
  return wrapper;
}

/** Next's cache calls the `fetch` that it found, which is ours, and its hits are not billed. */
const needsWrapping = (given: typeof fetch) =>
  typeof given === "function" && !wrappers.has(given) && !("__nextPatched" in given);

/**
 * Next's dev server puts the first `fetch` back on each reload, and patches that. So there each
 * assignment is caught. Anywhere else it stays a plain property, which is all that tests can stub.
 */
function catchAssignments(): void {
  let current = globalThis.fetch;
  Reflect.defineProperty(globalThis, "fetch", {
    get: () => current,
    set(next: typeof fetch) {
      current = needsWrapping(next) ? wrap(next) : next;
    },
  });
}

requireContext("Lymit's register");

if (!shared().keepFetchWrapped) {
  globalThis.fetch = wrap(globalThis.fetch);
  if (isNode) bindTasks();
  if (isNode && builtin("process").env.NEXT_RUNTIME) catchAssignments();
  shared().isWired = true;
  shared().keepFetchWrapped = () => {
    if (needsWrapping(globalThis.fetch)) globalThis.fetch = wrap(globalThis.fetch);
  };
}
