import { field, operands, partsOf } from "./expressions.mjs";
import { BREAK } from "./output.mjs";
import { bind, block } from "./statements.mjs";
import { nodesIn } from "./syntax.mjs";
import { codesOf, NIL } from "./values.mjs";

/** In characters. A longer function is inlined only by name, or if it is given an object or a constant table. */
const SHORT = 250;

function canInline({ stack, program }, callee, values) {
  const { node } = callee;
  if (!node?.parameters || stack.some((each) => each.node === node)) return false;
  const isOpaque = ({ type, name }) =>
    type === "VarargLiteral" || type === "FunctionDeclaration" || name === "unpack";
  if (nodesIn([node.parameters, node.body]).some(isOpaque)) return false;
  if (program.options.inlined.includes(callee.code)) return true;
  return node.range[1] - node.range[0] < SHORT || values.some((each) => each.object ?? each.node);
}

/** A `return` sets the results and breaks out of a block, since Lua 5.1 has no `goto`. */
export function inline(caller, callee, values, wanted) {
  const { flow, program } = caller;
  const { parameters, body } = callee.node;
  const targets = nodesIn(body).flatMap(({ type, variables }) =>
    type === "AssignmentStatement" ? variables : [],
  );
  if (program.options.final.includes(callee.code)) flow.markFinal();
  const start = flow.fork(() => Array.from({ length: wanted }, () => flow.declare()));
  const frame = {
    ...{ flow, program, isInLoop: caller.isInLoop, stack: [...caller.stack, callee] },
    keepsObjects: callee.code === program.options.objectsOf,
    scope: Object.create(null),
    assigned: new Set(targets.map(({ name }) => name)),
    results: start.value,
    returns: [],
    hasReturned: flow.newName(),
  };
  const { lines, facts } = flow.fork(() => {
    for (const [place, { name }] of parameters.entries()) bind(frame, name, values[place] ?? NIL);
    block(frame, body);
  }, start.facts);
  if (lines.at(-1) === BREAK) lines.pop();
  const [first] = frame.returns;
  // It is one expression, or does nothing.
  if (first && lines.every(({ set }) => set && frame.results.some(({ name }) => name === set))) {
    flow.merge(first.facts);
    return first.values;
  }
  const flag = { set: frame.hasReturned, code: "nil", isLocal: true };
  flow.emit(...start.lines, { open: "repeat", body: [flag, ...lines], close: "until true" });
  flow.merge(facts, ...frame.returns.map((each) => each.facts));
  return frame.results.map((cell) => ({ ...flow.read(cell), isStable: true }));
}

/** Gives `wanted` values. */
export function call(frame, node, wanted) {
  const { flow, program } = frame;
  const isMethod = node.base.indexer === ":";
  const heads = isMethod ? partsOf(node.base) : [node.base];
  let [callee, ...values] = operands(frame, [...heads, ...node.arguments]);
  if (isMethod) [callee, values[0]] = [field(frame, callee, values[0]), callee];
  const { rare, objectsOf } = program.options;
  const isRare = rare.includes(callee.code);
  if (isRare && frame.stack.some(({ code }) => code === objectsOf)) flow.giveUp();
  if (!isRare && canInline(frame, callee, values)) return inline(frame, callee, values, wanted);
  const names = Array.from({ length: wanted }, () => flow.newName());
  const [head, ...rest] = codesOf(callee, ...values);
  flow.emit(`local ${names.join() || "_"}=${head}(${rest});`);
  return names.map((code) => ({ code, isStable: true }));
}
