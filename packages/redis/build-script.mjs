// Compiles the engine and its Redis shell to one chunk of Lua, and the ledger's queries to another, in
// src/script.generated.ts.

import { createHash } from "node:crypto";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import ts from "typescript";
import tstl from "typescript-to-lua";
import { flatten } from "./compiler/flatten.mjs";
import { inlineMath } from "./compiler/inline-math.mjs";
import { scope } from "./compiler/scope.mjs";
import { specialize } from "./compiler/specialize.mjs";

const here = dirname(fileURLToPath(import.meta.url));

const SPECIALIZING = {
  constants: ["algorithms", "redisStorage"],
  inlined: [
    "applyAs",
    "blankState",
    "peekOperation",
    "unpackReceipt",
    "mulDiv",
    "applyOne",
    "anySharesKey",
    "beginVerdict",
    "availableIn",
    "creditsIn",
    "checkRoom",
    "take",
    "reportState",
    "writeVerdict",
  ],
  rare: ["editWallet", "openWallet", "copyLog", "openRecord", "writeRecord", "fromFirstReceipt"],
  objectsOf: "applyAs",
  final: ["saveBytes", "writeVerdict"],
};

function compile(source) {
  const chunk = resolve(here, "node_modules/.cache/script.ts");
  mkdirSync(dirname(chunk), { recursive: true });
  writeFileSync(chunk, `${source}\nexport const entry = main;\n`);
  let lua;
  const options = {
    luaTarget: tstl.LuaTarget.Lua51,
    luaLibImport: tstl.LuaLibImportKind.Inline,
    luaPlugins: [{ plugin: inlineMath }],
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

function scriptFrom(entry) {
  const lua = scope(specialize(compile(flatten(resolve(here, entry))), SPECIALIZING));
  const chunk = `local cjson, math, redis, string, struct, table, ipairs, unpack = cjson, math, redis, string, struct, table, ipairs, unpack
${lua.replace(/^ +/gm, "")}`;
  const script = `return (function()\n${chunk}\nend)().entry(KEYS, ARGV)`;
  return { chunk, script, sha: createHash("sha1").update(script).digest("hex") };
}

const { chunk, script, sha } = scriptFrom("lua/main.ts");
const queries = scriptFrom("lua/queries.ts");
// Named for its code, so that two releases can share a Redis.
const name = `lymit_${sha.slice(0, 12)}`;
// Lua's libraries are out of reach while a library loads, so the chunk runs on the first call.
const library = `#!lua name=${name}
local entry
local function define()\n${chunk}\nend
redis.register_function("${name}", function(keys, args)
entry = entry or define().entry
return entry(keys, args)
end)`;

const quote = (text) => JSON.stringify(text);

/** `shared` is written once, however many of the constants contain it. */
function save(file, constants, shared) {
  const lines = Object.entries(constants).map(
    ([constant, text]) =>
      `export const ${constant}: string = ${text.split(shared).map(quote).join(" + SHARED + ")};\n`,
  );
  writeFileSync(resolve(here, file), `const SHARED = ${quote(shared)};\n${lines.join("")}`);
}

save(
  "src/script.generated.ts",
  {
    SCRIPT: script,
    SCRIPT_SHA: sha,
    LIBRARY: library,
    FUNCTION_NAME: name,
    QUERIES: queries.script,
    QUERIES_SHA: queries.sha,
  },
  chunk,
);
const transfer = scriptFrom("lua/transfer.ts");
save("src/transfer.generated.ts", { TRANSFER: transfer.script }, transfer.chunk);
