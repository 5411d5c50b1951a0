import { getRequestListener } from "@hono/node-server";
import { lymitOf, tokensLeft, withLymit } from "@lymit/middleware-fetch";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { listen } from "../support/http.js";
import { middlewareBehaviour } from "./behaviour";
import { makeRoutes } from "./routes.js";

const { routes, budgetOptions, inspect } = makeRoutes(([request], name) =>
  request.headers.get(name),
);
const handlers = { inspect: (request) => inspect(request.url), budget: tokensLeft(budgetOptions) };
for (const [name, { stack, handler }] of Object.entries(routes)) {
  handlers[name] = stack.reduceRight(withLymit, (request) =>
    handler({
      lymit: lymitOf(request),
      header: (field) => request.headers.get(field),
      text: () => request.text(),
    }),
  );
}

async function dispatch(request, ...rest) {
  try {
    return await handlers[decodeURIComponent(new URL(request.url).pathname.slice(1))](
      request,
      ...rest,
    );
  } catch (error) {
    return new Response(error.message, { status: 500 });
  }
}

describe("a handler of Request and Response", () => {
  let server;
  beforeAll(async () => {
    server = await listen(getRequestListener(dispatch));
  });
  afterAll(() => server.close());
  middlewareBehaviour(() => server.url);
});

test("an event in place of a request, and a request with no limits, are named", () => {
  const request = new Request("http://localhost/");
  expect(() => handlers.slot({ request })).toThrow("limited(event.request, event)");
  expect(() => lymitOf(request)).toThrow("has no limits");
});
