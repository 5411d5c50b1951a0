// What the copies of the engine do is tested on Redis, against the model.

import { expect, test } from "vitest";
import { specialize } from "./specialize.mjs";

const OPTIONS = {
  constants: ["shapes"],
  inlined: ["make"],
  rare: ["rare"],
  objectsOf: "make",
  final: ["save"],
};
const copyOf = (body) =>
  specialize(
    `local function save() saved = true end
    local shapes = { square = { area = function(it) return it.side * it.side end } }
    local function make(side) local it = { side = side }; ${body} end
    return specialize(function(side) return make(side) end)`,
    OPTIONS,
  ).split("return function")[1];

test("a copy has no call, no table and no branch that is never taken", () => {
  const copy = copyOf(
    "if it.side == nil and it.other then fail() end return shapes.square.area(it)",
  );
  expect(copy).toMatch(/(v\d+) \* \1/);
  expect(copy).not.toMatch(/area|fail|\{/);
});

test("it gives up sooner than make a table that is meant to stay in locals", () => {
  expect(copyOf("if side > 9 then print(it) end return true")).toMatch(/then\s+do return false/);
  expect(copyOf("print({ side = side }) return true")).toMatch(/\{side=v1\}/);
});

test.for([
  ["save() if side > 9 then rare() end return true", "too late"],
  ["for turn = 1, side do if turn > 9 then rare() end save() end return true", "too late"],
  ["save() local other = it; if side > 9 then other = side end return true", "too late"],
  ["print(it) return true", "always give up"],
])("the build fails for: %s", ([body, message]) => {
  expect(() => copyOf(body)).toThrow(message);
});
