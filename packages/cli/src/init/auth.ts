// How to ask the app's own auth library who is calling.

import type { App } from "./detect";
import { onlyMatch } from "./sources";

export interface Auth {
  name: string;
  /** A package, or with `isOwn` one of the app's files. */
  imports: { names: string; from: string; isOwn?: boolean }[];
  /** An expression that gives the session, and how to read each id from `session`. */
  session: string;
  user: string;
  workspace?: string;
}

const HEADERS = {
  hono: "c.req.raw.headers",
  express: "fromNodeHeaders(req.headers)",
  next: "request.headers",
  fetch: "request.headers",
};

function betterAuth({ sources, framework }: App): Auth | undefined {
  const found = onlyMatch(sources, /export const (\w+) = betterAuth\(/);
  return (
    found && {
      name: "Better Auth",
      imports: [
        ...(framework === "express"
          ? [{ names: "fromNodeHeaders", from: "better-auth/node" }]
          : []),
        { names: found.name, from: found.path, isOwn: true },
      ],
      session: `await ${found.name}.api.getSession({ headers: ${HEADERS[framework]} })`,
      user: "session?.user.id",
      workspace: /\borganization\(/.test(found.text)
        ? "session?.session.activeOrganizationId"
        : undefined,
    }
  );
}

function authJs({ sources, framework }: App): Auth | undefined {
  if (framework !== "next") return undefined;
  const current = onlyMatch(sources, /export const \{[^=]*\b(auth)\s*[,}][^=]*= NextAuth\(/);
  if (current)
    return {
      name: "Auth.js",
      imports: [{ names: "auth", from: current.path, isOwn: true }],
      session: "await auth()",
      // Its session has an id only if the app's callback adds one.
      user: "session?.user?.id ?? session?.user?.email",
    };
  const older = onlyMatch(sources, /export const (\w+): (?:NextAuthOptions|AuthOptions)\b/);
  return (
    older && {
      name: "Auth.js",
      imports: [
        { names: "getServerSession", from: "next-auth" },
        { names: older.name, from: older.path, isOwn: true },
      ],
      session: `await getServerSession(${older.name})`,
      user: "session?.user?.email",
    }
  );
}

function clerk({ sources, framework }: App): Auth | undefined {
  const from = onlyMatch(
    sources,
    /\bclerkMiddleware\b[^;]*?from ["'](@clerk\/[\w/]+|@hono\/clerk-auth)["']/,
  )?.name;
  if (!from || framework === "fetch") return undefined;
  const session = { next: "await auth()", express: "getAuth(req)", hono: "getAuth(c)" }[framework];
  const names = framework === "next" ? "auth" : "getAuth";
  return {
    name: "Clerk",
    imports: [{ names, from }],
    session,
    user: "session?.userId",
    workspace: "session?.orgId",
  };
}

function supabase({ sources, framework }: App): Auth | undefined {
  const found = onlyMatch(
    sources,
    /from ["']next\/headers["'][\s\S]*export (?:async )?function (\w+)\(\)[\s\S]*?createServerClient\b/,
  );
  if (
    !found ||
    framework !== "next" ||
    !sources.some(([, text]) => /\.auth\.(getUser|getClaims|signIn)/.test(text))
  )
    return undefined;
  return {
    name: "Supabase",
    imports: [{ names: found.name, from: found.path, isOwn: true }],
    // Its `getSession` would believe whatever the cookie says.
    session: `await (await ${found.name}()).auth.getUser()`,
    user: "session.data.user?.id",
  };
}

/** Undefined unless exactly one is in use. */
export function findAuth(app: App): Auth | undefined {
  const found = [betterAuth, authJs, clerk, supabase].flatMap((find) => find(app) ?? []);
  return found.length === 1 ? found[0] : undefined;
}
