import type { MaybePromise } from "./options";

// On the memory store with plain callbacks, a request is decided without a single promise.

export function isThenable<Value>(value: MaybePromise<Value>): value is Promise<Value> {
  return typeof (value as Promise<Value> | undefined)?.then === "function";
}

export function andThen<Value, Next>(
  value: MaybePromise<Value>,
  next: (value: Value) => MaybePromise<Next>,
): MaybePromise<Next> {
  return isThenable(value) ? Promise.resolve(value).then(next) : next(value);
}

export function allOf<Value>(values: MaybePromise<Value>[]): MaybePromise<Value[]> {
  return values.some(isThenable) ? Promise.all(values) : (values as Value[]);
}
