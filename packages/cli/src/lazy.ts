import type { AdminClient } from "@lymit/server/admin";
import type { Connection } from "./admin";
import type { StoreOptions } from "./define";

let flags: StoreOptions | undefined;
let opening: Promise<Connection> | undefined;
let isDirect = false;

/** Lets this run's command work on an app's own store. */
export function allowStore(given: StoreOptions): void {
  flags = given;
}

/** Calls an admin route, loading what that takes only now. */
export const admin: AdminClient = async (name, input) => {
  if (!flags) return (await import("./admin")).connect()(name, input);
  opening ??= import("./admin").then(({ connectToAny }) => connectToAny(flags as StoreOptions));
  const connection = await opening;
  isDirect = connection.isDirect;
  return connection.admin(name, input);
};

export async function disconnect(): Promise<void> {
  (await opening)?.close();
}

/** What a result is of, in brackets. Only a server has live and test keys. */
export function whose(mode: string, ...others: (string | undefined)[]): string {
  const parts = [...others, !isDirect && `${mode} keys`].filter(Boolean);
  return parts.length > 0 ? ` (${parts.join(", ")})` : "";
}

export function engine() {
  return import("@lymit/sdk/internal");
}
