import { existsSync } from "node:fs";
import { lineEndOf } from "../project/files";
import { insert } from "../project/syntax";
import { parseObject, propertyOf, withListItem, withProperty } from "./json-config";

const FLAGS = "compatibility_flags";

/** In the order that wrangler looks for them. */
export function findWranglerConfig(): string | undefined {
  return ["json", "jsonc", "toml"]
    .map((type) => `wrangler.${type}`)
    .find((path) => existsSync(path));
}

/** Named environments inherit no bindings. */
export function hasEnvironments(source: string): boolean {
  return /^\s*\[+\s*env\.|"env"\s*:/m.test(source);
}

function addToToml(source: string, flag: string): string {
  // Keys after the first table belong to that table.
  const top = source.slice(0, /^[ \t]*\[/m.exec(source)?.index);
  const list = new RegExp(`^(\\uFEFF?[ \\t]*"?${FLAGS}"?\\s*=\\s*\\[)([^\\]]*)`, "m").exec(top);
  if (!list)
    return insert(
      source,
      source.startsWith("\uFEFF") ? 1 : 0,
      `${FLAGS} = ["${flag}"]${lineEndOf(source)}`,
    );
  const items = (list[2] as string).replace(/#.*/g, "");
  if (new RegExp(`["']${flag}["']`).test(items)) return source;
  return insert(
    source,
    list.index + (list[1] as string).length,
    `"${flag}"${items.trim() ? ", " : ""}`,
  );
}

/** The config with a compatibility flag, and its comments and layout kept. Undefined if it cannot be read. */
export function withCompatibilityFlag(
  path: string,
  source: string,
  flag: string,
): string | undefined {
  if (path.endsWith(".toml")) return addToToml(source, flag);
  return withListItem(source, FLAGS, `"${flag}"`, (item) => item.slice(1, -1) === flag);
}

/** The same, with a binding `LYMIT` to the Worker that `lymit deploy` makes. */
export function withServiceBinding(path: string, source: string): string | undefined {
  const isThere = (text: string) => /binding["']?\s*[:=]\s*["']LYMIT["']/.test(text);
  if (!path.endsWith(".toml"))
    return withListItem(source, "services", '{ "binding": "LYMIT", "service": "lymit" }', isThere);
  const settings = source.replace(/#.*/g, "");
  if (isThere(settings)) return source;
  // TOML cannot add a table to a list that is written inline.
  if (/^\uFEFF?\s*"?services"?\s*=/m.test(settings)) return undefined;
  return withTomlLines(source, ["[[services]]", 'binding = "LYMIT"', 'service = "lymit"']);
}

function withTomlLines(source: string, added: string[]): string {
  const lines = ["", ...added, ""];
  return source + (source.endsWith("\n") ? lines : ["", ...lines]).join(lineEndOf(source));
}

/** The same, with the Durable Object `LYMIT`. Where the user has some already, the order is theirs to choose. */
export function withShardBinding(path: string, source: string): string | undefined {
  const settings = source.replace(/^\s*(#|\/\/).*/gm, "");
  if (settings.includes("LymitShard")) return source;
  if (/durable_objects|\bmigrations\b|["']LYMIT["']/.test(settings)) return undefined;
  // Wrangler refuses a config that has both `exports` and `migrations`.
  const hasExports = /^\s*(\[\s*)?exports\b/m.test(settings);
  if (path.endsWith(".toml")) {
    if (/^\s*exports\s*=/m.test(settings)) return undefined;
    return withTomlLines(source, [
      ...["[[durable_objects.bindings]]", 'name = "LYMIT"', 'class_name = "LymitShard"', ""],
      ...(hasExports
        ? ["[exports.LymitShard]", 'type = "durable-object"', 'storage = "sqlite"']
        : ["[[migrations]]", 'tag = "lymit"', 'new_sqlite_classes = ["LymitShard"]']),
    ]);
  }
  const given = parseObject(source);
  const exported = given && propertyOf(given, "exports");
  const migrated =
    exported?.type === "ObjectExpression"
      ? withProperty(
          source,
          exported,
          "LymitShard",
          '{ "type": "durable-object", "storage": "sqlite" }',
        )
      : withListItem(
          source,
          "migrations",
          '{ "tag": "lymit", "new_sqlite_classes": ["LymitShard"] }',
          () => false,
        );
  const config = migrated && parseObject(migrated);
  if (!migrated || !config) return undefined;
  return withProperty(
    migrated,
    config,
    "durable_objects",
    '{ "bindings": [{ "name": "LYMIT", "class_name": "LymitShard" }] }',
  );
}
