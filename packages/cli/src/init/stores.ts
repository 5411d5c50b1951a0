// How the client module makes each store.

import { ENV_FILES, parseEnv } from "../project/environment";
import { readIfThere } from "../project/files";
import { PACKAGES } from "../project/packages";
import type { App } from "./detect";
import type { Answers } from "./questions";
import { onlyMatch } from "./sources";

type StoreName = Answers["store"];

interface Driver {
  /** What is imported, and from where. With `isOwn`, that is one of the app's files. */
  names: string;
  from: string;
  isOwn?: boolean;
  /** The name of the driver's client, and the lines that make it from the URL. */
  client: string;
  connect?(url: string): string;
}

/** A store on a database, which the app reaches through a driver. */
export interface Database {
  variable: string;
  /** What that is set to on a laptop. Undefined if the variable is the app's own. */
  localUrl?: string;
  factory: [name: string, from: string];
  driver: Driver;
}

const quiet = (client: string) =>
  `// Lymit reports an outage itself.\n${client}.on("error", () => {});`;

/** The first is for an app that has none. */
const DRIVERS: Record<"redis" | "postgres", [Driver, Driver]> = {
  redis: [
    {
      ...{ names: "{ Redis }", from: "ioredis", client: "redis" },
      connect: (
        url,
      ) => `// For Sentinel, give \`sentinels\` and \`name\` in place of the URL, and keep \`failoverDetector\`.
const redis = new Redis(${url}, { lazyConnect: true, failoverDetector: true });\n${quiet("redis")}`,
    },
    {
      ...{ names: "{ createClient }", from: "redis", client: "redis" },
      connect: (url) =>
        `const redis = createClient({ url: ${url} });\n${quiet("redis")}\nif (${url}) void redis.connect();`,
    },
  ],
  postgres: [
    {
      ...{ names: "{ Pool }", from: "pg", client: "pool" },
      connect: (url) =>
        `const pool = new Pool({ connectionString: ${url}, connectionTimeoutMillis: 5000 });\n${quiet("pool")}`,
    },
    {
      ...{ names: "postgres", from: "postgres", client: "sql" },
      connect: (url) => `const sql = postgres(${url}, { max: 5 });`,
    },
  ],
};

const DEFAULTS = {
  redis: { variable: "REDIS_URL", localUrl: "redis://127.0.0.1:6379" },
  postgres: { variable: "DATABASE_URL", localUrl: "postgres://postgres@127.0.0.1:5432/postgres" },
};

/** The variable in which the app has that store's URL already: by its value, or else by its use. */
function ownVariable({ sources }: App, store: "redis" | "postgres"): string | undefined {
  const set = [...ENV_FILES, ".env.example"].flatMap((path) =>
    Object.entries(parseEnv(readIfThere(path) ?? "")),
  );
  const used = sources.flatMap(([, text]) =>
    [...text.matchAll(/\benv\.(\w+)/g)].map(([, name]) => name as string),
  );
  const usual = store === "redis" ? /^(REDIS|KV)_URL$/ : /^(DATABASE|POSTGRES)_URL$/;
  const withUrl = set.flatMap(([name, value]) => (value.startsWith(store) ? name : []));
  const ranked = [
    withUrl.filter((name) => usual.test(name)),
    withUrl,
    used.filter((name) => usual.test(name)),
  ];
  return ranked.flat().find((name) => used.includes(name)) ?? ranked.flat()[0];
}

function ownPool({ sources, dependencies }: App): Driver | undefined {
  const found = onlyMatch(
    sources,
    /^export const (\w+)(?:: \w+)? = (?:new (?:pg\.)?Pool|postgres)\(/m,
  );
  const isKnown =
    found &&
    /from ["'](pg|postgres)["']/.test(found.text) &&
    ("pg" in dependencies || "postgres" in dependencies);
  return isKnown
    ? { names: `{ ${found.name} }`, from: found.path, isOwn: true, client: found.name }
    : undefined;
}

export const isDatabase = (store: StoreName) => store === "redis" || store === "postgres";

export function databaseOf(app: App, store: StoreName): Database | undefined {
  if (!isDatabase(store)) return undefined;
  const variable = ownVariable(app, store);
  const installed =
    DRIVERS[store].find(({ from }) => from in app.dependencies) ?? DRIVERS[store][0];
  return {
    ...(variable && variable !== DEFAULTS[store].variable ? { variable } : DEFAULTS[store]),
    factory: [`${store}Store`, PACKAGES[store]],
    driver: (store === "postgres" && ownPool(app)) || installed,
  };
}

const FACTORIES: Record<string, StoreName> = {
  redisStore: "redis",
  postgresStore: "postgres",
  durableObjectStore: "durable-object",
  memoryStore: "memory",
};

/** Which store a client module uses. */
export function storeIn(source: string): StoreName {
  return (
    Object.entries(FACTORIES).find(([factory]) => source.includes(`${factory}(`))?.[1] ?? "server"
  );
}
