// Each function takes the frame of the call that is being inlined, and writes the code of a node.

import { call } from "./calls.mjs";
import { evaluate, field, operands, partsOf } from "./expressions.mjs";
import { BREAK } from "./output.mjs";
import { codesOf, literal, NIL } from "./values.mjs";

export function bind(frame, name, value) {
  const { flow } = frame;
  if (frame.keepsObjects && value.object) value.object.isNeverReal = true;
  frame.scope[name] = frame.assigned.has(name) ? { cell: flow.declare(value) } : flow.keep(value);
}

function store(frame, target, parts, value) {
  const { flow } = frame;
  const [table, key] = parts;
  const local = !table && frame.scope[target.name];
  if (local) return flow.assign(local.cell, value);
  if (table?.object && typeof key.literal === "string")
    return flow.assign(flow.fieldOf(table.object, key.literal), value);
  const place = table ? field(frame, table, key).code : target.name;
  flow.emit(`${place}=${codesOf(value)};`);
}

function assignment(frame, { variables, init }) {
  const places = variables.map((each) => (each.base ? partsOf(each) : []));
  let values = operands(
    frame,
    [...places.flat(), ...init],
    places.flat().length + variables.length,
  );
  if (variables.length > 1) values = values.map((each) => frame.flow.keep(each));
  const parts = places.map(({ length }) => values.splice(0, length));
  for (const [index, target] of variables.entries())
    store(frame, target, parts[index], values[index]);
}

function branch(frame, test, whenTrue, whenFalse) {
  const { flow } = frame;
  if (test.truth !== undefined) return test.truth ? whenTrue() : whenFalse();
  const [first, second] = [flow.fork(whenTrue), flow.fork(whenFalse)];
  flow.emit({ open: `if ${test.code} then`, body: first.lines, otherwise: second.lines });
  flow.merge(first.facts, second.facts);
}

function clauses(frame, [clause, ...rest]) {
  if (!clause) return;
  const test = clause.condition ? evaluate(frame, clause.condition) : literal(true);
  branch(
    frame,
    test,
    () => block(frame, clause.body),
    () => clauses(frame, rest),
  );
}

function breakOut({ flow, breaks }) {
  breaks.push(flow.facts);
  flow.leave(BREAK);
}

const breakUnless = (frame, test) =>
  branch(
    frame,
    test,
    () => {},
    () => breakOut(frame),
  );

/** `isCounted` says that the loop's head can end it. */
function loop(outer, open, isCounted, writeBody) {
  const { flow, returns, hasReturned } = outer;
  const frame = { ...outer, scope: Object.create(outer.scope), isInLoop: true, breaks: [] };
  const returnsBefore = returns.length;
  flow.emit({ open, body: flow.settle(() => writeBody(frame)), isLoop: true });
  if (returns.length > returnsBefore) flow.emit(`if ${hasReturned} then break end`);
  flow.merge(isCounted && flow.facts, ...frame.breaks);
}

function numericFor(outer, { variable, start, end, step, body }) {
  const bounds = codesOf(...operands(outer, [start, end, ...(step ? [step] : [])]));
  const code = outer.flow.newName();
  loop(outer, `for ${code}=${bounds} do`, true, (frame) => {
    bind(frame, variable.name, { code, truth: true, isStable: true });
    block(frame, body);
  });
}

/** `ipairs` costs a call for each item, so the list is indexed instead. */
function listFor(outer, { variables, iterators: [iterator], body }) {
  const { flow } = outer;
  if (iterator.base?.name !== "ipairs") throw new Error("The specializer loops only over lists.");
  const list = flow.keep(evaluate(outer, iterator.arguments[0]));
  const index = { code: flow.newName(), truth: true, isStable: true };
  loop(outer, `for ${index.code}=1,1e15 do`, false, (frame) => {
    const item = flow.keep(field(frame, list, index));
    breakUnless(frame, { code: `${item.code}~=nil` });
    for (const [place, { name }] of variables.entries()) bind(frame, name, [index, item][place]);
    block(frame, body);
  });
}

function returnFrom(frame, nodes) {
  const { flow, results } = frame;
  const values = operands(frame, nodes, results.length);
  for (const [place, cell] of results.entries()) flow.assign(cell, values[place]);
  if (frame.breaks) flow.emit({ set: frame.hasReturned, code: "true" });
  frame.returns.push({ facts: flow.facts, values });
  flow.leave(BREAK);
}

function statement(frame, node) {
  switch (node.type) {
    case "LocalStatement": {
      const values = operands(frame, node.init, node.variables.length);
      return node.variables.forEach(
        ({ name }, place) => void bind(frame, name, values[place] ?? NIL),
      );
    }
    case "AssignmentStatement":
      return assignment(frame, node);
    case "CallStatement":
      return call(frame, node.expression, 0);
    case "IfStatement":
      return clauses(frame, node.clauses);
    case "DoStatement":
      return block(frame, node.body);
    case "WhileStatement":
      return loop(frame, "while true do", false, (inner) => {
        breakUnless(inner, evaluate(inner, node.condition));
        block(inner, node.body);
      });
    case "ForNumericStatement":
      return numericFor(frame, node);
    case "ForGenericStatement":
      return listFor(frame, node);
    case "BreakStatement":
      return breakOut(frame);
    case "ReturnStatement":
      return returnFrom(frame, node.arguments);
    default:
      throw new Error(`The specializer does not know a ${node.type}.`);
  }
}

export function block(outer, nodes) {
  const frame = { ...outer, scope: Object.create(outer.scope) };
  for (const node of nodes) statement(frame, node);
}
