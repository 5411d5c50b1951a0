// A plugin for typescript-to-lua. In Lua a call to `math` costs as much as ten comparisons, so
// these three become operators.

import ts from "typescript";
import tstl from "typescript-to-lua";

const { SyntaxKind, createBinaryExpression: binary } = tstl;

/** `a <comparison> b and a or b` */
const pick = (comparison) => (a, b) =>
  binary(
    binary(binary(a(), b(), comparison), a(), SyntaxKind.AndOperator),
    b(),
    SyntaxKind.OrOperator,
  );

const OPERATORS = {
  "Math.min": pick(SyntaxKind.LessThanOperator),
  "Math.max": pick(SyntaxKind.GreaterThanOperator),
  // Lua's remainder rounds down, so this holds below zero too.
  "Math.floor": (a) =>
    binary(
      a(),
      binary(a(), tstl.createNumericLiteral(1), SyntaxKind.ModuloOperator),
      SyntaxKind.SubtractionOperator,
    ),
};

/** Works an argument out once, into a local, and returns a maker of references to it. */
function held(argument, context) {
  const name = context.createTempName("operand");
  const value = context.transformExpression(argument);
  context.addPrecedingStatements(
    tstl.createVariableDeclarationStatement(tstl.createIdentifier(name), value),
  );
  return () => tstl.createIdentifier(name);
}

export const inlineMath = {
  visitors: {
    [ts.SyntaxKind.CallExpression](call, context) {
      const { expression, name } = call.expression;
      const operator = name && OPERATORS[`${expression.text}.${name.text}`];
      if (operator?.length !== call.arguments.length) return context.superTransformExpression(call);
      return operator(...call.arguments.map((argument) => held(argument, context)));
    },
  },
};
