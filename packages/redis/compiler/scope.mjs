// A Lua function can have only 200 locals at a time. So the top level is halved into blocks, again
// and again, and each name is declared in the smallest block that has all of its uses.

import { nodesIn, parse } from "./syntax.mjs";

const FEW_STATEMENTS = 12;

function blockOf(statements, locals) {
  const declare = (names) => (names.length > 0 ? `local ${names.join(", ")}\n` : "");
  if (statements.length <= FEW_STATEMENTS)
    return declare(locals) + statements.map(({ text }) => text).join(";\n");
  const middle = statements.length >> 1;
  const halves = [statements.slice(0, middle), statements.slice(middle)];
  const used = halves.map((half) =>
    locals.filter((name) => half.some(({ names }) => names.has(name))),
  );
  const shared = used[0].filter((name) => used[1].includes(name));
  const blocks = halves.map((half, place) =>
    blockOf(
      half,
      used[place].filter((name) => !shared.includes(name)),
    ),
  );
  return declare(shared) + blocks.map((block) => `do\n${block}\nend`).join("\n");
}

export function scope(lua) {
  const all = parse(lua);
  const locals = all.flatMap(({ type, isLocal, identifier, variables }) =>
    type === "LocalStatement" ? variables.map(({ name }) => name) : isLocal ? identifier.name : [],
  );
  const statements = all
    .filter(({ init }) => init?.length !== 0)
    .map((node) => ({
      text: lua.slice(...node.range).replace(/^local /, ""),
      names: new Set(nodesIn(node).map(({ name }) => name)),
    }));
  return blockOf(statements, locals);
}
