// A queue starts a task when another's ends, and a pool calls back from a socket that another
// request opened. So each task and callback is bound to its caller, as tracing libraries do.

import { builtin } from "../builtin";
import type { Json } from "../json";
import { bindToScope, shared } from "../scope/context";

const patched = new WeakSet<object>();

function bindCallbacks(prototype: Json, ...methods: string[]): void {
  if (!prototype || patched.has(prototype)) return;
  patched.add(prototype);
  for (const name of methods) {
    const original = prototype[name];
    prototype[name] = function (this: unknown, ...args: Json[]) {
      return original.apply(
        this,
        args.map((arg) => (typeof arg === "function" ? bindToScope(arg) : arg)),
      );
    };
  }
}

/** By the end of a CommonJS file's path, what to do with its exports. */
const PATCHES: Record<string, (exports: Json) => void> = {
  // p-queue, which is inside LangChain's clients too, is an ES module and cannot be hooked. But
  // each queue is one of these emitters, whose constructor sets this field.
  "eventemitter3/index.js": ({ prototype }) =>
    Object.defineProperty(prototype, "_eventsCount", {
      configurable: true,
      set(value) {
        Object.defineProperty(this, "_eventsCount", {
          value,
          writable: true,
          enumerable: true,
          configurable: true,
        });
        if (this.onIdle && this.addAll) bindCallbacks(Object.getPrototypeOf(this), "add");
      },
    }),
  "pg/lib/client.js": ({ prototype }) => bindCallbacks(prototype, "connect", "query"),
  "pg-pool/index.js": ({ prototype }) => bindCallbacks(prototype, "connect", "query"),
  // A worker's jobs are not the business of the request that happened to start it.
  "bullmq/dist/cjs/classes/worker.js"({ Worker: { prototype } }) {
    const { run } = prototype;
    prototype.run = function (this: unknown) {
      return shared().storage?.run(undefined, () => run.call(this));
    };
  },
};

function patch({ filename, exports }: Json): void {
  const path = String(filename).replaceAll("\\", "/");
  PATCHES[path.slice(path.lastIndexOf("node_modules/") + "node_modules/".length)]?.(exports);
}

/** Patches the modules that are loaded already, and those that are loaded later. */
export function bindTasks(): void {
  const Module = builtin("module");
  const { load } = Module.prototype;
  Module.prototype.load = function (this: unknown, filename: string) {
    load.call(this, filename);
    patch(this);
  };
  for (const module of Object.values<Json>(Module._cache)) if (module.loaded) patch(module);
}
