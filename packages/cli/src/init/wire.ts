import type { Node, Statement } from "@babel/types";
import { lineEndOf } from "../project/files";
import { endOf, endOfLine, inStyleOf, insert, parseModule } from "../project/syntax";
import type { App } from "./detect";
import type { Answers } from "./questions";
import { importLine, importPath, mountLine } from "./templates";

/** Only a plain `new Hono()` or `express()`. A chain has routes before any line that could be added. */
function makesApp(node: Node | null | undefined): boolean {
  if (
    (node?.type !== "NewExpression" && node?.type !== "CallExpression") ||
    node.callee.type !== "Identifier"
  )
    return false;
  return node.type === "NewExpression"
    ? node.callee.name.endsWith("Hono")
    : node.callee.name === "express";
}

function appNameIn(statement: Statement): string[] {
  const declaration =
    statement.type === "ExportNamedDeclaration" ? statement.declaration : statement;
  if (declaration?.type !== "VariableDeclaration") return [];
  return declaration.declarations.flatMap(({ id, init }) =>
    id.type === "Identifier" && makesApp(init) ? id.name : [],
  );
}

const SET_UP =
  /cors|log|json|urlencoded|auth|jwt|session|cookie|helmet|passport|clerk|compress|morgan|secure/i;

/** By name, since anything else might answer requests, and the limiter must come before it. */
function isSetUp(statement: string): boolean {
  const [, used] = /^\w+\.use\(\s*(?:["']\/?\*["']\s*,\s*)?([\w.]+)/.exec(statement) ?? [];
  return used
    ? SET_UP.test(used) && !/rout|blog|login|catalog/i.test(used)
    : /^\w+\.(set|disable|enable)\(/.test(statement);
}

/** The entry with an import and one `use` inserted, or undefined if it is not plain where they go. */
export function wire(
  app: App,
  answers: Answers,
  entry: string,
  source: string,
): string | undefined {
  let statements: Statement[];
  try {
    statements = parseModule(entry, source).body;
  } catch {
    return undefined;
  }
  const [made, another] = statements.filter((statement) => appNameIn(statement).length > 0);
  if (!made || another || /\brateLimit\b/.test(source)) return undefined;
  const [name] = appNameIn(made);
  const textOf = (statement: Statement) =>
    source.slice(statement.start as number, endOf(statement));
  const lastImport = statements
    .slice(0, statements.indexOf(made))
    .findLast((each) => /^import\b|\brequire\(/.test(textOf(each)));
  if (!lastImport) return undefined;

  // After the app's own middleware, such as CORS and auth, and before its first route.
  let before = made;
  for (const statement of statements.slice(statements.indexOf(made) + 1)) {
    const text = textOf(statement);
    if (!text.startsWith(`${name}.`) && !new RegExp(`\\b${name}\\b`).test(text)) continue;
    if (!isSetUp(text)) break;
    before = statement;
  }

  // Set-up further down, such as auth, would run after the limiter.
  const later = statements.slice(statements.indexOf(before) + 1).map(textOf);
  if (
    later.some(
      (text) => text.startsWith(`${name}.use(`) && (isSetUp(text) || /\bnext\(\)/.test(text)),
    )
  )
    return undefined;

  const styled = (code: string) =>
    lineEndOf(source) +
    inStyleOf(source, textOf(made).endsWith(";") ? code : code.replace(/;$/, ""));
  const mounted = insert(
    source,
    endOfLine(source, endOf(before)),
    styled(mountLine(app, answers, name)),
  );
  return insert(
    mounted,
    endOfLine(source, endOf(lastImport)),
    styled(importLine(app, "{ rateLimit }", importPath(app, entry, app.clientPath))),
  );
}
