import { tokensLeft, withLymit } from "@lymit/middleware-next";
import { makeRoutes } from "../../routes.js";

const { routes, budgetOptions, inspect } = makeRoutes(([request], name) =>
  request.headers.get(name),
);

const handlers = { inspect: (request) => inspect(request.url), budget: tokensLeft(budgetOptions) };
for (const [name, { stack, handler }] of Object.entries(routes)) {
  handlers[name] = stack.reduceRight(withLymit, (request, { lymit }) =>
    handler({ lymit, header: (field) => request.headers.get(field), text: () => request.text() }),
  );
}

async function dispatch(request, context) {
  return handlers[decodeURIComponent((await context.params).name)](request, context);
}

export { dispatch as GET, dispatch as OPTIONS, dispatch as POST };
