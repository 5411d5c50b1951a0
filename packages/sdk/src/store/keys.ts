import type { Operation } from "../engine/types";
import type { Batch } from "./contract";

// What these return is part of the stored formats.

/**
 * `namespace:identifier`. Anything but a plain identifier is written as a JSON string, because
 * UTF-8 would turn different lone surrogates into the same bytes.
 */
export function stateKey({ policy, identifier }: Operation): string {
  return `${policy.namespace}:${keyEndOf(identifier)}`;
}

/** How each key of an identifier ends. */
export function keyEndOf(identifier: string): string {
  return /^[\w.:@/+=-]+$/.test(identifier) ? identifier : JSON.stringify(identifier);
}

/** The `stateKey` that the key of a receipt or of entries ends in. */
export function stateKeyIn(key: string): string {
  return key.replace(/^(#(\d+|[a-z]+"([^"\\]|\\.)*"):|@\w+:)/, "");
}

/** Whether a key is of one of the identifier's counts, receipts or entries, in any namespace. */
export function isKeyOf(identifier: string, key: string): boolean {
  return /^[\w.-]+:(.*)$/s.exec(stateKeyIn(key))?.[1] === keyEndOf(identifier);
}

/** The identifier, from what follows the namespace in a `stateKey`. */
export function identifierIn(text: string): string {
  return text.startsWith('"') ? JSON.parse(text) : text;
}

/** The identifier in the key of a count or a receipt. */
export function ownerOf(key: string): string {
  return identifierIn(stateKeyIn(key).replace(/^[\w.-]+:/, ""));
}

export function receiptKey(operation: Operation): string {
  const { kind, key, receiptId } = operation;
  const owner = kind === "revoke" || kind === "grants" ? "grant" : kind;
  const name = key === undefined ? receiptId : owner + JSON.stringify(key);
  return `#${name}:${stateKey(operation)}`;
}

export function replyKey({ id, channel }: Batch): string {
  return `!${channel?.id ?? id}`;
}

/** FNV-1a. By identifier alone, so that all of one user's limits are decided in one step. */
export function shardOf(identifier: string, shards: number): number {
  let hash = 0x811c9dc5;
  for (let index = 0; index < identifier.length; index++) {
    hash = Math.imul(hash ^ identifier.charCodeAt(index), 0x01000193);
  }
  return ((hash ^ (hash >>> 16)) >>> 0) % shards;
}

/** A receipt id that any process can work out again. Two hashes of 26 bits make its 52. */
export function receiptIdFrom(text: string, otherText = [...text].reverse().join("")): number {
  return shardOf(text, 2 ** 26) * 2 ** 26 + shardOf(otherText, 2 ** 26) + 1;
}
