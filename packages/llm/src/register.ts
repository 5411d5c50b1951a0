// Importing this wraps the global `fetch`, so that every model call is charged to the request or
// the `withBudget` that it runs under. Import it before any provider's client is made.

import { isNode } from "./builtin";
import { meterFetch } from "./fetch/meter-fetch";
import { bindTasks } from "./node/bind-tasks";
import { currentScopes, requireContext, shared } from "./scope/context";
import type { Fetch } from "./scope/scope";

const wrappers = new WeakSet<typeof fetch>();

/** A proxy keeps whatever properties a framework or a test has put on its own `fetch`. */
function wrap(original: typeof fetch): typeof fetch {
  if (wrappers.has(original)) return original;
  const send: Fetch = (input, init) => original(input, init);
  const wrapper = new Proxy(original, {
    apply(target, self, args: Parameters<Fetch>) {
      const scopes = currentScopes();
      if (scopes.length === 0 && shared().done.has("no budget"))
        return Reflect.apply(target, self, args);
      return meterFetch(scopes, { send, onlyModelCalls: true }, args[0], args[1]);
    },
  });
  wrappers.add(wrapper);
  return wrapper;
}

requireContext("Lymit's register");

/** Wraps the global `fetch`, and whatever is assigned to it later, as Next's dev server does. */
function install(): void {
  let current = wrap(globalThis.fetch);
  const isWatched = Reflect.defineProperty(globalThis, "fetch", {
    configurable: true,
    enumerable: true,
    get: () => current,
    set(next: typeof fetch) {
      // Next's cache calls the fetch that it found, which is ours, and its hits are not billed.
      current = typeof next !== "function" || "__nextPatched" in next ? next : wrap(next);
    },
  });
  // Next's edge runtime lets it be assigned, but not redefined.
  if (!isWatched) globalThis.fetch = current;
}

if (!shared().keepFetchWrapped) {
  install();
  if (isNode) bindTasks();
  shared().isWired = true;
  // A test runner may define the property afresh.
  shared().keepFetchWrapped = () => {
    if (!Object.getOwnPropertyDescriptor(globalThis, "fetch")?.set) install();
  };
}
