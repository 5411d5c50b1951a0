// Each function takes the frame of the call that is being inlined, and gives the value of a node.

import { call } from "./calls.mjs";
import { binary, codesOf, either, fixed, literal, NIL, reference, unary } from "./values.mjs";

export const isCall = ({ type }) => type === "CallExpression";

/** A name at the top level. `isConstant` vouches that a table there never changes. */
function global({ globals, options }, name, isConstant = options.constants.includes(name)) {
  const node = globals.get(name);
  const isFixed = node?.parameters || (isConstant && node?.fields);
  return isFixed ? fixed(name, node) : { code: name };
}

export function field(frame, table, key) {
  const { flow, program } = frame;
  if (typeof key.literal === "string") {
    if (table.object) return flow.read(flow.fieldOf(table.object, key.literal));
    if (table.node?.fields) {
      const { value } = table.node.fields.find((each) => each.key?.name === key.literal) ?? {};
      if (!value) return NIL;
      if (value.parameters ?? value.fields) return fixed(`${table.code}[${key.code}]`, value);
      if (value.type === "Identifier") return global(program, value.name, true);
      if (value.type.endsWith("Literal")) return evaluate(frame, value);
    }
  }
  const [base, index] = codesOf(table, key);
  return { code: `${table.isConstant ? `(${base})` : base}[${index}]` };
}

/** A table and a key, as `operands` takes them. */
export const partsOf = ({ base, index, identifier }) => [
  base,
  index ?? { type: "StringLiteral", value: identifier.name, raw: `"${identifier.name}"` },
];

/** The values of several nodes. If the last is a call, it fills the list up to `wanted`. */
export function operands(frame, nodes, wanted = nodes.length) {
  const { flow } = frame;
  let values = [];
  for (const [place, node] of nodes.entries()) {
    const count = place === nodes.length - 1 ? Math.max(wanted - place, 1) : 1;
    const { lines, facts, value } = flow.fork(() =>
      isCall(node) ? call(frame, node, count) : [evaluate(frame, node)],
    );
    // This one's statements may change what the earlier ones read.
    if (lines.length > 0) values = values.map((each) => flow.keep(each));
    flow.emit(...lines);
    flow.merge(facts);
    values.push(...value);
  }
  return Array.from({ length: wanted }, (_, place) => values[place] ?? NIL);
}

function logical(frame, { operator, left: leftNode, right: rightNode }) {
  const { flow } = frame;
  const left = evaluate(frame, leftNode);
  const stopsOn = operator === "or";
  if (left.truth !== undefined) return left.truth === stopsOn ? left : evaluate(frame, rightNode);
  const stopped = { truth: stopsOn, object: stopsOn ? left.object : undefined };
  const { lines, facts, value: right } = flow.fork(() => evaluate(frame, rightNode));
  const { truth, object } = right ? either(stopped, right) : stopped;
  if (lines.length === 0)
    return { code: `(${left.code} ${operator} ${right.code})`, truth, object };
  const set = flow.newName();
  const body = right ? [...lines, { set, code: right.code }] : lines;
  flow.emit(
    { set, code: left.code, isLocal: true },
    { open: `if ${stopsOn ? "not " : ""}${set} then`, body },
  );
  flow.merge(flow.facts, facts);
  return { code: set, truth, object, isStable: true };
}

/** It is kept in locals, unless it has been seen to escape, or one turn of a loop could meet another's. */
function table(frame, node) {
  const { flow, program } = frame;
  const values = operands(
    frame,
    node.fields.map(({ value }) => value),
  );
  const isRecord = node.fields.every(({ type }) => type === "TableKeyString");
  if (isRecord && !program.realTables.has(node) && !frame.isInLoop) {
    const object = flow.newObject(node);
    for (const [place, { key }] of node.fields.entries())
      flow.assign(flow.fieldOf(object, key.name), values[place]);
    return reference(object);
  }
  const fields = codesOf(...values).map((code, place) => {
    const { type, key } = node.fields[place];
    if (type === "TableValue") return code;
    return `${type === "TableKey" ? `[${codesOf(evaluate(frame, key))}]` : key.name}=${code}`;
  });
  return flow.keep({ code: `{${fields}}`, truth: true });
}

export function evaluate(frame, node) {
  switch (node.type) {
    case "NilLiteral":
      return NIL;
    case "BooleanLiteral":
    case "NumericLiteral":
    case "StringLiteral":
      return literal(node.value, node.raw);
    case "Identifier": {
      const local = frame.scope[node.name];
      if (!local) return global(frame.program, node.name);
      return local.cell ? frame.flow.read(local.cell) : local;
    }
    case "MemberExpression":
    case "IndexExpression":
      return field(frame, ...operands(frame, partsOf(node)));
    case "BinaryExpression":
      return binary(node.operator, ...operands(frame, [node.left, node.right]));
    case "UnaryExpression":
      return unary(node.operator, evaluate(frame, node.argument));
    case "LogicalExpression":
      return logical(frame, node);
    case "TableConstructorExpression":
      return table(frame, node);
    case "CallExpression":
      return call(frame, node, 1)[0];
    default:
      throw new Error(`The specializer does not know a ${node.type}.`);
  }
}
