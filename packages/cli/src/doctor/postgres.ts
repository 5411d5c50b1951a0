import { createRequire } from "node:module";
import { resolve } from "node:path";
import { postgresStore } from "@lymit/postgres";
import { checkPostgresSettings, connectToPostgres } from "@lymit/server";
import { optionIn } from "../project/store";
import { messageOf } from "../terminal/output";
import { type Check, failed, ok, warning } from "./check";
import { tryDecision } from "./decision";

type Pool = Awaited<ReturnType<typeof connectToPostgres>>;

/** Through the app's own copy of `postgres`, if that is its driver. */
async function checkDecision(url: string, source: string, pool: Pool): Promise<Check> {
  const driver = /(from |require\()["']postgres["']/.test(source) ? "postgres" : "pg";
  const loaded = driver === "postgres" ? createRequire(resolve("package.json"))(driver) : undefined;
  // Version 4 is an ES module.
  const sql = (loaded?.default ?? loaded)?.(url);
  const schema = optionIn(source, "schema");
  const error = await tryDecision({ store: postgresStore(sql ?? pool, { schema }) }).finally(() =>
    sql?.end(),
  );
  return error
    ? failed(
        "client",
        `A client of ${driver} got no decision. ${error.message}`,
        "Until that is mended, the fail mode decides.",
      )
    : ok("client", `A client of ${driver} made a real decision.`);
}

/** `source` is the app's client module, or "" if it does not use Postgres there. */
export async function checkPostgres(url: string | undefined, source: string): Promise<Check[]> {
  if (!url)
    return [
      failed(
        "postgres",
        "The app uses Postgres, but DATABASE_URL is not set.",
        "Set DATABASE_URL, or pass --postgres.",
      ),
    ];
  let pool: Pool | undefined;
  try {
    pool = await connectToPostgres(url);
    const problems = (await checkPostgresSettings(pool)).map(({ detail, fix }) =>
      warning("postgres", detail, fix),
    );
    return [
      await checkDecision(url, source, pool),
      ...(problems.length > 0
        ? problems
        : [ok("postgres", "A charge is on disk before it is answered.")]),
    ];
  } catch (error) {
    return [failed("postgres", messageOf(error), "Check the URL, and that Postgres is up.")];
  } finally {
    await pool?.end();
  }
}
