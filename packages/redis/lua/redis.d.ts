// What Redis gives a script.

/** @noSelf */
declare namespace redis {
  function sha1hex(text: string): string;
  function call<Reply = unknown>(...args: (string | number)[]): Reply;
}

/** @noSelf */
declare namespace struct {
  function pack(format: string, ...values: number[]): string;
  /** The values, then the position after them. */
  function unpack(
    format: string,
    bytes: string,
    position: number,
  ): LuaMultiReturn<[number, number, number, number, number, number, number, number, number]>;
}

/** @noSelf */
declare namespace cjson {
  function encode(value: unknown): string;
  function decode(text: string): unknown;
}

/** The build replaces it with a copy of `run` that has its calls inlined. See compiler/specialize.mjs. */
declare function specialize<Run = (now: number) => boolean>(run: Run): Run;
