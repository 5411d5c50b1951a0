// What Lymit's server shares with this store. It may change in any release.

export { Database, type Query } from "./database";
export { toStoreError } from "./errors";
export { ledgerText } from "./ledger";
export { migration, quotedSchema } from "./migration";
export { CLOCK, SWEEP_SPAN } from "./schema";
export { storeOn } from "./store";
