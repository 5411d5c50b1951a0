import { type ActionName, actions } from "@lymit/admin-api";
import { LymitError } from "@lymit/sdk";
import { badRequest, isOutage, isValidIdentifier, show, withTimeout } from "@lymit/sdk/internal";
import type { Context, Hono } from "hono";
import * as v from "valibot";
import { prometheusText } from "../analytics/prometheus";
import { HttpError, logFailure, storeUnavailable } from "../errors";
import type { Defer } from "../host";
import { deferOf, readJson } from "../requests";
import { API_KEY_FORMAT, bearerToken, sha256 } from "../secrets";
import type { AdminContext, Handlers } from "./context";
import { counterHandlers } from "./counters";
import { aliasesOf, customerHandlers } from "./customers";
import { keyHandlers } from "./keys";
import { ledgerHandlers } from "./ledger";
import { logHandlers } from "./logs";
import { moveHandlers } from "./move";
import { namespaceHandlers } from "./namespaces";
import { overrideHandlers } from "./overrides";
import { projectHandlers } from "./projects";
import { statusHandlers } from "./status";

/** Long enough for a new process to copy the most rules that a server takes. */
const STORE_TIMEOUT = 4000;

const handlers: Handlers = {
  ...statusHandlers,
  ...customerHandlers,
  ...projectHandlers,
  ...keyHandlers,
  ...namespaceHandlers,
  ...counterHandlers,
  ...overrideHandlers,
  ...ledgerHandlers,
  ...logHandlers,
  ...moveHandlers,
};

const NEEDS_SERVER =
  /^(keys|plans|audit|feed|analytics)\/|^projects\/(?!list)|^namespaces\/forget|^overrides\/list/;

/** The validator's own messages name its types, so only ours are passed on. */
function adviceFor({ message, expected, type }: v.BaseIssue<unknown>): string {
  if (message.startsWith("Use ")) return message;
  const kinds: Record<string, string> = {
    number: "a number",
    string: "a string",
    boolean: "true or false",
    array: "an array",
  };
  const bounds: Record<string, string> = {
    min_value: "at least #",
    max_value: "at most #",
    min_length: "at least # characters or items",
    max_length: "at most # characters or items",
  };
  if (type === "picklist")
    return `Use one of ${expected?.replace(/[()]/g, "").replaceAll(" |", ",")}`;
  const bound = bounds[type]?.replace("#", expected?.replace(/^[<>=]+/, "") ?? "");
  return `Use ${bound ?? kinds[type] ?? (type.endsWith("integer") ? "a whole number" : "an object")}`;
}

/** The identifiers whose rules an action may read. */
function namesIn({
  identifier,
  replaces,
}: {
  identifier?: string;
  replaces?: { identifier?: string };
}): string[] {
  return [identifier, replaces?.identifier]
    .filter(isValidIdentifier)
    .flatMap((each) => [each, ...aliasesOf(each)]);
}

function parseInput(schema: v.GenericSchema, body: unknown): unknown {
  const parsed = v.safeParse(schema, body, { abortEarly: true });
  if (parsed.success) return parsed.output;
  const [issue] = parsed.issues;
  const field = v.getDotPath(issue) ?? "The body";
  if (issue.expected === "never")
    throw badRequest(`${show(field)} is not a field of this request. See /openapi.json.`);
  throw badRequest(
    issue.input === undefined
      ? `${field} is missing.`
      : `${field} is not valid. ${adviceFor(issue)}.`,
  );
}

/** The token travels in a header and never in a cookie, so another origin cannot forge a call. */
export function mountAdmin(
  app: Hono,
  adminToken: string,
  parts: Omit<AdminContext, "catalog" | "storeWorks">,
  storeWorks: (defer: Defer) => Promise<boolean>,
): void {
  const { host, replica } = parts;

  async function authorize(c: Context): Promise<void> {
    const given = bearerToken(c.req.header("authorization"));
    // Comparing hashes takes a time that says nothing about the token.
    if ((await sha256(given)) !== (await sha256(adminToken))) {
      const hint = API_KEY_FORMAT.test(given)
        ? "An API key cannot do admin work."
        : "The admin token is missing or wrong.";
      throw new HttpError(
        401,
        "invalid_admin_token",
        `${hint} Send LYMIT_ADMIN_TOKEN as Authorization: Bearer <token>.`,
      );
    }
    c.header("cache-control", "no-store");
  }

  /** Every change begins by reading the store, so none is left waiting for one that is frozen. */
  async function contextOf(
    c: Context,
    needsStore = true,
    identifiers: string[] = [],
  ): Promise<AdminContext> {
    const defer = deferOf(c);
    const read = async () => {
      await host.documents.load?.(identifiers);
      return replica.sync();
    };
    const sync = () => withTimeout(read(), STORE_TIMEOUT, () => new Error("It timed out."));
    const catalog = await (needsStore ? sync() : replica.refresh()).catch((error) => {
      if (!needsStore) return replica.last;
      logFailure("Could not read projects and keys", error);
      throw storeUnavailable(host.storeName);
    });
    return { ...parts, catalog, storeWorks: () => storeWorks(defer) };
  }

  for (const name of Object.keys(actions) as ActionName[]) {
    app.post(`/admin/v1/${name}`, async (c) => {
      await authorize(c);
      const input = parseInput(actions[name].input, await readJson(c));
      if (host.name === "direct" && NEEDS_SERVER.test(name))
        throw badRequest(
          `That needs a Lymit server, and this app counts directly in ${host.storeName}.`,
        );
      const context = await contextOf(
        c,
        name !== "status/get" && !(host.name === "direct" && name.startsWith("move/")),
        namesIn(input as object),
      );
      const output = await handlers[name](context, input as never).catch(async (error) => {
        const isRefusal =
          error instanceof HttpError || (error instanceof LymitError && !isOutage(error));
        if (isRefusal || (await context.storeWorks())) throw error;
        throw storeUnavailable(host.storeName, "A change that was under way may have been made.");
      });
      return c.json(output as object);
    });
  }

  app.get("/metrics", async (c) => {
    await authorize(c);
    const { catalog, recorder } = await contextOf(c);
    await recorder.report();
    return c.text(await prometheusText(host, catalog, recorder), 200, {
      "content-type": "text/plain; version=0.0.4; charset=utf-8",
    });
  });
}
