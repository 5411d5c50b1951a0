// Joins the script's modules into one. Redis runs a script from the top on every call, and making
// its functions costs more than deciding does. So those that every call needs become plain locals,
// and the rest are made, a module at a time, when one is first looked up in the table `lazy`.

import { readFileSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import ts from "typescript";

const ALWAYS_NEEDED = ["main", "book", "apply", "admit", "state", "once"];

/** A module and all that it imports, each after its own imports. */
function modulesFrom(path, found = new Map()) {
  if (found.has(path)) return found;
  const { statements } = ts.createSourceFile(
    path,
    readFileSync(path, "utf8"),
    ts.ScriptTarget.Latest,
    true,
  );
  for (const { moduleSpecifier } of statements.filter(ts.isImportDeclaration)) {
    modulesFrom(resolve(dirname(path), `${moduleSpecifier.text}.ts`), found);
  }
  return found.set(
    path,
    statements.filter((statement) => !ts.isImportDeclaration(statement)),
  );
}

/** The name of a function or an algorithm. Types and constants have none, and are never lazy. */
function codeName(statement) {
  if (ts.isFunctionDeclaration(statement)) return statement.name.text;
  const declaration = statement.declarationList?.declarations[0];
  return declaration?.type?.getText() === "Algorithm" ? declaration.name.text : undefined;
}

/** A closure pays for each local that it refers to, and nothing for a literal. */
function inlineConstants(source) {
  const declaration = /^const ([A-Z_]+) = (-?[\d_e]+|"[^"]*");$/gm;
  const values = new Map([...source.matchAll(declaration)].map(([, name, value]) => [name, value]));
  return source
    .replace(declaration, "")
    .replace(/\b[A-Z_]+\b/g, (name) => values.get(name) ?? name);
}

export function flatten(entry) {
  const modules = [...modulesFrom(entry)].map(([path, statements]) => {
    const deferred = ALWAYS_NEEDED.includes(basename(path, ".ts"))
      ? []
      : statements.filter(codeName);
    const exported = deferred
      .filter((statement) => statement.getText().startsWith("export "))
      .map(codeName);
    return {
      path,
      deferred,
      exported,
      immediate: statements.filter((each) => !deferred.includes(each)),
    };
  });
  const lazyModules = modules.filter(({ exported }) => exported.length > 0);

  function textOf(statements, { exported: own }) {
    const foreign = lazyModules
      .flatMap(({ exported }) => exported)
      .filter((name) => !own.includes(name));
    const text = statements
      .map((statement) => statement.getFullText().replace(/^export /m, ""))
      .join("");
    return text.replace(new RegExp(`(?<![.\\w])(${foreign.join("|")})\\(`, "g"), "lazy.$1(");
  }

  const branches = lazyModules.map(
    (module) => `if (${module.exported.map((name) => `name === "${name}"`).join(" || ")}) {
      ${textOf(module.deferred, module)}
      ${module.exported.map((name) => `this.${name} = ${name};`).join("\n")}
    }`,
  );
  return inlineConstants(`
    const lazy = setmetatable({}, {
      __index(this: any, name: string) {
        ${branches.join(" else ")}
        return rawget(this, name);
      },
    }) as unknown as ${lazyModules.map(({ path }) => `typeof import(${JSON.stringify(path.slice(0, -3))})`).join(" & ")};
    ${modules
      // Each algorithm is exported under its own name, so the table of them is the lazy one itself.
      .map((module) =>
        basename(module.path) === "algorithms.ts"
          ? "const algorithms = lazy;"
          : textOf(module.immediate, module),
      )
      .join("\n")}`);
}
