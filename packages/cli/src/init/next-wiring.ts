import { existsSync } from "node:fs";
import { lineEndOf } from "../project/files";
import { PACKAGES } from "../project/packages";
import { endOf, inStyleOf, insert, parseModule } from "../project/syntax";
import type { App } from "./detect";
import type { Plan } from "./plan";
import type { Answers } from "./questions";
import { isDatabase } from "./stores";
import { importPath, proxyFile } from "./templates";

const POST = /^export ((?:async )?function|const) POST\b/m;

const importsFor = (app: App, route: string) => [
  `import { withLymit } from "${PACKAGES[app.framework]}";`,
  `import { rateLimit } from "${importPath(app, route, app.clientPath)}";`,
];

/** The route with its POST handler limited. Undefined where that is not plain. */
function wrapped(app: App, path: string, source: string): string | undefined {
  if (source.match(/\bPOST\b(?!["'])/g)?.length !== 1 || !POST.test(source)) return undefined;
  if (/\b(rateLimit|withLymit|handlePost)\b|runtime = ["']edge/.test(source)) return undefined;
  const lineEnd = lineEndOf(source);
  const hasSemicolons = /;\s*$/m.test(source);
  const lines = (added: string[]) =>
    added.map((line) => inStyleOf(source, hasSemicolons ? line : line.slice(0, -1))).join(lineEnd);
  try {
    const last = parseModule(path, source).body.findLast(
      ({ type }) => type === "ImportDeclaration",
    );
    const imports = lines(importsFor(app, path));
    const imported = last
      ? insert(source, endOf(last), lineEnd + imports)
      : insert(source, source.startsWith("\uFEFF") ? 1 : 0, imports + lineEnd + lineEnd);
    return `${imported.replace(POST, "$1 handlePost").trimEnd()}${lineEnd}${lineEnd}${lines(["export const POST = withLymit(handlePost, rateLimit);"])}${lineEnd}`;
  } catch {
    return undefined;
  }
}

function wrapByHand(app: App, route: string): Plan {
  return {
    changes: [],
    byHand: `No route is limited yet. Wrap your handler, as in ${route}:\n\n${importsFor(app, route).join("\n")}\n\nexport const POST = withLymit(handler, rateLimit);`,
  };
}

/** The proxy never sees a response, so tokens and failed logins are counted on the route itself. */
export function nextWiring(app: App, answers: Answers): Plan {
  const extension = app.typescript ? "ts" : "js";
  const taken = ["", "src/"].some((root) =>
    ["proxy.ts", "proxy.js", "middleware.ts", "middleware.js"].some((file) =>
      existsSync(root + file),
    ),
  );
  const reachesStore = app.proxyHasNode || !isDatabase(answers.store);
  if (answers.protect === "api" && answers.wire && !taken && reachesStore)
    return {
      changes: [
        {
          path: `${app.proxyPath}.${extension}`,
          before: undefined,
          after: proxyFile(app, answers),
        },
      ],
    };

  const folder = `${app.proxyPath.startsWith("src/") ? "src/" : ""}app${answers.path === "/api" ? "/api/example" : answers.path}`;
  // A folder in brackets is a group, and is not in the URL.
  const [path = `${folder}/route.${extension}`, before] =
    app.sources.find(([each]) => each.replace(/\/\([^/]+\)|\.\w+$/g, "") === `${folder}/route`) ??
    [];
  const after = before && answers.wire && wrapped(app, path, before);
  return after ? { changes: [{ path, before, after }] } : wrapByHand(app, path);
}
