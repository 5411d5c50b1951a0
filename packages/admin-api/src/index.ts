// The admin contract. The server implements it, and the dashboard and the CLI call it.

export * from "./actions";
export * from "./client";
export * from "./documents";
export * from "./ledger";
export * from "./mask";
export * from "./move";
export * from "./reports";
