import luaparse from "luaparse";

export const parse = (lua) =>
  luaparse.parse(lua, { ranges: true, comments: false, encodingMode: "x-user-defined" }).body;

/** Every node in a tree or a list, but for the names of fields. */
export function nodesIn(tree, found = []) {
  if (tree === null || typeof tree !== "object") return found;
  if (tree.type) found.push(tree);
  const name = { MemberExpression: "identifier", TableKeyString: "key" }[tree.type];
  for (const [key, child] of Object.entries(tree)) if (key !== name) nodesIn(child, found);
  return found;
}
