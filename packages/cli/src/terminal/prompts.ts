import { cancel, isCancel } from "@clack/prompts";

/** Prompts all come before any writing, so cancelling one leaves nothing half done. */
export async function answer<Value>(prompt: Promise<Value>): Promise<Exclude<Value, symbol>> {
  const value = await prompt;
  if (!isCancel(value)) return value as Exclude<Value, symbol>;
  cancel("Cancelled. Nothing was changed.");
  process.exit(130);
}
