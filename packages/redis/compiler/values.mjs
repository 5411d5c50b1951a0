// What the specializer knows of a value. Each has `code`, a Lua expression with no side effect, and
// may have:
//
//   isStable   `code` gives the same wherever it is in scope
//   truth      whether it is truthy
//   isConstant with `literal`, or with `node` for a function or a table that never changes
//   object     the table that it is if it is truthy, where that is kept in locals and never made

export const literal = (value, code = String(value ?? "nil")) => ({
  code: value < 0 ? `(${code})` : code,
  literal: value,
  truth: value !== undefined && value !== false,
  isConstant: true,
  isStable: true,
});

export const NIL = literal(undefined);

export const fixed = (code, node) => ({
  code,
  node,
  truth: true,
  isConstant: true,
  isStable: true,
});

export const reference = (object) => ({ code: "true", object, truth: true, isStable: true });

/** The same value, read from a variable. */
export function heldIn(code, value, isStable) {
  if (value.isConstant) return value;
  if (value.object && value.truth) return reference(value.object);
  return { code, truth: value.truth, object: value.object, isStable };
}

/** Thrown where tables that are kept in locals would have to be real. */
export class Escape {
  constructor(objects) {
    this.objects = objects;
  }
}

/** The code of values that go where the specializer cannot follow them. */
export function codesOf(...values) {
  const objects = values.flatMap(({ object }) => object ?? []);
  if (objects.length > 0) throw new Escape(objects);
  return values.map(({ code }) => code);
}

export function isSame(a, b) {
  if (a.isConstant || b.isConstant) return a.isConstant === b.isConstant && a.code === b.code;
  return a.truth === b.truth && a.object === b.object;
}

/** What is known of a value that is one or the other. */
export function either(a, b) {
  if (isSame(a, b)) return a;
  if (a.object !== b.object) codesOf(...(a.truth === false || b.truth === false ? [] : [a, b]));
  return { object: a.object ?? b.object, truth: a.truth === b.truth ? a.truth : undefined };
}

const ON_NUMBERS = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "<": (a, b) => a < b,
  ">": (a, b) => a > b,
  "<=": (a, b) => a <= b,
  ">=": (a, b) => a >= b,
};

/** Undefined if only the running code can tell. */
function equals(a, b) {
  if (a.isConstant && b.isConstant && !a.node && !b.node) return a.literal === b.literal;
  return a.truth !== undefined && b.truth === !a.truth ? false : undefined;
}

export function binary(operator, a, b) {
  if (operator === "==" || operator === "~=") {
    const isEqual = equals(a, b);
    if (isEqual !== undefined) return literal(isEqual === (operator === "=="));
    if (a.truth !== false && b.truth !== false) codesOf(a, b);
    return { code: `(${a.code}${operator}${b.code})` };
  }
  if (ON_NUMBERS[operator] && Number.isFinite(a.literal) && Number.isFinite(b.literal))
    return literal(ON_NUMBERS[operator](a.literal, b.literal));
  if (b.literal === 0 && (operator === "+" || operator === "-")) return a;
  const code = `(${codesOf(a, b).join(` ${operator} `)})`;
  return /[<>]/.test(operator) ? { code } : { code, truth: true };
}

export function unary(operator, value) {
  if (operator === "not")
    return value.truth === undefined ? { code: `(not ${value.code})` } : literal(!value.truth);
  if (operator === "-" && Number.isFinite(value.literal)) return literal(-value.literal);
  return { code: `(${operator}${codesOf(value)})`, truth: true };
}
