// What Lymit's server shares with this store. It may change in any release.

export { toRow } from "./ledger";
export { dueKey, entriesKey, logKey, spanOf, topKey, totalsKey } from "./ledger-keys";
export { HASH_TAGS, NAMESPACES_KEY } from "./protocol";
export { TRANSFER } from "./transfer.generated";
