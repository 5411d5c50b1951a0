import { shardOf } from "@lymit/sdk/internal";
import { openDirect } from "@lymit/server";
import { type AdminClient, adminClient } from "@lymit/server/admin";
import { type Connection, devCredentials } from "../admin";
import type { AdminOptions } from "../define";
import { variable } from "../project/environment";
import { findStore } from "../project/store";
import { type Call, type Contents, contentsOf } from "./contents";

/** The source or the target of a move. */
export interface End extends Omit<Connection, "admin"> {
  call: Call;
  contents: Contents;
  /** Marks what is copied from here. It follows from the address, so a second run finds its own copies. */
  origin: number;
  partitions: number;
  /** Which part of the store or the server it is, in words. */
  place: string;
}

export interface EndOptions extends AdminOptions {
  flag: "--from" | "--to";
  url: string;
  prefix?: string;
  schema?: string;
  /** The variable that has its admin token, if it is a server. */
  tokenVariable: string;
}

const ORIGINS = 2 ** 26 - 1;
const DEFAULT_PORTS: Record<string, string> = { redis: "6379", postgres: "5432" };

export const isServer = (url: string) => /^https?:\/\//.test(url);

function originOf(kind: string, url: string, ...place: unknown[]): number {
  const { hostname, port, pathname } = new URL(url);
  const address = [
    hostname.replace("localhost", "127.0.0.1"),
    port || DEFAULT_PORTS[kind],
    pathname.replace(/\/0?$/, ""),
  ];
  return 1 + shardOf(JSON.stringify([kind, ...address, ...place]), ORIGINS);
}

function accessTo(admin: AdminClient, { project, mode }: AdminOptions, isDirect: boolean) {
  const call: Call = (name, input) =>
    admin(name, { ...input, project, ...(/^(move|namespaces)\//.test(name) && { mode }) } as never);
  return { call, contents: contentsOf(call, isDirect), isDirect };
}

/** That of its counts, or with none yet, that of its keys. */
async function modeOf(admin: AdminClient, project: string): Promise<"live" | "test"> {
  const { mode, namespaces } = await admin("namespaces/list", { project });
  const { keys } = await admin("keys/list", { project });
  const hasOnlyTestKeys = keys.length > 0 && keys.every((key) => key.mode === "test");
  return namespaces.length === 0 && hasOnlyTestKeys ? "test" : mode;
}

async function openServer({
  flag,
  url,
  tokenVariable,
  project = "default",
  mode,
}: EndOptions): Promise<End> {
  if (new URL(url).username || new URL(url).password)
    throw new Error(`${flag} has a user or a password. Leave those out, and set ${tokenVariable}.`);
  const dev = devCredentials();
  const isDev = dev && originOf("server", dev.url) === originOf("server", url);
  const adminToken = isDev ? dev.adminToken : variable(tokenVariable);
  if (!adminToken)
    throw new Error(`${tokenVariable} is not set. Set it to the admin token of ${flag}.`);
  const admin = adminClient({ baseUrl: url, adminToken });
  const scope = { project, mode: mode ?? (await modeOf(admin, project)) };
  return {
    ...accessTo(admin, scope, false),
    origin: originOf("server", url, scope),
    partitions: (await admin("move/describe", scope)).partitions,
    place: `the server's project ${project}, with ${scope.mode} keys`,
    close() {},
  };
}

export async function openEnd(options: EndOptions): Promise<End> {
  const { flag, url } = options;
  const kind = /^(redis|postgres|http)\w*(\+\w+)?:\/\//.exec(url)?.[1];
  if (!kind || !URL.canParse(url))
    throw new Error(
      `${flag} is not a store's URL. Use one that begins redis://, postgres:// or https://, with any signs in its password percent-encoded.`,
    );
  if (isServer(url)) return openServer(options);
  const store = await findStore({ [kind]: url, prefix: options.prefix, schema: options.schema });
  const { admin, close } = await openDirect({ ...store, makesTables: flag === "--to" });
  const { prefix = kind === "redis" ? "lymit" : "", schema = "lymit" } = store ?? {};
  return {
    ...accessTo(admin, { mode: "live" }, true),
    origin: originOf(kind, url, prefix, kind === "postgres" && schema),
    partitions: (await admin("move/describe", {})).partitions,
    place:
      kind === "redis"
        ? `Redis, with the prefix ${prefix}`
        : `Postgres, in the schema ${schema}, with ${prefix ? `the prefix ${prefix}` : "no prefix"}`,
    close,
  };
}
