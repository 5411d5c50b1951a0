// A Lua function can have only 200 locals. So the top level is cut into blocks, and a name that only
// one of them uses is declared there.

import { nodesIn, parse } from "./syntax.mjs";

const STATEMENTS_IN_BLOCK = 70;

const declare = (names) => (names.length > 0 ? `local ${names.join(", ")}\n` : "");

export function scope(lua) {
  const all = parse(lua);
  const locals = all.flatMap(({ type, isLocal, identifier, variables }) =>
    type === "LocalStatement" ? variables.map(({ name }) => name) : isLocal ? identifier.name : [],
  );
  const statements = all.filter(({ init }) => init?.length !== 0);
  const blocks = [];
  while (statements.length > 0) {
    const own = statements.splice(0, STATEMENTS_IN_BLOCK);
    const texts = own.map(({ range }) => lua.slice(...range).replace(/^local /, ""));
    blocks.push({ text: texts.join(";\n"), names: new Set(nodesIn(own).map(({ name }) => name)) });
  }
  const isShared = (name) => blocks.filter(({ names }) => names.has(name)).length > 1;
  const bodies = blocks.map(({ text, names }) => {
    const own = locals.filter((name) => names.has(name) && !isShared(name));
    return `do\n${declare(own)}${text}\nend`;
  });
  return declare(locals.filter(isShared)) + bodies.join("\n");
}
