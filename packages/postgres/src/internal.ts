// What Lymit's server shares with this store. It may change in any release.

export { Database, type Query } from "./database";
export { toStoreError } from "./errors";
export { migration, quotedSchema } from "./migration";
export { storeOn } from "./store";
