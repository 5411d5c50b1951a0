import type { DirectOptions } from "@lymit/server";
import type { StoreOptions } from "../define";
import { CLIENT_PATHS } from "../init/detect";
import { storeIn } from "../init/stores";
import { findConfig, loadConfig } from "./config";
import { variable } from "./environment";
import { readIfThere } from "./files";

const URL_VARIABLES = { redis: "REDIS_URL", postgres: "DATABASE_URL" };

/** The module in which this project makes its client. */
export const clientSource = () => CLIENT_PATHS.map(readIfThere).join("\n");

/** The text that the client module gives an option. */
export function optionIn(source: string, name: string): string | undefined {
  return new RegExp(`\\b${name}: ["']([^"']+)["']`).exec(source)?.[1];
}

/** The variable that has the store's URL. */
export function urlVariableIn(source: string, store: keyof typeof URL_VARIABLES): string {
  const named = [...source.matchAll(/\benv\.(\w*UR[LI]\w*)/g)].map(([, name]) => name as string);
  return named.find((name) => variable(name)?.startsWith(store)) ?? URL_VARIABLES[store];
}

/** A guess would show, and change, other counts than the app's. */
function certainOption(source: string, name: string, flag: string): string | undefined {
  const found = optionIn(source, name);
  if (found === undefined && new RegExp(`[{,]\\s*${name}\\s*[:,}]`).test(source))
    throw new Error(`This project works out its store's ${name} as it runs. Give it with ${flag}.`);
  return found;
}

/** Where an app counts directly: as the flags say, and for the rest as this project's files do. */
export async function findStore(flags: StoreOptions): Promise<DirectOptions | undefined> {
  if (flags.redis && flags.postgres) throw new Error("Give --redis or --postgres, not both.");
  const client = clientSource();
  const store = flags.redis ? "redis" : flags.postgres ? "postgres" : storeIn(client);
  if (store !== "redis" && store !== "postgres") return undefined;
  const source = storeIn(client) === store ? client : "";
  const name = urlVariableIn(source, store);
  const url = flags[store] ?? variable(name);
  if (!url) throw new Error(`${name} is not set. Set it, or give --${store} with the store's URL.`);

  let prefix = flags.prefix ?? certainOption(source, "prefix", "--prefix");
  const keyPrefix = flags.prefix ? undefined : certainOption(source, "keyPrefix", "--prefix");
  if (keyPrefix) prefix = keyPrefix + (prefix ?? "lymit");
  const schema = flags.schema ?? certainOption(source, "schema", "--schema");
  const path = findConfig();
  const declared = path ? await loadConfig(path) : [];
  const namespaces = Object.fromEntries(declared.map(({ name, config }) => [name, config]));
  return { [store === "redis" ? "redisUrl" : "postgresUrl"]: url, prefix, schema, namespaces };
}
