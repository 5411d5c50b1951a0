// Replaces each `specialize(function)` with a copy that has every call in it inlined, its constants
// folded, and its tables kept in locals. In Lua, calls and tables are most of the cost of a decision.
//
// The copy returns false where it meets a case that it was not made for.

import { inline } from "./calls.mjs";
import { Flow } from "./flow.mjs";
import { print } from "./output.mjs";
import { nodesIn, parse } from "./syntax.mjs";
import { Escape, fixed } from "./values.mjs";

function globalsOf(statements) {
  return new Map(
    statements.flatMap((each) =>
      each.identifier
        ? [[each.identifier.name, each]]
        : (each.init ?? []).map((node, place) => [each.variables[place].name, node]),
    ),
  );
}

function copyOf(node, program) {
  const flow = new Flow();
  const names = node.parameters.map(() => flow.newName());
  const values = names.map((code) => ({ code, isStable: true }));
  let canSucceed = false;
  try {
    const { lines } = flow.fork(() => {
      const [result] = inline({ flow, program, stack: [] }, fixed("", node), values, 1);
      canSucceed = result.literal !== false;
      flow.leave(`return ${result.code}`);
    });
    if (!canSucceed) throw new Error("A copy would always give up.");
    const fields = flow.fields.map((set) => ({ set, code: "nil", isLocal: true }));
    return `function(${names})\n${print([...fields, ...lines])}\nend`;
  } catch (thrown) {
    if (!(thrown instanceof Escape)) throw thrown;
    for (const object of thrown.objects) program.realTables.add(object.node);
    return copyOf(node, program);
  }
}

/**
 * @param {object} options Names at the top level of `lua`.
 * @param {string[]} options.constants Tables that never change, nor does any table in them.
 * @param {string[]} options.inlined Functions that are inlined whatever their length.
 * @param {string[]} options.rare Functions that are not worth their room. Under `objectsOf`, a copy gives up at one.
 * @param {string} options.objectsOf A copy gives up sooner than make a table of this function's.
 * @param {string[]} options.final Functions whose work cannot be undone. The build fails if a copy could give up after one.
 */
export function specialize(lua, options) {
  const statements = parse(lua);
  const globals = globalsOf(statements);
  const marks = nodesIn(statements).filter(
    (node) => node.arguments && node.base?.name === "specialize",
  );
  return marks.reduceRight((text, { range: [start, end], arguments: [node] }) => {
    const copy = copyOf(node, { globals, options, realTables: new Set() });
    return text.slice(0, start) + copy + text.slice(end);
  }, lua);
}
