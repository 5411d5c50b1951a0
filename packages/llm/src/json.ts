/** Any provider's JSON. Every read of it is checked, since nothing here is trusted to be there. */
// biome-ignore lint/suspicious/noExplicitAny: optional chains over unknown shapes need it
export type Json = any;

export function isObject(value: unknown): value is Record<string, Json> {
  return typeof value === "object" && value !== null;
}

export function parseJson(text: string): Json {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Visits every field at any depth, with no recursion. Returning false skips what is inside one. */
export function walk(
  root: unknown,
  visit: (value: unknown, key: string) => boolean | undefined,
): void {
  const pending: [unknown, string][] = [[root, ""]];
  const seen = new Set<unknown>();
  for (let next = pending.pop(); next; next = pending.pop()) {
    const [value, key] = next;
    if (
      visit(value, key) === false ||
      !isObject(value) ||
      ArrayBuffer.isView(value) ||
      seen.has(value)
    )
      continue;
    seen.add(value);
    if (Array.isArray(value)) for (const item of value) pending.push([item, key]);
    else for (const name in value) pending.push([value[name], name]);
  }
}
