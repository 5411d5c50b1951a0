// Compiles the engine and its Redis shell to one Lua script, in src/script.generated.ts.

import { createHash } from "node:crypto";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import ts from "typescript";
import tstl from "typescript-to-lua";
import { flatten } from "./flatten.mjs";

const here = dirname(fileURLToPath(import.meta.url));

function compile(source) {
  const chunk = resolve(here, "node_modules/.cache/script.ts");
  mkdirSync(dirname(chunk), { recursive: true });
  writeFileSync(chunk, `${source}\nexport const reply = main();\n`);
  let lua;
  const options = {
    luaTarget: tstl.LuaTarget.Lua51,
    luaLibImport: tstl.LuaLibImportKind.Inline,
    noImplicitSelf: true,
    noHeader: true,
    removeComments: true,
    skipLibCheck: true,
    strict: true,
    module: ts.ModuleKind.ESNext,
    moduleResolution: ts.ModuleResolutionKind.Bundler,
    target: ts.ScriptTarget.ES2022,
    lib: ["lib.es2022.d.ts"],
    types: [],
  };
  const roots = [
    chunk,
    resolve(here, "lua/redis.d.ts"),
    resolve(here, "node_modules/lua-types/5.1.d.ts"),
    resolve(here, "node_modules/@typescript-to-lua/language-extensions/index.d.ts"),
  ];
  const { diagnostics } = tstl.transpileFiles(roots, options, (name, text) => {
    if (name.endsWith("script.lua")) lua = text;
  });
  if (diagnostics.length > 0) {
    throw new Error(ts.formatDiagnostics(diagnostics, ts.createCompilerHost({})));
  }
  return lua;
}

const lua = compile(flatten(resolve(here, "lua/main.ts")));
const script = `local math, struct, redis = math, struct, redis
return (function()
${lua.replace(/^ +/gm, "")}
end)().reply`;
const sha = createHash("sha1").update(script).digest("hex");
writeFileSync(
  resolve(here, "src/script.generated.ts"),
  `export const SCRIPT: string = ${JSON.stringify(script)};\nexport const SCRIPT_SHA = "${sha}";\n`,
);
