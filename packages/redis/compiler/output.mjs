// The code that the specializer writes. A line is text, `{ set, code, isLocal }` for a store that
// has no side effect, or `{ open, body, otherwise, close, isLoop }` for a block.

export const BREAK = "do break end";

const textsRead = (line) =>
  typeof line === "string"
    ? line
    : [line.code ?? "", line.open ?? "", ...[line.body, line.otherwise].flatMap(namesRead)];

const namesRead = (lines = []) => lines.flatMap(textsRead);

function withoutUnread(lines = [], read) {
  return lines.flatMap((line) => {
    if (typeof line === "string") return line;
    if (line.set) return read.has(line.set) ? line : [];
    const [body, otherwise] = [line.body, line.otherwise].map((each) => withoutUnread(each, read));
    const isEmpty = body.length + otherwise.length === 0;
    return isEmpty && !line.isLoop ? [] : { ...line, body, otherwise };
  });
}

function textOf(line) {
  if (typeof line === "string") return line;
  if (line.set) return `${line.isLocal ? "local " : ""}${line.set}=${line.code};`;
  const { open, body, otherwise, close = "end" } = line;
  const rest = otherwise.length > 0 ? ["else", ...otherwise] : [];
  return [open, ...body, ...rest, close].map(textOf).join("\n");
}

/** Leaves out the variables that nothing reads. */
export function print(lines) {
  for (let last; ; ) {
    lines = withoutUnread(
      lines,
      new Set(
        namesRead(lines)
          .join(" ")
          .match(/\bv\d+/g),
      ),
    );
    const text = lines.map(textOf).join("\n");
    if (text === last) return text;
    last = text;
  }
}
