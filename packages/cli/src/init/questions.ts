import { confirm, select, text } from "@clack/prompts";
import { answer } from "../terminal/prompts";
import type { App, Framework, Target } from "./detect";

export interface Answers {
  protect: "api" | "chat" | "login";
  key: "user" | "workspace" | "ip";
  /** From the smallest, which has the base numbers. */
  tiers: string[];
  store: "server" | "redis" | "postgres" | "durable-object" | "memory";
  /** Undefined limits every route. */
  path: string | undefined;
  wire: boolean;
}

export interface InitOptions extends Partial<Omit<Answers, "tiers">> {
  yes?: boolean;
  framework?: Framework;
  target?: Target;
  tiers?: string;
  install: boolean;
}

const MAX_TIERS = 8;

function parseTiers(list = ""): string[] {
  return [
    ...new Set(
      list
        .split(",")
        .map((name) => name.trim())
        .filter(Boolean),
    ),
  ];
}

function tiersProblem(list: string | undefined): string | undefined {
  const tiers = parseTiers(list);
  if (tiers.length <= MAX_TIERS && tiers.every((name) => /^[\w-]{1,64}$/.test(name)))
    return undefined;
  return `Give up to ${MAX_TIERS} tier names of letters, digits, _ and -, such as free,pro.`;
}

function storeSuits(store: Answers["store"], isOnWorkers: boolean): boolean {
  return isOnWorkers ? store !== "redis" && store !== "postgres" : store !== "durable-object";
}

export async function chooseFramework(found: Framework[], asks: boolean): Promise<Framework> {
  if (found[0] && (found.length === 1 || !asks)) return found[0];
  if (!asks)
    throw new Error(
      "package.json names no framework that init knows. In a monorepo, run it in the app's own directory. Otherwise pass --framework.",
    );
  const options = (found.length > 0 ? found : (["hono", "express", "next", "fetch"] as const)).map(
    (value) => ({ value }),
  );
  return answer(select({ message: "Which framework serves the routes to limit?", options }));
}

/** A flag answers its question. Without a terminal, the first option does. */
export async function ask(app: App, given: InitOptions, asks: boolean): Promise<Answers> {
  async function pick<Value extends string>(
    flag: Value | undefined,
    message: string,
    choices: [Value, string, string][],
  ): Promise<Value> {
    const options = choices.map(([value, label, hint]) => ({
      value: value as string,
      label,
      hint,
    }));
    return (
      flag ?? ((asks ? await answer(select({ message, options })) : options[0]?.value) as Value)
    );
  }
  const problem = tiersProblem(given.tiers);
  if (problem) throw new Error(problem);
  if (given.path !== undefined && !/^(\/[\w.~-]+)+$/.test(given.path))
    throw new Error("--path must be a plain path, such as /api/chat.");
  const isOnWorkers = app.target === "workers";
  if (given.store && !storeSuits(given.store, isOnWorkers))
    throw new Error(
      isOnWorkers
        ? "Workers cannot share a connection between requests. Use --store durable-object, or --store server."
        : "Durable Objects are only on Workers. Choose another --store.",
    );

  const protect = await pick(given.protect, "What do you want to protect?", [
    ["api", "An API", "requests a minute"],
    ["chat", "An AI chat", "requests, streams at once, and a token budget"],
    ["login", "Logins", "a few tries, and closed during an outage"],
  ]);
  const keys: [Answers["key"], string, string][] = [
    ["user", "Each user", "or their address until they sign in"],
    ["workspace", "Each workspace", "one count for a whole team"],
    ["ip", "Each IP address", "for callers who are not signed in"],
  ];
  const key = await pick(
    given.key,
    "Whom should it count?",
    protect === "login" ? keys.reverse() : keys,
  );
  const asksTiers = asks && given.tiers === undefined && protect !== "login";
  const tiers = asksTiers
    ? await answer(
        text({
          message: "Your tiers, from the smallest (or none)",
          placeholder: "free, pro",
          defaultValue: "",
          validate: tiersProblem,
        }),
      )
    : given.tiers;
  const stores: [Answers["store"], string, string][] = [
    ["server", "A Lymit server", "lymit dev now; Cloudflare or Node later"],
    ["redis", "Redis", "shared by your processes, with no server"],
    ["postgres", "Postgres", "in your own database, with no server"],
    ["durable-object", "Durable Objects", "in this Worker, with no server"],
    ["memory", "Memory", "each process counts alone"],
  ];
  const store = await pick(
    given.store,
    "Where should the counts live?",
    stores.filter(([value]) => storeSuits(value, isOnWorkers)),
  );
  const asksToWire = asks && given.wire && app.entry !== undefined;
  const wire = asksToWire
    ? await answer(confirm({ message: `Add the middleware to ${app.entry}?` }))
    : given.wire !== false;

  const prefix = app.framework === "next" ? "/api" : "";
  const path = given.path ?? (protect === "api" ? prefix || undefined : `${prefix}/${protect}`);
  return { protect, key, tiers: parseTiers(tiers), store, path, wire };
}
