import { Readable } from "node:stream";
import { lymitMiddleware, tokensLeft } from "@lymit/middleware-express";
import compression from "compression";
import { makeRoutes } from "./routes.js";

/** Writes a web Response in Express's ways: JSON by `res.json`, and a stream by `pipe` or `write`. */
async function send(res, response, piped) {
  res.status(response.status).set(Object.fromEntries(response.headers));
  if (!response.body) return res.end();
  if (response.headers.get("content-type") === "application/json")
    return res.json(await response.json());
  const source = Readable.fromWeb(response.body).on("error", () => res.destroy());
  if (piped) return source.pipe(res);
  res.on("close", () => source.destroy()).flushHeaders();
  for await (const chunk of source) {
    res.write(chunk);
    res.flush?.();
  }
  res.end();
}

/** `compress` and `parse` say whether each is mounted "before" or "after" the limiter. */
export function expressApp(express, { compress, parse, piped }) {
  const { routes, budgetOptions, inspect } = makeRoutes(([req], name) => req.get(name));
  const extras = (where) => [
    ...(compress === where ? [compression({ threshold: 0 })] : []),
    ...(parse === where ? [express.text({ type: () => true, limit: "10mb" })] : []),
  ];
  const app = express();
  app.get("/inspect", async (req, res) => send(res, await inspect(req.url)));
  app.get("/budget", tokensLeft(budgetOptions));
  for (const [name, { stack, handler }] of Object.entries(routes)) {
    const limited = [...extras("before"), ...stack.map(lymitMiddleware), ...extras("after")];
    app.all(new RegExp(`^/${name.replace("+", "\\+")}$`), ...limited, async (req, res, next) => {
      try {
        await send(
          res,
          await handler({
            lymit: res.locals.lymit,
            header: (field) => req.get(field),
            text: () => req.body,
          }),
          piped,
        );
      } catch (error) {
        next(error);
      }
    });
  }
  return app.use((_error, _req, res, _next) =>
    res.headersSent ? res.destroy() : res.sendStatus(500),
  );
}
