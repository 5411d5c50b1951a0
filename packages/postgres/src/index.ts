export type { PostgresClient } from "./drivers";
export { postgresSql, type SchemaOptions } from "./schema";
export { type PostgresStore, type PostgresStoreOptions, postgresStore } from "./store";
