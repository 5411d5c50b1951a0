// What init writes for the auth, the database and the routes that an app has already.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { lymit, project } from "../support/cli.js";
import { PROJECTS } from "./projects.js";

async function init(name, files, flags = "", dependencies = {}) {
  const manifest = PROJECTS[name]["package.json"];
  const cwd = project({
    ...PROJECTS[name],
    "package.json": { ...manifest, dependencies: { ...manifest.dependencies, ...dependencies } },
    ...files,
  });
  const result = await lymit(
    ["init", "--no-install", "--json", ...flags.split(" ").filter(Boolean)],
    { cwd },
  );
  const read = (path) => readFileSync(join(cwd, path), "utf8");
  const { files: written, ...said } = result.json();
  return {
    ...said,
    read,
    client: read(written.find(({ path }) => /lymit\.[jt]s$/.test(path)).path),
  };
}

const BETTER_AUTH = "export const auth = betterAuth({ plugins: [organization()] });";
const CLERK = 'import { clerkMiddleware } from "@clerk/nextjs/server";';

test.for([
  [
    "hono",
    { "src/auth.ts": BETTER_AUTH },
    ['{ auth } from "./auth.js"', "getSession({ headers: c.req.raw.headers })"],
  ],
  [
    "next",
    {
      "app/(auth)/auth.ts":
        "export const {\n  handlers: { GET, POST },\n  auth,\n} = NextAuth({});",
    },
    ['"../app/(auth)/auth"', "await auth()"],
  ],
  [
    "next",
    { "lib/auth.ts": "export const authOptions: NextAuthOptions = {};" },
    ["getServerSession(authOptions)"],
  ],
  ["next", { "proxy.ts": CLERK }, ['{ auth } from "@clerk/nextjs/server"', "session?.userId"]],
  [
    "next",
    {
      "lib/supabase/server.ts":
        'import { cookies } from "next/headers";\nexport async function createClient() { return createServerClient(); }',
      "app/page.tsx": "await supabase.auth.getUser();",
    },
    ['"./supabase/server"', ".auth.getUser()"],
  ],
])("identify asks the app's auth: case %#", async ([name, files, parts]) => {
  const { client, identity } = await init(name, files);
  for (const part of parts) expect(client).toContain(part);
  expect(identity).toBeUndefined();
});

test("with two kinds of auth it guesses neither, and it names what one cannot give", async () => {
  expect(
    (await init("next", { "lib/auth.ts": BETTER_AUTH, "proxy.ts": CLERK })).identity,
  ).toContain("counted by address");
  const { client, identity } = await init(
    "next",
    { "lib/auth.ts": BETTER_AUTH },
    "--key workspace --tiers free,pro",
  );
  expect([client, identity]).toEqual([
    expect.stringContaining("activeOrganizationId"),
    expect.stringContaining("each caller's tier"),
  ]);
});

test("it takes the app's driver, variable and pool", async () => {
  const env = {
    ".env.example": "POSTGRES_URL=****\n",
    "lib/db.ts": "const client = postgres(process.env.POSTGRES_URL);",
  };
  const own = await init("next", env, "--store postgres", { postgres: "3" });
  expect(own.client).toContain('postgres(process.env.POSTGRES_URL ?? ""');
  expect(own.next.join()).not.toMatch(/\bpg\b/);
  expect(() => own.read(".env")).toThrow();

  const pool = { "src/db.ts": 'import { Pool } from "pg";\nexport const db = new Pool();' };
  const { client } = await init("hono", pool, "--store postgres", { pg: "8" });
  expect([client, client.includes("new Pool")]).toEqual([
    expect.stringMatching(/"\.\/db\.js"[\s\S]+postgresStore\(db\)/),
    false,
  ]);
  expect((await init("express", {}, "--store redis", { redis: "5" })).client).toContain(
    "createClient({ url",
  );
});

test("for a chat, it wraps the route and lists each one that calls a model", async () => {
  const route = "app/(chat)/api/chat/route.ts";
  const { routes, read } = await init(
    "next",
    {
      [route]:
        "import { streamText } from 'ai'\r\n\r\nexport async function POST(request: Request) {\r\n  return streamText({})\r\n}\r\n",
      "lib/title.ts": "export const title = () => generateText({});",
      "app/actions.ts": '"use server";\nimport { title } from "@/lib/title";',
      "app/api/vote/route.ts": 'import type { Title } from "@/lib/title";',
    },
    "--protect chat",
  );
  expect(routes).toEqual(["app/actions.ts"]);
  expect(read(route)).toMatch(
    /from '\.\.\/\.\.\/\.\.\/\.\.\/lib\/lymit'\r\n\r\nasync function handlePost\([\s\S]+\r\nexport const POST = withLymit\(handlePost, rateLimit\);?\r\n$/,
  );
});

test("a path that the app does not have is questioned", async () => {
  expect((await init("express", {}, "--protect login")).doubt).toContain("No route at /login");
});

test("a SvelteKit app gets options for withLymit", async () => {
  const manifest = { type: "module", devDependencies: { "@sveltejs/kit": "2", typescript: "6" } };
  const { client, byHand } = await init("next", {
    "package.json": manifest,
    "src/app.html": "",
    "tsconfig.json": { extends: "./.svelte-kit/tsconfig.json" },
  });
  expect([client, byHand]).toEqual([
    expect.stringMatching(
      /building as isBuilding[\s\S]+LymitMiddlewareOptions<\[event: RequestEvent\]>/,
    ),
    expect.stringContaining("limited(event.request, event)"),
  ]);
});

test.for([
  [
    "wrangler.json",
    '{ "main": "src/index.ts", "exports": { "Room": { "type": "durable-object", "storage": "sqlite" } } }',
  ],
  [
    "wrangler.toml",
    'main = "src/index.ts"\n[exports.Room]\ntype = "durable-object"\nstorage = "sqlite"\n',
  ],
])("a %s that has exports gets no migrations", async ([path, text]) => {
  const { "wrangler.json": _, ...files } = PROJECTS.workers;
  const cwd = project({ ...files, [path]: text });
  await lymit(["init", "--no-install", "--store", "durable-object"], { cwd });
  const config = readFileSync(join(cwd, path), "utf8");
  expect(config).toMatch(/exports\W+LymitShard\W+type\W+durable-object\W+storage\W+sqlite/);
  expect(config).not.toContain("migrations");
});
