import type { Note } from "../engine/types";
import { badRequest, invalid, show } from "../errors";
import { checkAmount, checkObject, isValidIdentifier } from "./checks";

export type Tags = Record<string, string | number | boolean | null | undefined>;

/** What a namespace with `history` keeps with a call's entry. */
export interface Labels {
  /** Who spent it, where the identifier is a workspace's. */
  user?: string | null;
  /** Up to 16, such as `{ feature: "search" }`. */
  tags?: Tags | null;
}

const MAX_TAGS = 16;
export const MAX_NOTE_TEXT = 256;
export const LEAST_MARKUP = 0.001;
const MAX_USAGE_FIELDS = 32;
const NOTE_FIELDS = ["user", "tags", "model", "usage", "exact", "responseId", "cost", "markup"];

export const isTagName = (name: string) => /^(?!__proto__$)[\w.-]{1,64}$/.test(name);

const isShortValue = (value: unknown) =>
  typeof value === "boolean" ||
  Number.isFinite(value) ||
  (typeof value === "string" && value.length <= MAX_NOTE_TEXT);

/** In the order of their names, so that the same tags always add to the same total. */
function checkTags(given: unknown): Note["tags"] {
  const pairs = Object.entries(checkObject("tags", given)).filter(
    ([, value]) => value !== undefined && value !== null,
  );
  if (pairs.length > MAX_TAGS)
    throw invalid("The number of tags", pairs.length, `at most ${MAX_TAGS}`);
  for (const [name, value] of pairs) {
    if (!isTagName(name))
      throw invalid("A tag's name", name, "1 to 64 of A-Z, a-z, 0-9, _ . and -");
    if (!isShortValue(value))
      throw badRequest(
        `The tag ${show(name)} is not valid. Use a string of up to ${MAX_NOTE_TEXT} characters.`,
      );
  }
  if (pairs.length === 0) return undefined;
  return Object.fromEntries(
    pairs.sort(([a], [b]) => (a < b ? -1 : 1)).map(([name, value]) => [name, String(value)]),
  );
}

export function checkLabels({
  user,
  tags,
}: {
  user?: unknown;
  tags?: unknown;
}): Pick<Note, "user" | "tags"> {
  if (user !== undefined && user !== null && !isValidIdentifier(user))
    throw badRequest("user is not valid. Use a string of 1 to 256 characters.");
  return {
    user: user ?? undefined,
    tags: tags === undefined || tags === null ? undefined : checkTags(tags),
  };
}

function checkText(field: string, value: unknown): string | undefined {
  if (value === undefined || (typeof value === "string" && isShortValue(value))) return value;
  throw invalid(field, value, `a string of up to ${MAX_NOTE_TEXT} characters`);
}

function checkUsage(given: unknown): Note["usage"] {
  const pairs = Object.entries(checkObject("usage", given));
  if (
    pairs.length <= MAX_USAGE_FIELDS &&
    pairs.every(([name, value]) => isTagName(name) && isShortValue(value))
  )
    return given as Note["usage"];
  throw invalid("usage", given, `up to ${MAX_USAGE_FIELDS} numbers or short strings`);
}

/** For a note that has come over a network. */
export function checkNote(given: unknown): Note {
  const note = checkObject("note", given, NOTE_FIELDS);
  const { usage, exact, cost = 0, markup } = note;
  if (markup !== undefined && !(typeof markup === "number" && markup >= LEAST_MARKUP))
    throw invalid("markup", markup, `a number of at least ${LEAST_MARKUP}`);
  return {
    ...checkLabels(note),
    model: checkText("model", note.model),
    usage: usage === undefined ? undefined : checkUsage(usage),
    exact: exact === undefined ? undefined : exact === true,
    responseId: checkText("responseId", note.responseId),
    cost: checkAmount("cost", cost),
    markup,
  };
}
