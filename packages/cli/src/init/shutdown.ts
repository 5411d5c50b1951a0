// On Node, an app must let its responses close and their settles land before it exits.

import type { Node } from "@babel/types";
import { lineEndOf } from "../project/files";
import { endOf, endOfLine, insert, parseModule, startOf } from "../project/syntax";
import { type App, wrapsHandlers } from "./detect";
import type { Edits } from "./edits";

/** Next's own server waits for what Lymit gives to `after()`. */
export function needsShutdown({ target, framework }: App): boolean {
  return target === "node" && !wrapsHandlers(framework);
}

/** For the client module. It takes 8 s at most, since Docker kills after 10. */
export function shutdownFunction({ typescript, commonjs }: App): string {
  const type = typescript
    ? ": { close(done: () => void): unknown; closeIdleConnections?(): void; closeAllConnections?(): void }"
    : "";
  return `// Lets responses finish, and records what they cost, before the process exits.
${commonjs ? "" : "export "}function closeOnSignal(server${type}) {
  for (const signal of ["SIGTERM", "SIGINT"]) {
    process.once(signal, () => {
      server.close(() => lymit.flush({ timeout: "3s", exiting: true }).then(() => process.exit(0)));
      setInterval(() => server.closeIdleConnections?.(), 100);
      // Docker kills after 10 s. If your host waits longer, give answers longer too.
      setTimeout(() => server.closeAllConnections?.(), 5000);
    });
  }
}`;
}

/** `app.listen(…)`, or the `serve(…)` of Hono's Node server. */
function startsServer(node: Node | null | undefined, source: string): node is Node {
  if (node?.type !== "CallExpression") return false;
  const callee = source.slice(startOf(node.callee), endOf(node.callee));
  return (
    /^\w+\.listen$/.test(callee) || (callee === "serve" && source.includes("@hono/node-server"))
  );
}

function withShutdown(path: string, source: string): string | undefined {
  if (/SIGTERM|closeOnSignal/.test(source)) return undefined;
  const imported = (edited: string) =>
    edited.replace("{ rateLimit }", "{ closeOnSignal, rateLimit }");
  for (const statement of parseModule(path, source).body) {
    if (statement.type === "ExpressionStatement" && startsServer(statement.expression, source)) {
      const { expression } = statement;
      return imported(
        insert(insert(source, endOf(expression), ")"), startOf(expression), "closeOnSignal("),
      );
    }
    const { id, init } =
      (statement.type === "VariableDeclaration" && statement.declarations[0]) || {};
    if (id?.type === "Identifier" && startsServer(init, source)) {
      const line = `closeOnSignal(${id.name})${source[endOf(statement) - 1] === ";" ? ";" : ""}`;
      return imported(
        insert(source, endOfLine(source, endOf(statement)), lineEndOf(source) + line),
      );
    }
  }
  return undefined;
}

export function addShutdown({ entry, clientPath }: App, edits: Edits, isWired: boolean): void {
  edits.edit(
    entry,
    (path, source) => (isWired ? withShutdown(path, source) : undefined),
    `So that a deploy loses no charge, pass your server to closeOnSignal() from ${clientPath}. If you handle SIGTERM already, call lymit.flush() in the callback of server.close().`,
  );
}
