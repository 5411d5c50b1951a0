// Joins the script's modules into one, since Redis has no `require`.

import { readFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import ts from "typescript";

const { factory } = ts;

const namesModule = ({ moduleSpecifier }) => moduleSpecifier !== undefined;

/** The statements of a module and of all that it imports, each after its own imports. */
function modulesFrom(path, found = new Map(), seen = new Set()) {
  if (seen.has(path)) return found;
  seen.add(path);
  const source = readFileSync(path, "utf8");
  const { statements } = ts.createSourceFile(path, source, ts.ScriptTarget.Latest, true);
  for (const { moduleSpecifier } of statements.filter(namesModule)) {
    modulesFrom(resolve(dirname(path), `${moduleSpecifier.text}.ts`), found, seen);
  }
  const own = statements.filter((statement) => !namesModule(statement));
  return found.set(path, textOf(own));
}

const textOf = (statements) => statements.map((statement) => statement.getFullText()).join("\n");

/** Makes a copy of a number, a negative number or a string. Undefined for any other node. */
function copyOfLiteral(node) {
  if (ts.isNumericLiteral(node)) return factory.createNumericLiteral(node.text);
  if (ts.isStringLiteral(node)) return factory.createStringLiteral(node.text);
  const isNegation = ts.isPrefixUnaryExpression(node) && node.operator === ts.SyntaxKind.MinusToken;
  const operand = isNegation ? copyOfLiteral(node.operand) : undefined;
  return operand && factory.createPrefixMinus(operand);
}

/** The literal that a declaration stands for, if it is a top-level `const` on its own. */
function literalOf(declaration) {
  if (!declaration || !ts.isVariableDeclaration(declaration)) return undefined;
  const list = declaration.parent;
  const isConstant = list.flags & ts.NodeFlags.Const && list.declarations.length === 1;
  const isTopLevel = isConstant && ts.isSourceFile(list.parent.parent);
  return isTopLevel ? copyOfLiteral(declaration.initializer) : undefined;
}

/** Drops each `export`, and inlines constants, which then take no local. */
function simplify(text) {
  const file = ts.createSourceFile("script.ts", text, ts.ScriptTarget.Latest, true);
  const host = { ...ts.createCompilerHost({}), getSourceFile: () => file };
  const checker = ts
    .createProgram([file.fileName], { noLib: true, types: [] }, host)
    .getTypeChecker();

  const visit = (node) => {
    if (node.kind === ts.SyntaxKind.ExportKeyword) return undefined;
    if (ts.isVariableStatement(node) && literalOf(node.declarationList.declarations[0]))
      return undefined;
    if (ts.isShorthandPropertyAssignment(node)) {
      const value = literalOf(checker.getShorthandAssignmentValueSymbol(node)?.valueDeclaration);
      return value ? factory.createPropertyAssignment(node.name, value) : node;
    }
    if (ts.isIdentifier(node))
      return literalOf(checker.getSymbolAtLocation(node)?.valueDeclaration) ?? node;
    return ts.visitEachChild(node, visit, undefined);
  };
  return ts.createPrinter().printFile(visit(file));
}

export function flatten(entry) {
  return simplify([...modulesFrom(entry).values()].join("\n"));
}
