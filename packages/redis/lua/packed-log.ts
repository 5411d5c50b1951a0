import type { Log } from "../../sdk/src/engine/types";

export const ENTRY_BYTES = 16;
const CELL_BYTES = 8;
/** How much of a stored log to read at once. */
const WINDOW_BYTES = 512;

/** A stored value, or if it is long, only its head and the `name` under which to read the rest. */
export interface Source {
  bytes: string;
  name: string | undefined;
}

/** From one place to another, counted from 1. */
export function bytesOf({ bytes, name }: Source, from: number, to: number): string {
  if (name === undefined) return string.sub(bytes, from, to);
  return redis.call("GETRANGE", name, from - 1, to - 1);
}

/**
 * A log that stays packed, so that a call pays only for the entries that it touches. It is the
 * metatable of its own cells, which hold only what has been written to them.
 */
export interface PackedLog extends Log {
  source: Source;
  /** Where its entries begin, and how many were stored. */
  start: number;
  packedSize: number;
  /** The bytes last read, and how many come before them. */
  window: string;
  skipped: number;
  __index(this: number[], key: number): number;
}

function readCell(this: number[], key: number): number {
  const log = getmetatable(this) as unknown as PackedLog;
  const at = log.start + CELL_BYTES * (key - 1);
  if (at <= log.skipped || at + CELL_BYTES - 1 > log.skipped + log.window.length) {
    log.skipped = at - 1;
    log.window = bytesOf(log.source, at, at + WINDOW_BYTES - 1);
  }
  const [cell] = struct.unpack("<d", log.window, at - log.skipped);
  return cell;
}

export function unpackLog(source: Source, start: number, size: number): PackedLog {
  const log: PackedLog = {
    cells: [],
    size,
    source,
    start,
    packedSize: size,
    window: source.bytes,
    skipped: 0,
    __index: readCell,
  };
  setmetatable(log.cells, log);
  return log;
}

/** Copies the untouched entries as they are, and packs from the first changed one on. */
export function packLog(log: Log, first: number): string {
  const { source, start = 0, packedSize = 0 } = log as Partial<PackedLog>;
  let changed = Math.min(packedSize, log.size);
  for (const [key] of pairs(log.cells)) {
    changed = Math.min(changed, Math.floor(((key as number) - 1) / 2));
  }
  const kept =
    source !== undefined && first < changed
      ? bytesOf(source, start + ENTRY_BYTES * first, start + ENTRY_BYTES * changed - 1)
      : "";
  const parts = [kept];
  for (const index of $range(Math.max(changed, first), log.size - 1)) {
    const [time, amount] = [log.cells[2 * index] as number, log.cells[2 * index + 1] as number];
    parts.push(struct.pack("<dd", time, amount));
  }
  return table.concat(parts);
}

/** Writes the changed cells over the stored ones. */
export function patchLog(name: string, log: PackedLog): void {
  for (const [key, cell] of pairs(log.cells)) {
    const offset = log.start - 1 + CELL_BYTES * ((key as number) - 1);
    redis.call("SETRANGE", name, offset, struct.pack("<d", cell as number));
  }
}
