import fc from "fast-check";
import { expect, test } from "vitest";
import { usageRemover } from "./stream-usage";

test("a stream that was asked for usage is given as it would have been, however it is chunked", () => {
  const texts = fc.array(
    fc.oneof(fc.string({ unit: "grapheme" }), fc.constant(',"usage":null "choices":[]')),
  );
  const sizes = fc.array(fc.integer({ min: 1, max: 300 }), { minLength: 1 });
  const property = fc.property(
    texts,
    sizes,
    fc.constantFrom("\n", "\r\n"),
    fc.constantFrom([], null, [{ index: 0, delta: {} }]),
    (contents, lengths, eol, choices) => {
      const write = (events) =>
        `${events.map((event) => `data: ${JSON.stringify(event)}${eol}${eol}`).join("")}data: [DONE]`;
      // Azure's first event has no choices either.
      const plain = [
        { choices: [] },
        ...contents.map((content) => ({ choices: [{ delta: { content } }] })),
      ];
      const asked = [
        ...plain.map((event) => (choices ? { ...event, usage: null } : { usage: null, ...event })),
        { choices, usage: { prompt_tokens: 1 } },
      ];
      const [bytes, remove, passed] = [Buffer.from(write(asked)), usageRemover(), []];
      for (let [at, turn] = [0, 0]; at < bytes.length; turn++) {
        const end = at + lengths[turn % lengths.length];
        passed.push(remove(bytes.subarray(at, end)));
        at = end;
      }
      expect(String(Buffer.concat([...passed, remove(undefined)].filter(Boolean)))).toBe(
        write(plain),
      );
    },
  );
  fc.assert(property, { seed: 21 });
});

test("an event of usage that a host would have sent unasked is kept", () => {
  const event = { choices: [{ delta: { content: "" } }], usage: { prompt_tokens: 1 } };
  const bytes = Buffer.from(`data: ${JSON.stringify(event)}\n\n`);
  expect(usageRemover()(bytes)).toEqual(bytes);
});
