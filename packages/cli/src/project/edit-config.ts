import type { Node, ObjectExpression, Program } from "@babel/types";
import { lineEndOf } from "./files";
import { endOf, endOfLine, inStyleOf, insert, parseModule, property, startOf } from "./syntax";

function keyOf(node: Node): string | undefined {
  if (node.type !== "ObjectProperty") return undefined;
  return node.key.type === "Identifier" ? node.key.name : (node.key as { value?: string }).value;
}

/** Sees through `defineConfig(…)`, `satisfies`, `as` and top-level constants. */
function objectBehind(
  program: Program,
  node: Node | null | undefined,
  depth = 0,
): ObjectExpression | undefined {
  if (!node || depth > 10) return undefined;
  const next = (inner: Node | null | undefined) => objectBehind(program, inner, depth + 1);
  if (node.type === "ObjectExpression") return node;
  if (node.type === "CallExpression") return next(node.arguments[0]);
  if (node.type === "TSSatisfiesExpression" || node.type === "TSAsExpression")
    return next(node.expression);
  if (node.type !== "Identifier") return undefined;
  const declarators = program.body
    .map((statement) =>
      statement.type === "ExportNamedDeclaration" ? statement.declaration : statement,
    )
    .flatMap((statement) =>
      statement?.type === "VariableDeclaration" ? statement.declarations : [],
    );
  return next(
    declarators.find(({ id }) => id.type === "Identifier" && id.name === node.name)?.init,
  );
}

function namespacesOf(program: Program): ObjectExpression | undefined {
  const exported = program.body.find((statement) => statement.type === "ExportDefaultDeclaration");
  const entry = objectBehind(program, exported?.declaration)?.properties.find(
    (each) => keyOf(each) === "namespaces",
  );
  return objectBehind(program, entry?.type === "ObjectProperty" ? entry.value : undefined);
}

function indentAt(source: string, at: number): string {
  return /^[ \t]*/.exec(source.slice(source.lastIndexOf("\n", at) + 1))?.[0] ?? "";
}

/** Adds a namespace by inserting text, so that every comment and space stays where it is. */
export function addNamespace(path: string, source: string, name: string, config: object): string {
  const entry = inStyleOf(source, property(name, config));
  const namespaces = namespacesOf(parseModule(path, source));
  if (!namespaces)
    throw new Error(
      `Could not find the namespaces object in ${path}. Add this to it by hand:\n  ${entry}`,
    );

  const lineEnd = lineEndOf(source);
  const last = namespaces.properties.at(-1);
  const [open, close] = [startOf(namespaces), endOf(namespaces) - 1];
  const oneLine = !source.slice(open, close).includes("\n");
  if (!last) {
    const outer = indentAt(source, open);
    const step = /^([ \t]+)[^\s*]/m.exec(source)?.[1] ?? "  ";
    return insert(
      source,
      endOfLine(source, open + 1),
      `${lineEnd}${outer}${step}${entry},${oneLine ? lineEnd + outer : ""}`,
    );
  }
  if (oneLine) return insert(source, endOf(last), `, ${entry}`);
  const comma = namespaces.extra?.trailingComma as number | undefined;
  const line = `${lineEnd}${indentAt(source, startOf(last))}${entry}`;
  if (comma !== undefined) return insert(source, endOfLine(source, comma + 1), `${line},`);
  return insert(insert(source, endOfLine(source, endOf(last)), line), endOf(last), ",");
}
