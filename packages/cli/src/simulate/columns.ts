/** The names that each column goes by, once case, spaces, punctuation and a unit are dropped. */
const NAMES = {
  time: ["time", "timestamp", "ts", "datetime", "createdat", "at", "date"],
  identifier: ["identifier", "userid", "user", "key", "workspaceid", "workspace", "ip", "id"],
  cost: ["cost", "tokens", "totaltokens", "amount"],
  tier: ["tier", "plan"],
};

export type Role = keyof typeof NAMES;

/** For each role, the place of its heading, or undefined if it has none. */
export type Columns = Record<Role, number | undefined>;

/** Undefined unless the headings name a time and an identifier. */
export function columnsOf(headings: string[]): Columns | undefined {
  const names = headings.map((heading) => heading.toLowerCase().replace(/\(.*\)|[^a-z]/g, ""));
  const candidates = (role: Role) => {
    const matches = [...names.keys()].filter((place) =>
      NAMES[role].includes(names[place] as string),
    );
    const exact = matches.filter((place) => names[place] === role);
    // An `id` beside a user's is the row's own.
    const specific = matches.filter((place) => names[place] !== "id");
    return [exact, specific, matches].find((list) => list.length > 0) ?? [];
  };
  if (candidates("time").length === 0 || candidates("identifier").length === 0) return undefined;
  if (names.includes("date") && names.includes("time"))
    throw new Error("the date and the time are in two columns. Join them into one, named time.");

  const place = (role: Role) => {
    const [only, other] = candidates(role);
    if (other === undefined) return only;
    throw new Error(
      `both "${headings[only as number]}" and "${headings[other]}" could be the ${role}. Name the one to use "${role}", and only that one.`,
    );
  };
  return {
    time: place("time"),
    identifier: place("identifier"),
    cost: place("cost"),
    tier: place("tier"),
  };
}
