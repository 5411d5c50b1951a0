const formats = new LuaTable<number, string | undefined>();

/** Packs the first `size` numbers in one step, since each string that Lua makes is hashed and collected. */
export function packDoubles(list: number[], size: number): string {
  const format = formats.get(size) ?? `<${string.rep("d", size)}`;
  formats.set(size, format);
  return struct.pack(format, ...unpack(list, 1, size));
}
